"""A board: a document, with what its header and its place say about the session."""

import os
from functools import cached_property

from holdover.problems import Problem
from holdover.store.board_header import BoardHeader, value_of
from holdover.text import times
from holdover.text.display import clip
from holdover.text.markdown.document import Document, Entry
from holdover.text.matching import digest
from holdover.text.secrets import mask

FORMAT = "1"
CLAIM_KEYS = ("next_session", "picked_up_by_session")
MANUAL = "manual"


def claim_key(document: Document) -> str:
    present = [key for key in CLAIM_KEYS if key in document.fields]
    return max(present, key=lambda key: bool(value_of(document, key)), default=CLAIM_KEYS[0])


def owner_of(document: Document) -> str:
    return value_of(document, claim_key(document))


def require_known_format(path: str, document: Document) -> None:
    version = document.fields.get("holdover", FORMAT)
    if version.isdecimal() and int(version) > int(FORMAT):
        raise Problem(f"{path}: written in format {version} by a newer holdover; upgrade to open it")


def _name(found: Entry) -> str:
    return digest(found.time + found.text)


def kept_field(entries: list[Entry]) -> str:
    return " ".join(dict.fromkeys(map(_name, entries)))


class Board:
    def __init__(self, path: str, document: Document, modified: float, loose: bool = False) -> None:
        self.path, self.document, self.modified = path, document, modified
        self.header = BoardHeader(document)
        self.loose = loose  # it lies in the store's own folder, where handoffs are made by hand

    def holding(self, document: Document) -> "Board":
        return Board(self.path, document, self.modified, self.loose)

    def get(self, key: str) -> str:
        return value_of(self.document, key)

    def digests(self, key: str) -> list[str]:
        return self.get(key).split()

    @property
    def entries(self) -> tuple[Entry, ...]:
        return self.document.entries

    @property
    def ours(self) -> bool:
        return "holdover" in self.document.fields

    @cached_property
    def is_conflict_copy(self) -> bool:
        return "conflict" in os.path.basename(self.path).lower().replace(self.header.session.lower(), "")

    @property
    def warning(self) -> str:
        if "\n<<<<<<< " in self.document.text and "\n>>>>>>> " in self.document.text:
            return "sync conflict"
        return "conflicted copy" if self.is_conflict_copy else self.document.fault

    @property
    def session(self) -> str:
        named = "" if self.is_conflict_copy else self.header.session
        return named or os.path.splitext(os.path.basename(self.path))[0]

    @property
    def agent(self) -> str:
        return self.header.agent or "file"

    @property
    def owner(self) -> str:
        return owner_of(self.document)

    @property
    def goal(self) -> str:
        tasks = (found.text.partition("\n")[0] for found in self.entries if found.kind == "next")
        return self.header.goal or next(tasks, "")

    @property
    def title(self) -> str:
        heading = next((found.title for found in self.document.headings if found.role == "title"), "")
        first = next((found.text for found in self.entries if found.kind != "rule"), "")
        return clip(mask(self.header.title or heading or self.goal) or first or self.session, 100)

    @cached_property
    def active(self) -> float:
        """When the session last wrote. Triage and syncing move a file's own time, so the header comes
        first.
        """
        if updated := times.read(self.header.updated):
            return updated
        started = self.header.started
        last = self.entries[-1].time.zfill(5) if self.entries else ""
        at_last_entry = times.read(started[:11] + last + started[16:]) if len(started) > 16 else 0
        return max(times.read(started), at_last_entry, times.read(self.header.saved)) or self.modified

    @cached_property
    def kept(self) -> list[Entry]:
        """What a person has kept. Entries that came after that triage still wait."""
        if not self.header.triaged:
            return []
        if "kept" not in self.document.fields:
            return list(self.entries)
        names = set(self.header.kept)
        return [found for found in self.entries if _name(found) in names]

    @property
    def unjudged(self) -> list[Entry]:
        kept = set(self.kept)
        return [found for found in self.entries if found not in kept]

    @property
    def waiting(self) -> bool:
        return self.ours and bool(self.entries) and bool(self.unjudged or self.document.markers)

    @property
    def is_offered(self) -> bool:
        return self.is_save and not self.owner and not self.header.retired

    @property
    def held_saves(self) -> list[str]:
        """The saves that this session has claimed and not yet passed on, as paths within the store."""
        return [name for name in self.header.holds.split(" | ") if name]

    @property
    def is_save(self) -> bool:
        by_hand = not self.ours and (self.loose or any(key in self.document.fields for key in CLAIM_KEYS))
        return bool(self.header.saved) or by_hand

    def traits(self) -> dict[str, int]:
        """What the index can find this board by, each with a number that it can add up."""
        traits = {
            f"session {self.session}": 1,
            "board": self.ours and not self.is_conflict_copy and not self.header.dismissed,
            "emptied": self.ours and not self.entries,
            "titled": bool(self.header.title),
            "running": bool(self.header.process) and not self.header.ended,
            "shown": bool(self.entries),
            "waiting": self.waiting,
            "kept": sum(found.kind != "rule" for found in self.kept),
            "rules": any(found.kind == "rule" for found in self.entries),
            "offered": self.is_offered,
            "held": bool(self.get("block_state") == "open" and self.owner),
            "claimed": self.is_save and bool(self.owner),
            "unfolded": bool(self.header.saved) and self.waiting and not self.header.retired,
            "holding": bool(self.header.holds) and not self.header.ended,
            "lent": bool(self.owner and self.header.claimed_in),
            f"after {self.header.previous_session}": bool(self.header.previous_session),
            "resolves": any(found.kind == "resolved" for found in self.entries),
            "state": bool(self.header.state_folded),
            f"plan {self.get('plan')}": bool(self.get("plan")),
            f"task {self.header.task}": bool(self.header.task),
            "task": bool(self.header.task),
        }
        return {trait: int(weight) for trait, weight in traits.items() if weight}
