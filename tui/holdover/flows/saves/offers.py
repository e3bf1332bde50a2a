"""Which saves are on offer, and which of them the hints mean."""

import os
from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import NamedTuple

from holdover.core import session as sessions
from holdover.core import session_lookup
from holdover.core.listing import on_offer
from holdover.core.place import Place
from holdover.core.session import Session
from holdover.problems import NeedsChoice, Problem
from holdover.store.board import Board
from holdover.store.board_folder import BoardFolder
from holdover.text import times
from holdover.text.display import ago, clip
from holdover.text.letters import caseless

_LOOKED_AT = 50
SHOWN = 10


class Offer(NamedTuple):
    board: Board
    place: Place  # the save's own
    here: bool

    @property
    def project(self) -> str:
        named = self.board.header.project or self.board.header.repo
        return os.path.basename(named) if self.board.loose else self.place.project.name

    def preview(self) -> str:
        board = self.board
        facts = ["this project" if self.here else self.project or "no project named", board.header.branch]
        facts += [ago(times.now() - board.active), f"taken by {board.owner}" if board.owner else ""]
        rows = [
            f"    {clip(found.words, 110)}"
            for found in board.entries
            if not found.text.startswith(board.title)
        ]
        return "\n".join(
            [
                f"{'*' if self.here else ' '} {board.session}  {board.title}  "
                f"({', '.join(filter(None, facts))})",
                *rows[:3],
            ]
        )


class Choice(NeedsChoice):
    def __init__(self, reason: str, offers: list[Offer]) -> None:
        more = ["  … and older ones, which hints reach"] * (len(offers) > SHOWN)
        super().__init__("\n".join([reason, *(offer.preview() for offer in offers[:SHOWN]), *more]))
        self.offers = offers[:SHOWN]


def _saves(
    board_folder: BoardFolder, trait: str, words: list[str], is_wanted: Callable[[Board], bool]
) -> list[Board]:
    """The newest, and those that the hints may mean, however many there are in all."""
    found = list(islice(filter(is_wanted, board_folder.having(trait)), _LOOKED_AT))
    for some in [words, *([word] for word in words[:8])] if words else ():
        named = [board for board in board_folder.starting(some[0]) if trait in board.traits()]
        found += filter(is_wanted, named + board_folder.containing(some, _LOOKED_AT, trait))
    return list({board.path: board for board in found}.values())


def _candidates(place: Place, trait: str, words: list[str], everywhere: bool = True) -> list[Offer]:
    found = []
    for other in session_lookup.all_places(place) if everywhere else [place]:
        if other.board_folder.total(trait):
            still_open = partial(on_offer, current_handoff=other.readable_handoff())
            boards = _saves(other.board_folder, trait, words, still_open if trait == "offered" else bool)
            found += [Offer(board, other, other is place) for board in boards]
    loose = _saves(place.store.board_folder(place.store.root), trait, words, bool)
    found += [Offer(board, place, bool(place.claims_loose(board))) for board in loose]
    return sorted(found, key=lambda offer: (not offer.here, -offer.board.active))


def _score(offer: Offer, words: list[str]) -> tuple[int, int]:
    """How many hints it has at all, and how many in its name or goal. Another project's must be named."""
    board = offer.board
    session = caseless(board.session)
    if any(len(word) >= 6 and session.startswith(word) for word in words) or session in words:
        return len(words) + 1, int(session in words)
    project = caseless(offer.project)
    if not offer.here and project and f" {project} " not in f" {' '.join(words)} ":
        return 0, 0
    names = project, board.title, board.goal, board.header.branch, os.path.basename(board.path)
    name = caseless(" ".join(names))
    body = caseless(board.document.body)
    return sum(word in name or word in body for word in words), sum(word in name for word in words)


def _best(offers: list[Offer], words: list[str]) -> tuple[list[Offer], tuple[int, int]]:
    if not words:
        return [offer for offer in offers if offer.here], (0, 0)
    scores = [_score(offer, words) for offer in offers]
    top = max(scores, default=(0, 0))
    return [offer for offer, score in zip(offers, scores, strict=True) if score == top and top[0]], top


def _words(hints: str) -> list[str]:
    return [
        word
        for word in caseless(hints).encode(errors="replace").decode().split()
        if word not in ("the", "a", "an", "on", "of", "and", "for")
    ]


def listed(place: Place, hints: str = "") -> list[Offer]:
    """What is on offer, this project's first. Only looks."""
    found = _candidates(place, "offered", words := _words(hints))
    return [offer for offer in found if not words or _score(offer, words)[0]]


def choose(place: Place, session: Session, hints: str, over: bool) -> Offer:
    words = _words(hints)
    free = [offer for offer in _candidates(place, "offered", words) if offer.board.session != session.id]
    fits, score = _best(free, words)
    if over or not fits or score[0] < len(words):
        claimed = [
            offer
            for offer in _candidates(place, "claimed", words, bool(words))
            if offer.board.session != session.id
        ]
        taken, taken_score = _best(claimed, words)
        if taken and (not fits or taken_score > score or (over and taken_score == score)):
            if mine := [offer for offer in taken if offer.board.owner == session.id]:
                return mine[0]
            if not over:
                newest = taken[0].board
                advice = f"if the person agrees, `holdover take-over {newest.session}` claims it"
                raise Choice(
                    f"“{newest.title}” is taken by session {newest.owner}; {advice}", taken[:3] + free
                )
            fits, score = taken, taken_score
    if len(fits) == 1 and 2 * score[0] >= len(words):
        return fits[0]
    if fits or free:
        reason = (
            "several saves fit"
            if len(fits) > 1
            else "no save clearly fits"
            if words
            else "no save is this project's"
        )
        raise Choice(f"{reason}; name one by its id:", fits or free)
    own = sessions.board_of(place, session.id)
    raise Problem("no save is on offer" + (", other than this session's own" if own and own.is_save else ""))
