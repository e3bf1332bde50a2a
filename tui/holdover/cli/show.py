from holdover.cli import console
from holdover.cli.commands import Options
from holdover.core import approvals, session_lookup
from holdover.core.place import locate
from holdover.text import times
from holdover.text.display import item
from holdover.text.markdown.marker import MARKER


def show(options: Options) -> None:
    place, board, chat = session_lookup.find(locate(options.project), options.board)
    if not board:
        assert chat
        from holdover.flows.recovery import recover, report

        recovery = recover.examine(place, chat)
        if options.json:
            return console.data({"path": chat.path, "entries": [], **report.as_data(recovery)})
        return console.say(report.written(recovery))

    if board.document.fault:
        console.remark(f"holdover: {board.path}: {board.document.fault}")
    counts = approvals.counts(place, "\n".join(found.text for found in board.entries))
    if options.json:
        entries = [
            {
                "n": n,
                "kind": found.kind or None,
                "text": found.text,
                "current": found.current,
                "time": found.time or None,
            }
            for n, found in enumerate(board.entries, 1)
        ]
        return console.data(
            {
                "session": board.session,
                "path": board.path,
                "title": board.title,
                "entries": entries,
                "counts": counts,
            }
        )
    console.say(f"{board.title}  ({board.session}, {board.agent}, {times.local(board.active)})", "")
    for number, found in enumerate(board.entries, 1):
        lead = " ".join(filter(None, (found.time, found.kind and f"{found.kind}:", "")))
        text = f"{lead} {approvals.with_counts(found.text, counts)}".lstrip() + f" {MARKER}" * found.current
        console.say(item(text, f"{number:>3}  "))
    return None
