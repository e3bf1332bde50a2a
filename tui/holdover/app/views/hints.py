"""The keys that matter now, for the bottom line."""

from collections import Counter

from holdover.app.desk import Desk
from holdover.flows.triage.verdicts import DISCARD, FOLD, KEEP
from holdover.text.display import count


def _applying(desk: Desk, briefly: bool) -> str:
    assert desk.board
    tally = Counter(verdict.action for verdict in desk.staging.verdicts.values())
    parts = [f"{tally[action]} {action}" for action in (FOLD, DISCARD) if tally[action]]
    if not parts:
        parts = [f"{KEEP} all"]
    if (markers := len(desk.board.document.markers)) and not briefly:
        parts.append(count(markers, "marker"))
    return "apply: " + ", ".join(parts)


def wanted(desk: Desk, pane: str, width: int) -> list[tuple[str, str, int]]:
    """Key id, label and rank. The higher ranks are the first to go on a narrow screen."""
    ending = [("help", "help", 0), ("quit", "quit", 3)]
    if pane == "handoff" and desk.brief_tab:
        return [("copy", "copy", 0), ("other_tab", "handoff", 0), *ending]
    if pane == "handoff":
        items = [("close", "close", 0), ("edit", "edit", 0), ("discard", "remove", 0), ("undo", "undo", 1)]
        return [
            *items,
            ("conform", "conform", 2),
            ("prune", "prune", 2),
            ("other_tab", "next session", 1),
            *ending,
        ]
    if desk.row and desk.row.chat and not desk.entries:
        chat = [("make_board", "make a board", 0), ("resume", "resume", 0), ("close", "dismiss", 0)]
        return [*chat, ("search", "search", 1), ("projects", "projects", 2), *ending]
    if pane == "sessions" or not desk.entries:
        opening = [("apply", "open", 0), ("rename", "rename", 3)] if desk.entries else [("undo", "undo", 1)]
        browsing = [
            ("note", "note", 0),
            ("search", "search", 0),
            ("projects", "projects", 1),
            ("copy", "copy brief", 1),
        ]
        return [*opening, *browsing, ("discarded", "discarded", 4), ("dealt_with", "dealt with", 5), *ending]
    verdicts = [("keep", "keep", 0), ("fold", "fold", 0), ("discard", "discard", 0)]
    others = [
        ("section", "section", 3),
        ("edit", "edit", 4),
        ("accept", "accept", 1),
        ("undo", "undo", 1),
    ]
    return [
        *verdicts,
        *others,
        ("apply", _applying(desk, width < 100), 0),
        ("other_tab", "next session", 5),
        *ending,
    ]
