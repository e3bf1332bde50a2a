"""Secrets that are known by their label: `DB_PASS=…`, `--token …`, `"privateKey": …`, `Bearer …`.

The surer the label is, the less the value has to look like a secret.
"""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from holdover.text.secrets import label_syntax, values
from holdover.text.secrets.scanning import Needles, Span, positions

_WORD_BEFORE = r"([A-Z]?[a-z0-9]+|[A-Z0-9]+)[ _.-]?$"
_IDENTIFIER = r"(?i)[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|.*[:.].*"
_STARTS = Needles(label_syntax.STARTS.split())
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
_SHORTEST_ASSIGNED = 4
_SHORTEST_PASSWORD = 6
_SHORTEST_SECRET = 8
_SHORTEST_IN_DOUBT = 16
_LONGEST_USUAL_WORD = 11


class Claim(Enum):
    """What a label says of its value."""

    NOTHING = auto()
    PERHAPS = auto()  # `key:` with no word that says what kind
    SECRET = auto()
    PASSWORD = auto()


class Labelled(NamedTuple):
    """In `DB_PASS = "x"`, `DB_` is before the label `PASS`, and ` = "` is the link."""

    before: str
    label: str
    link: str
    sign: str
    value: str

    @property
    def qualifier(self) -> str:
        word = re.search(_WORD_BEFORE, self.before)
        return word[1].lower() if word else ""

    @property
    def is_flag(self) -> bool:
        return "--" in self.before and bool(re.search(r"--[a-z-]*$", self.before))

    @property
    def is_variable(self) -> bool:
        return self.label.isupper() and bool(re.search(r"[A-Z_]$", self.before))

    @property
    def is_setting(self) -> bool:
        """Written as a program reads it, and not as a word of a sentence."""
        return bool(self.sign) and (self.sign == "=" or bool(re.search(r'[\w."-]$|-pass $', self.before)))

    @property
    def is_next_word(self) -> bool:
        return self.link == " " and not (self.is_flag or self.is_variable or self.label.lower() == "bearer")

    @property
    def is_assigned(self) -> bool:
        """The value is the thing itself, and neither a remark on it nor the name of a variable."""
        if not self.sign.endswith(("=", ":", ">")) or "\n" in self.link:
            return False
        is_field = self.link == "=" and self.before.endswith((";", "&", "?", "."))
        return self.link.endswith(("'", '"')) or self.is_variable or self.is_flag or is_field


def _claim(labelled: Labelled) -> Claim:
    qualifier = labelled.qualifier
    if labelled.link == ":" and re.search(r"://[^\s/]*$", labelled.before):
        return Claim.NOTHING  # The user's name in an address, whose password has a shape of its own.
    match labelled.label.lower():
        case "key" | "token" if qualifier in _HARMLESS.split():
            return Claim.NOTHING
        case "key" if qualifier in _SECRET_KEYS.split() or labelled.is_variable:
            return Claim.SECRET
        case "secret" | "token" | "bearer" | "authorization" | "credential" | "credentials":
            return Claim.SECRET
        case "sessionid" if "cookie" in labelled.before.lower():  # A chat's id is no secret.
            return Claim.SECRET
        case "key" if labelled.sign:
            return Claim.PERHAPS
        case "auth" | "sig" if labelled.is_setting:
            return Claim.PERHAPS
        case "pass" if qualifier in ("by", "com", "sur", "low", "high", "band"):
            return Claim.NOTHING
        case "pass" if labelled.is_setting or labelled.is_flag:  # Tests pass too.
            return Claim.PASSWORD
        case "pw" | "psk" if labelled.sign and not labelled.before[-1:].isalpha():
            return Claim.PASSWORD
        case "key" | "sessionid" | "auth" | "sig" | "pass" | "pw" | "psk":
            return Claim.NOTHING
    return Claim.PASSWORD


def _is_secret(labelled: Labelled) -> bool:
    value = labelled.value
    if labelled.is_next_word and len(value) < _SHORTEST_IN_DOUBT:
        return False  # By far the usual case, so it is settled first.
    claim = _claim(labelled)
    # JWT_SECRET is chosen as a password is, unless it names the place where a secret is kept.
    is_chosen = labelled.label == "SECRET" and not re.search(r"[/.]", value)
    if (claim == Claim.PASSWORD or is_chosen) and labelled.is_assigned:
        is_sentence = " " in value and bool(re.search(r"[Pp]ass|^[A-Z][a-z]+ [a-z]", value))
        return len(value) >= _SHORTEST_ASSIGNED and values.is_literal(value) and not is_sentence
    may_be_a_word = len(value) <= _LONGEST_USUAL_WORD or not (labelled.is_setting or labelled.is_flag)
    if claim == Claim.NOTHING or " " in value or (may_be_a_word and values.is_spoken(value)):
        return False
    if claim == Claim.PERHAPS or labelled.is_next_word:
        is_identifier = re.fullmatch(_IDENTIFIER, value)
        return len(value) >= _SHORTEST_IN_DOUBT and not is_identifier and values.is_generated(value)
    if claim == Claim.PASSWORD:
        return len(value) >= _SHORTEST_PASSWORD and values.is_password(value)
    return len(value) >= _SHORTEST_SECRET and values.is_generated(value)


def secrets_in(text: str) -> Iterator[Span]:
    lowered = text.replace("İ", "i").lower()  # The one letter whose lower case is longer.
    present = _STARTS.present_in(lowered)
    if not present:
        return  # Most notes, which so never pay for compiling the pattern.
    pattern = re.compile(label_syntax.LABELLED)
    looked_up_to = 0
    for start in sorted(start for letters in present for start in positions(lowered, letters)):
        if start < looked_up_to or not (match := pattern.match(text, start)):
            continue
        span = label_syntax.value_span(match)
        labelled = Labelled(
            before=text[max(start - _LOOK_BACK, 0) : start],
            label=match["label"],
            link=text[match.end("label") : span.start],
            sign=match["sign"] or match["tag"] or "",
            value=text[span.start : span.end],
        )
        if _is_secret(labelled):
            looked_up_to = span.end
            yield span
        else:
            looked_up_to = match.end() - _LONGEST_REREAD
