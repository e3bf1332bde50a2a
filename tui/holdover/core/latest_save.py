"""Which save a work tree goes on from, and what it says ahead of the handoff."""

from itertools import islice
from typing import NamedTuple

from holdover.core import chains, claims, tasks
from holdover.core.place import Place
from holdover.store import git_layout
from holdover.store.board import Board
from holdover.store.traits import Trait
from holdover.text import times
from holdover.text.handoff import item_wording, reading
from holdover.text.markdown.document import Document, Entry
from holdover.text.secrets import mask
from holdover.text.sections import Kind, Section

NOT_REVIEWED = " (saved, not reviewed)"
_SAVES_LOOKED_AT = 10
_LINKS_READ_FOR_TRAPS = 10  # A hook must be quick, and `load` gives those of the whole chain.


class Latest(NamedTuple):
    chain_end: Board | None  # what is open along its chain still counts, even once its task is replaced
    save: Board | None  # the same, if its task is no older than the handoff's
    elsewhere: Board | None  # the newest on offer for another worktree or branch


def is_on_another_branch(place: Place, save: Board) -> bool:
    branch = git_layout.checked_out_branch(place.worktree) or "HEAD"  # So a save names a detached head.
    return save.header.branch not in ("", branch)


def is_current(place: Place, save: Board, handoff: Document) -> bool:
    """`handoff` is the one that the save folds into."""
    if save.header.task:  # Its task was folded, and it is current for as long as that stays.
        return reading.has_task(handoff, save.goal)
    return not tasks.is_behind(place, save, handoff)


def is_for_here(place: Place, save: Board, handoff: Document) -> bool:
    """Whether it was made in this work tree, and not for a branch whose handoff has another task."""
    if not save.ours:
        return True
    is_same_tree = save.header.worktree == place.linked_worktree
    is_same_branch = not is_on_another_branch(place, save)
    if not is_same_tree:  # Its worktree may be gone, and its branch checked out here instead.
        return is_same_branch and bool(place.redirected_fold(save))
    if is_same_branch or not save.header.task_seen or not place.handoff_is_tracked:
        return True
    return tasks.name_in(handoff) == (save.header.task or save.header.task_seen)


def _recent_saves(place: Place, session: str) -> list[Board]:
    """Other sessions' saves that have not been set aside, newest first."""
    saves = [
        *place.board_folder.having(Trait.OFFERED, _SAVES_LOOKED_AT),
        *place.board_folder.having(Trait.CLAIMED, _SAVES_LOOKED_AT),
    ]
    wanted = [save for save in saves if save.ours and save.session != session and not save.header.retired]
    return sorted(wanted, key=lambda save: -save.active)


def _is_worth_naming(place: Place, save: Board) -> bool:
    home = place.of_board(save)
    return save.is_offered and is_current(home, save, home.readable_handoff())


def find(place: Place, handoff: Document, session: str = "", own_board: Board | None = None) -> Latest:
    saves = _recent_saves(place, session)
    here = [save for save in saves if is_for_here(place, save, handoff)]
    chain_end = claims.save_behind(place, own_board) or next(iter(here), None)
    elsewhere = next((save for save in saves if save not in here and _is_worth_naming(place, save)), None)
    if chain_end and is_current(place, chain_end, handoff):
        return Latest(chain_end, chain_end, elsewhere)
    return Latest(chain_end, None, elsewhere)


def unreviewed_line(save: Board | None, section: Section) -> str:
    """How the save opens a section, if nobody has judged that yet."""
    if not save:
        return ""
    saved = [entry for entry in save.unjudged if entry.kind == section.value]
    if not saved:
        return ""
    words = item_wording.opening(saved[0].text)
    if section == Section.NEXT:
        return mask(save.goal) or words
    if section == Section.DONE:
        return f"{times.day(save.active)} · {mask(save.header.model or save.agent)} · {words}"
    return words


def open_blockers(place: Place, chain_end: Board | None) -> list[chains.OpenEntry]:
    """Newest first. The walk stops at the project's oldest board with a blocker, as a hook must be quick."""
    oldest = next(place.board_folder.having(Trait.BLOCKED, 1, oldest_first=True), None)
    if not chain_end or not oldest:
        return []
    still_open = chains.still_open(chains.back_from(place, chain_end, since=oldest.active))
    return [each for each in still_open if each.entry.kind == Kind.BLOCKER]


def open_traps(place: Place, chain_end: Board | None) -> list[chains.OpenEntry]:
    """Newest first."""
    if not chain_end:
        return []
    links = islice(chains.back_from(place, chain_end), _LINKS_READ_FOR_TRAPS)
    return [each for each in chains.still_open(links) if each.entry.kind == Kind.TRAP]


def resolved_blockers(place: Place, chain_end: Board | None, handoff: Document) -> list[Entry]:
    """The handoff's blockers that the chain says are resolved."""
    blockers = reading.items(handoff, Section.BLOCKER)
    oldest = next(place.board_folder.having(Trait.RESOLVES, 1, oldest_first=True), None)
    if not chain_end or not blockers or not oldest:
        return []
    return chains.resolved_among(chains.back_from(place, chain_end, since=oldest.active), blockers)
