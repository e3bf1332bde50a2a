"""Streams a record's lines, and decodes those that are damaged as far as they can be."""

import io
import os
import re
from collections.abc import Iterator
from functools import partial
from typing import IO, Generic, TypeVar

import msgspec

T = TypeVar("T")
BUFFER = 1 << 18
MAX_LINE = 48 << 20
# Group 1 is what stays: an escaped backslash, or a whole pair. Any other match is a lone surrogate.
_SURROGATES = rb"(\\\\|\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w)|\\u[dD][89a-fA-F]\w\w"
UNREADABLE = (msgspec.MsgspecError, UnicodeError, RecursionError)


def open_record(path: str) -> IO[bytes]:
    if not path.endswith(".zst"):
        return open(path, "rb", BUFFER)
    import zstandard

    stream = zstandard.ZstdDecompressor().stream_reader(open(path, "rb"), read_across_frames=True)  # noqa: SIM115
    return io.BufferedReader(stream, BUFFER)


def _up_to(limit: int, every_line: Iterator[bytes]) -> Iterator[bytes]:
    for line in every_line:
        if limit <= 0:
            return
        limit -= len(line)
        yield line


def lines(path: str, limit: int | None = None) -> Iterator[bytes]:
    """Each line, up to byte `limit`. One longer than MAX_LINE comes in pieces, which count as damage."""
    with open_record(path) as file:
        every_line = iter(partial(file.readline, MAX_LINE), b"")
        try:
            yield from every_line if limit is None else _up_to(limit, every_line)
        except Exception as error:
            if type(error).__name__ != "ZstdError":  # Named, so that plain records need not import it.
                raise
            yield b"damaged"


def last_lines(path: str, length: int) -> list[bytes]:
    with open(path, "rb", 0) as file:
        start = max(os.fstat(file.fileno()).st_size - length, 0)
        file.seek(start)
        tail = io.BytesIO(file.read(length))
    if start:
        tail.readline()  # It began before the tail.
    return tail.readlines()


def without_lone_surrogates(json: bytes) -> bytes:
    return re.sub(_SURROGATES, lambda match: match[1] or b"\\ufffd", json)


class Decoder(Generic[T]):
    def __init__(self, shape: type[T]) -> None:
        self.strict = msgspec.json.Decoder(shape).decode

    def mended(self, line: bytes) -> T:
        """For a line that `strict` refused: without NUL padding, a BOM, bad UTF-8 or lone surrogates."""
        whole = line.rstrip(b"\0\r\n").rpartition(b"\0")[2].decode("utf-8-sig", "replace").encode()
        return self.strict(without_lone_surrogates(whole))

    def part(self, raw: bytes | str | msgspec.Raw) -> T | None:
        """A value inside a line, or None if it has another shape."""
        try:
            return self.strict(raw)
        except UNREADABLE:
            try:
                return self.mended(raw.encode() if isinstance(raw, str) else bytes(raw))
            except UNREADABLE:
                return None
