"""Drives the workspace with no terminal."""

import asyncio
import functools
import time
from contextlib import asynccontextmanager

from rich.cells import cell_len
from textual import events

from holdover.app.app import Holdover
from holdover.core.place import locate


def story(test):
    @functools.wraps(test)
    def run(*arguments, **fixtures):
        asyncio.run(test(*arguments, **fixtures))

    return run


class Person:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    def screen(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    def pane(self, name):
        """A pane's words, with its wrapping undone."""
        rows = self.app.workspace.query_one(f"#{name}")
        return " ".join(" ".join(rows.render_line(y).text[1:-1] for y in range(rows.size.height)).split())

    async def press(self, keys):
        await self.type(keys.split())

    async def type(self, keys):
        await self.pilot.press(*keys)
        await self.app.key_order.waiting.join()
        await self.pilot.pause()

    def find(self, text):
        """The column and row at which the text starts."""
        rows = self.screen().split("\n")
        y = max(y for y, row in enumerate(rows) if text in row)
        return cell_len(rows[y].partition(text)[0]), y

    async def click(self, text):
        await self.sees(text)
        await self.pilot.click(offset=self.find(text))

    async def drag(self, start, end):
        for kind, (x, y) in ((events.MouseDown, start), (events.MouseMove, end), (events.MouseUp, end)):
            self.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False, screen_x=x, screen_y=y))
            await self.pilot.pause(0.05)

    async def until(self, condition):
        deadline = time.monotonic() + 20
        while not condition():
            assert time.monotonic() < deadline, self.screen()
            await asyncio.sleep(0.02)

    async def waits_for_the_workers(self):
        """Some start only once the keys have paused, and one may start the next."""
        for _ in range(2):
            await self.pilot.pause(0.06)
            await self.until(lambda: all(each.name == "keys" for each in self.app.workers if each.is_running))

    async def sees(self, text, pane=None):
        def is_there():
            shown = self.pane(pane) if pane else self.screen()
            # Where a message wraps depends on how long the scratch folder's path in it is.
            return text in shown or text in " ".join(shown.split())

        await self.until(is_there)


@asynccontextmanager
async def workspace(size=(140, 40), project="", place=None):
    async with Holdover(place or locate(project)).run_test(size=size) as pilot:
        yield Person(pilot)
