"""How an entry and what became of it are drawn, wherever the past is shown."""

from collections.abc import Sequence

from holdover.app.lines import Ink, Line, Spans, highlighted
from holdover.core.fates import PastEntry
from holdover.store.departures import Fate
from holdover.text.display import clip
from holdover.text.secrets import mask

FATE_SIGNS = {
    Fate.WAITING: ("◆ ", Ink.NOTICE),
    Fate.FOLDED: ("→ ", Ink.FOLD),
    Fate.KEPT: ("✓ ", Ink.KEEP),
    Fate.DISCARDED: ("✗ ", Ink.FAINT),
}
_LONGEST_SECTION = 24


def past_line(entry: PastEntry, words: Sequence[str] = (), *, is_narrow: bool = False) -> Line:
    """`words` are marked. In a narrow list the sign alone tells the fate, and only a section is named."""
    is_discarded = entry.fate == Fate.DISCARDED
    body = highlighted(mask(entry.text), list(words), Ink.FAINT if is_discarded else Ink.PLAIN)
    if entry.kind:
        body = ((f"{entry.kind}: ", Ink.FAINT if is_discarded else Ink.KIND), *body)
    gutter: Spans = (FATE_SIGNS[entry.fate],)
    if entry.time and not is_narrow:
        gutter += ((f"{entry.time:>5}  ", Ink.FAINT),)
    if is_narrow and entry.fate != Fate.FOLDED:
        return Line(body, gutter)
    return Line(body, gutter, tail=_fate(entry), tail_gives_way=entry.fate != Fate.FOLDED)


def _fate(entry: PastEntry) -> Spans:
    _, ink = FATE_SIGNS[entry.fate]
    if entry.fate != Fate.FOLDED:
        return ((entry.fate, ink),)
    section = clip(entry.section.partition(" (")[0], _LONGEST_SECTION) or "the handoff"
    if entry.item:
        return ((f"→ {section}", ink),)
    return ((f"was in {section}", Ink.MUTED),)
