"""Secrets that need no label: vendors' tokens, private keys, and passwords in addresses and commands."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from holdover.text.secrets import values
from holdover.text.secrets.scanning import AFTER_QUOTE, Needles, Span, positions

_RUN = r"[A-Za-z0-9_-]"
_WORD_START = r"(?:(?<![A-Za-z0-9])|(?<=\\n)|(?<=%3D))"

# A key's lines may be quoted, indented, or joined by a written `\n`.
_GAP = r"""(?:[\s>"',+]|\\[rn]){1,40}+"""
_KEY_LINE = r"(?:[A-Za-z0-9+/=]{32,}+|(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\]{1,80}+)"
_KEY_TAIL = (
    rf"(?:{_GAP}[A-Za-z0-9+/=]{{4,31}}+){{0,2}}{_GAP}-----END [A-Z ]{{0,30}}PRIVATE KEY[A-Z ]{{0,9}}-----"
)
_PRIVATE_KEY = (
    r"-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,9}-----"
    rf"(?:(?:(?:{_GAP})?{_KEY_LINE})++(?:{_KEY_TAIL})?|(?=\r?\n){_KEY_TAIL})"
)
_SAME_COMMAND = r"[^\n|;&]{0,300}?"
_ARGUMENT = rf"""["']?(?P<secret>(?:(?!["'`]{AFTER_QUOTE})\S){{3,200}})"""
# auth=("bob", "…"), HTTPBasicAuth(user, "…"), smtp.login("bob", "…")
_USER_AND_PASSWORD = (
    r"""[(\[](?:["'][^"'\n]{1,80}["']|[\w.]{1,40}), ?(?P<quote>["'])(?P<secret>[^\n]{1,80}?)(?P=quote)[)\]]"""
)
_READS_A_SECRET = (
    r"(?:(?:\S*/)?passwd\b|sudo -\w*S|cryptsetup |kinit\b|[^\n|;&]{0,200}?"
    r"(?:--pass\w*-(?:stdin|fd)|--with-token|secret (?:set|put|create) ))"
)
_CODE = r"(?=[a-z-]{0,20}\d)(?:[a-z\d]{4,8}(?:-[a-z\d]{4,8}){1,9}|\d{4} \d{4}|[a-z\d]{8,16})(?![\w/-]|\.\w)"
_BETWEEN_CODES = r"[\s,;*`-]{1,12}(?:\d\d?[.)] )?"
_RECOVERY_CODES = (
    r"(?i)\w+[ _-](?:codes?|keys?)(?: (?:for|of)(?: [\w.@-]{1,30}){1,3}?)?(?: are| is)?[*:=]{0,3}"
    rf"(?:{_BETWEEN_CODES})?(?!\d{{4}}-\d{{4}}\b(?!-))(?P<secret>{_CODE}(?:{_BETWEEN_CODES}{_CODE}){{0,30}})"
)
_SEED_WORDS = (
    r"""(?i:\w+(?:[ _]phrase)?(?: is)?)["']?[:=]?\s+["']?(?P<secret>[a-z]{3,8}(?: [a-z]{3,8}){11,23})\b"""
)
_JOINING_WORDS = {"the", "and", "for", "with", "are", "not", "from", "was", "should", "its"}


class Shape(NamedTuple):
    """`pattern` is tried wherever one of `starts` stands. Its group `secret`, or all of it, is masked."""

    starts: tuple[str, ...]
    pattern: str
    is_secret: Callable[[str], bool] = bool
    look_back: int = 0  # how far before one of `starts` the pattern may begin


def _token(prefixes: str, rest: str) -> Shape:
    """A vendor's prefix, followed by something that no person would choose as a name."""
    starts = tuple(prefixes.split())
    prefix = "|".join(start.replace(".", r"\.") for start in starts)
    return Shape(starts, f"{_WORD_START}(?:{prefix})(?P<rest>{rest})", values.is_generated)


def _is_no_port(value: str) -> bool:
    return not re.fullmatch(r"\d{2,5}", value) and values.is_literal(value)


def _is_no_option(value: str) -> bool:
    """The second argument of such a call may also be a plain word that picks a method."""
    return values.is_password(value) or (" " in value and values.is_literal(value))


def _is_no_label(value: str) -> bool:
    """Examples are written `auth=("user", "pw")`."""
    return value not in ("p", "pw") and values.is_literal(value)


def _is_no_sentence(words: str) -> bool:
    return _JOINING_WORDS.isdisjoint(words.split())


def _is_no_name(codes: str) -> bool:
    if re.fullmatch(r"20\d\d[01]\d[0-3]\d", codes):  # A backup is often named by its day.
        return False
    return not values.reads_as_words(codes) or codes.count("-") > 1


def _mixes_letters_and_digits(value: str) -> bool:
    return bool(re.fullmatch(r"(?=.*\d)[a-zA-Z][^:./]{5,}", value)) and values.is_password(value)


def _in_any_case(words: str) -> tuple[str, ...]:
    return tuple(spelling for word in words.split() for spelling in (word, word.title(), word.upper()))


_SHAPES = (
    _token(
        "sk- glpat- glrt- gldt- pypi-Ag GOCSPX- xai- pplx- tvly- nvapi- sk_ rk_live_ rk_test_", _RUN + "{20,}"
    ),
    _token("ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ whsec_ dckr_pat_ lin_api_ sb_secret_", _RUN + "{16,}"),
    _token("hf_ npm_ gsk_ r8_ ntn_ sbp_ shpat_ shpss_ dop_v1_ dapi glsa_ lsv2_", r"[A-Za-z0-9]\w{29,}"),
    _token("xox xapp-", r"[a-z0-9]-\d[A-Za-z0-9-]{9,}"),
    _token("AIza ya29. hvs. ATATT3 sntrys_ xkeysib- PMAK- AGE-SECRET-KEY-", r"[\w=-]{30,}(?:\.[\w-]{20,})*"),
    _token("dp.st. dp.pt. dp.sa. dp.ct.", r"(?:\w{2,35}\.)?\w{40,}"),
    _token("SG.", rf"{_RUN}{{20,100}}\.{_RUN}{{20,}}"),
    Shape(("AKIA", "ASIA"), _WORD_START + r"A[KS]IA[A-Z0-9]{16}(?![A-Za-z0-9])"),
    Shape(("eyJ",), rf"(?<!{_RUN})eyJ{_RUN}{{8,}}+\.{_RUN}{{8,}}+\.{_RUN}{{8,}}"),  # A JSON web token.
    Shape(("sk.eyJ",), rf"{_WORD_START}sk\.eyJ{_RUN}{{8,}}+\.{_RUN}{{8,}}"),  # Mapbox
    Shape((":AA",), rf"(?<=\d{{8}}):(?P<secret>AA{_RUN}{{30,}})"),  # A Telegram bot's id and token.
    Shape(("-----BEGIN ",), _PRIVATE_KEY),
    Shape(("/api/webhooks/",), rf"/api/webhooks/\d+/(?P<secret>{_RUN}{{30,}})", values.is_generated),
    Shape(("hooks.slack.com/",), r"hooks\.slack\.com/services/(?P<secret>[\w/]{20,})", values.is_generated),
    Shape(("://",), r"://(?P<secret>[A-Za-z0-9]{24,200})@", values.is_generated),
    Shape(("://",), r"://[^\s:/@]{0,100}:(?!\d+[?,])(?P<secret>[^\s/]{3,200})@", values.is_literal),
    Shape(
        ("curl ",),
        rf"""curl(?= ){_SAME_COMMAND} (?:-[a-zA-Z]{{0,4}}u ?|--user[ =])["']?[^\s:]{{0,100}}:{_ARGUMENT}""",
        values.is_literal,
    ),
    Shape(
        ("mysql", "mariadb"), rf"\w{{5,12}}(?= ){_SAME_COMMAND} -p(?![\d:]+\s){_ARGUMENT}", values.is_literal
    ),
    Shape(("sshpass ",), rf"sshpass{_SAME_COMMAND} -p ?{_ARGUMENT}", values.is_literal),
    Shape(("redis-cli ",), rf"redis-cli{_SAME_COMMAND} -a {_ARGUMENT}", values.is_literal),
    Shape(("docker login ",), rf"docker login{_SAME_COMMAND} -p ?{_ARGUMENT}", values.is_literal),
    Shape(
        (" login ",),
        rf" login{_SAME_COMMAND} (?:-u|--user\w*)[ =]{_SAME_COMMAND} -p ?{_ARGUMENT}",
        _is_no_port,
    ),
    Shape((" login ",), rf" login{_SAME_COMMAND} -p {_ARGUMENT}", values.is_strong_password),
    Shape((" -U ",), rf" -U [\w.\\/-]{{1,40}}%{_ARGUMENT}", values.is_literal),  # Samba's tools
    # Whatever the program, a command that names a user gives the password with one of these flags.
    Shape(
        (" -u ", " -U ", " -D ", " --user"),
        rf" -[-\w]+[ =]{_SAME_COMMAND} -[pPwW] {_ARGUMENT}",
        values.is_strong_password,
    ),
    Shape(("mongo",), rf"mongo\w*(?= ){_SAME_COMMAND} -p {_ARGUMENT}", _mixes_letters_and_digits),
    Shape(("7z ", "7za ", "rar "), rf"\w+ [aextlu](?= ){_SAME_COMMAND} -p{_ARGUMENT}", values.is_literal),
    # Whatever is piped to a program that reads a secret is one.
    Shape(
        ("echo ", "printf "),
        rf"""\w+ (?:-\w+ |["']%s(?:\\n)?["'] )?{_ARGUMENT}["']? ?\| ?(?:sudo )?{_READS_A_SECRET}""",
        values.is_literal,
    ),
    Shape(
        ("echo ", "printf "),
        rf"""\w+ (?:-\w+ )?["']?[\w.${{}}-]+:{_ARGUMENT}["']? ?\|[^\n|;&]{{0,80}}chpasswd""",
        values.is_literal,
    ),
    Shape(("chpasswd",), rf"""chpasswd <<(?:< ?["']?|\S+\n)[\w.-]+:{_ARGUMENT}""", values.is_literal),
    # Connection strings with no scheme: Go's for MySQL, Oracle's, a line of .pgpass, and one of .netrc.
    Shape(("@tcp(",), r"\w:(?P<secret>[^\s:]{3,200})@tcp\(", values.is_literal, look_back=60),
    Shape(
        ("sqlplus ", "oracle:thin:"), r"[a-z:]+ ?(?:-\w+ )?\w+/(?P<secret>[^\s@]{3,80})", values.is_literal
    ),
    Shape((":5432:",), r":5432:[\w*-]+:[\w*-]+:(?P<secret>\S{3,200})", values.is_literal),
    Shape(("machine ",), rf"machine \w+\.\S+\s+login \S+\s+password {_ARGUMENT}", values.is_literal),
    Shape(("requirepass ", "masterauth "), rf"\w+ {_ARGUMENT}", values.is_password),
    Shape(("useradd ", "usermod "), rf"\w+(?= ){_SAME_COMMAND} -p {_ARGUMENT}", values.is_literal),
    Shape(("wpa-psk ",), r'''wpa-psk "(?P<secret>[^"\n]{8,63})"''', values.is_literal),
    Shape(
        _in_any_case("creds credentials login"),
        rf"\w+(?: are| is|:) [\w.@-]{{1,60}}(?::| / | and ){_ARGUMENT}",
        values.is_strong_password,
    ),
    Shape(("nmcli ",), rf"nmcli{_SAME_COMMAND} password {_ARGUMENT}", values.is_password),
    Shape(_in_any_case("recovery backup scratch"), _RECOVERY_CODES, _is_no_name),
    Shape(_in_any_case("seed mnemonic recovery"), _SEED_WORDS, _is_no_sentence),
    Shape(("net user ",), rf"net user \S+ (?![/*]){_ARGUMENT}", values.is_password),
    Shape(("-SecureString ",), rf"""-SecureString (?:-String )?(?=["']){_ARGUMENT}""", values.is_literal),
    Shape(
        ("htpasswd ", " add_user ", " change_password ", "zip -P "),
        rf"(?:zip -P| ?\w+{_SAME_COMMAND}(?= \S+(?:\s*$|\r?\n| [|;&]))) {_ARGUMENT}",
        values.is_strong_password,
    ),
    Shape(
        ("auth=(", "auth = (", "BasicAuth(", "DigestAuth(", "Credential("),
        rf"\w+(?: ?= ?)?{_USER_AND_PASSWORD}",
        _is_no_label,
    ),
    Shape(("login(", "authenticate(", "auth("), rf"\w+{_USER_AND_PASSWORD}", _is_no_option),
)
_STARTS = Needles(start for shape in _SHAPES for start in shape.starts)


def _matches(text: str, start: str, shape: Shape) -> Iterator[Span]:
    pattern = re.compile(shape.pattern, re.ASCII)
    looked_up_to = 0
    for position in positions(text, start):
        if position < looked_up_to:
            continue
        if shape.look_back:
            match = pattern.search(text, max(position - shape.look_back, 0), position + len(start))
        else:
            match = pattern.match(text, position)
        if match:
            looked_up_to = match.end()
            groups = match.groupdict()
            if shape.is_secret(groups.get("secret") or groups.get("rest") or match[0]):
                yield Span(*match.span("secret" if "secret" in groups else 0))


def secrets_in(text: str) -> Iterator[Span]:
    present = _STARTS.present_in(text)
    if not present:
        return  # Most text has none, and so never pays for compiling a pattern.
    for shape in _SHAPES:
        for start in present.intersection(shape.starts):
            yield from _matches(text, start, shape)
