"""Finds the older items that staged folds are most like."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from textual.message import Message

from holdover.app.state.opened import Opened
from holdover.core.place import Place
from holdover.flows.triage.verdicts import FOLD, Verdict
from holdover.text.markdown.document import EntryKey
from holdover.text.sections import Kind, Style

if TYPE_CHECKING:
    from holdover.flows.triage.replacing import Offered

# In a work handoff, these replace or record by rules of their own.
_NEVER_REPLACE_IN_WORK = (Kind.NEXT, Kind.STATE, Kind.FILE, Kind.DONE)

FoldName = tuple[str, str]  # the path of a fold's board, and its words
Alike = dict[FoldName, list["Offered"]]


class StagedFold(NamedTuple):
    opened: Opened
    key: EntryKey
    verdict: Verdict

    @property
    def name(self) -> FoldName:
        return self.opened.path, self.verdict.text or self.key.text

    @property
    def can_replace(self) -> bool:
        if self.verdict.action != FOLD or self.verdict.kind == Kind.RESOLVED:
            return False
        return self.opened.style == Style.CHAT or self.verdict.kind not in _NEVER_REPLACE_IN_WORK


@dataclass
class AlikeFound(Message, bubble=False):
    alike: Alike


def find(place: Place, folds: Iterable[StagedFold]) -> Alike:
    from holdover.flows.triage.replacing import Finder

    finder = Finder(place, place.readable_handoff())
    alike = {}
    for fold in folds:
        path, words = fold.name
        said_at = fold.opened.board.active if fold.opened.board else 0
        alike[fold.name] = finder.most_like(words, path, fold.key, said_at)
    return alike
