"""Every key, once. The bindings, the help, the command palette and docs/keys.md all come from here."""

from typing import NamedTuple


class Key(NamedTuple):
    id: str  # names it under [keys] in the settings, and is the method that it calls
    key: str
    help: str


GROUPS = {
    "Triage": (
        Key("keep", "k", "Keep the entry on its board"),
        Key("fold", "f", "Fold it into the handoff"),
        Key("discard", "d", "Discard it; in the handoff, remove the item"),
        Key("section", "s", "Fold it into another section"),
        Key("unverified", "v", "Fold it into Unverified"),
        Key("edit", "e", "Reword the entry, or the handoff's item"),
        Key("keep_rest", "K", "Keep all that remain"),
        Key("discard_rest", "D", "Discard all that remain"),
        Key("accept", "a", "Accept each suggestion"),
        Key("finished", "F", "Say that the Next task which gives way is finished"),
        Key("apply", "enter", "Apply it all as one change; in the list, open the session"),
        Key("undo", "u", "Take back a verdict, or else the last change"),
    ),
    "Boards and sessions": (
        Key("note", "n", "Add a note; pasted text becomes entries"),
        Key("clear_markers", "c", "Clear the ←current markers"),
        Key("rename", "r", "Rename the board"),
        Key("waiting", "w", "Go to the next board that waits"),
        Key("make_board", "b", "Make a board from a chat's record"),
        Key("resume", "R", "Resume the chat in its client"),
        Key("close", "x", "Dismiss a chat that has no board; in the handoff, close the item"),
        Key("claim", "o", "Release, take over or retire a save"),
        Key("discarded", "z", "Browse and restore discarded entries"),
        Key("dealt_with", "full_stop", "Show or hide the sessions that are dealt with"),
        Key("everywhere", "A", "List this project's sessions, or every project's"),
    ),
    "Handoff": (
        Key("other_tab", "t", "Switch between the handoff and what the next session is told"),
        Key("copy", "y", "Copy the brief"),
        Key("copy_full", "Y", "Copy it with the whole handoff, for a chat that cannot open files"),
        Key("conform", "C", "Conform the handoff, with a preview"),
        Key("prune", "P", "Prune the handoff, with a preview"),
        Key("editor", "E", "Open the board or the handoff in $EDITOR"),
    ),
    "Getting around": (
        Key("next_pane", "tab", "Next pane (also →)"),
        Key("previous_pane", "shift+tab", "Previous pane (also ←)"),
        Key("sessions_pane", "1", "Sessions"),
        Key("board_pane", "2", "Board"),
        Key("handoff_pane", "3", "Handoff; again for its other tab"),
        Key("search", "slash", "Search boards, handoffs and chats; Esc ends it"),
        Key("projects", "p", "Projects, and new chats"),
        Key("blocks", "B", "Blocks"),
        Key("help", "question_mark", "Help"),
        Key("quit", "q", "Quit"),
    ),
}
KEYS = {key.id: key for group in GROUPS.values() for key in group}
MOVES = ("up", "down", "pageup", "pagedown", "home", "end")
_SHOWN = {"enter": "⏎", "full_stop": ".", "slash": "/", "question_mark": "?", "escape": "esc"}


def shown(key: str) -> str:
    first = key.partition(",")[0]
    return _SHOWN.get(first, first)
