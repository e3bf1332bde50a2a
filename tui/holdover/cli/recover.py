import os

from holdover.cli import console
from holdover.cli.commands import Options
from holdover.core import finding
from holdover.core.place import locate
from holdover.flows import briefing
from holdover.flows import recover as flow
from holdover.problems import Problem
from holdover.store import files


def recover(options: Options) -> None:
    place = locate(options.project)
    if options.chat:
        place, board, chat = finding.find(place, options.chat, want_record=True)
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
        home = place if options.project or board else finding.place_of_chat(place, chat)
        kept = flow.keep(home, recovery, briefing.written(recovery, full=True))
    if options.json:
        return console.data(briefing.as_data(recovery) | ({"saved": kept._asdict()} if kept else {}))
    if kept:
        console.remark(f"Board: {kept.board}\nBriefing: {kept.briefing}\n{kept.rescued}".strip())
    return console.say(briefing.written(recovery, options.full))
