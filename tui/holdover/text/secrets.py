"""Masks tokens and keys. Only known shapes count, so commit ids and ordinary words pass."""

import re
from functools import lru_cache

MASK = "[masked]"
_LONG = 2000
_RUN = r"[A-Za-z0-9_-]"

# Each pattern runs only when one of its plain-text hints is there: most text never compiles any.
_SHAPES: tuple[tuple[tuple[str, ...], str], ...] = (
    (("sk-",), rf"(?<![A-Za-z0-9-])sk-(?=ant-|proj-|svcacct-|{_RUN}{{0,200}}[A-Za-z0-9]{{16}}){_RUN}{{20,}}"),
    (("sg.",), rf"SG\.{_RUN}{{20,}}\.{_RUN}{{20,}}"),
    ((":aa",), rf"(?<!\d)\d{{8,10}}:AA{_RUN}{{30,}}"),
    (("/api/webhooks/",), rf"(?P<keep>/api/webhooks/\d+/){_RUN}{{30,}}"),
    (("k_live_", "k_test_", "whsec_"), r"(?<![A-Za-z0-9])(?:[sr]k_(?:live|test)|whsec)_[A-Za-z0-9]{16,}"),
    (("ghp_", "gho_", "ghu_", "ghs_", "ghr_"), r"gh[pousr]_[A-Za-z0-9]{20,}"),
    (("github_pat_", "glpat-", "pypi-ag"), rf"(?:github_pat_|glpat-|pypi-Ag){_RUN}{{20,}}"),
    (("hf_", "npm_", "gsk_", "xai-"), r"(?<![A-Za-z0-9])(?:hf_|npm_|gsk_|xai-)[A-Za-z0-9]{30,}"),
    (("xox", "xapp-"), r"(?:xox[abeprs]|xapp)-[A-Za-z0-9-]{10,}"),
    (("akia", "asia"), r"(?<![A-Z0-9])A[KS]IA[A-Z0-9]{16}(?![A-Z0-9])"),
    (("aiza", "ya29."), rf"(?:AIza|ya29\.){_RUN}{{30,}}"),
    (("eyj",), rf"(?<!{_RUN})eyJ{_RUN}{{8,}}\.{_RUN}{{8,}}\.{_RUN}{{8,}}"),
    (("hooks.slack.com",), r"(?P<keep>hooks\.slack\.com/services/)[\w/]{20,}"),
    (
        ("private key",),
        r"-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----"
        r"(?:[\s\S]{0,8000}?-----END [A-Z ]*-----|(?:\s+[A-Za-z0-9+/=]{16,})*)",
    ),
    (("://",), r"(?P<keep>://[^\s:/@]{0,100}:)(?![$<{\[]|\d+[?,])[^\s/]{3,200}(?=@)"),
)
# A value that its label calls secret: after `api_key=`, `**Password:**` or `Bearer`.
_LABELS = ("key", "token", "secret", "passw", "bearer ", "basic ")
_LABELLED = (
    r"(?ai)((?:[_ -]key|apikey|token|secret|(passw(?:or)?d))"
    r"[\"'*`]{0,2}[ \t]{0,4}[=:][*]{0,2}[ \t]{0,4}[\"'`]?"
    r"|bearer |: (?:basic|token) )([^\s\"'`]{8,2000})"
)


def _unless_ordinary(found: re.Match[str]) -> str:
    """Paths, slugs and names are made of short words; a key has a long run of letters and digits."""
    label, password, value = found.groups()
    secret = value.rstrip(".,;)")
    runs = re.findall(r"[A-Za-z0-9]{12,}", secret) + [secret] * bool(password and secret[0] not in "$<{[/~")
    is_random = any(re.search(r"\d", run) and re.search("[A-Za-z]", run) for run in runs)
    is_code = re.match(r"[A-Za-z_.]+[(\[]|https?://", secret)
    return label + MASK + value[len(secret) :] if is_random and not is_code else found[0]


@lru_cache(1)  # The parser and the index ask about the same file.
def holds_secret(text: str) -> bool:
    return mask(text) != text


def _masked(text: str) -> str:
    lowered = text.lower()
    for hints, pattern in _SHAPES:
        for hint in hints:
            if hint in lowered:
                text = re.sub(pattern, lambda found: found.groupdict().get("keep", "") + MASK, text)
                break
    for label in _LABELS:
        if label in lowered:
            return re.sub(_LABELLED, _unless_ordinary, text)
    return text


def mask(text: str) -> str:
    if len(text) < _LONG:
        return text if len(text) < 12 else _masked(text)
    lowered = text.replace("İ", "i").lower()  # The one letter whose lower case is longer.
    if "private key" in lowered:
        return _masked(text)  # The one shape that spans lines.
    # In a long text, the lines that have a hint are tried first, and mostly hold nothing.
    spans = set()
    for hint in (*_LABELS, *(hint for hints, _ in _SHAPES for hint in hints)):
        end = 0
        while (at := lowered.find(hint, end)) >= 0:
            end = lowered.find("\n", at) + 1 or len(text)
            spans.add((lowered.rfind("\n", 0, at) + 1, end))
    suspects = "".join(text[start:end] for start, end in sorted(spans))
    return text if _masked(suspects) == suspects else _masked(text)
