"""What each key does on each screen, in a few words. Help opens on these, and each fits 80 by 24."""

from collections.abc import Mapping
from typing import NamedTuple

from holdover.app import keys
from holdover.app.keys import Key


class Page(NamedTuple):
    title: str
    keys: Mapping[Key, str]


_UNDOING = {keys.UNDO: "undo", keys.REDO: "redo"}
_VERDICTS = {
    keys.KEEP: "keep on its board",
    keys.FOLD: "fold into the handoff",
    keys.DISCARD: "discard",
    keys.SECTION: "fold into a section",
    keys.UNVERIFIED: "fold into Unverified",
    keys.EDIT: "reword",
    keys.REPLACE: "replace a like item",
    keys.KEEP_REST: "keep the rest",
    keys.DISCARD_REST: "discard the rest",
    keys.APPLY: "apply it all",
    **_UNDOING,
    keys.READ: "read the chat",
}

WORKSPACE = Page(
    "In any pane",
    {
        keys.NEXT_PANE: "next pane",
        keys.WIDEN: "widen the pane",
        keys.OTHER_TAB: "next session's brief",
        keys.COPY: "copy the brief",
        keys.SEARCH: "search",
        keys.TIMELINE: "timeline",
        keys.REVIEW: "review what is kept",
        keys.PROJECTS: "projects",
        keys.BLOCKS: "blocks",
        keys.QUIT: "quit",
    },
)
SESSIONS = Page(
    "Sessions",
    {
        keys.APPLY: "open",
        keys.WAITING: "next one to triage",
        keys.READ: "read the chat",
        keys.NOTE: "add a note",
        keys.RENAME: "rename the board",
        keys.MAKE_BOARD: "make a chat a board",
        keys.RESUME: "resume the chat",
        keys.CLOSE: "dismiss the chat",
        keys.CLAIM: "hand a save on",
        keys.DEALT_WITH: "show those dealt with",
        keys.EVERYWHERE: "list every project",
        keys.DISCARDED: "discarded entries",
        keys.REPEATED: "rules you keep repeating",
        **_UNDOING,
    },
)
BOARD = Page(
    "Board",
    {
        **_VERDICTS,
        keys.ACCEPT: "accept each suggestion",
        keys.FINISHED: "old Next task is done",
        keys.NOTE: "add a note",
        keys.CLEAR_MARKERS: "clear ←current",
        keys.RENAME: "rename the board",
        keys.EDITOR: "open in $EDITOR",
        keys.WAITING: "next board to triage",
    },
)
HANDOFF = Page(
    "Handoff",
    {
        keys.DISCARD: "remove the item",
        keys.SECTION: "move to a section",
        keys.MAKE_BOARD: "send back to a board",
        keys.EDIT: "reword",
        keys.CLOSE: "close or answer it",
        keys.SELECT: "select",
        keys.SELECT_RANGE: "select up to here",
        keys.ACCEPT: "select the section",
        keys.MERGE: "merge the selected",
        keys.APPLY: "apply it all",
        **_UNDOING,
        keys.SOURCE: "go to its session",
        keys.READ: "read its chat",
        keys.PRUNE: "prune",
        keys.CONFORM: "conform, settle a merge",
        keys.EDITOR: "open in $EDITOR",
        keys.COPY_FULL: "copy brief and handoff",
    },
)
TIMELINE = Page(
    "Timeline",
    {
        keys.SEARCH: "filter",
        keys.LEFT: "the month before",
        keys.RIGHT: "the month after",
        keys.APPLY: "open its board",
        keys.READ: "read the chat",
        keys.RESTORE: "restore to its board",
        keys.FOLD: "fold after all",
        keys.SECTION: "fold into a section",
        **_UNDOING,
        keys.ESCAPE: "back",
    },
)
REVIEW = Page(
    "Review",
    {
        **_VERDICTS,
        keys.HANDOFF_PANE: "handoff as it will be",
        keys.TIMELINE: "its day in the timeline",
        keys.REVIEW: "all, or tonight's few",
        keys.ESCAPE: "back",
    },
)
READER = Page(
    "Reading a chat",
    {
        keys.KEEP: "lift onto the board",
        keys.EDIT: "reword, and lift",
        keys.LEFT: "the sentence before",
        keys.RIGHT: "the next sentence",
        keys.SELECT: "show the tool calls",
        keys.SEARCH: "search",
        keys.NEXT_MATCH: "the next match",
        keys.PREVIOUS_MATCH: "the match before",
        **_UNDOING,
        keys.ESCAPE: "back",
    },
)
REPEATED = Page(
    "Repeated rules",
    {
        keys.FOLD: "fold into the handoff",
        keys.SECTION: "fold into a section",
        keys.KEEP: "keep on a board",
        keys.DISCARD: "turn down",
        keys.EDIT: "reword",
        keys.APPLY: "apply it all",
        keys.UNDO: "undo",
        keys.ESCAPE: "back",
    },
)
