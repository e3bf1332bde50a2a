"""The commands that open the workspace."""

import shlex
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

from holdover.agents import clients
from holdover.cli import console
from holdover.cli.commands import Options
from holdover.core.place import Place, locate
from holdover.problems import Misuse

if TYPE_CHECKING:
    from holdover.core.chats import Chat


def _require_terminal() -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Misuse(
            "the workspace needs a terminal; without one, use `list`, "
            "`show` and `triage --keep|--fold|--discard`"
        )


def open_workspace(
    place: Place, queue: list[str], *, chats: "Sequence[Chat]" = (), leave_when_done: bool = False
) -> None:
    _require_terminal()
    from holdover.app.app import Holdover

    app = Holdover(place, queue, chats=chats, leave_when_done=leave_when_done)
    console.say(*(app.run() or ()))
    if app.return_code:
        sys.exit(app.return_code)


def workspace(options: Options) -> None:
    if options.version:
        from importlib.metadata import version

        return console.say(f"holdover {version('holdover')}")
    return open_workspace(locate(options.project), [])


def demo(_: Options) -> None:
    from holdover.flows.demo.projects import samples

    _require_terminal()
    with samples() as place:
        open_workspace(place, [])


def launch(options: Options) -> int:
    from holdover.flows import launch as flow

    place = locate(options.project)
    command = options.command[1:] if options.command[:1] == ["--"] else options.command
    environment = {"HOLDOVER_PROJECT": options.project} if options.project else {}
    status, sessions = flow.launch(place, command or [clients.CLIENTS[clients.DEFAULT].command], environment)
    if sessions and sys.stdin.isatty() and sys.stdout.isatty():
        chats = [session.chat for session in sessions if session.chat]
        open_workspace(place, [session.path for session in sessions], chats=chats, leave_when_done=True)
    elif sessions:
        what = "has proposals" if all(session.chat for session in sessions) else "left notes"
        opener = shlex.join(["holdover", "-p", options.project]) if options.project else "holdover"
        console.remark(f"holdover: this chat {what}; run `{opener}` to triage them")
    return status
