"""When a folder was made. Linux gives a deleted folder's inode to the next one, so that is not enough."""

import os
import struct
import sys

# From statx(2), which Python does not wrap.
_AT_FDCWD = -100
_STATX_BTIME = 0x800
_STATX_SIZE = 256
_MASK_AND_BIRTH = struct.Struct("=I76xqI")


def _from_statx(path: str) -> float | None:
    import ctypes

    statx = getattr(ctypes.CDLL(None), "statx", None)
    answer = ctypes.create_string_buffer(_STATX_SIZE)
    if not statx or statx(_AT_FDCWD, os.fsencode(path), 0, _STATX_BTIME, answer) != 0:
        return None
    mask, seconds, nanoseconds = _MASK_AND_BIRTH.unpack_from(answer)
    return float(seconds + nanoseconds / 1e9) if mask & _STATX_BTIME else None


def birth(path: str) -> float | None:
    """None on a disk that does not record it."""
    if sys.platform == "linux":
        return _from_statx(path)
    status = os.stat(path)
    return float(getattr(status, "st_birthtime", status.st_ctime))  # On Windows, ctime is the birth.
