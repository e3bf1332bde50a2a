"""What a person does with proposals: takes them, turns them down, or passes over the rest.

`board` comes from `flows.boards.board_for`, and need not exist yet. Each `stage_` function writes into its
caller's draft, so that one undo step can take proposals, fold them and pass over the rest, in that order.
"""

from collections.abc import Iterable, Sequence

from holdover.agents.browser import library
from holdover.core.place import Place
from holdover.problems import Misuse
from holdover.store.board import Board, kept_field
from holdover.store.board_header import BoardHeader
from holdover.store.draft import Draft
from holdover.store.journal import Verb
from holdover.text import times
from holdover.text.markdown import edits
from holdover.text.markdown.document import Document, EntryKey
from holdover.text.matching import digest
from holdover.text.proposals.proposal import Proposal
from holdover.text.sections import Kind


def _with_declined(board: Board, texts: Sequence[str]) -> Document:
    names = dict.fromkeys([*board.header.declined, *map(digest, texts)])
    return BoardHeader.changed(board.document, declined=" ".join(names) or None)


def _for_bookkeeping(draft: Draft, board: Board) -> Board:
    """A board that is made only to remember a refusal must not look like a session's notes."""
    if document := draft.read(board.path):
        return board.holding(document)
    dismissed = times.iso(max(times.now(), board.active + 1))
    return board.with_header(dismissed=dismissed)


def with_taken(board: Board, proposals: Sequence[Proposal]) -> Document:
    """The board with these as its last entries."""
    document = _with_declined(board, [proposal.original for proposal in proposals if proposal.original])
    lifted = [digest(edits.cleaned(proposal.text)) for proposal in proposals if proposal.kind != Kind.NEXT]
    document = BoardHeader.changed(
        document, lifted=" ".join(dict.fromkeys([*board.header.lifted, *lifted])) or None
    )
    if board.header.triaged and "kept" not in document.fields:
        document = BoardHeader.changed(document, kept=kept_field(board.kept))
    for proposal in proposals:
        clock = times.clock(proposal.at or times.now())
        document = edits.appended(document, [(proposal.kind, proposal.text)], clock)
    return document


def stage_take(draft: Draft, board: Board, proposals: Sequence[Proposal]) -> list[EntryKey]:
    """Adds them as entries that wait for a verdict. Returns each one's key, for `triage.applying.stage`."""
    if not proposals:
        return []
    if not all(edits.cleaned(proposal.text) for proposal in proposals):
        raise Misuse("an entry cannot be empty")
    document = with_taken(draft.current(board), proposals)
    draft.write(board.path, BoardHeader.changed(document, dismissed=None))
    return list(document.entry_keys())[-len(proposals) :]


def stage_turn_down(draft: Draft, board: Board, proposals: Sequence[Proposal]) -> None:
    """No chat of the project proposes these words again. Only their digests are stored."""
    if proposals:
        texts = [proposal.original or proposal.text for proposal in proposals]
        draft.write(board.path, _with_declined(_for_bookkeeping(draft, board), texts))


def stage_pass_over(draft: Draft, board: Board, turns_read: int, shown: Iterable[Proposal] = ()) -> None:
    """This chat proposes nothing more from its first `turns_read` turns. What it says later still counts.

    Imported memories come ten at a time and in no lasting order, so only those `shown` are passed over.
    """
    board = _for_bookkeeping(draft, board)
    stamps: dict[str, str | None] = {"passed_over": str(turns_read)}
    if board.session.startswith(library.MEMORIES_PREFIX):
        digests = [*board.header.passed_over.split(), *(digest(proposal.text) for proposal in shown)]
        stamps["passed_over"] = " ".join(dict.fromkeys(digests)) or None
    if board.header.dismissed:
        stamps["dismissed"] = times.iso(max(times.now(), times.read(board.header.dismissed)))
    draft.write(board.path, BoardHeader.changed(board.document, **stamps))


def answer(
    place: Place, board: Board, *, taken: Sequence[Proposal] = (), turned_down: Sequence[Proposal] = ()
) -> list[EntryKey]:
    """Takes some and turns others down, as one undo step."""

    def build(draft: Draft) -> list[EntryKey]:
        keys = stage_take(draft, board, taken)
        stage_turn_down(draft, board, turned_down)
        draft.summary = f"{len(taken)} taken, {len(turned_down)} turned down"
        return keys

    return place.change(Verb.PROPOSE, build)


def pass_over(place: Place, board: Board, turns_read: int) -> None:
    def build(draft: Draft) -> None:
        draft.summary = "passed over"
        stage_pass_over(draft, board, turns_read)

    place.change(Verb.PROPOSE, build)
