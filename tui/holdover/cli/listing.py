import sys
from functools import cache

from holdover.agents import clients
from holdover.cli import console
from holdover.cli.commands import Options
from holdover.core import listing, session_lookup
from holdover.core.catalogue import Catalogue
from holdover.core.chats import Chat
from holdover.core.listing import Row
from holdover.core.place import Place, locate
from holdover.store import paths
from holdover.store.store import Store
from holdover.text import times
from holdover.text.display import age, count, size

_short = cache(paths.short)


def _scope(options: Options, whole: bool) -> tuple[list[Place], Catalogue, list[Chat], list[Chat]]:
    store = Store()
    store.thorough = True
    place = locate(options.project, store=store)
    (catalogue := Catalogue(store)).update(
        whole, progress=_progress if whole and sys.stderr.isatty() else None
    )
    chats = catalogue.listed()
    if options.all:
        return session_lookup.all_places(place), catalogue, chats, chats
    return [place], catalogue, chats, listing.chats_here(place, chats)


def _progress(done: int, total: int) -> None:
    print(f"\rIndexing {done}/{total}" if done < total else "\r\033[K", end="", file=sys.stderr, flush=True)


def _data(row: Row) -> dict[str, object]:
    return {
        "session": row.session,
        "agent": row.agent,
        "project": row.project,
        "title": row.title,
        "last_active": times.iso(row.last_active),
        "state": row.state,
        "group": row.group,
        "entries": len(row.board.entries) if row.board else 0,
        "tokens": row.chat.tokens if row.chat else None,
        "warning": row.warning,
    }


def _line(row: Row, with_project: bool) -> str:
    name = (
        paths.short(row.session) if row.agent == "handoff" else clients.named(row.agent).short_id(row.session)
    )
    facts = [count(len(row.board.entries), "entry", "entries")] if row.board else []
    facts += [f"{size(row.chat.tokens)} tokens"] if row.chat else []
    facts += [_short(row.project)] * with_project + [row.warning] * bool(row.warning)
    when = age(times.now() - row.last_active)
    return f"  {name:<8}  {row.agent:<6}  {row.state:<7} {when:>4}  {row.title}" + (
        f"  ({', '.join(facts)})" if facts else ""
    )


def list_sessions(options: Options) -> None:
    places, _, chats, here = _scope(options, False)
    rows = listing.Lister().rows(places, chats, here)
    shown = [row for row in rows if options.dealt_with or row.group != listing.Group.DEALT_WITH]
    faults = [
        fault for place in places for board_folder in place.board_folders() for fault in board_folder.faults()
    ]
    console.remark(*(f"holdover: {fault}" for fault in dict.fromkeys(faults)))
    if options.json:
        return console.data([_data(row) for row in shown])
    for group in listing.Group:
        if members := [_line(row, options.all) for row in shown if row.group == group]:
            console.say(group, *members)
    if len(shown) < len(rows):
        console.say(f"{count(len(rows) - len(shown), 'session')} dealt with; --dealt-with lists them.")
    elif not rows:
        console.say(f'No sessions in {places[0].project.name} yet. `holdover note "…"` starts a board.')
    return None


def search(options: Options) -> None:
    from holdover.flows import search as flow

    query = " ".join(options.words)
    flow.words_of(query)
    places, catalogue, _, here = _scope(options, True)
    hits = flow.search(places, catalogue, here, query, max(options.limit, 0) + 1)
    if len(hits) > options.limit:
        console.remark(f"holdover: these are the first {options.limit}; --limit shows more")
    if options.json:
        return console.data([_data(row) | {"match": context} for row, context in hits[: options.limit]])
    for row, context in hits[: options.limit]:
        console.say(_line(row, options.all).lstrip(), f"    {context}")
    if not hits:
        console.remark("Nothing matches." + ("" if options.all else " --all searches every project."))
    return None
