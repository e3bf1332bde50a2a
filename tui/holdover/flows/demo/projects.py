"""Throw-away sample projects, in a home folder of their own."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from holdover.agents import process
from holdover.agents.clients import CLIENTS, DEFAULT
from holdover.agents.sample import SampleChat
from holdover.core import approvals, chats
from holdover.core import session as sessions
from holdover.core.place import Place, locate
from holdover.core.session import Session
from holdover.flows import chat_queue
from holdover.flows.demo import past, tonight
from holdover.store.board_header import BoardHeader
from holdover.text import times
from holdover.text.markdown.document import parse
from holdover.text.matching import digest
from holdover.text.times import DAY, HOUR, MINUTE

SAMPLES = Path(__file__).parent / "samples"


def _sample(name: str) -> list[str]:
    return (SAMPLES / f"{name}.md").read_text("utf-8").split("\n- ")


def _board(place: Place, rows: list[str], session: str, age: float, **fields: str) -> str:
    """Returns its path."""
    at = times.now() - age
    body = "\n- ".join(
        f"{times.clock(at - (len(rows) - n) * 9 * MINUTE)} {row.removeprefix('- ')}"
        for n, row in enumerate(rows)
    )
    board = sessions.new_board(place, Session(session, DEFAULT, model=CLIENTS[DEFAULT].sample_model), at)
    fields = fields if "process" in fields else fields | {"ended": times.iso(at)}
    Path(board.path).write_text(
        BoardHeader.changed(parse(f"{board.document.text}\n- {body}"), **fields).text, "utf-8"
    )
    return board.path


def _record(
    folder: str, session: str, age: float, tokens: int, turns: list[str], *, died: bool = False
) -> None:
    """A chat's record, from the person's and the model's turns."""
    timed = []
    for number, text in enumerate(turns):
        at = times.now() - age - (len(turns) - number) * MINUTE
        timed.append((text, datetime.fromtimestamp(at, UTC).isoformat()))
    CLIENTS[DEFAULT].write_sample(SampleChat(session, folder, timed, tokens, died))


def _project(home: Path, name: str, is_work: bool) -> Place:
    (folder := home / name).mkdir()
    (folder / "HandOver.md").write_text((SAMPLES / f"{name}-handoff.md").read_text("utf-8"), "utf-8")
    if is_work:
        (folder / "Blocks.md").write_text((SAMPLES / f"{name}-blocks.md").read_text("utf-8"), "utf-8")
        (folder / "export_v1.py").touch()
        for caller in ("report.py", "billing.py"):
            (folder / caller).write_text("import export_v1\n")
    (place := locate("", str(folder))).register()
    return place


def build(home: Path) -> Place:
    work = _project(home, "ledger", is_work=True)
    saved = times.iso(times.now() - 3 * HOUR)
    _board(
        work,
        _sample("exporter"),
        "c41d08aa",
        3 * HOUR,
        saved=saved,
        drafted=" ".join(
            digest(entry.text) for entry in parse("- " + "\n- ".join(_sample("exporter"))).entries
        ),
        branch="main",
        title="Move the report to the new exporter",
    )
    _record(
        work.project.root,
        "c41d08aa",
        3 * HOUR,
        142_000,
        ["Move the report over to the new exporter.", "It is moved."],
    )
    approvals.approve(work, ["grep -l export_v1 *.py | wc -l"])

    chat = _project(home, "lighthouse", is_work=False)
    root = chat.project.root
    for evening in past.EVENINGS:
        path = _board(
            chat, list(evening.entries), evening.session, evening.days_ago * DAY, title=evening.title
        )
        past.triage(chat, path, evening)
        if evening.turns:
            _record(root, evening.session, evening.days_ago * DAY, 24_000, evening.turns)
    _board(chat, _sample("storm"), "7f3a9c1e", HOUR, title="Storm scene")
    _record(root, "7f3a9c1e", HOUR, 86_000, tonight.STORM)
    _record(root, "3e81f6a0", 2 * MINUTE, 64_000, tonight.MORNING_AFTER)
    if without_notes := chats.of_session("3e81f6a0"):
        chat_queue.consider(chat, without_notes)
    _board(
        chat,
        _sample("letter"),
        "e5a17b30",
        20,
        title="Letter to the agent",
        process=process.fingerprint(os.getpid()),
    )
    _record(root, "9d6c52f8", DAY, 31_000, [
        "Cover ideas, please. Nothing with a sunset.", "A single lit window, seen from the water.",
        "Try that one in two colours only.", "API Error: 529 Overloaded",
    ], died=True)  # fmt: skip
    return chat.fresh()


@contextmanager
def samples() -> Iterator[Place]:
    """Nothing of the person's own is read or written while this lasts."""
    before = dict(os.environ)
    with tempfile.TemporaryDirectory(prefix="holdover-demo-", ignore_cleanup_errors=True) as folder:
        for name in (
            "HOLDOVER_HOME",
            "HOLDOVER_PROJECT",
            "XDG_CONFIG_HOME",
            "APPDATA",
            *(name for client in CLIENTS.values() for name in client.location_variables()),
        ):
            os.environ.pop(name, None)
        os.environ.update(HOME=folder, USERPROFILE=folder)
        try:
            yield build(Path(folder).resolve())
        finally:
            os.environ.clear()
            os.environ.update(before)
