"""Picks work up: from a save, which exactly one session gets, or else from the handoff."""

from typing import NamedTuple

from holdover.core import approvals, chains, claims, latest_save, rules
from holdover.core import session as sessions
from holdover.core.place import Place
from holdover.core.session import Session
from holdover.flows.saves import choosing, load_text, offers, save_drift
from holdover.flows.saves.offers import Offer
from holdover.store import paths
from holdover.store.board import Board
from holdover.store.board_header import BoardHeader
from holdover.store.draft import Draft
from holdover.store.journal import Verb
from holdover.text import times
from holdover.text.display import ago, id_prefix
from holdover.text.handoff import reading
from holdover.text.secrets import mask


class Loaded(NamedTuple):
    session: str  # whose save it was; empty if there was only the handoff
    path: str  # of the save, or else of the handoff
    checks: list[str]
    text: str


def _claim(place: Place, session: Session, draft: Draft, offer: Offer, *, take_over: bool) -> None:
    save = offer.board
    is_borrowed = offer.place is not place
    claims.take(draft, save.path, session.id, take_over)
    if save.ours:
        claimed_in = place.project.key if is_borrowed else None
        draft.write(save.path, BoardHeader.changed(draft.current(save).document, claimed_in=claimed_in))

    board = sessions.own_board(place, session, draft)
    earlier_save = claims.save_behind(place, board)
    if earlier_save and earlier_save.path != save.path:
        board = chains.continuing(place, board, earlier_save)
    if is_borrowed:  # No later brief of this session reads the other project's handoff.
        board = chains.with_rules(board, reading.rules(offer.place.readable_handoff()))

    name = chains.name_in_store(place, save)
    holds = " | ".join(dict.fromkeys([*board.held_saves, name]))
    document = BoardHeader.changed(
        board.document, previous_session=save.session, started_from=name, holds=holds
    )
    draft.write(board.path, document)
    draft.summary = f"{id_prefix(save.session)} by {id_prefix(session.id)}"


def hand_over(place: Place, save: Board, session: Session) -> None:
    """A person gives a save to a session, whoever holds it."""
    offer = Offer(save, place, here=True)
    place.change(Verb.TAKE_OVER, lambda draft: _claim(place, session, draft, offer, take_over=True))


def _from_save(offer: Offer) -> Loaded:
    save = offer.board
    home, checked = offer.place, "Checked now"
    if not offer.here and home.worktree:
        home = home.of_board(save)
        checked += f" in {paths.short(home.worktree)}"
    handoff = home.readable_handoff()
    checks = save_drift.since_save(home, save, handoff)
    carried = [rule.text for rule in rules.on(save) if save.ours]
    sections = [
        load_text.listed(checked, checks),
        load_text.rules_beside(handoff, carried),
        load_text.listed("Rules that the person dropped", rules.discarded(home, save)),
        load_text.the_save(save),
        *load_text.from_chain(home, save, handoff, besides=save),
        load_text.the_handoff(home, handoff),
    ]
    opening = f"Claimed “{save.title}”, saved {ago(times.now() - save.active)} by session {save.session}."
    return Loaded(save.session, save.path, checks, load_text.joined(opening, sections))


def _from_handoff(place: Place, session: Session) -> Loaded:
    handoff = place.handoff()
    is_written = bool(handoff.text.strip())
    checks = save_drift.since_handoff(place, handoff) if is_written else []
    own_board = sessions.board_of(place, session.id)
    latest = latest_save.find(place, handoff, session.id, own_board)
    opening = "No save is on offer here, so go on from the handoff. Where the code disagrees, the code wins."
    if not is_written:
        opening = "There is no save on offer and no handoff yet. `holdover load --list` looks elsewhere."
    if latest.elsewhere:
        other = latest.elsewhere
        opening += (
            f"\nAnother worktree or branch has one: `holdover load {other.session}` claims “{other.title}”."
        )
    in_force = rules.in_force(place, handoff, own_board, latest.save)
    sections = [
        load_text.listed("Checked now", checks),
        load_text.rules_beside(handoff, [rule.text for rule in in_force]),
        *load_text.from_chain(place, latest.chain_end, handoff),
        load_text.the_handoff(place, handoff),
    ]
    return Loaded("", place.handoff_path, checks, load_text.joined(opening, sections))


def _as_shown(place: Place, loaded: Loaded) -> Loaded:
    return loaded._replace(text=mask(approvals.counted(place, loaded.text)))


def load(place: Place, session: Session, hints: str, *, take_over: bool = False) -> Loaded:
    words = offers.hint_words(hints)

    def build(draft: Draft) -> Offer | None:
        offer: Offer | None
        if words or take_over:
            offer = choosing.by_hints(place, session, words, take_over=take_over)
        else:
            offer = choosing.without_hints(place, session)
        if offer:
            _claim(place, session, draft, offer, take_over=take_over)
        return offer

    # A trial comes first, since reading the handoff must work where the store cannot be written to.
    offer = build(place.draft())
    if offer:
        offer = place.change(Verb.TAKE_OVER if take_over else Verb.LOAD, build)
    if offer:
        return _as_shown(place, _from_save(offer))
    return _as_shown(place, _from_handoff(place, session))
