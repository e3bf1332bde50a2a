"""Which saves are on offer, and which of them the hints mean."""

import os
from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import NamedTuple

from holdover.core import session_lookup
from holdover.core.listing import on_offer
from holdover.core.place import Place
from holdover.store.board import Board
from holdover.store.board_folder import BoardFolder
from holdover.store.traits import Trait
from holdover.text import times
from holdover.text.display import ago, clip
from holdover.text.letters import caseless

_LOOKED_AT = 50
_MOST_HINTS_TRIED_ALONE = 8
_SHORTEST_ID_PREFIX = 6
_PREVIEW_ENTRIES = 3
_PREVIEW_WIDTH = 110
_FILLER = ("the", "a", "an", "on", "of", "and", "for")


class Offer(NamedTuple):
    board: Board
    place: Place  # of the save's own project
    here: bool  # that is this project

    @property
    def project(self) -> str:
        if self.board.loose:
            return os.path.basename(self.board.header.project or self.board.header.repo)
        return self.place.project.name

    def preview(self) -> str:
        board = self.board
        star, project = " ", self.project or "no project named"
        if self.here:
            star, project = "*", "this project"
        facts = [project, board.header.branch, ago(times.now() - board.active)]
        if board.owner:
            facts.append(f"taken by {board.owner}")
        entries = [entry for entry in board.entries if not entry.text.startswith(board.title)]
        rows = [f"{star} {board.session}  {board.title}  ({', '.join(filter(None, facts))})"]
        rows += [f"    {clip(entry.words, _PREVIEW_WIDTH)}" for entry in entries[:_PREVIEW_ENTRIES]]
        return "\n".join(rows)


class Fit(NamedTuple):
    """How well the hints fit a save. A session's id beats any words."""

    anywhere: int = 0  # how many of the hints it has
    in_name: int = 0  # how many are in its name or goal


def hint_words(hints: str) -> list[str]:
    words = caseless(hints).encode(errors="replace").decode().split()
    return [word for word in words if word not in _FILLER]


def _saves(
    board_folder: BoardFolder, trait: Trait, words: list[str], is_wanted: Callable[[Board], bool] = bool
) -> list[Board]:
    """The newest, and those that the hints may mean, however many there are in all."""
    saves = list(islice(filter(is_wanted, board_folder.having(trait)), _LOOKED_AT))
    if words:
        saves += filter(is_wanted, board_folder.containing(words, _LOOKED_AT, trait))
    for word in words[:_MOST_HINTS_TRIED_ALONE]:
        named = [board for board in board_folder.starting(word) if trait in board.traits]
        saves += filter(is_wanted, named + board_folder.containing([word], _LOOKED_AT, trait))
    return list({board.path: board for board in saves}.values())


def _is_still_wanted(place: Place, save: Board) -> bool:
    return bool(save.owner) or on_offer(save.summary, place.of_board(save).readable_handoff())


def having(place: Place, trait: Trait, words: list[str]) -> list[Offer]:
    """Every project's offered or claimed saves: this project's first, and then the newest."""
    offers = []
    for other in session_lookup.all_places(place):
        saves = _saves(other.board_folder, trait, words, partial(_is_still_wanted, other))
        offers += [Offer(board, other, here=other is place) for board in saves]
    hand_made = _saves(place.store.board_folder(place.store.root), trait, words)
    offers += [Offer(board, place, here=bool(place.claims_loose(board))) for board in hand_made]
    return sorted(offers, key=lambda offer: (not offer.here, -offer.board.active))


def fit(offer: Offer, words: list[str]) -> Fit:
    """Another project's save fits only if the hints name that project, or the session."""
    board = offer.board
    session = caseless(board.session)
    is_abbreviated = any(len(word) >= _SHORTEST_ID_PREFIX and session.startswith(word) for word in words)
    if is_abbreviated or session in words:
        return Fit(anywhere=len(words) + 1, in_name=int(session in words))
    project = caseless(offer.project)
    if not offer.here and project and f" {project} " not in f" {' '.join(words)} ":
        return Fit()
    names = project, board.title, board.goal, board.header.branch, os.path.basename(board.path)
    name, body = caseless(" ".join(names)), caseless(board.document.body)
    return Fit(
        anywhere=sum(word in name or word in body for word in words),
        in_name=sum(word in name for word in words),
    )


def listed(place: Place, hints: str = "") -> list[Offer]:
    """What is on offer, this project's first. Only looks."""
    words = hint_words(hints)
    return [offer for offer in having(place, Trait.OFFERED, words) if not words or fit(offer, words).anywhere]
