"""The `list` and `search` commands."""

import sys
from functools import cache
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from holdover.agents import clients
from holdover.cli import console
from holdover.cli.commands import Options
from holdover.core import listing, session_lookup
from holdover.core.catalogue import Catalogue
from holdover.core.chats import Chat
from holdover.core.listing import Group, Row
from holdover.core.place import Place, locate
from holdover.flows.chat_queue import with_queued_chats
from holdover.store import paths
from holdover.store.store import Store
from holdover.text import times
from holdover.text.display import age, count, size

_short = cache(paths.short)


class _Scope(NamedTuple):
    places: list[Place]
    every_chat: list[Chat]
    chats: list[Chat]  # those of the places


def _scope(options: Options) -> _Scope:
    store = Store()
    store.thorough = True
    place = locate(options.project, store=store)
    catalogue = Catalogue(store)
    catalogue.update()
    chats = catalogue.listed()
    if options.all:
        return _Scope(session_lookup.all_places(place), chats, chats)
    return _Scope([place], chats, listing.chats_here(place, chats))


def _show_progress(done: int, total: int) -> None:
    if sys.stderr.isatty():
        line = f"\rIndexing {done}/{total}" if done < total else "\r\033[K"
        print(line, end="", file=sys.stderr, flush=True)


def _data(row: Row) -> dict[str, object]:
    return {
        "session": row.session,
        "agent": row.agent,
        "project": row.project,
        "title": row.title,
        "last_active": times.iso(row.last_active),
        "state": row.state,
        "group": row.group,
        "entries": row.board.entry_count if row.board else 0,
        "tokens": row.chat.tokens if row.chat else None,
        "warning": row.warning,
    }


def _line(row: Row, with_project: bool) -> str:
    is_a_session = row.board or row.chat
    name = clients.named(row.agent).short_id(row.session) if is_a_session else paths.short(row.session)
    facts = []
    if row.board:
        facts.append(count(row.board.entry_count, "entry", "entries"))
    if row.chat:
        facts.append(f"{size(row.chat.tokens)} tokens")
    if with_project:
        facts.append(_short(row.project))
    if row.warning:
        facts.append(row.warning)
    line = f"{name:<8}  {row.agent:<6}  {row.state:<7} {age(times.now() - row.last_active):>4}  {row.title}"
    return f"{line}  ({', '.join(facts)})" if facts else line


def list_sessions(options: Options) -> None:
    scope = _scope(options)
    rows = with_queued_chats(
        scope.places[0], listing.Lister().rows(scope.places, scope.every_chat, scope.chats)
    )
    shown = [row for row in rows if options.dealt_with or row.group != Group.DEALT_WITH]
    board_folders = [board_folder for place in scope.places for board_folder in place.board_folders()]
    faults = dict.fromkeys(fault for board_folder in board_folders for fault in board_folder.faults())
    console.remark(*(f"holdover: {fault}" for fault in faults))
    if options.json:
        console.data([_data(row) for row in shown])
        return
    for group, members in groupby(shown, key=attrgetter("group")):
        console.say(group, *(f"  {_line(row, options.all)}" for row in members))
    if len(shown) < len(rows):
        console.say(f"{count(len(rows) - len(shown), 'session')} dealt with; --dealt-with lists them.")
    elif not rows:
        console.say(f"No sessions in {scope.places[0].project.name} yet. `holdover note '…'` starts a board.")


def search(options: Options) -> None:
    from holdover.flows.search import indexing, results
    from holdover.text.ranking.query import checked

    question = checked(" ".join(options.words))
    scope = _scope(options)
    limit = max(options.limit, 0)
    hits = results.search(scope.places, scope.chats, question, limit + 1, _show_progress)
    if len(hits) > limit:
        console.remark(f"holdover: these are the best {limit}; --limit shows more")
    rows = []
    for hit in hits[:limit]:
        if options.json:
            passages = [
                {
                    "text": passage.text,
                    "at": times.iso(passage.at) if passage.at else None,
                    "label": passage.label,
                }
                for passage in hit.passages
            ]
            rows.append(_data(hit.row) | {"match": hit.match, "partial": hit.partial, "passages": passages})
        else:
            is_discarded = hit.passages and hit.passages[0].label == indexing.DISCARDED
            console.say(
                _line(hit.row, options.all), f"    {'(discarded) ' if is_discarded else ''}{hit.match}"
            )
    if options.json:
        console.data(rows)
    elif not hits:
        console.remark(
            "Nothing matches." if options.all else "Nothing matches. --all searches every project."
        )
