"""Reads Markdown files, and replaces them whole or not at all."""

import os
import stat
from contextlib import suppress

from holdover.problems import Problem
from holdover.store import links
from holdover.system import open_files

MAX_SIZE = 10_000_000
MAX_SIZE_IN_WORDS = "10 MB"
STAGED_ENDING = ".holdover-tmp"
PRIVATE = 0o600
MARKDOWN = (".md", ".markdown")


def resolve(path: str) -> str:
    """The file that a write would reach. A link in a cloned repository must not reach ~/.bashrc."""
    real = os.path.realpath(path)
    if real != path:
        links.check(path)
    if not real.lower().endswith(MARKDOWN):
        cause = f"links to {real}, which is" if os.path.islink(path) else "is"
        raise Problem(f"{path}: {cause} not a Markdown file")
    return real


def read(path: str) -> str | None:
    """None if there is no such file. A BOM and the line ends stay in the text."""
    try:
        status = open_files.patiently(lambda: os.stat(path))
    except (FileNotFoundError, NotADirectoryError):
        return None
    if not stat.S_ISREG(status.st_mode):
        raise Problem(f"{path}: not a regular file")
    if status.st_size > MAX_SIZE:
        raise Problem(f"{path}: larger than the limit of {MAX_SIZE_IN_WORDS}")
    with open_files.patiently(lambda: open(path, "rb")) as file:
        return decode(file.read(), path)


def decode(data: bytes, source: str) -> str:
    if len(data) > MAX_SIZE:
        raise Problem(f"{source}: larger than the limit of {MAX_SIZE_IN_WORDS}")
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Problem(f"{source}: not UTF-8 at line {line}; save it as UTF-8") from None


def staged_name(path: str) -> str:
    folder, name = os.path.split(path)
    return os.path.join(folder, f".{name}{STAGED_ENDING}")


def make_folder(folder: str) -> None:
    if not os.path.isdir(folder):
        make_folder(os.path.dirname(folder))
        os.makedirs(folder, 0o700, exist_ok=True)
        _sync_folder(os.path.dirname(folder))


def stage(path: str, data: bytes, new_mode: int = PRIVATE) -> None:
    """Writes and syncs the new content beside the file. A full disk fails here, before anything changes."""
    existing = os.stat(path) if os.path.exists(path) else None
    if existing and not os.access(path, os.W_OK):
        raise Problem(f"{path}: the file is read-only")
    if os.path.lexists(staged_name(path)) and not is_staged(path):
        raise Problem(f"{staged_name(path)}: a folder is in the way; remove it. Nothing was changed")
    try:
        unstage(path)
        make_folder(os.path.dirname(path))
        with open(staged_name(path), "xb", opener=lambda name, flags: os.open(name, flags, new_mode)) as file:
            if existing:
                os.chmod(file.name, stat.S_IMODE(existing.st_mode))
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        with suppress(OSError):
            unstage(path)
        raise Problem(f"{path}: {error.strerror}; nothing was changed") from None


def is_staged(path: str) -> bool:
    staged = staged_name(path)
    return os.path.islink(staged) or (os.path.exists(staged) and not os.path.isdir(staged))


def unstage(path: str) -> None:
    if is_staged(path):
        open_files.patiently(lambda: os.unlink(staged_name(path)))


def publish(path: str) -> None:
    open_files.replace(staged_name(path), path)
    _sync_folder(os.path.dirname(path))


def delete(path: str) -> None:
    open_files.patiently(lambda: os.unlink(path))
    _sync_folder(os.path.dirname(path))


def write(path: str, data: bytes, new_mode: int = PRIVATE) -> None:
    real = os.path.realpath(path)
    stage(real, data, new_mode)
    publish(real)


def _sync_folder(folder: str) -> None:
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
