"""The `timeline` command."""

import time

from holdover.cli import console
from holdover.cli.commands import Options
from holdover.core import session_lookup
from holdover.core.fates import PastEntry
from holdover.core.place import locate
from holdover.flows.looking_back.timeline import PastSession, timeline
from holdover.store.departures import Fate
from holdover.text import times
from holdover.text.display import id_prefix, item
from holdover.text.secrets import mask

_FATE_WIDTH = max(map(len, Fate))


def _as_data(session: PastSession) -> dict[str, object]:
    entries = [
        {"text": mask(entry.text), "fate": entry.fate, "section": entry.section or None}
        for entry in session.entries
    ]
    return {
        "session": session.session,
        "project": session.project,
        "title": session.title,
        "at": times.iso(session.at),
        "entries": entries,
    }


def _row(entry: PastEntry) -> str:
    first, newline, rest = mask(entry.text).partition("\n")
    if entry.section:
        first += f"  → {entry.section}"
    if entry.section and not entry.item:
        first += " (no longer there)"
    return item(first + newline + rest, f"    {entry.fate:<{_FATE_WIDTH}}  ")


def show_timeline(options: Options) -> None:
    place = locate(options.project)
    sessions = timeline(session_lookup.all_places(place) if options.all else [place])
    if options.json:
        console.data([_as_data(session) for session in sessions])
        return
    if not sessions:
        console.say("No entries yet.")
    day = ""
    for session in sessions:
        if day:
            console.say("")
        if day != times.day(session.at):
            day = times.day(session.at)
            console.say(f"{day} {time.strftime('%A', time.localtime(session.at))}")
        where = f"{session.project}, " if options.all else ""
        console.say(f"  {times.clock(session.at)}  {session.title}  ({where}{id_prefix(session.session)})")
        console.say(*map(_row, session.entries))
