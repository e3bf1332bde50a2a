import os

from holdover.cli import console
from holdover.cli.commands import Options
from holdover.core import session_lookup
from holdover.core.place import locate
from holdover.flows.recovery import recover as flow
from holdover.flows.recovery import report
from holdover.problems import Problem
from holdover.store import files


def recover(options: Options) -> None:
    place = locate(options.project)
    if options.chat:
        place, board, chat = session_lookup.find(place, options.chat, want_record=True)
    else:
        from holdover.core.session import identify

        board, chat = None, flow.newest(place, identify(place.store, options.session).id)
    if not chat:
        assert board
        swept = f"the record of {board.session} is gone; its client has swept it, or never wrote one"
        if options.json or not os.path.exists(path := flow.briefing_path(place, board.session)):
            raise Problem(f"{swept}. `holdover show {board.session}` prints its board")
        console.remark(f"holdover: {swept}. This is the briefing that was kept.")
        return console.say(files.read(path) or "")

    recovery = flow.examine(place, chat)
    kept = None
    if options.save:
        home = place if options.project or board else session_lookup.place_of_chat(place, chat)
        kept = flow.keep(home, recovery, report.written(recovery, full=True))
    if options.json:
        return console.data(report.as_data(recovery) | ({"saved": kept._asdict()} if kept else {}))
    if kept:
        console.remark(f"Board: {kept.board}\nBriefing: {kept.briefing}\n{kept.rescued}".strip())
    return console.say(report.written(recovery, options.full))
