"""Picks up a save. Exactly one session gets it."""

import os
from typing import NamedTuple

from holdover.core import approvals, claims, rules, tasks
from holdover.core import session as sessions
from holdover.core.place import Place
from holdover.core.session import Session
from holdover.flows.saves import save_drift
from holdover.flows.saves.offers import Offer, choose
from holdover.store import paths
from holdover.store.board import Board
from holdover.store.draft import Draft
from holdover.text import times
from holdover.text.display import ago, item
from holdover.text.handoff import reading
from holdover.text.markdown import edits, header, marker
from holdover.text.markdown.document import Entry
from holdover.text.secrets import mask


def _claim(place: Place, session: Session, draft: Draft, offer: Offer, over: bool) -> None:
    save, lent = offer.board, offer.place is not place
    claims.take(draft, save.path, session.id, over)
    if save.ours and (taken := draft.read(save.path)):
        draft.write(save.path, header.with_fields(taken, claimed_in=place.project.key if lent else None))
    board = sessions.own_board(place, session, draft)

    # Rules that no later brief or save of this session would find by itself.
    earlier = claims.save_behind(place, board)
    carried = (
        [rule.text for rule in rules.inherited(earlier, board)]
        if earlier and earlier.path != save.path
        else []
    )
    carried += reading.rules(offer.place.readable_handoff()) if lent else []
    present = {rule.text for rule in rules.on(board)}
    notes = [("rule", text) for text in dict.fromkeys(carried) if text not in present]
    document = edits.appended(board.document, notes) if notes else board.document

    name = os.path.relpath(save.path, place.store.root)
    holds = " | ".join(dict.fromkeys([*board.held_saves, name]))
    draft.write(
        board.path,
        header.with_fields(document, previous_session=save.session, started_from=name, holds=holds),
    )
    draft.summary = f"{save.session[:17]} by {session.id[:17]}"


def hand_over(place: Place, save: Board, session: Session) -> None:
    """A person gives a save to a session, whoever holds it."""
    place.change("take-over", lambda draft: _claim(place, session, draft, Offer(save, place, True), True))


def _worded(save: Board, entry: Entry) -> str:
    if tasks.gave_way(save, entry):
        return tasks.EARLIER + entry.text
    return f"{entry.kind}: {entry.text}" if entry.kind else entry.words


class Loaded(NamedTuple):
    save: Board
    checks: list[str]
    text: str


def load(place: Place, session: Session, hints: str, over: bool = False) -> Loaded:
    def build(draft: Draft) -> Offer:
        offer = choose(place, session, hints, over)
        _claim(place, session, draft, offer, over)
        return offer

    save, home, here = place.change("take-over" if over else "load", build)
    document = home.readable_handoff()
    checks = save_drift.differences(home, save, document.entries)
    folded = reading.rules(document)
    carried = [rule.text for rule in rules.on(save) if save.ours and rule.text not in folded]
    entries = [_worded(save, entry) for entry in save.entries if entry.kind != "rule"]
    by_hand = "\n".join(marker.without(row) for row in save.document.body.strip().split("\n"))
    sections = {
        f"Checked now in {paths.short(home.worktree)}"
        if not here and home.worktree
        else "Checked now": "\n".join(f"- {row}" for row in checks),
        "Rules in force, with those of the handoff": "\n".join(map(item, carried)),
        "Rules that the person dropped": "\n".join(map(item, rules.discarded(home, save))),
        "The save (what that session said; where the code disagrees, the code wins)": "\n".join(
            map(item, entries)
        )
        if save.ours
        else by_hand,
        f"The handoff ({paths.short(home.handoff_path)})": document.body.strip(),
    }
    opening = f"Claimed “{save.title}”, saved {ago(times.now() - save.active)} by session {save.session}."
    text = "\n\n".join([opening, *(f"=== {title}\n\n{body}" for title, body in sections.items() if body)])
    return Loaded(save, checks, mask(approvals.counted(place, text)))
