"""The `save`, `load` and `take-over` commands."""

import sys
from typing import TYPE_CHECKING

from holdover.cli import console
from holdover.cli.commands import Options
from holdover.core import claims
from holdover.core.liveness import Liveness
from holdover.core.place import locate
from holdover.core.session import identify
from holdover.text import times

if TYPE_CHECKING:
    from holdover.flows.saves.offers import Offer

_MOST_LISTED = 20


def _prepare(options: Options) -> int:
    from holdover.flows.saves.preparing import prepare

    place = locate(options.project)
    prepared = prepare(place, identify(place.store, options.session))
    if options.json:
        console.data(prepared._asdict())
    else:
        console.say(prepared.text)
    return 0


def save(options: Options) -> int:
    from holdover.flows.saves import save as flow

    if options.prepare:
        return _prepare(options)
    place = locate(options.project)
    if options.draft not in ("", "-"):
        text = flow.read_draft(options.draft)
    elif options.draft or not sys.stdin.isatty():
        text = console.standard_input()
    else:
        text = ""
    session = identify(place.store, options.session)
    saved = flow.save(place, session, text, options.model)
    if options.json:
        console.data(
            {"session": session.id, **saved._asdict(), "faults": [fault._asdict() for fault in saved.faults]}
        )
    else:
        console.say(saved.describe())
    return int(bool(saved.faults))


def _data(offer: "Offer") -> dict[str, object]:
    board = offer.board
    return {
        "session": board.session,
        "path": board.path,
        "title": board.title,
        "project": offer.project,
        "here": offer.here,
        "branch": board.header.branch,
        "last_active": times.iso(board.active),
        "next_session": board.owner,
    }


def _claim(options: Options, *, take_over: bool) -> int:
    from holdover.flows.saves import load as flow
    from holdover.flows.saves.choosing import Choice

    place = locate(options.project)
    session = identify(place.store, options.session)
    notices = claims.free_orphans(place, session.id)
    tell = console.remark if options.json else console.say
    tell(*notices)
    try:
        loaded = flow.load(place, session, " ".join(options.hints), take_over=take_over)
    except Choice as choice:
        if options.json:
            console.remark(f"holdover: {choice.reason}")
            console.data([_data(offer) for offer in choice.offers])
        else:
            console.say(str(choice))
        return choice.status
    if options.json:
        console.data({**loaded._asdict(), "notices": notices})
    else:
        console.say(loaded.text)
    return 0


def load(options: Options) -> int:
    from holdover.flows.saves.offers import listed

    if not options.list:
        return _claim(options, take_over=False)
    place = locate(options.project)
    offers = listed(place, " ".join(options.hints))
    if options.json:
        console.data([_data(offer) for offer in offers])
        return 0
    console.say(*(offer.preview() for offer in offers[:_MOST_LISTED]))
    console.say("The newest saves on offer; * marks this project's." if offers else "No save is on offer.")
    for orphan in claims.orphans(place, identify(place.store, options.session).id, Liveness()):
        console.say(orphan.notice)
    return 0


def take_over(options: Options) -> int:
    return _claim(options, take_over=True)
