"""The `recover` command."""

import os

from holdover.cli import console
from holdover.cli.commands import Options
from holdover.core import session_lookup
from holdover.core.chats import Chat
from holdover.core.place import Place, locate
from holdover.core.session import identify
from holdover.flows.recovery import inheritance, report
from holdover.flows.recovery import recover as flow
from holdover.problems import Problem
from holdover.store import files
from holdover.text.display import count


def _print_kept_briefing(place: Place, session: str, options: Options) -> None:
    swept = f"the record of {session} is gone; its client has swept it, or never wrote one"
    path = flow.briefing_path(place, session)
    if options.json or not os.path.exists(path):
        raise Problem(f"{swept}. `holdover show {session}` prints its board")
    console.remark(f"holdover: {swept}. This is the briefing that was kept.")
    console.say(files.read(path) or "")


def _mention_proposals(place: Place, chat: Chat) -> None:
    from holdover.flows.proposals.offering import offer

    if proposals := offer(place, chat).proposals:
        waiting = count(len(proposals), "proposal waits", "proposals wait")
        console.remark(f"{waiting} for a person to take: `holdover propose {chat.session}`.")


def recover(options: Options) -> None:
    place = own_place = locate(options.project)
    caller = identify(place.store, options.session)
    if options.chat:
        place, board, chat = session_lookup.find(place, options.chat, want_record=True)
    else:
        board, chat = None, flow.newest(place, caller.id)
    if not chat:
        assert board
        _print_kept_briefing(place, board.session, options)
        return

    recovery = flow.examine(place, chat)
    kept = None
    if options.save:
        home = place if options.project or board else session_lookup.place_of_chat(place, chat)
        kept = flow.keep(home, recovery, report.written(recovery, full=True))
        _mention_proposals(home, chat)
    if not recovery.live:
        console.remark(*inheritance.pass_on(own_place, chat.session, caller))
    if options.json:
        data = report.as_data(recovery)
        if kept:
            data["saved"] = kept._asdict()
        console.data(data)
        return
    if kept:
        console.remark(f"Board: {kept.board}\nBriefing: {kept.briefing}\n{kept.rescued}".strip())
    console.say(report.written(recovery, full=options.full))
