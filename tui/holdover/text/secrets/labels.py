"""Secrets that are known by their label: `DB_PASS=…`, `--token …`, `"privateKey": …`, `Bearer …`.

The surer the label is, the less the value has to look like a secret.
"""

import re
from collections.abc import Iterator
from enum import Enum, auto

from holdover.text.secrets import values
from holdover.text.secrets.scanning import AFTER_QUOTE, Span, positions

_LABEL = (
    "pass(?:word|wd|phrase|code|wort)?|pwd?|psk|secret|token|key|credentials?|auth(?:orization)?|bearer|sig|"
    "sessionid|密码|パスワード"
)
_LABEL_STARTS = (
    "pass",
    "pw",
    "psk",
    "sessionid",
    "secret",
    "token",
    "key",
    "credential",
    "auth",
    "bearer",
    "sig=",
    "密码",
    "パスワード",
)
_VARIANT = (
    r"(?:[_-]?(?:base64|base|value|production|prod|dev|staging|test|live|old|new|b64|hex|data|v?\d\d?)){0,2}"
)
_OWNER = r"(?: (?:for|of|on|to)(?: [\w.@-]{1,30}){1,3}?| \([\w -]{1,30}\))?"
_CLOSERS = r"""(?:\\?["'*`\]]){0,3}"""
_SIGN = r"(?::[ ]str[ ])?(?:=>|:=|=(?!=)|:(?!:)|：|\||→|,(?=[ ]?['\x22])|value=)"
_LINK = (
    rf"{_VARIANT}(?:{_OWNER}{_CLOSERS}(?:[ \t\xa0]{{0,20}}(?P<sign>{_SIGN})|[ ](?:is|was)(?:[ ]now)?:?[ ])"
    r"(?:\*\*(?=[ ]))?(?:\r?\n(?=[ ]))?[ \t\xa0]{0,20}|(?P<tag>>)|[ ])(?:(?:basic|token|bearer)[ ])?"
)
_QUOTED = r"""\\?(?P<quote>["'`“])(?P<quoted>[^\n]{1,80}?)\\?(?:(?P=quote)|”)""" + AFTER_QUOTE
# A bare value ends at a space, a closing quote or tag, or the next field of a query or connection string.
_BARE = (
    rf"""(?:\\?["'`])?(?P<bare>(?:(?!\\?["'`]{AFTER_QUOTE}|</\w+>|\\n[A-Z_]{{3}}|[&;,][A-Za-z_ ]{{2,30}}=)"""
    r"[!-~À-ž…]){4,4000}+)"
)
_LABELLED = rf"(?a)(?i:(?P<label>{_LABEL}){_LINK})(?:{_QUOTED}|{_BARE})"
_WORD_BEFORE = r"([A-Z]?[a-z0-9]+|[A-Z0-9]+)([ _.-]?)$"
_LOOK_BACK = 30
_LONGEST_REREAD = 300  # An ordinary value is searched for further labels, but only this much of it.

_SECRET_KEYS = (
    "api secret private priv access account signing encryption master license licence auth app client "
    "shared deploy subscription service admin hmac jwt webhook role write"
)
_HARMLESS = (
    "idempotency cache foreign primary s3 object sort partition public pub publishable routing dedupe dedup "
    "lookup row unique composite surrogate natural shard index map redis storage issue translation i18n "
    "message lock query host site gpg page next continuation cursor pagination sync cancellation cancel "
    "design resume fencing"
)
_SHORTEST_PASSWORD = 4
_SHORTEST_SECRET = 8
_SHORTEST_IN_DOUBT = 16


class Claim(Enum):
    """What a label says of its value."""

    NOTHING = auto()
    PERHAPS = auto()  # `key:` with no word that says what kind
    SECRET = auto()
    PASSWORD = auto()


def _claim(label: str, before: str, sign: str) -> Claim:
    previous = re.search(_WORD_BEFORE, before)
    qualifier, joint = (previous[1].lower(), previous[2]) if previous else ("", " ")
    is_setting = sign == "=" or joint != " " or before.endswith(("--", '"', "-pass "))
    if label in ("key", "token") and qualifier in _HARMLESS.split():
        return Claim.NOTHING
    if label == "key":
        if qualifier in _SECRET_KEYS.split() or (qualifier and joint == "_" and before[-2:].isupper()):
            return Claim.SECRET
        return Claim.PERHAPS if sign else Claim.NOTHING
    if label in ("auth", "sig", "sessionid"):
        return Claim.PERHAPS if is_setting and sign else Claim.NOTHING
    if label in ("pw", "psk") and (not joint or not sign):
        return Claim.NOTHING
    if label == "pass":  # Tests pass, and compilers make a first pass.
        ends_a_word = not joint and qualifier in ("by", "com", "sur", "low", "high", "band")
        return Claim.PASSWORD if is_setting and not ends_a_word else Claim.NOTHING
    if label in ("secret", "token", "bearer", "authorization", "credential", "credentials"):
        return Claim.SECRET
    return Claim.PASSWORD


def _is_secret_in_doubt(value: str) -> bool:
    """Ids, hashes and paths follow the word `key` all the time."""
    is_id = re.fullmatch(r"(?i)[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|.*[:.].*", value)
    return len(value) >= _SHORTEST_IN_DOUBT and not is_id and values.is_generated(value)


def _is_secret(claim: Claim, value: str, is_verbatim: bool) -> bool:
    if claim == Claim.PASSWORD and is_verbatim:
        is_sentence = " " in value and bool(re.search(r"[Pp]ass|^[A-Z][a-z]+ [a-z]", value))
        return len(value) >= _SHORTEST_PASSWORD and values.is_literal(value) and not is_sentence
    if " " in value:
        return False
    if claim == Claim.PASSWORD:
        return len(value) > _SHORTEST_PASSWORD + 1 and values.is_password(value)
    if claim == Claim.SECRET:
        return len(value) >= _SHORTEST_SECRET and values.is_generated(value)
    return _is_secret_in_doubt(value)


def _value_span(match: re.Match[str]) -> Span:
    if match["quoted"]:
        return Span(*match.span("quoted"))
    value = match["bare"]
    trimmed = value if value.endswith("...") else value.rstrip(".,;:?")
    for opener, closer in ("()", "[]", "{}"):
        if opener not in trimmed:
            trimmed = trimmed.rstrip(closer)
    return Span(match.start("bare"), match.start("bare") + len(trimmed))


def _secret_at(text: str, match: re.Match[str]) -> Span | None:
    label = match["label"]
    span = _value_span(match)
    value = text[span.start : span.end]
    before = text[max(match.start() - _LOOK_BACK, 0) : match.start()]
    is_flag = "--" in before and bool(re.search(r"--[a-z-]*$", before))
    follows_a_space = text[match.end("label") : span.start] == " "
    is_variable = label.isupper() and bool(re.search(r"[A-Z_]$", before))
    is_in_a_sentence = follows_a_space and not (is_flag or is_variable) and label.lower() != "bearer"
    if is_in_a_sentence and len(value) < _SHORTEST_IN_DOUBT:
        return None  # Merely the next word: by far the usual case, so it is settled first.
    sign = match["sign"] or match["tag"] or ""
    claim = _claim(label.lower(), before, sign)
    if claim == Claim.NOTHING:
        return None
    if is_in_a_sentence:
        claim = Claim.PERHAPS  # In a sentence, any word may follow `token` or `password`.
    is_in_code_quotes = match["quote"] in ("'", '"')
    is_field = before.endswith((";", "&", "?", ".")) and text[match.end("label") : span.start] == "="
    is_assigned = sign.endswith(("=", ":", ">")) and "\n" not in text[match.start() : span.start]
    is_verbatim = is_assigned and (is_in_code_quotes or is_variable or is_flag or is_field)
    return span if _is_secret(claim, value, is_verbatim) else None


def secrets_in(text: str) -> Iterator[Span]:
    lowered = text.replace("İ", "i").lower()  # The one letter whose lower case is longer.
    starts = sorted(start for letters in _LABEL_STARTS for start in positions(lowered, letters))
    if not starts:
        return
    pattern = re.compile(_LABELLED)
    looked_up_to = 0
    for start in starts:
        match = pattern.match(text, start) if start >= looked_up_to else None
        if not match:
            continue
        if span := _secret_at(text, match):
            looked_up_to = span.end
            yield span
        elif len(match[0]) > _LONGEST_REREAD:
            looked_up_to = match.end() - _LONGEST_REREAD
