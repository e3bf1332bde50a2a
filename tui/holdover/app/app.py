"""The application: starts the workspace, takes the keys, and remembers the theme."""

import os
import sys
from collections.abc import Iterable
from functools import partial
from typing import Any

from textual import events
from textual.app import SystemCommand
from textual.screen import Screen

from holdover.app import garbage, keys, themes
from holdover.app.actions import leaving
from holdover.app.base import BaseApp
from holdover.app.dialogs.prompt import Prompt
from holdover.app.help_pages import Page
from holdover.app.key_order import KeyOrder, Typed
from holdover.app.screens.workspace import Workspace
from holdover.core.chats import Chat
from holdover.core.place import Place
from holdover.store import settings
from holdover.text.display import safe

# Python's default would let a reading thread hold a key up for 5 ms at each step.
_THREAD_SWITCH_SECONDS = 0.0005


class Holdover(BaseApp):
    TITLE = "holdover"

    def __init__(
        self,
        place: Place,
        queue: Iterable[str] = (),
        *,
        chats: Iterable[Chat] = (),
        leave_when_done: bool = False,
    ) -> None:
        """`queue` has the paths to triage in turn: of boards, or of `chats` that have none."""
        super().__init__(place)
        self.state.queue = list(queue)
        self.state.chats = list(chats)
        self.state.leave_when_done = leave_when_done
        self.animation_level = "none"
        self.register_theme(themes.DARK)
        self.register_theme(themes.LIGHT)
        chosen = place.settings.theme or os.environ.get("TEXTUAL_THEME", "")
        self.saved_theme = chosen if chosen in self.available_themes else themes.for_this_terminal().name
        self.theme = self.saved_theme
        self.key_order = KeyOrder(self, self._deliver)
        self.workspace = Workspace()
        self.has_started = False
        self.collector = garbage.Collector()

    def get_default_screen(self) -> Screen[Any]:
        return self.workspace

    def on_mount(self) -> None:
        if self.state.keymap.changes:
            self.set_keymap(self.state.keymap.changes)
        with self.state.showing_problems():
            self.sync.list_now()
            self.sync.open_next()
        self.run_worker(self.key_order.run, name="keys")  # type: ignore[arg-type]
        self.theme_changed_signal.subscribe(self, self._remember_theme)
        self.call_after_refresh(self._start_background_work)

    def _start_background_work(self) -> None:
        """After the first paint, or at the first key if that is sooner: its dialog can put the paint off."""
        if self.has_started:
            return
        self.has_started = True
        self.collector.start()
        self.set_interval(garbage.CHECK_SECONDS, self.collector.collect_if_quiet)
        sys.setswitchinterval(_THREAD_SWITCH_SECONDS)
        self.sync.start()

    def show_help(self, *pages: Page) -> None:
        from holdover.app.screens.help import HelpScreen

        self.push_screen(HelpScreen(pages))

    def _remember_theme(self, _theme: object) -> None:
        if self.theme != self.saved_theme:
            self.saved_theme = self.theme
            with self.state.showing_problems():
                settings.remember("theme", self.theme)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, Typed) and not event.is_forwarded:
            self.key_order.waiting.put_nowait(event)
        else:
            await super().on_event(event)

    async def _deliver(self, event: Typed) -> None:
        if not self.screen_stack:
            return
        self._start_background_work()
        self.collector.key_pressed()
        self.state.touched = True
        self.state.say("")
        if isinstance(event, events.Paste):
            # Terminals paste a line end as a carriage return, and pass control characters on.
            event.text = safe(event.text.replace("\r\n", "\n").replace("\r", "\n"))
        await super().on_event(event)

    async def action_quit(self) -> None:
        """Ctrl+Q. A prompt is only left, so that its words are not lost."""
        if isinstance(self.screen, Prompt):
            self.screen.action_leave_for_later()
        else:
            leaving.leave(self)

    def action_help_quit(self) -> None:
        """Ctrl+C, when no text is selected."""
        leaving.leave(self)

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        yield SystemCommand("Theme", "Change the colours", self.action_change_theme)
        if screen is self.workspace:
            for key in keys.named_in(self.state.opened.style, keys.KEYS.values()):
                yield SystemCommand(
                    key.help, f"Key: {self.state.key_for(key)}", partial(self._run_command, key)
                )

    def _run_command(self, key: keys.Key) -> None:
        self.workspace.stop_typing()
        self.press_key(key)
