"""Every key that can be remapped, once. The help, the command palette and docs/keys.md come from here.

To see what a key does, find the references to its name: each pane or screen that takes it has a
line `keys.NAME.runs(action_…)` in its BINDINGS.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from textual.binding import Binding

from holdover.problems import Problem
from holdover.store import settings
from holdover.text.sections import Style

_SHOWN = {
    "enter": "⏎",
    "escape": "esc",
    "full_stop": ".",
    "slash": "/",
    "question_mark": "?",
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
}
_UNBOUND = "none"  # No terminal sends a key of this name.


class Key(NamedTuple):
    default: str  # in Textual's spelling, with commas between several
    id: str = ""  # names it under [keys] in the settings; a dialog's own keys have none
    help: str = ""

    def runs(self, action: Callable[..., object], *arguments: str, priority: bool = False) -> Binding:
        """A binding to an `action_…` method of the same class."""
        name = action.__name__.removeprefix("action_")
        call = f"{name}({', '.join(map(repr, arguments))})"
        return Binding(self.default, call, self.help, id=self.id or None, priority=priority)


GROUPS: dict[str, list[Key]] = {}


def _listed(group: str) -> Callable[[str, str, str], Key]:
    def add(default: str, id: str, help: str) -> Key:
        key = Key(default, id, help)
        GROUPS.setdefault(group, []).append(key)
        return key

    return add


_triage = _listed("Triage")
KEEP = _triage("k", "keep", "Keep the entry on its board; take a proposal, or lift a sentence")
FOLD = _triage("f", "fold", "Fold it into the handoff")
DISCARD = _triage("d", "discard", "Discard it, or turn a proposal down; in the handoff, remove the item")
SECTION = _triage("s", "section", "Fold it into another section; in the handoff, move the item")
UNVERIFIED = _triage("v", "unverified", "Fold it into Unverified")
EDIT = _triage("e", "edit", "Reword the entry, or the handoff's item")
REPLACE = _triage("i", "replace", "Make a staged fold replace the item most like it")
KEEP_REST = _triage("K", "keep_rest", "Keep all that remain")
DISCARD_REST = _triage("D", "discard_rest", "Discard all that remain")
ACCEPT = _triage("a", "accept", "Accept each suggestion; in the handoff, select the whole section")
FINISHED = _triage("F", "finished", "Send the Next task that is replaced to Done")
APPLY = _triage("enter", "apply", "Apply it all as one change; in the list, open the session")
UNDO = _triage("u", "undo", "Take back a verdict, or else the last change")
REDO = _triage("U,ctrl+r", "redo", "Redo what was taken back")

_boards = _listed("Boards and sessions")
NOTE = _boards("n", "note", "Add a note; pasted text becomes entries")
CLEAR_MARKERS = _boards("c", "clear_markers", "Clear the ←current markers")
RENAME = _boards("r", "rename", "Rename the board")
WAITING = _boards("w", "waiting", "Go to the next board that waits, or else to tonight's review")
MAKE_BOARD = _boards(
    "b", "make_board", "Make a board from a chat's record; in the handoff, send the item back"
)
RESUME = _boards("R", "resume", "Resume the chat in its client")
CLOSE = _boards("x", "close", "Dismiss a chat that has no board; in the handoff, close the item")
CLAIM = _boards("o", "claim", "Release, take over or retire a save")
DISCARDED = _boards("z", "discarded", "Browse and restore discarded entries")
DEALT_WITH = _boards("full_stop", "dealt_with", "Show or hide the sessions that are dealt with")
EVERYWHERE = _boards("A", "everywhere", "List this project's sessions, or every project's")

_reading = _listed("Chats")
READ = _reading("l", "read", "Read the chat, and lift any of its sentences onto the board")
NEXT_MATCH = _reading("n", "next_match", "Go to the next match in the chat")
PREVIOUS_MATCH = _reading("N", "previous_match", "Go to the previous match")
REPEATED = _reading("H", "repeated", "List the rules that you keep repeating in this project's chats")

_past = _listed("Looking back")
TIMELINE = _past("T", "timeline", "Open the timeline of every session and entry")
REVIEW = _past("V", "review", "Review all kept entries; again for only those that are due")
RESTORE = _past("r", "restore", "In the timeline, put the entry back on its board")

_handoff = _listed("Handoff")
OTHER_TAB = _handoff("t", "other_tab", "Switch between the handoff and what the next session is told")
COPY = _handoff("y", "copy", "Copy the brief")
COPY_FULL = _handoff("Y", "copy_full", "Copy it with the whole handoff, for a chat that cannot open files")
SELECT = _handoff("space", "select", "Select the item, for the next key to act on several")
SELECT_RANGE = _handoff(
    "S", "select_range", "Select from the last selected item, or the section's top, to here"
)
MERGE = _handoff("m", "merge", "Merge the selected items into one")
SOURCE = _handoff("g", "source", "Go to the session that the item came from")
CONFORM = _handoff("C", "conform", "Conform the handoff, or settle a merge, with a preview")
PRUNE = _handoff("P", "prune", "Prune what may be out of date, with a preview")
EDITOR = _handoff("E", "editor", "Open the board or the handoff in $EDITOR")

_around = _listed("Getting around")
NEXT_PANE = _around("tab", "next_pane", "Next pane")
PREVIOUS_PANE = _around("shift+tab", "previous_pane", "Previous pane")
SESSIONS_PANE = _around("1", "sessions_pane", "Sessions")
BOARD_PANE = _around("2", "board_pane", "Board")
HANDOFF_PANE = _around("3", "handoff_pane", "Handoff; again for its other tab")
WIDEN = _around("W", "widen", "Widen the pane to the whole screen, or narrow it again")
SEARCH = _around("slash", "search", "Search boards, handoffs and chats; Esc ends it")
PROJECTS = _around("p", "projects", "Projects, and new chats")
BLOCKS = _around("B", "blocks", "Blocks")
HELP = _around("question_mark", "help", "Help")
QUIT = _around("q", "quit", "Quit")

_moving = _listed("Moving")
UP = _moving("up", "up", "Up a row")
DOWN = _moving("down,j", "down", "Down a row")
PAGE_UP = _moving("pageup", "page_up", "Up a page")
PAGE_DOWN = _moving("pagedown", "page_down", "Down a page")
FIRST = _moving("home", "first", "To the first row")
LAST = _moving("end", "last", "To the last row")
LEFT = _moving("left", "left", "The pane to the left")
RIGHT = _moving("right", "right", "The pane to the right")

ENTER = Key("enter")
ESCAPE = Key("escape")

KEYS = {key.id: key for group in GROUPS.values() for key in group}
_FOR_WORK_ONLY = (UNVERIFIED, FINISHED, CLAIM, BLOCKS, CONFORM)


def named_in(style: Style, group: Iterable[Key]) -> list[Key]:
    """The keys to list in help and in the palette. A chat has no use for the words of work."""
    return [key for key in group if style == Style.WORK or key not in _FOR_WORK_ONLY]


class Keymap:
    """The keys as the person has mapped them."""

    def __init__(self, chosen: Mapping[str, str]) -> None:
        for name, value in chosen.items():
            if name not in KEYS or not isinstance(value, str) or not value:
                raise Problem(
                    f"{settings.location()}: keys.{name} is not an action with a key; see docs/keys.md"
                )
        self.changes = {name: value.replace(" ", "") for name, value in chosen.items()}
        # A key that the person gave to one action leaves its usual one, or a pane would take it first.
        taken = {name for value in self.changes.values() for name in value.split(",")}
        for key in KEYS.values():
            usual = key.default.split(",")
            if key.id not in chosen and taken.intersection(usual):
                self.changes[key.id] = ",".join(name for name in usual if name not in taken) or _UNBOUND

    def names(self, key: Key) -> list[str]:
        """Each key that does this, in Textual's spelling."""
        return self.changes.get(key.id, key.default).split(",")

    def is_bound(self, key: Key) -> bool:
        """False if the person has given its only key to another action."""
        return self.names(key) != [_UNBOUND]

    def all_shown(self, key: Key) -> list[str]:
        return [_SHOWN.get(name, name) for name in self.names(key)]

    def shown(self, key: Key) -> str:
        return self.all_shown(key)[0]
