"""Gives one spelling to each path that can be written in several ways."""

import os
import posixpath

from holdover.system import IS_WINDOWS
from holdover.text.letters import caseless, composed

_DIGITS = "0123456789¹²³"
_DEVICES = {"con", "prn", "aux", "nul", *(port + digit for port in ("com", "lpt") for digit in _DIGITS)}


def is_device(name: str) -> bool:
    """Windows opens a device for these names, in any folder and with any ending."""
    return name.partition(".")[0].rstrip().lower() in _DEVICES


def has_drive(path: str) -> bool:
    return path[:1].isalpha() and path[1:3] in (":\\", ":/")


def plain(path: str, *, windows: bool = IS_WINDOWS) -> str:
    r"""`c:\x`, `C:/x` and `\\?\C:\x` as `C:\x`. Elsewhere than on Windows, `~\x` as `~/x`."""
    if path.startswith("\\\\?\\UNC\\"):
        return "\\" + path.removeprefix("\\\\?\\UNC")
    if has_drive(with_drive := path.removeprefix("\\\\?\\")):
        return with_drive[0].upper() + with_drive[1:].replace("/", "\\")
    if path.startswith("~\\") and not windows:
        return path.replace("\\", "/")
    return path


def joined(folder: str, path: str) -> str:
    """As `os.path.join`, for paths that may be of another system than this."""
    if has_drive(folder) or folder.startswith("\\\\"):
        import ntpath

        return plain(ntpath.join(folder, path))
    return path if has_drive(path) else posixpath.join(folder, path)


def is_same(one: str, other: str) -> bool:
    """A disk may ignore the case of letters, and macOS and Linux spell é in different ways."""
    if one == other:
        return True
    if caseless(one) != caseless(other):
        return False
    try:
        return os.path.samefile(one, other)
    except OSError:
        return composed(one) == composed(other)


def as_listed(folder: str, name: str) -> str:
    """The path of `name` in `folder`, in the letters that the folder lists it with."""
    path = os.path.join(folder, name)
    swapped = name.swapcase()
    if name.isascii() and (swapped == name or not os.path.lexists(os.path.join(folder, swapped))):
        return path  # The disk knows no other spelling, which spares listing the folder.
    try:
        names = os.listdir(folder)
    except OSError:
        return path
    if name in names:
        return path
    listed = (os.path.join(folder, other) for other in names)
    return next((other for other in listed if is_same(other, path)), path)


def _all_as_listed(path: str) -> str:
    folder, name = os.path.split(path)
    return as_listed(_all_as_listed(folder), name) if name else path


def real(path: str) -> str:
    """With links followed, and each name as the disk has it."""
    resolved = plain(os.path.realpath(plain(path)))
    if IS_WINDOWS and resolved.isascii():
        return resolved  # There `realpath` has asked the disk for the case of each letter.
    return _all_as_listed(resolved)


def real_if_here(path: str) -> str:
    """For a folder that a record names. One of another machine stays as it is, in its plain spelling."""
    path = os.path.expanduser(plain(path))
    is_here = os.path.isabs(path) and (os.path.isdir(path) or not path.isascii()) and "\0" not in path
    return real(path) if is_here else path


def sure_start(path: str) -> str:
    """As much of a path's start as is the same in its composed and its decomposed form, in lower case."""
    letters = composed(path).lower()
    return next((letters[:index] for index, letter in enumerate(letters) if not letter.isascii()), letters)
