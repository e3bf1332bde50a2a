"""Merges two machines' versions of a board or a chat's handoff. Git runs this, as `syncing` tells it to.

Lines alone cannot do it: two triages of one board both change its header, and an item that one side closed
comes back if the other side added one beside it.
"""

import sys

from holdover.problems import Problem
from holdover.store import departures, files
from holdover.store.departures import Fate
from holdover.text import times
from holdover.text.markdown import edits, header
from holdover.text.markdown.document import Document, parse
from holdover.text.merging.settling import keeping_both
from holdover.text.merging.sides import Sides
from holdover.text.sections import Style

_LISTS = ("kept", "rests", "settled", "declined", "drafted", "departed")
_TIMES = ("updated", "triaged", "reviewed", "retired", "dismissed", "recovered", "state_folded")


def _words(base: str, ours: str, theirs: str) -> list[str]:
    removed = set(base.split()) - (set(ours.split()) & set(theirs.split()))
    return [word for word in dict.fromkeys(ours.split() + theirs.split()) if word not in removed]


def _one_departure_each(words: list[str]) -> str:
    """An entry that one side folded and the other discarded is in the handoff."""
    folded_last = sorted(departures.read(words), key=lambda departure: departure.fate == Fate.FOLDED)
    return departures.written({(each.position, each.digest): each for each in folded_last}.values())


def _field(key: str, sides: Sides) -> str | None:
    base, ours, theirs = (
        side.fields.get(key) for side in (sides.base or Document(), sides.ours, sides.theirs)
    )
    if theirs in (base, ours):
        return ours
    if ours == base:
        return theirs
    if key in _LISTS:
        words = _words(base or "", ours or "", theirs or "")
        return _one_departure_each(words) if key == "departed" else " ".join(words)
    if key in _TIMES:
        return max(ours or "", theirs or "", key=times.read)
    raise Problem(f"both machines changed `{key}`")  # Such as two claims, which a person must settle.


def _with_markers_agreed(sides: Sides) -> Sides:
    """A marker that one side has cleared must not make the other side's entry look reworded."""
    ours, theirs, base = sides.ours, sides.theirs, sides.base
    if not base or not base.markers:
        return sides
    marked = [entry.words for entry in base.entries if entry.current]

    def cleared(side: Document) -> Document:
        is_moved = [entry.words for entry in side.entries if entry.current] != marked
        return side if is_moved else edits.without_markers(side)

    if cleared(ours) is not ours and cleared(theirs) is not theirs:
        return sides
    return sides._replace(ours=cleared(ours), theirs=cleared(theirs), base=edits.without_markers(base))


def merged(base: Document, ours: Document, theirs: Document) -> Document:
    if any(version.conflicts or version.fault for version in (ours, theirs)):
        raise Problem("one side has a conflict or a broken header already")
    sides = Sides(ours=ours, theirs=theirs, base=base, labels={})
    fields = {key: _field(key, sides) for key in [*ours.fields, *theirs.fields]}
    return header.with_fields(keeping_both(_with_markers_agreed(sides), Style.CHAT), **fields)


def main(base_path: str, our_path: str, their_path: str) -> int:
    """The result replaces our version. With status 1 nothing was written, and git merges by lines."""
    try:
        versions = [parse(files.read(path) or "") for path in (base_path, our_path, their_path)]
        text = merged(*versions).text
    except Problem as problem:
        print(f"holdover: {problem}", file=sys.stderr)
        return 1
    with open(our_path, "wb") as file:
        file.write(text.encode())
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
