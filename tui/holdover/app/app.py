"""The application: routes each key to its action, in order, and turns a Problem into one line."""

import asyncio
import gc
import os
import sys
from collections.abc import Awaitable, Iterable
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any

from textual import events
from textual.app import App, SystemCommand
from textual.message import Message
from textual.screen import Screen

from holdover.app import keys, themes
from holdover.app.desk import Desk
from holdover.app.dialogs import Act, Overlay, Prompt
from holdover.app.follower import Follower
from holdover.app.jobs import Deliver, Jobs
from holdover.app.palette import PaletteGuard
from holdover.app.rows import RowList
from holdover.app.workspace import Workspace
from holdover.core.place import Place
from holdover.problems import Problem, explain
from holdover.store import settings

if TYPE_CHECKING:
    from textual.widgets import Input

_POLL, _RECORDS_POLL = 2, 6
# Where two groups have an action of one name, the pane in use decides.
_FIRST_IN = {
    "sessions": {"apply": "navigation"},
    "handoff": dict.fromkeys(("edit", "discard", "close"), "handoff"),
}
_GROUPS = ("triage", "navigation", "boards", "handoff", "projects", "blocks")


class DiskChanged(Message):
    def can_replace(self, message: Message) -> bool:
        return isinstance(message, DiskChanged)


class Holdover(App[list[str]]):
    TITLE = "holdover"

    def __init__(self, place: Place, queue: list[str] | None = None, leave_when_done: bool = False) -> None:
        super().__init__(css_path=list(themes.stylesheets()))
        self.queue, self.leave_when_done = queue or [], leave_when_done
        self.settling: Awaitable[object] | None = None
        self.keymap: dict[str, str] = place.settings.keys
        if unknown := [
            name
            for name, key in self.keymap.items()
            if name not in keys.KEYS or not isinstance(key, str) or not key
        ]:
            raise Problem(
                f"{settings.location()}: keys.{unknown[0]} is not an action with a key; see docs/keys.md"
            )
        for theme in themes.THEMES:
            self.register_theme(theme)
        light = os.environ.get("COLORFGBG", "").rpartition(";")[2] in ("7", "15")
        chosen = place.settings.theme or os.environ.get("TEXTUAL_THEME", "")
        self.theme = self.saved_theme = (
            chosen if chosen in self.available_themes else themes.THEMES[light].name
        )
        self.palette_guard = PaletteGuard()
        self.desk = Desk(place)
        self.workspace = Workspace(self.desk, self.do, self.keymap)
        self.follower = Follower(self.desk, self.workspace, Jobs(self.post_message))

    def get_default_screen(self) -> Screen[Any]:
        return self.workspace

    def on_mount(self) -> None:
        if self.keymap:
            self.set_keymap(self.keymap)
        if self.queue:
            self.attempt(lambda: self.follower.open_path(self.queue[0]))
        else:
            self.attempt(self.follower.list_now)
            self.attempt(self.follower.open_next)
        self.theme_changed_signal.subscribe(self, lambda _: self.attempt(self._remember_theme))
        self.call_after_refresh(self._after_first_paint)

    def _after_first_paint(self) -> None:
        self.follower.read_records(quick=True)
        gc.freeze()
        gc.enable()
        sys.setswitchinterval(0.0005)  # A job must not hold a key up for the default 5 ms at each step.
        self.set_timer(0.03, self._start_following)

    def _start_following(self) -> None:
        from holdover.app.watcher import Watcher
        from holdover.flows.status import notice

        if not self.is_running:
            return
        self.follower.watcher = Watcher(lambda: self.post_message(DiskChanged()))
        self.follower.jobs.start("notice", self.desk.home, notice, lambda _: None)
        self.on_disk_changed()
        self.set_interval(_POLL, self.on_disk_changed)
        self.set_interval(_RECORDS_POLL, self.follower.read_records)
        import_module("holdover.app.actions.triage")

    def _remember_theme(self) -> None:
        if self.theme != self.saved_theme:
            self.saved_theme = self.theme
            settings.remember("theme", self.theme)

    def on_unmount(self) -> None:
        if self.follower.watcher:
            self.follower.watcher.stop()

    def on_disk_changed(self) -> None:
        self.attempt(self.follower.reload)

    def on_deliver(self, message: Deliver) -> None:
        self.attempt(message.act)

    def on_input_changed(self, event: "Input.Changed") -> None:
        if event.input is self.workspace.search_box:
            self.desk.query = event.value.strip()
            self.follower.search()

    def on_row_list_clicked(self, event: RowList.Clicked) -> None:
        if event.rows.id:
            self.workspace.set_focus(None)
            self.workspace.go_to(event.rows.id)
            if event.rows.id == "sessions":
                self.attempt(self.follower.open_selected)

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, events.Key | events.Paste) or event.is_forwarded:
            return await super().on_event(event)
        if self.settling:  # The last key opened something, and this one is for it.
            settling, self.settling = self.settling, None
            await settling
        screen = self.screen
        if isinstance(event, events.Key) and self.palette_guard.swallows(screen, event.key):
            return None
        if (
            isinstance(event, events.Key)
            and isinstance(screen, Overlay)
            and screen.take_key(event.key, event.character or "")
        ):
            return None
        if isinstance(event, events.Paste) and isinstance(screen, Prompt):
            return screen.paste(event.text)
        if isinstance(event, events.Paste) and screen is self.workspace and not screen.focused:
            return self.do("note", event.text.replace("\r\n", "\n").replace("\r", "\n"))
        await super().on_event(event)
        if screen is self.workspace and (box := screen.focused) and not self.settling:
            typed = asyncio.Event()
            box.call_later(typed.set)
            with suppress(TimeoutError):
                await asyncio.wait_for(typed.wait(), 0.2)
        return None

    def attempt(self, act: Act) -> None:
        try:
            act()
        except (Problem, OSError) as error:
            self.workspace.say(explain(error), "discard")

    def overlay(self, screen: Overlay) -> None:
        self.settling = self.push_screen(screen)

    def do(self, name: str, *arguments: str) -> None:
        self.follower.touched = True
        if name != "offer_prune":
            self.workspace.say("")
        if name in keys.MOVES:
            name, arguments = "move", (name,)
        first = _FIRST_IN.get(self.workspace.pane, {}).get(name)
        for group in [first] if first else _GROUPS:
            actions = getattr(import_module(f"holdover.app.actions.{group}"), group.title())
            if name in vars(actions):
                return self.attempt(partial(getattr(actions(self), name), *arguments))
        raise LookupError(name)

    async def action_quit(self) -> None:
        self.do("quit")

    def action_help_quit(self) -> None:
        self.do("quit")

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        yield SystemCommand("Theme", "Change the colours", self.action_change_theme)
        for key in keys.KEYS.values() if screen is self.workspace else ():
            yield SystemCommand(key.help, f"Key: {self.workspace.key_for(key.id)}", partial(self.do, key.id))
