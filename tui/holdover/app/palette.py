"""Shields Textual's command palette from keys that arrive faster than it can take them."""

import time

from textual.command import CommandPalette
from textual.screen import Screen

_SETTLING = 0.4


class PaletteGuard:
    def __init__(self) -> None:
        self.chosen_at = 0.0

    def swallows(self, screen: Screen[object], key: str) -> bool:
        """A second Enter would close the palette twice, and paging fails while its list is empty."""
        if not isinstance(screen, CommandPalette):
            return False
        if key in ("enter", "escape"):
            last, self.chosen_at = self.chosen_at, time.monotonic()
            return self.chosen_at - last < _SETTLING
        return key in ("pageup", "pagedown")
