"""What a new session is told."""

from itertools import islice
from typing import NamedTuple

from holdover.core import claims, rules, tasks
from holdover.core import session as sessions
from holdover.core.liveness import Liveness, SessionState
from holdover.core.place import Place
from holdover.problems import Problem, explain
from holdover.store import paths
from holdover.store.board import Board
from holdover.store.projects import DEFAULT_CHAT
from holdover.text import matching, times
from holdover.text.display import ago, clip, count, item
from holdover.text.handoff import reading
from holdover.text.markdown import marker
from holdover.text.markdown.document import Document, Entry
from holdover.text.secrets import mask

BUDGET = 1200
CEILING = 9000
_RULES_ROOM = CEILING - BUDGET - 400
_BOARDS_LOOKED_AT = 30
_UNLIMITED = 10**9


class Voice(NamedTuple):
    history: str
    live: str
    kept: str
    rules: str
    own: str
    handoff: str
    ask: str


VOICES = {
    "chat": Voice(
        "Where we left off {} (that chat is closed, so this is history, not a topic in progress):",
        "We also have {} going right now.",
        "Things we wanted to hold on to:",
        "Our house rules:",
        "Our notes from this chat so far:",
        "The longer story is in {}, only if you need it.",
        'When the topic changes, jot a line in our own voice: holdover note{} "…" (with no shell, '
        "list them at the end).",
    ),
    "work": Voice(
        "Previous session, {} (closed history, not work in progress):",
        "Live in this project now: {}.",
        "Kept notes:",
        "Rules in force:",
        "This session's board:",
        "Handoff: {} (read it only when needed).",
        'At each change of topic or significant step, run: holdover note{} [--as KIND] "…"',
    ),
}


def _previous(place: Place, session: str, liveness: Liveness) -> tuple[Board | None, int]:
    """The last session that is over, this worktree's first, and how many are live."""
    worktree = place.linked_worktree
    closed: list[Board] = []
    live = {
        board.session
        for board in place.board_folder.having("running", 10)
        if liveness.of(board) == SessionState.LIVE
    }
    for board in place.board_folder.having("board", _BOARDS_LOOKED_AT):
        if board.session in live or liveness.of(board) == SessionState.LIVE:
            live.add(board.session)
        elif board.session != session:
            closed.append(board)
            if board.header.worktree == worktree:
                return board, len(live - {session})
    return (closed[0] if closed else None), len(live - {session})


def _rules(place: Place, document: Document, style: str, own: Board | None) -> list[str]:
    found = rules.of_handoff(place, document) + [
        rule.text for rule in rules.inherited(claims.save_behind(place, own), own)
    ]
    if style == "chat":
        found += rules.on_any_board(place)
    return list({matching.plain(text): text for text in found}.values())


def _rule_lines(texts: list[str], room: int) -> list[str]:
    lines: list[str] = []
    for text in texts:
        if len(line := item(text)) >= room:
            return [*lines, f"- … and {len(texts) - len(lines)} more: holdover brief --full"]
        room -= len(line) + 1
        lines.append(line)
    return lines


def _standing(place: Place, document: Document, session: str, width: int) -> list[str]:
    """The last session, the next task and the blocker."""
    lines = reading.headlines(document)
    notes = dict.fromkeys(lines, "")
    worktree = place.linked_worktree
    saves = [
        save
        for save in place.board_folder.having("unfolded", _BOARDS_LOOKED_AT // 3)
        if save.session != session
    ]
    save = max(
        saves, key=lambda board: (board.header.worktree == worktree, board.owner == session), default=None
    )
    if save and not tasks.is_behind(place, save, document):
        for found in reversed(save.unjudged):
            if found.kind in lines:
                stamp = f"{times.day(save.active)} · {save.header.model or save.agent} · " * (
                    found.kind == "done"
                )
                lines[found.kind], notes[found.kind] = (
                    stamp + found.text.partition("\n")[0],
                    " (saved, not reviewed)",
                )
        if notes["next"] and save.owner and save.owner != session:
            notes["next"] = " (saved, not reviewed; another session has taken it)"
    labels = {"done": "Last session", "next": "Next task", "blocker": "Blocker"}
    shown = [f"{labels[key]}{notes[key]}: {clip(line, width) or 'none'}" for key, line in lines.items()]
    return shown if any(lines.values()) else []


def _line(found: Entry, width: int, style: str, prefix: str = "") -> str:
    # An old task must not read as the next one.
    kind = (
        ""
        if (style == "chat" and found.kind != "resolved") or not found.kind
        else "earlier plan: "
        if found.kind == "next"
        else f"{found.kind}: "
    )
    return f"- {prefix}{kind}{clip(found.text, width)}"


def _kept(
    place: Place, style: str, session: str, shown: set[tuple[str, int]], room: int, width: int
) -> list[str]:
    total = place.board_folder.total("kept") - len(shown)
    lines: list[str] = []
    entries = (
        (board, found)
        for board in place.board_folder.having("kept", min(room, 10**6) // 10)
        for found in reversed(board.kept)
        if not (found.kind == "rule" and style == "chat") and (board.path, found.start) not in shown
    )
    for board, found in entries:
        line = _line(found, width, style, f"({ago(times.now() - board.active)}) ")
        if board.session != session and (room := room - len(line) - 1) < 0:
            break
        total -= found.kind != "rule"
        lines += [line] if board.session != session else []
    return lines + ([f"- … and {total:,} more: holdover brief --full"] if total > 0 else [])


def _own(board: Board, room: int) -> list[str]:
    lines: list[str] = []
    for found in reversed(board.entries):
        words = found.words if len(found.words) < room // 2 else clip(found.words, max(room // 2, 200))
        line = item(words) + (f" {marker.MARKER}" if found.current else "")
        if (room := room - len(line) - 1) < 0:
            return [f"- … {len(board.entries) - len(lines)} earlier: holdover show {board.session}", *lines]
        lines.insert(0, line)
    return lines


def _joined(*parts: list[str]) -> str:
    return "\n\n".join("\n".join(part) for part in parts if part)


def _titled(title: str, lines: list[str]) -> list[str]:
    return [title, *lines] if lines else []


def brief(place: Place, session: str = "", full: bool = False, document: Document | None = None) -> str:
    """`document` stands in for the handoff in a preview. With no session, it is the brief for any new one."""
    faults = []
    try:
        document = document or place.handoff()
    except (Problem, OSError) as error:
        document, faults = Document(), [clip(f"The handoff could not be read: {explain(error)}", 200)]
    style = place.style(document)
    voice = VOICES[style]
    own = sessions.board_of(place, session) if session else None
    width = _UNLIMITED if full else 200

    in_force = _rules(place, document, style, own)
    if own:
        in_force = [text for text in in_force if text not in {rule.text for rule in rules.on(own)}]
    rule_lines = _titled(voice.rules, _rule_lines(in_force, _UNLIMITED if full else _RULES_ROOM))
    standing = _standing(place, document, session, _UNLIMITED if full else 140) if style == "work" else []
    where = paths.short(place.handoff_path)
    closing = (
        [voice.handoff.format(where if len(where) < 160 else "…" + where[-160:])] if document.text else faults
    )
    named = not place.project.root and place.project.key != DEFAULT_CHAT
    closing.append(voice.ask.format(f" -p '{place.project.key}'" * named))
    liveness = Liveness()
    warnings = claims.lost(place, own) if own else []
    warnings += [orphan.notice for orphan in claims.orphans(place, session, liveness)[:1]]

    if own and own.entries:
        room = _UNLIMITED if full else CEILING - 200 - len(_joined(warnings, rule_lines, standing, closing))
        text = _joined(warnings, _titled(voice.own, _own(own, room)), rule_lines, standing, closing)
    else:
        previous, live = _previous(place, session, liveness)
        mention = (
            [voice.live.format(count(live, "other chat" if style == "chat" else "other session"))]
            if live
            else []
        )
        room = _UNLIMITED if full else BUDGET - len(_joined(warnings, mention, standing, closing)) - 90
        history: list[str] = []
        shown = set()
        if previous:
            heading = voice.history.format(ago(times.now() - previous.active))
            spoken = (
                found
                for found in reversed(previous.entries)
                if found.kind != "rule" or found.text not in in_force
            )
            last = list(islice(spoken, 2))[::-1]
            share = _UNLIMITED if full else min(300, (room - len(heading)) // 2 - 20)
            history = _titled(heading, [_line(found, share, style) for found in last])
            shown = {(previous.path, e.start) for e in last if e in previous.kept and e.kind != "rule"}
        kept = _kept(place, style, session, shown, room - len(_joined(history)), width)
        text = _joined(warnings, history + mention, _titled(voice.kept, kept), rule_lines, standing, closing)
    return mask(text + (f"\n\n---\n\n{document.body.strip()}" if full and document.body.strip() else ""))
