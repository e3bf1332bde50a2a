"""Verdicts: what each entry suggests, and what stands in the way of a fold."""

from typing import NamedTuple

from holdover.core import tasks
from holdover.core.place import Place
from holdover.problems import Misuse, NeedsChoice
from holdover.store.board import Board
from holdover.text import matching
from holdover.text.display import clip
from holdover.text.markdown.document import Document, Entry, EntryKey
from holdover.text.sections import KINDS, TITLES, is_standard, section_for

KEEP, FOLD, DISCARD = "keep", "fold", "discard"
PROOF = "Proof: "


class Verdict(NamedTuple):
    action: str = ""  # empty while an entry is only reworded
    kind: str = ""  # what a fold takes it as
    text: str = ""  # new wording


Verdicts = dict[EntryKey, Verdict]


class Adviser:
    def __init__(self, place: Place, board: Board, document: Document) -> None:
        self.board, self.document = board, document
        self.style = place.style(document)
        has_task = self.style == "work" and any(found.kind == "next" for found in board.entries)
        self.behind = has_task and tasks.is_behind(place, board, document)
        latest_state = (
            place.board_folder.first("state") if any(e.kind == "state" for e in board.entries) else None
        )
        self.state_is_behind = bool(latest_state and latest_state.active > board.active)
        self.on_a_branch = self.style == "work" and bool(board.header.worktree)
        self.proven = any(e.text.startswith(PROOF) and " exited 0 " in e.text for e in board.entries)

    def obstacle(self, kind: str, text: str) -> str:
        """Why folding this needs the person's choice; empty if it does not."""
        if kind == "resolved":
            from holdover.text.handoff.fold import closable

            named = matching.named(text, closable(self.document, self.style))
            return "" if named else "it names no single item of the handoff"
        if not section_for(kind, self.style):
            return "it has no kind that names a section"
        return (
            "it is older than the Next task that it would replace" if kind == "next" and self.behind else ""
        )

    def hint(self, found: Entry) -> str:
        return (
            "no proof on this board"
            if found.kind == "done" and self.style == "work" and not self.proven
            else ""
        )

    def _folds_by_itself(self, found: Entry) -> bool:
        if not found.kind or self.obstacle(found.kind, found.text):
            return False
        if found.kind == "resolved":
            from holdover.text.handoff.fold import closable

            named = matching.named(found.text, closable(self.document, self.style))
            heading = self.document.headings[named.heading] if named and named.heading >= 0 else None
            return bool(heading and is_standard(heading.title, heading.meaning, self.style))
        if self.style == "chat" or found.kind not in ("next", "state", "file"):
            return True
        # These replace what is there, so they must be the main line's latest word.
        if found.kind == "next" and found != [e for e in self.board.entries if e.kind == "next"][-1]:
            return False
        return not (self.behind or self.on_a_branch or (found.kind == "state" and self.state_is_behind))

    def suggestions(self) -> Verdicts:
        """Fold what has a kind and a clear place. Keep all else: a suggestion never discards."""
        kept, document = set(self.board.kept), self.board.document
        return {
            key: Verdict(FOLD, found.kind)
            if found not in kept and self._folds_by_itself(found)
            else Verdict(KEEP)
            for key, found in zip(document.entry_keys(), document.entries, strict=True)
        }


def from_numbers(adviser: Adviser, given: dict[str, str]) -> Verdicts:
    """Verdicts from lists such as `2,3:trap`, `4-6` or `all`, by action. `all` takes the rest."""
    entries, keys = adviser.board.entries, adviser.board.document.entry_keys()
    verdicts: Verdicts = {}
    parts = [
        (action, *part.strip().partition(":")[::2])
        for action, text in given.items()
        for part in text.split(",")
    ]
    if sum(span == "all" for _, span, _ in parts) > 1:
        raise Misuse("only one verdict can take `all`")
    for action, span, kind in sorted(parts, key=lambda part: part[1] == "all"):
        first, _, last = span.partition("-")
        if span == "all":
            numbers = [n for n, key in enumerate(keys, 1) if key not in verdicts]
        elif (
            first.isdecimal()
            and (last or first).isdecimal()
            and 1 <= int(first) <= int(last or first) <= len(keys)
        ):
            numbers = list(range(int(first), int(last or first) + 1))
        else:
            raise Misuse(f"{adviser.board.path}: there is no entry “{span}”; it has {len(keys)}")
        if kind and (kind not in KINDS or action != FOLD):
            raise Misuse(f"only --fold takes a kind, one of: {', '.join(KINDS)}")
        for number in numbers:
            found = entries[number - 1]
            if verdicts.get(keys[number - 1], Verdict(action)).action != action:
                raise Misuse(f"entry {number} has two verdicts")
            obstacle = adviser.obstacle(kind or found.kind, found.text) if action == FOLD else ""
            if obstacle and kind != "next":
                sections = (
                    "next"
                    if found.kind == "next"
                    else "|".join(k for k in TITLES[adviser.style] if k in KINDS)
                )
                raise NeedsChoice(
                    f"entry {number} (“{clip(found.text, 40)}”): {obstacle}; "
                    f"choose with --fold {number}:{sections}"
                )
            verdicts[keys[number - 1]] = Verdict(action, (kind or found.kind) if action == FOLD else "")
    return verdicts
