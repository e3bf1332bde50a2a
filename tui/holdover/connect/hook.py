"""Handles a client's session-start and session-end events. It never blocks and never fails."""

import json
import os
import sys
from contextlib import suppress

from holdover.agents import running
from holdover.agents.clients import CLAUDE, CLIENTS, CODEX, GEMINI, Client
from holdover.core.place import locate
from holdover.core.session import Session, checked_id
from holdover.flows import session_events
from holdover.flows.brief import brief
from holdover.store import files, paths
from holdover.store.store import Store
from holdover.text import times
from holdover.text.display import safe
from holdover.text.secrets import mask

PATIENCE = 0.25
CAP = 9900  # Clients count UTF-16 units, and turn more than 10,000 into a file.
_MAX_EVENT = 5_000_000
_MAX_LOG = 100_000


def log_path() -> str:
    return os.path.join(paths.store(), ".holdover", "hook.log")


def _client(arguments: list[str], transcript: str) -> Client:
    if named := [CLIENTS[word] for word in arguments[:1] if word in CLIENTS]:
        return named[0]
    name = os.path.basename(transcript)
    return CODEX if name.startswith("rollout-") else GEMINI if name.startswith("session-") else CLAUDE


def _handle(arguments: list[str]) -> dict[str, object] | None:
    event = json.loads(sys.stdin.buffer.read(_MAX_EVENT))
    name = event.get("hook_event_name")
    if name not in ("SessionStart", "SessionEnd", "BeforeAgent"):
        return None
    project = arguments[arguments.index("-p") + 1] if "-p" in arguments[:-1] else ""
    client, session = _client(arguments, event.get("transcript_path") or ""), checked_id(event["session_id"])
    place = locate(project, event.get("cwd") or "", Store(PATIENCE))
    if name == "SessionEnd":
        session_events.end(place, session)
        return None

    source, model = event.get("source"), event.get("model")
    # Gemini CLI drops the context of a start after /clear, so the brief waits for the next prompt.
    owed = place.store.local(f"unbriefed-{paths.file_name(session)}") if client is GEMINI else ""
    notices = []
    if name == "SessionStart":
        caller = Session(
            session, client.name, running.client_process(client), model if isinstance(model, str) else ""
        )
        notices = session_events.start(place, caller, cleared=source == "clear")
        if owed and source == "clear":
            files.write(owed, b"")
    elif os.path.exists(owed):
        os.unlink(owed)
    else:
        return None
    context = (
        safe(brief(place, session)).encode("utf-16-le", "replace")[: 2 * CAP].decode("utf-16-le", "ignore")
    )
    answer: dict[str, object] = {"hookSpecificOutput": {"hookEventName": name, "additionalContext": context}}
    if notices and source != "compact":
        answer["systemMessage"] = safe("holdover: " + " ".join(notices))[:900]
    return answer


def _log(error: Exception) -> None:
    with suppress(OSError):
        path = Store().local(os.path.basename(log_path()))
        full = os.path.exists(path) and os.path.getsize(path) > _MAX_LOG
        with open(path, "w" if full else "a", encoding="utf-8", errors="replace") as log:
            log.write(
                f"{times.iso(times.now())} {type(error).__name__}: "
                f"{' '.join(mask(str(error)).split())[:500]}\n"
            )


def main(arguments: list[str]) -> int:
    try:
        if not sys.stdin.isatty() and (answer := _handle(arguments)):
            os.write(
                sys.stdout.fileno(), json.dumps(answer, ensure_ascii=False).encode(errors="replace") + b"\n"
            )
    except Exception as error:
        _log(error)
    return 0
