"""Secrets that are known by their label: `DB_PASS=…`, `--token …`, `"privateKey": …`, `Bearer …`.

The surer the label is, the less the value has to look like a secret.
"""

import re
from collections.abc import Iterator

from holdover.text.secrets import label_syntax, nearby, values
from holdover.text.secrets.label_meaning import Claim, Labelled, claim_of
from holdover.text.secrets.scanning import Needles, Span, positions

_IDENTIFIER = r"(?i)[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|.*[:.\\].*"
_STARTS = Needles([*label_syntax.STARTS, *nearby.STARTS])
_LOOK_BACK = 30
_LONGEST_REREAD = 300  # An ordinary value is searched for further labels, but only this much of it.

_NO_QUALIFIER = ("", "the", "a", "this", "that", "its", "same", "with", "for", "under")
_NOTORIOUS = "letmein hunter qwerty opensesame swordfish trustno iloveyou topsecret supersecret s3cret s3cr3t"
_PIN = r"\d{4,8}"
_USER_AND_PASSWORD = r"[\w.@-]{2,40}[:/](?P<password>[^/]+)"
_MORE_WORDS = r"(?m)(?: [a-z]{2,12}){2,8}(?=\r?$)"
_IN_GROUPS = r"[a-z]{4}(?: [a-z]{4}){3}\b"  # as Google shows an app's password
_SHORTEST_ASSIGNED = 4
_SHORTEST_PASSWORD = 6
_SHORTEST_SECRET = 8
_SHORTEST_IN_DOUBT = 16
_LONGEST_USUAL_WORD = 11


def _may_be_any_word(labelled: Labelled, claim: Claim) -> bool:
    """Whether a program is given a value that a person chose, so that even a plain word is the secret."""
    if not labelled.is_assigned:
        return False
    if claim != Claim.SECRET:
        return claim == Claim.PASSWORD
    label, value = labelled.label.lower(), labelled.value
    # A bare `token` may be a lexer's, and a bare `secret` the name of one.
    is_strong = labelled.names_a_secret_kind or (labelled.label.isupper() and label != "key")
    if label == "secret" and is_strong:
        return not re.search(r"[/.]", value)  # A path says where it is kept.
    if is_strong:
        return bool(re.fullmatch(r"[a-z]{5,}|[a-z]+\d+[a-z]*", value))
    return label != "key" and value.lower().rstrip("0123456789!") in _NOTORIOUS.split()


def _is_a_word(labelled: Labelled, claim: Claim) -> bool:
    value = labelled.value
    in_a_sentence = not (labelled.is_setting or labelled.is_flag)
    if in_a_sentence and claim != Claim.PASSWORD and value.isalpha() and value.istitle():
        return True  # A name, however it is spelt.
    return (in_a_sentence or len(value) <= _LONGEST_USUAL_WORD) and values.is_spoken(value)


def _is_secret_in_doubt(labelled: Labelled) -> bool:
    value = labelled.value
    is_any_key = labelled.label.lower() == "key" and labelled.qualifier in _NO_QUALIFIER
    if is_any_key and not labelled.is_setting and values.is_hexadecimal(value):
        return False  # A hash or a commit, by which something is looked up.
    is_identifier = re.fullmatch(_IDENTIFIER, value)
    return len(value) >= _SHORTEST_IN_DOUBT and not is_identifier and values.is_generated(value)


def _is_secret(labelled: Labelled) -> bool:
    value = labelled.value
    if labelled.is_next_word and len(value) < _SHORTEST_IN_DOUBT:  # By far the usual case, so it is first.
        return values.is_strong_password(value) and claim_of(labelled) == Claim.PASSWORD
    claim = claim_of(labelled)
    if claim == Claim.PIN:
        return bool(re.fullmatch(_PIN, value)) and (
            labelled.label.isupper() or labelled.label.endswith("code")
        )
    if _may_be_any_word(labelled, claim):
        is_sentence = " " in value and bool(re.search(r"[Pp]ass|^[A-Z][a-z]+ [a-z](?!.*\d\W?$)", value))
        return len(value) >= _SHORTEST_ASSIGNED and values.is_literal(value) and not is_sentence
    if claim == Claim.NOTHING or " " in value or _is_a_word(labelled, claim):
        return False
    if claim == Claim.PERHAPS or labelled.is_next_word:
        return _is_secret_in_doubt(labelled) or (claim == Claim.PASSWORD and values.is_strong_password(value))
    if claim == Claim.PASSWORD:
        return len(value) >= _SHORTEST_PASSWORD and values.is_password(value)
    if claim == Claim.LOGIN and (pair := re.fullmatch(_USER_AND_PASSWORD, value)):
        return values.is_strong_password(pair["password"]) or values.is_generated(value)
    return len(value) >= _SHORTEST_SECRET and values.is_generated(value)


def _whole(span: Span, labelled: Labelled, text: str) -> Span:
    """In a settings file, a passphrase runs to the end of its line."""
    if labelled.label.lower() == "passphrase" and (more := re.compile(_MORE_WORDS).match(text, span.end)):
        return Span(span.start, more.end())
    if groups := re.compile(_IN_GROUPS).match(text, span.start):
        return Span(span.start, max(groups.end(), span.end))
    return span


def _labelled_secrets(text: str, starts: list[int]) -> Iterator[Span]:
    if not starts:
        return  # Most notes, which so never pay for compiling the pattern.
    pattern = re.compile(label_syntax.LABELLED)
    looked_up_to = 0
    for start in sorted(starts):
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
            yield _whole(span, labelled, text)
        else:
            looked_up_to = match.end() - _LONGEST_REREAD


def secrets_in(text: str) -> Iterator[Span]:
    lowered = text.replace("İ", "i").lower()  # The one letter whose lower case is longer.
    present = _STARTS.present_in(lowered)
    labels = present.intersection(label_syntax.STARTS)
    yield from _labelled_secrets(text, [start for label in labels for start in positions(lowered, label)])
    for word in present.intersection(nearby.STARTS):
        for start in positions(lowered, word):
            yield from nearby.secrets_after(text, Span(start, start + len(word)), word)
