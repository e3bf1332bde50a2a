"""Answers a client's start, prompt and end events. It never blocks and never fails."""

import json
import os
import sys
from contextlib import suppress
from typing import Any

from holdover.agents import clients, running
from holdover.agents.client import Client
from holdover.agents.hooks import Answer, Event, EventKind, is_slash_command, text_in
from holdover.core.place import Place, locate
from holdover.core.session import Session, checked_id
from holdover.flows.brief.audience import Audience, is_named
from holdover.problems import Problem
from holdover.store import assignments, files, paths
from holdover.store.store import Store
from holdover.system import IS_WINDOWS
from holdover.text import times
from holdover.text.display import safe
from holdover.text.secrets import mask

PATIENCE = 0.25  # seconds to wait for the store's lock
MAX_CONTEXT = 9900  # in UTF-16 units, as clients count; they turn more than 10,000 into a file
PROBE = "holdover_probe"  # `doctor` sends an event with this key, and gets it back
_MAX_NOTICE = 900
_MAX_EVENT = 5_000_000
_MAX_LOG = 100_000
_MAX_LOG_LINE = 500


def log_path() -> str:
    return os.path.join(paths.store(), ".holdover", "hook.log")


def _sender(arguments: list[str], payload: dict[str, Any]) -> Client:
    if arguments and arguments[0] in clients.CLIENTS:
        return clients.CLIENTS[arguments[0]]
    record_name = os.path.basename(text_in(payload, "transcript_path"))
    for client in clients.CLIENTS.values():
        if client.record_prefix and record_name.startswith(client.record_prefix):
            return client
    return clients.CLIENTS[clients.DEFAULT]


def _owed_brief_marker(place: Place, event: Event) -> str:
    """A file that exists while a session waits for the brief that its client dropped."""
    return place.store.local(f"unbriefed-{paths.file_name(event.session)}")


def _at_start(place: Place, client: Client, event: Event, audience: Audience) -> Answer:
    from holdover.flows import session_events
    from holdover.flows.brief.delivery import deliver

    session = Session(event.session, client.name, running.client_process(client), event.model)
    arrival = session_events.start(place, session, cleared=event.cleared)
    dropped_by_clear = event.cleared and client.drops_context_after_clear
    if dropped_by_clear or (event.compacted and client.drops_context_after_compaction):
        files.write(_owed_brief_marker(place, event), b"")
    brief = deliver(place, audience._replace(just_died=arrival.just_died), after_compaction=event.compacted)
    if event.compacted:
        return Answer(brief)  # The person heard the notices when the session began.
    return Answer(brief, notice=" ".join(arrival.notices))


def _at_prompt(place: Place, client: Client, event: Event, audience: Audience) -> Answer:
    from holdover.flows.recall.prompts import on_prompt

    owed_brief = ""
    if os.path.exists(_owed_brief_marker(place, event)):
        from holdover.flows.brief.delivery import deliver

        os.unlink(_owed_brief_marker(place, event))
        owed_brief = deliver(place, audience)
    if is_slash_command(event.prompt):
        return Answer(owed_brief)
    context_tokens = client.context_size(event.record_path) if event.record_path else 0
    addition = on_prompt(place, audience, event.prompt, context_tokens)
    return Answer(f"{owed_brief}\n\n{addition.for_the_model}".strip(), addition.for_the_person)


def _within_limits(answer: Answer) -> Answer:
    units = safe(answer.context).encode("utf-16-le", "replace")
    context = units[: 2 * MAX_CONTEXT].decode("utf-16-le", "ignore")
    if not answer.notice:
        return Answer(context)
    return Answer(context, safe(f"holdover: {answer.notice}")[:_MAX_NOTICE])


def _answer(client: Client, event: Event, arguments: list[str]) -> Answer:
    project = arguments[arguments.index("-p") + 1] if "-p" in arguments[:-1] else ""
    if not is_named(project):  # A chat that is resumed by hand stays in the project that it was started in.
        project = assignments.every().get(event.session, "")
    place = locate(project, event.cwd, Store(PATIENCE))
    if is_named(project) and event.kind == EventKind.START:
        assignments.assign(event.session, place.project, event.cwd or os.curdir)
    if event.kind == EventKind.END:
        from holdover.flows import session_events

        session_events.end(place, event.session)
        return Answer()
    respond = _at_start if event.kind == EventKind.START else _at_prompt
    audience = Audience(event.session, client.name, named_the_project=is_named(project))
    return respond(place, client, event, audience)


def _handle(arguments: list[str]) -> dict[str, Any] | None:
    payload = json.loads(sys.stdin.buffer.read(_MAX_EVENT))
    if PROBE in payload:
        return {PROBE: payload[PROBE]}
    client = _sender(arguments, payload)
    event = client.read_event(payload, arguments[1:])
    if not event:
        return client.permit(payload, arguments[1:])
    event = event._replace(session=checked_id(event.session))
    try:
        answer = _answer(client, event, arguments)
    except Problem as problem:
        if event.kind != EventKind.START:
            raise
        _log(problem)
        # The person would otherwise take it that the model has been told their rules.
        answer = Answer(notice=mask(f"This chat got no brief, and so none of your rules: {problem}"))
    answer = _within_limits(answer)
    if not answer.context and not answer.notice:
        return None
    return client.write_answer(event, answer)


def _log(error: Exception) -> None:
    cause = " ".join(mask(str(error)).split())[:_MAX_LOG_LINE]
    with suppress(OSError):
        path = Store().local(os.path.basename(log_path()))
        is_full = os.path.exists(path) and os.path.getsize(path) > _MAX_LOG
        with open(path, "w" if is_full else "a", encoding="utf-8", errors="replace") as log:
            log.write(f"{times.iso(times.now())} {type(error).__name__}: {cause}\n")


def main(arguments: list[str]) -> int:
    try:
        if sys.stdin.isatty():
            return 0
        answer = _handle(arguments)
        if answer:
            # PowerShell may pass the answer on in the console's code page.
            line = json.dumps(answer, ensure_ascii=IS_WINDOWS) + "\n"
            os.write(sys.stdout.fileno(), line.encode(errors="replace"))
    except Exception as error:  # Any other status than 0 could block the person's prompt.
        _log(error)
    return 0
