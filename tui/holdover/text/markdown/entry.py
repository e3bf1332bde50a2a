"""One entry's own syntax: its time, its kind, and the lines that hold it."""

import re
from typing import NamedTuple

from holdover.text.markdown import lines, marker
from holdover.text.sections import KINDS, Kind

FENCES = ("```", "~~~")
_HOURS_IN_HALF_A_DAY = 12
_HOUR = r"(?P<hour>[01]?\d|2[0-3])"
_ZONES = [
    "UTC",
    "GMT",
    "CET",
    "CEST",
    "EET",
    "EEST",
    "WET",
    "EST",
    "EDT",
    "CST",
    "CDT",
    "MST",
    "MDT",
    "PST",
    "PDT",
    "BST",
    "IST",
    "JST",
    "KST",
    "MSK",
    "AEST",
    "AEDT",
]
_ZONE = rf"(?:{'|'.join(_ZONES)})(?:[+-]\d\d?(?::\d\d)?)?"
_GAP = r"(?:[ \t\xa0]+(?:[-–—][ \t\xa0]+)?|\n|$)"
_KIND = r"(?:\*\*)?(?P<kind>[A-Za-z]+)(?:\*\*)?(?::(?:\*\*)?(?:[ \t\xa0]+|\n|$)|：(?:\*\*)?\s*)"
# By itself, a time is a stamp only in the form that boards use. Before a kind, it is one in any form.
_STAMP = rf"\[?(?P<time>{_HOUR}:[0-5]\d)\]?{_GAP}"
_ANY_TIME = (
    rf"(?:\*\*|[\[(])?{_HOUR}(?:[:.h](?P<minute>[0-5]\d)(?::[0-5]\d)?|(?=\s?[AaPp]\.?[Mm]))"
    rf"(?:\s?(?P<half>[AaPp])\.?[Mm]\.?)?(?:\s{_ZONE})?(?:\*\*|[\])])?:?{_GAP}"
)
# After these, as after a zone, a time is the subject of a sentence: "9:00 is the deadline".
_AFTER_A_SUBJECT = (
    "AM ", "PM ", "am is ", "pm ", "a.m.", "p.m.", "sharp ", "o'clock ", "onwards ", "local time ",
    "Uhr ", "uur ", "h ", "hrs ", "horas ", "heures ",
    "is when ", "is the ", "is a ", "is our ", "is too ", "was when ", "was the ", "was too ",
    "every day ", "every night ", "every morning ", "each day ", "each night ", "daily is ", "on weekdays ",
)  # fmt: skip
_BETWEEN_TWO_TIMES = ("to", "until", "till", "and", "or")
_WOULD_BE_SYNTAX = r"#|([-*_]) *\1 *\1|\[[ xX]\] "


class Wording(NamedTuple):
    lead: str  # the time and kind, as written
    time: str
    kind: Kind
    text: str


def _kind_at(words: str, start: int) -> tuple[Kind, int]:
    """The kind that is named at `start`, if any, and where the text begins."""
    match = re.compile(_KIND).match(words, start)
    if match and match["kind"].lower() in KINDS:
        return Kind(match["kind"].lower()), match.end()
    return Kind.NONE, start


def _clock_time(match: re.Match[str]) -> str:
    hour = match["hour"]
    if match["half"]:
        hours = int(hour) % _HOURS_IN_HALF_A_DAY
        if match["half"] in "Pp":
            hours += _HOURS_IN_HALF_A_DAY
        hour = f"{hours:02}"
    return f"{hour}:{match['minute'] or '00'}"


def _sentence_goes_on(after_time: str) -> bool:
    first, _, rest = after_time.partition(" ")
    is_zone = first.rstrip(",+-:0123456789") in _ZONES
    is_range = first in _BETWEEN_TWO_TIMES and bool(re.match(_STAMP, rest))
    return is_zone or is_range or after_time.startswith(_AFTER_A_SUBJECT)


def _time_at_start(words: str) -> tuple[str, int]:
    """The entry's stamp, if it has one, and where that ends."""
    stamp = re.match(_STAMP, words)
    if stamp and _kind_at(words, stamp.end())[0]:
        return stamp["time"], stamp.end()
    may_name_a_kind = ": " in words or "：" in words or ":*" in words
    if may_name_a_kind and (time := re.match(_ANY_TIME, words)) and _kind_at(words, time.end())[0]:
        return _clock_time(time), time.end()
    if not stamp:
        return "", 0
    is_set_apart = stamp[0].rstrip(" \t\xa0") != stamp["time"]
    if not is_set_apart and _sentence_goes_on(words[stamp.end() :]):
        return "", 0
    return stamp["time"], stamp.end()


def take_apart(words: str) -> Wording:
    time, end = _time_at_start(words)
    kind, end = _kind_at(words, end)
    if not words[end:].strip():
        return Wording("", "", Kind.NONE, words)
    return Wording(words[:end], time, kind, words[end:])


def tidy(text: str) -> str:
    return "\n".join(line.rstrip() for line in lines.split(text.replace("\0", "\ufffd"))).strip()


def unescaped(words: str) -> str:
    if words.startswith("\\") and re.match(_WOULD_BE_SYNTAX, words[1:]):
        return words[1:]
    return words


def indent_under(bullet: str) -> int:
    """How far the later lines of an item are indented."""
    return len(bullet.partition("[")[0].expandtabs(lines.TAB_WIDTH))


def _with_markers_escaped(rows: list[str]) -> list[str]:
    """Code is left exact, since no marker is looked for there."""
    escaped = []
    in_fence = False
    for row in rows:
        in_fence ^= row.lstrip().startswith(FENCES)
        escaped.append(row if in_fence else marker.escaped(row))
    return escaped


def written(text: str, lead: str = "", bullet: str = "- ", current: bool = False) -> list[str]:
    """The lines of one list item, whatever the text holds."""
    first, *rest = _with_markers_escaped(text.split("\n"))
    if lead and text.startswith((*FENCES, "- ", "– ", "— ")):
        # A fence opens only at the start of a line, and a dash would join the time.
        first, rest = "", [first, *rest]
    elif not lead and re.match(_WOULD_BE_SYNTAX, text):
        first = "\\" + first
    elif (
        re.fullmatch(r"\d\d?:\d\d ", lead)
        and take_apart(lead + text).lead != lead
        and not take_apart(text).kind
    ):
        lead = f"[{lead.strip()}] "  # Or else the stamp and "UTC is our zone" would read as one sentence.
    first = (bullet + lead + first).rstrip()
    if current:
        first += " " + marker.MARKER
    indent = " " * indent_under(bullet)
    return [first, *((indent + row).rstrip(" ") for row in rest)]


def lead_for(time: str, kind: str) -> str:
    lead = ""
    if time:
        lead += f"{time} "
    if kind:
        lead += f"{kind}: "
    return lead
