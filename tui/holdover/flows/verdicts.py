"""Verdicts: what each entry suggests, and what stands in the way of a fold."""

from typing import NamedTuple

from holdover.core import tasks
from holdover.core.place import Place
from holdover.problems import Misuse, NeedsChoice
from holdover.store.board import Board
from holdover.text import matching
from holdover.text.display import clip
from holdover.text.document import Document, Entry, EntryKey
from holdover.text.sections import KINDS, TITLES, section_for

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
        self.on_a_branch = self.style == "work" and bool(board.get("worktree"))
        self.proven = any(e.text.startswith(PROOF) and " exited 0 " in e.text for e in board.entries)

    def obstacle(self, kind: str, text: str) -> str:
        """Why folding this needs the person's choice; empty if it does not."""
        if kind == "resolved":
            from holdover.text.fold import closable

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

    def suggestions(self) -> Verdicts:
        """Fold what has a kind and a clear place. Keep all else: a suggestion never discards."""
        entries = self.board.entries
        last_task = next((found for found in reversed(entries) if found.kind == "next"), None)
        verdicts = {}
        for number, (key, found) in enumerate(zip(self.board.document.entry_keys(), entries, strict=True)):
            local = found.kind in ("next", "state", "file") and (self.behind or self.on_a_branch)
            outdated = self.style == "work" and found.kind == "next" and found is not last_task
            keep = not found.kind or local or outdated or number < self.board.kept
            verdicts[key] = (
                Verdict(KEEP) if keep or self.obstacle(found.kind, found.text) else Verdict(FOLD, found.kind)
            )
        return verdicts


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
                sections = "next" if found.kind == "next" else "|".join(TITLES["work"])
                raise NeedsChoice(
                    f"entry {number} (“{clip(found.text, 40)}”): {obstacle}; choose with --fold {number}:{sections}"
                )
            verdicts[keys[number - 1]] = Verdict(action, (kind or found.kind) if action == FOLD else "")
    return verdicts
