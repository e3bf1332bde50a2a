"""Copies through Windows's own clipboard calls. Its `clip` program guesses at the encoding."""

import ctypes
import sys
import time
from ctypes import c_size_t, c_uint, c_void_p

_MOVEABLE_MEMORY = 0x0002
_UNICODE_TEXT = 13
_TRIES = 10  # Only one program at a time can have the clipboard open.
_PAUSE = 0.02  # seconds


def copy(text: str) -> bool:
    """Returns whether the clipboard took the text."""
    if sys.platform != "win32":
        return False
    data = ("\r\n".join(text.split("\n")) + "\0").encode("utf-16-le", "replace")
    kernel, user = ctypes.WinDLL("kernel32"), ctypes.WinDLL("user32")
    kernel.GlobalAlloc.restype = kernel.GlobalLock.restype = user.SetClipboardData.restype = c_void_p
    for _ in range(_TRIES):
        if user.OpenClipboard(None):
            break
        time.sleep(_PAUSE)
    else:
        return False
    try:
        memory = c_void_p(kernel.GlobalAlloc(c_uint(_MOVEABLE_MEMORY), c_size_t(len(data))))
        if not memory:
            return False
        ctypes.memmove(kernel.GlobalLock(memory), data, len(data))
        kernel.GlobalUnlock(memory)
        user.EmptyClipboard()
        if user.SetClipboardData(_UNICODE_TEXT, memory):
            return True  # The memory is the clipboard's now.
        kernel.GlobalFree(memory)
        return False
    finally:
        user.CloseClipboard()
