"""The picker."""

import os
import re
from collections import Counter
from collections.abc import Callable

from holdover.app.desk import Desk
from holdover.app.loading import MOST_BOARDS
from holdover.app.painting import Line, Spans, plain
from holdover.app.rows import Key
from holdover.core import listing
from holdover.core.listing import Row
from holdover.text import times
from holdover.text.display import age, clip, size

_SIGNS = {
    listing.TRIAGE: ("◆", "notice"), listing.REVIEW: ("◇", "notice"), listing.OPEN: ("●", "fold"),
    listing.SAVED: ("▸", "keep"), listing.KEPT: ("○", "keep"),
}  # fmt: skip


def _marked(text: str, words: list[str], role: str) -> Spans:
    parts = re.split(f"(?i)({'|'.join(map(re.escape, words))})", text) if words else [text]
    return tuple((part, "match" if number % 2 else role) for number, part in enumerate(parts))


def _facts(row: Row, with_project: bool) -> Spans:
    board = row.board
    facts = [os.path.basename(row.project)] * with_project + [row.agent]
    if board and row.group in (listing.KEPT, listing.REVIEW):
        kept_for = age(times.now() - times.read(board.header.triaged))
        facts.append("just kept" if kept_for == "now" else f"kept {kept_for}")
    elif board and board.is_save and row.state == "ended":
        facts.append("retired" if board.header.retired else "taken" if board.owner else "saved")
    elif row.state != "died" and row.agent not in ("file", "handoff", "manual"):
        facts.append(row.state)
    facts += [size(row.chat.tokens)] if row.chat and row.chat.tokens else []
    alarms = ["died"] * (row.state == "died") + [row.warning] * bool(row.warning)
    return *((f"{alarm} · ", "discard") for alarm in alarms), (" · ".join(facts), "faint")


def _line(desk: Desk, row: Row, gap: bool) -> Line:
    sign, role = _SIGNS.get(row.group, ("✕", "discard") if row.state == "died" else ("·", "faint"))
    words = desk.query.split() if desk.found else []
    below = _facts(row, desk.everywhere)
    in_view = any(word.casefold() in row.title[:12].casefold() for word in words)
    if desk.found and (context := desk.found.contexts.get(row.key, "")) and not in_view:
        at = context.casefold().find(words[0].casefold()) if words else 0
        below += (("\n", ""), *_marked("…" + context[at - 8 :] if at > 9 else context, words, "muted"))
    entries = f" {len(row.board.entries):>2}" if row.board and row.board.entries else ""
    tail = ((age(times.now() - row.last_active), "faint"), (entries, "muted"))
    return Line(_marked(row.title, words, ""), ((f"{sign} ", role),), tail, below, clipped=True, gap=gap)


def _nothing(desk: Desk) -> str:
    if desk.found:
        return "Nothing matches." + ("" if desk.everywhere else "\n\nEnter, then A, searches every project.")
    return "No sessions here yet.\n\nn adds a note\np opens another project\nA lists every project"


def lines(desk: Desk) -> tuple[list[Key], Callable[[int], Line], dict[Key, Row]]:
    rows = (desk.found or desk.listing).rows
    sizes = Counter(row.group for row in rows)
    items: list[Row | Line] = [plain(f"! {fault}", "discard", gap=True) for fault in desk.listing.faults[:3]]
    if names := desk.listing.elsewhere:
        items.append(
            plain(f"◆ Boards wait in {clip(', '.join(names), 60)}. p opens a project.", "notice", gap=True)
        )
    group = ""
    for row in rows:
        folded = row.group == listing.DEALT_WITH and not desk.show_dealt_with and not desk.found
        if row.group != group and not desk.found:
            group = row.group
            number = f"{sizes[group]}{'+' * (sizes[group] >= MOST_BOARDS and bool(row.board))}"
            items.append(
                Line(((group, "muted" if folded else "heading"),), tail=((number, "faint"),), clipped=True)
            )
        if not folded or (desk.row and row.key == desk.row.key):
            items.append(row)
    if not rows:
        items.append(plain(_nothing(desk), "muted"))
    keys: list[Key] = [item.key if isinstance(item, Row) else None for item in items]

    def line_at(number: int) -> Line:
        item = items[number]
        ends_group = number + 1 < len(items) and (keys[number + 1] is None or bool(desk.found))
        return _line(desk, item, ends_group) if isinstance(item, Row) else item

    return keys, line_at, {row.key: row for row in rows}
