"""Chooses the one save that `load` claims, or says why it cannot."""

from typing import NamedTuple

from holdover.core import chains, latest_save
from holdover.core import session as sessions
from holdover.core.place import Place
from holdover.core.session import Session
from holdover.flows.saves import offers
from holdover.flows.saves.offers import Fit, Offer
from holdover.problems import NeedsChoice, Problem
from holdover.store.board import Board
from holdover.store.traits import Trait

SHOWN = 10
_TAKEN_SHOWN = 3
_LEAST_SHARE_OF_HINTS = 0.5


class Choice(NeedsChoice):
    def __init__(self, reason: str, choices: list[Offer]) -> None:
        self.reason, self.offers = reason, choices[:SHOWN]
        rows = [reason, *(offer.preview() for offer in self.offers)]
        if len(choices) > SHOWN:
            rows.append("  … and older ones, which hints reach")
        super().__init__("\n".join(rows))


class _Best(NamedTuple):
    offers: list[Offer]
    fit: Fit


def _of_others(place: Place, session: Session, trait: Trait, words: list[str]) -> list[Offer]:
    return [offer for offer in offers.having(place, trait, words) if offer.board.session != session.id]


def _best(candidates: list[Offer], words: list[str]) -> _Best:
    fits = [offers.fit(offer, words) for offer in candidates]
    top = max(fits, default=Fit())
    best = [offer for offer, fit in zip(candidates, fits, strict=True) if fit == top and top.anywhere]
    return _Best(best, top)


def _own_claim(taken: list[Offer], session: Session) -> Offer | None:
    return next((offer for offer in taken if offer.board.owner == session.id), None)


def _is_taken(taken: list[Offer], free: list[Offer]) -> Choice:
    newest = taken[0].board
    advice = f"if the person agrees, `holdover take-over {newest.session}` claims it"
    reason = f"“{newest.title}” is taken by session {newest.owner}; {advice}"
    return Choice(reason, taken[:_TAKEN_SHOWN] + free)


def _nothing_fits(place: Place, session: Session, reason: str, free: list[Offer]) -> Problem:
    if free:
        return Choice(f"{reason}; name one by its id:", free)
    own_board = sessions.board_of(place, session.id)
    if own_board and own_board.is_save:
        return Problem("no save is on offer, other than this session's own")
    return Problem("no save is on offer")


def _only(fitting: list[Offer]) -> Offer:
    if len(fitting) > 1:
        raise Choice("several saves fit; name one by its id:", fitting)
    return fitting[0]


def by_hints(place: Place, session: Session, words: list[str], *, take_over: bool) -> Offer:
    free = _of_others(place, session, Trait.OFFERED, words)
    best = _best(free, words)
    if take_over or best.fit.anywhere < len(words):
        taken = _best(_of_others(place, session, Trait.CLAIMED, words), words)
        if taken.offers and (taken.fit > best.fit or (take_over and taken.fit == best.fit)):
            own_claim = _own_claim(taken.offers, session)
            if own_claim:
                return own_claim
            if not take_over:
                raise _is_taken(taken.offers, free)
            best = taken
    if not best.offers or best.fit.anywhere < _LEAST_SHARE_OF_HINTS * len(words):
        raise _nothing_fits(place, session, "no save clearly fits", best.offers or free)
    return _only(best.offers)


def _is_being_worked_on(place: Place, save: Board) -> bool:
    """Whether its owner has yet to pass it on, or has left with work that the handoff does not tell of."""
    holder = sessions.board_of(place, save.owner)
    if not holder or chains.name_in_store(place, save) not in holder.held_saves:
        return False
    if holder.header.ended and not save.waiting:
        return False
    return not save.header.retired and latest_save.is_current(place, save, place.readable_handoff())


def without_hints(place: Place, session: Session) -> Offer | None:
    """This work tree's save. None if the handoff is all that there is to go on from."""
    handoff = place.readable_handoff()

    def for_here(candidates: list[Offer]) -> list[Offer]:
        own = [offer for offer in candidates if offer.here]
        return [offer for offer in own if latest_save.is_for_here(place, offer.board, handoff)]

    free = _of_others(place, session, Trait.OFFERED, [])
    fitting = for_here(free)
    if fitting:
        on_this_branch = [each for each in fitting if not latest_save.is_on_another_branch(place, each.board)]
        return _only(on_this_branch or fitting)

    taken = for_here(_of_others(place, session, Trait.CLAIMED, []))
    own_claim = _own_claim(taken, session)
    if own_claim:
        return own_claim
    if place.handoff().text.strip():
        taken = [offer for offer in taken[:_TAKEN_SHOWN] if _is_being_worked_on(place, offer.board)]
        if not taken:
            return None
    if taken:
        raise _is_taken(taken, free)
    if any(offer.here for offer in free):
        raise _nothing_fits(place, session, "no save is this worktree's", free)
    return None
