"""Finds words in boards, handoffs and everything that was said."""

import os
import re
from typing import NamedTuple

from holdover.core import session as sessions
from holdover.core.catalogue import Catalogue
from holdover.core.chats import Chat
from holdover.core.listing import OTHER, Lister, Row
from holdover.core.place import Place
from holdover.problems import Misuse
from holdover.text.letters import caseless, composed
from holdover.text.markdown.document import Document

CONTEXT = 50
MAX_WORDS = 20
HANDOFF = "handoff"


class Hit(NamedTuple):
    row: Row
    context: str


def words_of(query: str) -> list[str]:
    if (
        len(words := caseless(query).encode(errors="replace").decode().split()) > MAX_WORDS
        or len(query) > 1000
    ):
        raise Misuse(f"a search is limited to {MAX_WORDS} words and 1,000 characters")
    return words


def _roughly(word: str) -> str:
    """A pattern for a word in a title: with letters left out, or one wrong, extra or swapped."""
    letters = [re.escape(letter) for letter in word]
    if not 4 <= len(word) <= 20 or not word.isalpha():
        return "".join(letters)
    slips = ["".join([*letters[:n], r"\w?", *letters[n + 1 :]]) for n in range(1, len(word))] * (
        len(word) > 4
    )
    swaps = [
        "".join([*letters[:n], letters[n + 1], letters[n], *letters[n + 2 :]])
        for n in range(1, len(word) - 1)
    ]
    tails = [pattern[1:] for pattern in (*slips, *swaps, r"\w{0,2}".join(letters))]
    return f"{word}|{word[0]}(?<!\\w.)(?:{'|'.join(tails)})"


def context(text: str, words: list[str]) -> str:
    """The text around the words as a phrase, or else around the first that is there."""
    lowered = (text := composed(text)).casefold()
    start = next((at for word in (" ".join(words), *words) if (at := lowered.find(word)) >= 0), -1)
    if start < 0:
        return ""
    text = text if len(lowered) == len(text) else text.replace("ß", "ss")
    first, last = max(start - CONTEXT // 2, 0), start + len(words[0]) + 2 * CONTEXT
    return "…" * bool(first) + " ".join(text[first:last].split()) + "…" * (last < len(text))


def _words(document: Document) -> str:
    return "\n".join(found.words.removeprefix(found.time).lstrip() for found in document.entries)


def search(places: list[Place], catalogue: Catalogue, chats: list[Chat], query: str, limit: int) -> list[Hit]:
    """Sessions in which every word occurs: handoffs, then boards, then chats, each newest first."""
    if not (words := words_of(query)):
        return []
    patterns = [re.compile(_roughly(word), re.IGNORECASE).search for word in words]
    lister = Lister()
    by_session = {chat.session: chat for chat in reversed(chats)}
    hits: dict[str, Hit] = {}
    for place in places:
        text = _words(place.readable_handoff())
        lowered = caseless(text)
        if all(word in lowered for word in words):
            path, root = place.handoff_path, place.project.root or place.project.folder
            row = Row(
                path, HANDOFF, root, f"{place.project.name}: handoff", os.path.getmtime(path), "ended", OTHER
            )
            hits[path] = Hit(row, context(text, words))
        boards = [
            board for board_folder in place.board_folders() for board in board_folder.containing(words, limit)
        ]
        boards += [
            b for b in place.boards("titled", 300) if all(matches(composed(b.title)) for matches in patterns)
        ]
        boards.sort(key=lambda board: -board.active)
        for row in lister.board_rows(
            place, [b for b in boards if not b.loose or place.claims_loose(b) is not False], by_session
        ):
            assert row.board
            hits.setdefault(row.key, Hit(row, context(_words(row.board.document), words) or row.title))

    said_in, titled = catalogue.containing(words), chats
    for matches in patterns:
        titled = [chat for chat in titled if matches(chat.title)]
    fitting, listed = said_in.union(chat.path for chat in titled), {hit.row.session for hit in hits.values()}
    found = [chat for chat in chats if chat.path in fitting and chat.session not in listed][:limit]
    for chat, said in zip(found, catalogue.said([chat.path for chat in found]), strict=True):
        board = sessions.board_of(places[0], chat.session)
        row = lister.board_rows(places[0], [board], by_session)[0] if board else lister.chat_row(chat)
        hits.setdefault(row.key, Hit(row, context(said, words) or chat.title))
    return list(hits.values())[:limit]
