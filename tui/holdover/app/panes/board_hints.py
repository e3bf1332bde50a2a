"""The keys to name under a list of verdicts. None is named that would refuse."""

from collections import Counter
from collections.abc import Iterable

from holdover.app import keys
from holdover.app.panes.verdict_list import Judged
from holdover.app.widgets.bars import Hint
from holdover.flows.triage.verdicts import DISCARD, FOLD, Verdict


def for_an_entry(judged: Judged | None, *, discard_label: str = "discard") -> list[Hint]:
    if not judged:
        return []
    opened = judged.opened
    keep, discard = Hint(keys.KEEP, "keep"), Hint(keys.DISCARD, discard_label)
    reword = Hint(keys.EDIT, "reword", rank=3)
    if opened.handoff_fault or opened.handoff.conflicts:
        return [keep, discard, reword]
    hints = [keep, Hint(keys.FOLD, "fold"), discard]
    if judged.adviser.hint(judged.entry):
        hints.append(Hint(keys.UNVERIFIED, "unverified"))
    return [*hints, Hint(keys.SECTION, "section", rank=3), reword]


def tally(verdicts: Iterable[Verdict]) -> list[str]:
    """What would leave its board, such as "2 fold" and "1 discard"."""
    actions = Counter(verdict.action for verdict in verdicts)
    return [f"{actions[action]} {action}" for action in (FOLD, DISCARD) if actions[action]]


def to_apply(what: str) -> Hint:
    return Hint(keys.APPLY, f"apply: {what}", short="apply")
