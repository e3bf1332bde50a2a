"""Finds the JSON documents of an export by their first bytes, in a file, a folder or nested zips."""

import codecs
import os
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from typing import IO, NamedTuple

from holdover.problems import Problem

UNREADABLE_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError)  # The last is for a password.
_ZIP_START = b"PK\x03\x04"
_OPENING = 1 << 16
_DEEPEST_NESTING = 3
# Chats shrink about tenfold in a zip. A small archive is harmless whatever its ratio.
_MOST_GROWTH = 400
_ALWAYS_ALLOWED = 50_000_000
_MOST_FILES = 200_000


class Document(NamedTuple):
    name: str
    stream: IO[bytes]
    opening: bytes  # its first bytes, which have been read from the stream


class Unreadable(NamedTuple):
    name: str
    cause: str


class _Allowance:
    """How much one archive may unpack to, with all the archives inside it."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.bytes = max(os.path.getsize(path) * _MOST_GROWTH, _ALWAYS_ALLOWED)
        self.files = _MOST_FILES

    def spend(self, members: list[zipfile.ZipInfo]) -> None:
        """zipfile reads no more of a member than its stated size, so the statement can be trusted."""
        self.bytes -= sum(member.file_size for member in members)
        self.files -= len(members)
        if self.bytes < 0 or self.files < 0:
            raise Problem(
                f"{self.path}: refused as a zip bomb; the limits are {_MOST_GROWTH} times its own size "
                f"and {_MOST_FILES:,} files"
            )


def _in_zip(name: str, file: IO[bytes], allowance: _Allowance, depth: int) -> Iterator[Document | Unreadable]:
    if depth > _DEEPEST_NESTING:
        yield Unreadable(name, f"zips are nested more than {_DEEPEST_NESTING} deep")
        return
    with zipfile.ZipFile(file) as archive:
        allowance.spend(archive.infolist())
        for member in archive.infolist():
            member_name = f"{name}/{member.filename}"
            try:
                with archive.open(member) as stream:
                    yield from _in_stream(member_name, stream, allowance, depth)
            except UNREADABLE_ZIP as error:
                cause = "it needs a password" if member.flag_bits & 1 else f"the zip is damaged ({error})"
                yield Unreadable(member_name, cause)


def _in_stream(
    name: str, stream: IO[bytes], allowance: _Allowance, depth: int
) -> Iterator[Document | Unreadable]:
    opening = stream.read(_OPENING).removeprefix(codecs.BOM_UTF8)
    if opening.startswith(_ZIP_START) and depth == 0:
        yield from _in_zip(name, stream, allowance, depth + 1)
    elif opening.startswith(_ZIP_START):
        # Reading a zip needs seeks, and each seek in a compressed stream would unpack it again.
        with tempfile.TemporaryFile() as copy:
            copy.write(opening)
            shutil.copyfileobj(stream, copy)
            yield from _in_zip(name, copy, allowance, depth + 1)
    elif opening.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) and depth == 0:
        yield Unreadable(name, "not UTF-8; save it as UTF-8")
    elif opening.lstrip().startswith((b"[", b"{")):
        yield Document(name, stream, opening)


def _files_under(path: str) -> list[str]:
    if not os.path.isdir(path):
        return [path]
    files: list[str] = []
    for folder, _, names in os.walk(path):
        files += filter(os.path.isfile, (os.path.join(folder, name) for name in names))
        if len(files) > _MOST_FILES:
            raise Problem(f"{path}: more than {_MOST_FILES:,} files; name the export's own folder")
    return sorted(files)


def documents(path: str) -> Iterator[Document | Unreadable]:
    """Each stream stays open until the next one is asked for."""
    for file_path in _files_under(path):
        try:
            with open(file_path, "rb") as file:
                yield from _in_stream(file_path, file, _Allowance(file_path), depth=0)
        except UNREADABLE_ZIP:
            yield Unreadable(file_path, "the zip is damaged or cut short; download it again")
        except OSError as error:
            yield Unreadable(file_path, error.strerror or str(error))
