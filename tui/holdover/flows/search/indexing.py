"""Keeps the search index up to date with the chats' records and the notes."""

import os
from collections.abc import Callable
from typing import NamedTuple

from holdover.agents.clients import CLIENTS
from holdover.core import chats, parallel
from holdover.core.catalogue import Catalogue
from holdover.core.chats import Chat
from holdover.core.note_passages import of_handoff
from holdover.core.place import Place
from holdover.problems import Problem
from holdover.store.board import Board
from holdover.store.board_folder import BoardFolder
from holdover.store.index import file_signature
from holdover.store.passage_index import Contents, PassageIndex, Source
from holdover.store.store import Store
from holdover.text import times
from holdover.text.ranking.passages import Passage, pieces_of
from holdover.text.secrets import mask

TITLE = "title"  # the label of a passage that holds a title, and is no turn or entry
DISCARDED = "discarded"
_CHAT = "chat\n"
_BATCH = 200  # records to a transaction
_RECORDS_WORTH_SHARING = 40  # Below this, starting other processes costs more than it saves.
Progress = Callable[[int, int], object]  # told how many are done of how many


class Indexed(NamedTuple):
    """One source of the index, and what it stands for."""

    source: Source
    path: str  # of the record, the handoff or the board, also for entries that have left that file
    place: Place | None = None  # None for a chat
    chat: Chat | None = None


def open_index(store: Store) -> PassageIndex:
    return PassageIndex(lambda: store.local("search.db"), store.index.patience)


def _name(prefix: str, path: str) -> str:
    return prefix + path.encode(errors="backslashreplace").decode()


def _cut(passages: list[Passage]) -> list[Passage]:
    return [passage._replace(text=piece) for passage in passages for piece in pieces_of(passage.text)]


def _read_chat(chat: Chat) -> tuple[Chat, Contents]:
    """What was said in a chat; and its row, which only the whole record gives for sure."""
    from holdover.text.turns import Speaker

    contents = Contents(_name(_CHAT, chat.path), str(chat.modified), [])
    try:
        record = chats.conversation(chat, only_speech=True)
    except (Problem, OSError):
        return chat, contents  # The list says that it cannot be read.
    for position, turn in enumerate(record.turns):
        if turn.speaker in (Speaker.PERSON, Speaker.MODEL):
            at, speaker = times.read(turn.at), str(turn.speaker)
            contents.passages.extend(
                Passage(piece, at, speaker, position) for piece in pieces_of(mask(turn.text))
            )
    if title := record.given_title or record.title:
        contents.passages.append(Passage(chats.as_title(title), chat.last_active, TITLE))
    return chats.summary(record, chat.modified, chat.project), contents


def _index_chats(store: Store, index: PassageIndex, stale: list[Chat], progress: Progress | None) -> None:
    """Reads these chats again, and drops the ones whose record is gone."""
    recorded = {_name(_CHAT, file.path) for file in chats.record_files()}
    index.update([], gone=index.sources(_CHAT).keys() - recorded)
    for agent in {chat.agent for chat in stale}:
        CLIENTS[agent].reader()  # Imported once here, and not in each worker.
    batch: list[Contents] = []
    renamed = []
    readings = parallel.each(_read_chat, stale, heavy=len(stale) > _RECORDS_WORTH_SHARING)
    for done, (skimmed, (whole, contents)) in enumerate(zip(stale, readings, strict=True), 1):
        batch.append(contents)
        if whole.renamed and whole.title != skimmed.title:
            renamed.append(whole)
        if len(batch) == _BATCH or done == len(stale):
            index.update(batch)
            batch = []
            if progress:
                progress(done, len(stale))
    Catalogue(store).rename(renamed)


def indexed_chats(
    store: Store, index: PassageIndex, wanted: list[Chat], progress: Progress | None = None
) -> list[Indexed]:
    """Brings the wanted chats up to date in the index."""
    known = index.sources(_CHAT)
    names = {_name(_CHAT, chat.path): chat for chat in wanted}
    stale = [
        chat
        for name, chat in names.items()
        if name not in known or known[name].signature != str(chat.modified)
    ]
    if stale:
        _index_chats(store, index, stale, progress)
        known = index.sources(_CHAT)
    return [Indexed(known[name], chat.path, chat=chat) for name, chat in names.items() if name in known]


def _board_passages(board: Board) -> list[Passage]:
    passages = [
        Passage(entry.words.removeprefix(entry.time).lstrip(), board.active, position=position)
        for position, entry in enumerate(board.entries)
    ]
    titles = [board.header.title, board.header.goal, board.header.branch]
    said = " ".join(passage.text for passage in passages)
    passages += [Passage(mask(title), board.active, TITLE) for title in titles if title not in said]
    return _cut(passages)


def _indexed_boards(index: PassageIndex, place: Place, board_folder: BoardFolder) -> list[Indexed]:
    prefix = _name("board\n", board_folder.folder) + "\n"
    known = index.sources(prefix)
    signatures = board_folder.signatures()
    paths = {_name(prefix, os.path.basename(path)): path for path in signatures}
    stale = []
    for name, path in paths.items():
        if (name not in known or known[name].signature != signatures[path]) and (
            board := board_folder.open(path)
        ):
            stale.append(Contents(name, signatures[path], _board_passages(board)))
    if stale or known.keys() - paths.keys():
        index.update(stale, gone=known.keys() - paths.keys())
        known = index.sources(prefix)
    return [Indexed(source, paths[name], place) for name, source in known.items() if name in paths]


def _indexed_handoff(index: PassageIndex, place: Place) -> list[Indexed]:
    try:
        path = place.handoff_path
    except Problem:
        return []
    name, signature = _name("handoff\n", path) + "\n", file_signature(path)
    if [source.signature for source in index.sources(name).values()] != [signature]:
        passages = of_handoff(place, place.readable_handoff(), only_what_holds=False)
        index.update([Contents(name, signature, _cut(passages))])
    return [Indexed(source, path, place) for source in index.sources(name).values()]


def _indexed_discards(index: PassageIndex, place: Place, signature: str) -> list[Indexed]:
    """Entries that only the journal has, as one source for each file that they left."""
    prefix = _name("discarded\n", place.project.folder) + "\n"
    known = index.sources(prefix)
    if prefix not in known or known[prefix].signature != signature:
        from holdover.flows import history

        by_name: dict[str, list[Passage]] = {prefix: []}  # The empty one records that this was looked at.
        for change, entry in reversed(history.discarded(place, limit=-1)):
            by_name.setdefault(_name(prefix, entry.path), []).append(
                Passage(entry.text, change.at, DISCARDED)
            )
        index.update(
            (Contents(name, signature, _cut(passages)) for name, passages in by_name.items()), gone=known
        )
        known = index.sources(prefix)
    return [
        Indexed(source, name.removeprefix(prefix), place) for name, source in known.items() if source.size
    ]


def indexed_notes(index: PassageIndex, places: list[Place]) -> list[Indexed]:
    """Brings the places' handoffs, boards and discarded entries up to date in the index."""
    indexed: list[Indexed] = []
    folders_seen = set()
    for place in places:
        handoff = _indexed_handoff(index, place)
        signatures = [file_signature(place.store.journal.path), *(each.source.signature for each in handoff)]
        indexed += handoff + _indexed_discards(index, place, " ".join(signatures))
        for board_folder in place.board_folders():
            if board_folder.folder not in folders_seen and os.path.isdir(board_folder.folder):
                folders_seen.add(board_folder.folder)
                indexed += _indexed_boards(index, place, board_folder)
    return indexed
