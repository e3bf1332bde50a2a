"""Copies through the system's own tools, since some terminals, and tmux, ignore the escape code for it."""

import os
import subprocess

from holdover.system import IS_WINDOWS, programs

_TOOLS = (("pbcopy",), ("wl-copy",), ("xclip", "-selection", "clipboard"))
_TMUX = ("tmux", "load-buffer", "-w", "-")


def copy(text: str) -> bool:
    """Returns whether any tool took the text."""
    if IS_WINDOWS:
        from holdover.system import windows_clipboard

        return windows_clipboard.copy(text)
    tools: list[tuple[str, ...]] = [*_TOOLS]
    if "TMUX" in os.environ:
        tools.append(_TMUX)
    results = [
        subprocess.run(tool, input=text.encode(), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        for tool in tools
        if programs.find(tool[0])
    ]
    return any(result.returncode == 0 for result in results)
