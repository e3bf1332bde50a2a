"""The open board, or the briefing of a chat that has none."""

from collections.abc import Callable

from holdover.app.desk import Desk
from holdover.app.painting import Line, Spans, plain
from holdover.app.rows import Key
from holdover.core import approvals, claims, listing, rules
from holdover.flows.triage.verdicts import DISCARD, FOLD, KEEP, Verdict
from holdover.store.board import Board
from holdover.text import times
from holdover.text.display import ago, clip, count
from holdover.text.markdown.document import Entry, EntryKey
from holdover.text.markdown.marker import MARKER
from holdover.text.sections import TITLES, section_for

_SIGNS = {KEEP: "✓", FOLD: "→", DISCARD: "✗", "": " "}
_MOST_CHAIN = 6
WELCOME = (
    "Each chat jots notes on a board of its own. When the chat ends, you keep, fold or discard them here, "
    "and the next chat starts from a few lines.",
    "To connect a client:  holdover setup claude",
    "In a browser chat:  y copies the brief out, and n pastes notes in.",
    "To look around first:  holdover demo",
)


def destination(desk: Desk, kind: str) -> str:
    from holdover.text.handoff.fold import destination as heading_for

    if kind == "resolved":
        return "closes its item"
    own = heading_for(desk.handoff, kind, desk.style) if desk.handoff.headings else ""
    return clip((own or TITLES[desk.style].get(section_for(kind, desk.style), "")).partition(" (")[0], 24)


def _verdict(desk: Desk, found: Entry, verdict: Verdict) -> Spans:
    if verdict.action == FOLD:
        return ((f"→ {destination(desk, verdict.kind)}", FOLD),)
    if verdict.action:
        return ((verdict.action, verdict.action),)
    if desk.adviser and desk.adviser.hint(found):
        return (("no proof · v", "faint"),)
    return (("reworded", "faint"),) if verdict.text else ()


def _entry(desk: Desk, key: EntryKey, timed: bool, gap: bool) -> Line:
    found, verdict = desk.entries[key], desk.staging.of(key)
    gone = verdict.action == DISCARD
    body: Spans = ((f"{found.kind}: ", "gone" if gone else "kind"),) if found.kind else ()
    body += ((approvals.with_counts(verdict.text or found.text, desk.counts), "gone" if gone else ""),)
    if found.current:
        body += ((" ", ""), (MARKER, "notice"))
    gutter = ((f"{_SIGNS[verdict.action]} ", verdict.action), (f"{found.time:>5}  " * timed, "faint"))
    return Line(body, gutter, _verdict(desk, found, verdict), gap=gap)


def _chain(desk: Desk, board: Board) -> list[str]:
    earlier: list[Board] = []
    while len(earlier) < _MOST_CHAIN and (
        save := claims.save_behind(desk.place, earlier[0] if earlier else board)
    ):
        earlier.insert(0, save)
    rows = []
    if earlier:
        rows.append("Chain: " + " › ".join([*(clip(save.title, 24) for save in earlier), "this"]))
        on_board = {rule.text for rule in rules.on(board)}
        rows += [
            f"Carries the rule: {r.text}"
            for r in rules.inherited(earlier[-1], board)
            if r.text not in on_board
        ]
        rows += (
            [f"Holds “{earlier[-1].title}”"]
            if earlier[-1].owner == board.session and not board.header.saved
            else []
        )
    if board.header.block:
        rows.append(f"Block: {board.header.block}")
    if board.owner:
        rows.append(f"Held by session {board.owner}")
    elif board.is_save:
        rows.append(
            "On offer to the next session" if listing.on_offer(board, desk.handoff) else "No longer on offer"
        )
    return rows


def _heading(desk: Desk, board: Board) -> list[Line]:
    assert desk.row
    facts = [
        board.header.model or board.agent,
        board.header.branch,
        f"{desk.row.state} · {ago(times.now() - board.active)}",
    ]
    notes = [plain(row, "muted") for row in _chain(desk, board)]
    if desk.row.group == listing.REVIEW:
        notes.append(plain("Kept through two later sessions. Is it still needed?", "notice"))
    if board.is_conflict_copy:
        notes.append(
            plain("A conflicted copy from syncing. Its entries may be on the original too.", "notice")
        )
    notes += [plain(f"! {fault}", "discard") for fault in (board.document.fault, desk.board_fault) if fault]
    rows = [
        Line(((desk.row.title, "strong"),), clipped=True),
        plain(" · ".join(filter(None, facts)), "faint"),
        *notes,
    ]
    return [*rows[:-1], rows[-1]._replace(gap=True)]


def _markdown(row: str) -> Line:
    if row.startswith("#"):
        return plain(row.lstrip("# "), "heading" if row.startswith("##") else "strong")
    bullet, _, rest = row.partition(" ")
    role = "discard" if row.startswith(("WARNING", "- FAILED", "- missing", "- differs")) else ""
    if bullet in ("-", ">") or bullet.removesuffix(".").isdecimal():
        return Line(((rest, role),), (({"-": "•", ">": "│"}.get(bullet, bullet) + " ", "faint"),))
    return plain(row, role)


def _without_board(desk: Desk) -> list[Line]:
    if desk.board_fault:
        return [plain(f"! {desk.board_fault}", "discard")]
    if desk.row and desk.row.chat:
        match = desk.found.contexts.get(desk.row.key) if desk.found else ""
        found = [plain(f"Match: {match}", "notice", gap=True)] if match else []
        return [*found, *map(_markdown, desk.briefings.get(desk.row.chat, "Reading its record…").split("\n"))]
    if desk.row:
        return [plain("The match is in the handoff.", "muted")]
    return [
        plain("Nothing to triage.", "strong", gap=True),
        *(plain(text, "muted", gap=True) for text in WELCOME),
    ]


def lines(desk: Desk, height: int, width: int) -> tuple[list[Key], Callable[[int], Line]]:
    board = desk.board
    top = _heading(desk, board) if board else _without_board(desk)
    if board and not desk.entries:
        top.append(
            plain("This board is empty. z shows what was discarded, and n adds a note.", "muted", gap=True)
        )
        top += _without_board(desk) if desk.row and desk.row.chat else []
    items: list[Line | EntryKey] = [*top]
    headings, above = board.document.headings if board else (), -1
    for key, found in desk.entries.items():
        items += [
            plain(h.title, "heading") for h in headings[above + 1 : found.heading + 1] if h.role != "title"
        ]
        items.append(key)
        above = found.heading
    timed = any(found.time for found in desk.entries.values())
    # Entries stand apart if the whole board would still be in view.
    needed = (
        2 + len(found.words) // max(width - 14, 10) + found.text.count("\n")
        for found in desk.entries.values()
    )
    roomy = len(desk.entries) < height and len(top) + sum(needed) <= height

    def line_at(number: int) -> Line:
        item = items[number]
        return item if isinstance(item, Line) else _entry(desk, item, timed, roomy)

    return [None if isinstance(item, Line) else item for item in items], line_at


def title(desk: Desk) -> str:
    if not desk.board:
        return "Briefing" if desk.row and desk.row.chat else "Board"
    judged = sum(bool(verdict.action) for verdict in desk.staging.verdicts.values())
    if judged or desk.board.waiting:
        return f"Board · triage {judged}/{len(desk.entries)}"
    return f"Board · {count(len(desk.entries), 'entry', 'entries')}"
