"""The `show` command."""

from holdover.cli import console
from holdover.cli.commands import Options
from holdover.core import approvals, session_lookup
from holdover.core.chats import Chat
from holdover.core.place import Place, locate
from holdover.store.board import Board
from holdover.text import times
from holdover.text.display import item
from holdover.text.markdown.entry import lead_for
from holdover.text.markdown.marker import MARKER


def _show_chat(place: Place, chat: Chat, as_json: bool) -> None:
    from holdover.flows.recovery import recover, report

    recovery = recover.examine(place, chat)
    if as_json:
        console.data({"path": chat.path, "entries": [], **report.as_data(recovery)})
    else:
        console.say(report.written(recovery))


def _as_data(board: Board, counts: dict[str, str]) -> dict[str, object]:
    entries = [
        {
            "n": number,
            "kind": entry.kind or None,
            "text": entry.text,
            "current": entry.current,
            "time": entry.time or None,
        }
        for number, entry in enumerate(board.entries, 1)
    ]
    return {
        "session": board.session,
        "path": board.path,
        "title": board.title,
        "entries": entries,
        "counts": counts,
    }


def _show_board(place: Place, board: Board, as_json: bool) -> None:
    if board.document.fault:
        console.remark(f"holdover: {board.path}: {board.document.fault}")
    counts = approvals.counts(place, "\n".join(entry.text for entry in board.entries))
    if as_json:
        console.data(_as_data(board, counts))
        return
    console.say(f"{board.title}  ({board.session}, {board.agent}, {times.local(board.active)})", "")
    for number, entry in enumerate(board.entries, 1):
        text = lead_for(entry.time, entry.kind) + approvals.with_counts(entry.text, counts)
        if entry.current:
            text += f" {MARKER}"
        console.say(item(text, f"{number:>3}  "))


def show(options: Options) -> None:
    place, board, chat = session_lookup.find(locate(options.project), options.board)
    if board:
        _show_board(place, board, as_json=options.json)
    elif chat:
        _show_chat(place, chat, as_json=options.json)
