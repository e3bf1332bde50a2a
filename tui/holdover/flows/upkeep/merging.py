"""Settles git's conflict marks in a handoff on disk."""

import os
from collections.abc import Mapping

from holdover.core import session as sessions
from holdover.core import tasks
from holdover.core.place import Place
from holdover.flows.upkeep.checking import required, style_of
from holdover.problems import NeedsChoice, Problem
from holdover.store import git, git_layout, paths
from holdover.store.draft import Draft
from holdover.store.journal import Verb
from holdover.text.display import count
from holdover.text.markdown import conflicts, edits
from holdover.text.markdown.document import Document, parse
from holdover.text.merging import settling
from holdover.text.merging.sides import Pick
from holdover.text.secrets import mask
from holdover.text.sections import Kind, Section

Picks = Mapping[Section, Pick]


class Merge:
    """One file's conflicts. Git is asked here, as the lock is never held across a subprocess."""

    def __init__(self, place: Place, path: str) -> None:
        self.place, self.path = place, path
        self.seen = required(place.draft(), path)
        real_path = os.path.realpath(path)
        worktree = git_layout.enclosing_tree(real_path)
        name = os.path.relpath(real_path, worktree or os.sep).replace(os.sep, "/")
        # While a merge is under way, git's index holds what both sides started from, as stage 1.
        base = git.ask(worktree, "cat-file", "blob", f":1:{name}")
        self.base = parse(base) if base else None

    def _put_task_on_a_board(self, draft: Draft, task: str) -> None:
        board = sessions.own_board(self.place, sessions.manual(), draft)
        draft.write(board.path, edits.appended(board.document, [(Kind.NONE, tasks.EARLIER + task)]))

    def stage(self, draft: Draft, picks: Picks) -> settling.Settled:
        """Writes nothing while a dispute is open."""
        document = required(draft, self.path)
        if document.text != self.seen.text:
            raise Problem(f"{self.path}: it has changed on disk since it was shown; nothing was changed")
        try:
            if conflicts.mark_lines(document.head.splitlines()):
                raise Problem("its header has conflict marks; settle those in an editor first")
            settled = settling.settle(document, style_of(self.place, self.path, document), picks, self.base)
        except Problem as problem:
            raise Problem(f"{self.path}: {problem}") from None
        if settled.disputes:
            return settled
        if settled.displaced:
            self._put_task_on_a_board(draft, settled.displaced)
        draft.write(self.path, settled.document)
        draft.summary = f"{os.path.basename(self.path)}: {count(len(document.conflicts), 'conflict')} settled"
        return settled

    def apply(self, picks: Picks) -> settling.Settled:
        settled = self.place.change(Verb.SETTLE, lambda draft: self.stage(draft, picks))
        if settled.disputes:
            raise NeedsChoice("the Next task or State still needs a pick")
        return settled

    def notices(self, settled: settling.Settled) -> list[str]:
        notices = [f"Left out, and kept in the journal: {row}" for row in settled.left_out]
        if settled.displaced:
            goal = settled.displaced.partition("\n")[0]
            notices.append(f"The other task goes onto today's board: {goal}")
        notices.append(f"To finish the merge, `git add {paths.short(self.path)}` and commit.")
        return list(map(mask, notices))


def has_marks(document: Document) -> bool:
    return bool(document.conflicts or conflicts.mark_lines(document.head.splitlines()))
