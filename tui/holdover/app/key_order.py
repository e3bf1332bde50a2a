"""Keeps a burst of keys in order.

Textual hands each key to the widget that has the focus when the key arrives, and every widget
works through its own queue. So when keys come faster than they are handled, as they do from a quick
typist or over a slow link, a key can overtake the one that opens its menu or moves the focus: text
meant for a prompt would be taken as verdicts. Here each key waits until the last has had its effect.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import Any

from textual import events
from textual.app import App
from textual.command import CommandPalette
from textual.dom import DOMNode

Typed = events.Key | events.Paste

# A key's effect may be a message that causes another. Timers never let the queues rest for good.
_MOST_ROUNDS = 5
_PALETTE_CLOSING_SECONDS = 0.4


class KeyOrder:
    def __init__(self, app: App[Any], deliver: Callable[[Typed], Awaitable[None]]) -> None:
        self.app = app
        self.deliver = deliver
        self.waiting: asyncio.Queue[Typed] = asyncio.Queue()
        self.palette_left_at = 0.0

    async def run(self) -> None:
        while True:
            event = await self.waiting.get()
            if not self._would_break_palette(event):
                await self.deliver(event)
                await self._settle()
            self.waiting.task_done()

    async def _settle(self) -> None:
        for _ in range(_MOST_ROUNDS):
            route = self._route()
            for node in route:
                await _caught_up(node)
            if route == self._route() and not any(node.message_queue_size for node in route):
                return

    def _route(self) -> list[DOMNode]:
        """The nodes that a key bubbles through, from the focus up to the app."""
        if not self.app.screen_stack:
            return []
        return (self.app.focused or self.app.screen).ancestors_with_self

    def _would_break_palette(self, event: Typed) -> bool:
        """A second Enter closes Textual's palette twice, and paging fails while its list is empty."""
        if not isinstance(event, events.Key) or not CommandPalette.is_open(self.app):
            return False
        if event.key in ("enter", "escape"):
            previous, self.palette_left_at = self.palette_left_at, time.monotonic()
            return self.palette_left_at - previous < _PALETTE_CLOSING_SECONDS
        return event.key in ("pageup", "pagedown")


async def _caught_up(node: DOMNode) -> None:
    """Returns when the node has handled all that is now in its queue, or has closed."""
    reached = asyncio.get_running_loop().create_future()
    if node.call_later(reached.set_result, None):
        ends = [reached] if isinstance(node, App) else [reached, node.task]
        await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
