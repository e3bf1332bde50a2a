"""Parses a JSON document an item at a time, in flat memory."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import accumulate, chain
from typing import Any

import ijson

from holdover.agents import jsonl
from holdover.agents.browser.archives import Document
from holdover.agents.browser.conversation import Damaged

_CHUNK = 1 << 16
_LARGEST_CHAT = 64_000_000
_LONGEST_HELD_BACK = 1 << 20
_DEEPEST = 500
_LONE_SURROGATE = re.compile(
    rb"\\u[dD](?:[89abAB]..(?!\\u[dD][c-fC-F])|[c-fC-F]..(?<!\\u[dD][89abAB]........))"
)
_STEPS = {ord("["): 1, ord("{"): 1, ord("]"): -1, ord("}"): -1}
_ALL_BUT_STRUCTURE = bytes(byte for byte in range(256) if byte not in b'[]{}"')
_ESCAPED_BACKSLASH_OR_QUOTE = re.compile(rb'\\[\\"]')


class _Nesting:
    """The parser needs memory by the square of the depth, and has no limit of its own."""

    def __init__(self) -> None:
        self.depth = 0
        self.is_in_string = False

    def check(self, chunk: bytes) -> None:
        structure = _ESCAPED_BACKSLASH_OR_QUOTE.sub(b"", chunk).translate(None, _ALL_BUT_STRUCTURE)
        between_quotes = structure.replace(b'""', b"").split(b'"')
        brackets = b"".join(between_quotes[self.is_in_string :: 2])
        self.is_in_string ^= len(between_quotes) % 2 == 0
        depths = list(accumulate(map(_STEPS.__getitem__, brackets), initial=self.depth))
        self.depth = depths[-1]
        if max(depths) > _DEEPEST:
            raise Damaged(f"the JSON is nested more than {_DEEPEST} deep")


def _chunks(document: Document) -> Iterator[bytes]:
    """With half an emoji mended: a site that cuts a title leaves one, and the parser would stop there."""
    rest = b""
    for chunk in chain([document.opening], iter(partial(document.stream.read, _CHUNK), b"")):
        unsent = rest + chunk
        # Cut after a quote or a space, where no escape can be split.
        end = max(unsent.rfind(b'"'), unsent.rfind(b" ")) + 1
        if len(unsent) - end > _LONGEST_HELD_BACK:
            end = len(unsent)
        whole, rest = unsent[:end], unsent[end:]
        if whole:
            yield jsonl.without_lone_surrogates(whole) if _LONE_SURROGATE.search(whole) else whole
    if rest:
        yield rest


def items(document: Document) -> Iterator[Any]:
    """The items of a list, or else the one object. Raises Damaged where it can read no further."""
    parsed = ijson.sendable_list()
    prefix = "item" if document.opening.lstrip().startswith(b"[") else ""
    parser, nesting = ijson.items_coro(parsed, prefix, use_float=True), _Nesting()
    since_last_item = 0
    try:
        for chunk in _chunks(document):
            nesting.check(chunk)
            parser.send(chunk)
            since_last_item = 0 if parsed else since_last_item + len(chunk)
            if since_last_item > _LARGEST_CHAT:
                raise Damaged(f"one chat is past the limit of {_LARGEST_CHAT // 1_000_000} MB")
            yield from parsed
            parsed.clear()
        parser.close()
    except (ijson.JSONError, UnicodeError) as error:
        yield from parsed
        is_encoding = isinstance(error, UnicodeError) or "UTF8" in str(error)
        raise Damaged("not UTF-8" if is_encoding else "the JSON is damaged or cut short") from None
    yield from parsed
