"""Picks up a save. Exactly one session gets it."""

import os
from typing import NamedTuple

from holdover.core import approvals, claims, finding, rules
from holdover.core import session as sessions
from holdover.core.listing import on_offer
from holdover.core.place import Place
from holdover.core.session import Session
from holdover.flows import reality
from holdover.problems import NeedsChoice, Problem
from holdover.store import paths
from holdover.store.board import Board
from holdover.store.draft import Draft
from holdover.text import edits, handoff, header, marker, times
from holdover.text.display import ago, clip, item
from holdover.text.secrets import mask

_LOOKED_AT = 1000
SHOWN = 10


class Offer(NamedTuple):
    board: Board
    place: Place  # the save's own
    here: bool

    @property
    def project(self) -> str:
        named = self.board.get("project") or self.board.get("repo")
        return os.path.basename(named) if self.board.loose else self.place.project.name

    def preview(self) -> str:
        board = self.board
        facts = ["this project" if self.here else self.project or "no project named", board.get("branch")]
        facts += [ago(times.now() - board.active), f"taken by {board.owner}" if board.owner else ""]
        rows = [
            f"    {clip(found.words, 110)}"
            for found in board.entries
            if not found.text.startswith(board.title)
        ]
        return "\n".join(
            [
                f"{'*' if self.here else ' '} {board.session}  {board.title}  ({', '.join(filter(None, facts))})",
                *rows[:3],
            ]
        )


class Choice(NeedsChoice):
    def __init__(self, reason: str, offers: list[Offer]) -> None:
        more = [f"  … and {len(offers) - SHOWN} older"] * (len(offers) > SHOWN)
        super().__init__("\n".join([reason, *(offer.preview() for offer in offers[:SHOWN]), *more]))
        self.offers = offers[:SHOWN]


def _candidates(place: Place, trait: str, everywhere: bool) -> list[Offer]:
    found = []
    for other in finding.all_places(place) if everywhere else [place]:
        boards = list(other.shelf.having(trait, _LOOKED_AT if other is place else SHOWN * 3))
        if boards and trait == "offered":
            document = other.readable_handoff()
            boards = [board for board in boards if on_offer(board, document)]
        found += [Offer(board, other, other is place) for board in boards]
    loose = place.store.shelf(place.store.root).having(trait, _LOOKED_AT)
    found += [Offer(board, place, bool(place.claims_loose(board))) for board in loose]
    return sorted(found, key=lambda offer: (not offer.here, -offer.board.active))


def _score(offer: Offer, words: list[str]) -> tuple[int, int]:
    """How many hints it has at all, and how many in its name or goal. Another project's must be named."""
    board = offer.board
    if (
        any(len(word) >= 6 and board.session.casefold().startswith(word) for word in words)
        or board.session.casefold() in words
    ):
        return len(words) + 1, int(board.session.casefold() in words)
    project = offer.project.casefold()
    if not offer.here and project and f" {project} " not in f" {' '.join(words)} ":
        return 0, 0
    name = f"{project} {board.title} {board.goal} {board.get('branch')} {os.path.basename(board.path)}".casefold()
    body = board.document.body.casefold()
    return sum(word in name or word in body for word in words), sum(word in name for word in words)


def _best(offers: list[Offer], words: list[str]) -> tuple[list[Offer], tuple[int, int]]:
    if not words:
        return [offer for offer in offers if offer.here], (0, 0)
    scores = [_score(offer, words) for offer in offers]
    top = max(scores, default=(0, 0))
    return [offer for offer, score in zip(offers, scores, strict=True) if score == top and top[0]], top


def _words(hints: str) -> list[str]:
    return [
        word for word in hints.casefold().split() if word not in ("the", "a", "an", "on", "of", "and", "for")
    ]


def offers(place: Place, hints: str = "") -> list[Offer]:
    """What is on offer, this project's first. Only looks."""
    found, words = _candidates(place, "offered", True), _words(hints)
    return [offer for offer in found if not words or _score(offer, words)[0]]


def _choose(place: Place, session: Session, hints: str, over: bool) -> Offer:
    words = _words(hints)
    free = [offer for offer in _candidates(place, "offered", True) if offer.board.session != session.id]
    fits, score = _best(free, words)
    if over or not fits or score[0] < len(words):
        claimed = [
            offer for offer in _candidates(place, "claimed", bool(words)) if offer.board.session != session.id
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
    carried += handoff.rules(offer.place.readable_handoff()) if lent else []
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


class Loaded(NamedTuple):
    save: Board
    checks: list[str]
    text: str


def load(place: Place, session: Session, hints: str, over: bool = False) -> Loaded:
    def build(draft: Draft) -> Offer:
        offer = _choose(place, session, hints, over)
        _claim(place, session, draft, offer, over)
        return offer

    save, home, here = place.change("take-over" if over else "load", build)
    document = home.readable_handoff()
    checks = reality.differences(home, save, document.entries)
    carried = [rule.text for rule in rules.on(save) if save.ours and rule.text not in handoff.rules(document)]
    entries = [f"{e.kind}: {e.text}" if e.kind else e.words for e in save.entries if e.kind != "rule"]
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
