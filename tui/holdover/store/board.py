"""A board: a document, with what its header and its place say about the session."""

import os
import re
from functools import cached_property

from holdover.agents import machine
from holdover.problems import Problem
from holdover.store import departures, paths, rests
from holdover.store.block_state import BlockState, BlockStatus
from holdover.store.board_header import BoardHeader, value_of
from holdover.store.board_summary import BoardSummary, Run
from holdover.store.departures import Departure
from holdover.store.rests import Rest
from holdover.store.traits import Trait
from holdover.text import times
from holdover.text.display import clip
from holdover.text.markdown.document import Document, Entry, Role
from holdover.text.matching import digest
from holdover.text.secrets import mask
from holdover.text.sections import Kind

FORMAT = "1"
CLAIM_KEYS = ("next_session", "picked_up_by_session")
MANUAL = "manual"
TITLE_LENGTH = 100


def claim_key(document: Document) -> str:
    present = [key for key in CLAIM_KEYS if key in document.fields]
    return max(present, key=lambda key: bool(value_of(document, key)), default=CLAIM_KEYS[0])


def owner_of(document: Document) -> str:
    return value_of(document, claim_key(document))


def require_known_format(path: str, document: Document) -> None:
    version = document.fields.get("holdover", FORMAT)
    if version.isdecimal() and int(version) > int(FORMAT):
        raise Problem(f"{path}: written in format {version} by a newer holdover; upgrade to open it")


def entry_name(entry: Entry) -> str:
    return digest(entry.time + entry.text)


def kept_field(entries: list[Entry]) -> str:
    return " ".join(dict.fromkeys(map(entry_name, entries)))


class Board:
    def __init__(self, path: str, document: Document, modified: float, loose: bool = False) -> None:
        self.path, self.document, self.modified = path, document, modified
        self.header = BoardHeader(document)
        self.loose = loose  # it lies in the store's own folder, where handoffs are made by hand

    def holding(self, document: Document) -> "Board":
        return Board(self.path, document, self.modified, self.loose)

    def with_header(self, **values: str | None) -> "Board":
        return self.holding(BoardHeader.changed(self.document, **values))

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
        if "\n<<<<<<< " in self.document.text and "\n>>>>>>> " in self.document.text:  # in the header too
            return "sync conflict"
        return "conflicted copy" if self.is_conflict_copy else self.document.fault

    @property
    def session(self) -> str:
        named = "" if self.is_conflict_copy else self.header.session
        if named and self.header.machine and not machine.is_own(self.header.machine):
            return f"{named}-{self.header.machine}"  # Each machine has a manual session of the same name.
        return named or os.path.splitext(os.path.basename(self.path))[0]

    @property
    def agent(self) -> str:
        return self.header.agent or "file"

    @property
    def owner(self) -> str:
        return owner_of(self.document)

    @property
    def goal(self) -> str:
        tasks = (entry.text.partition("\n")[0] for entry in self.entries if entry.kind == Kind.NEXT)
        return self.header.goal or next(tasks, "")

    @property
    def title(self) -> str:
        heading = next(
            (heading.title for heading in self.document.headings if heading.role == Role.TITLE), ""
        )
        first = next((entry.text for entry in self.entries if entry.kind != Kind.RULE), "")
        return clip(mask(self.header.title or heading or self.goal) or first or self.session, TITLE_LENGTH)

    @cached_property
    def active(self) -> float:
        """When the session last wrote. The header comes first, as triage and syncing touch the file."""
        if updated := times.read(self.header.updated):
            return updated
        started = self.header.started
        at_last_entry = 0.0
        if self.entries and self.entries[-1].time:
            clock = self.entries[-1].time.zfill(len("00:00"))
            at_last_entry = times.read(re.sub(r"(?<=[T ])\d\d:\d\d", clock, started, count=1))
        return max(times.read(started), at_last_entry, times.read(self.header.saved)) or self.modified

    @cached_property
    def kept(self) -> list[Entry]:
        """What a person has kept. Entries that came after that triage still wait."""
        if not self.header.triaged:
            return []
        if "kept" not in self.document.fields:
            return list(self.entries)
        names = set(self.header.kept)
        return [entry for entry in self.entries if entry_name(entry) in names]

    @cached_property
    def rests(self) -> dict[Entry, Rest]:
        """For each kept entry. One that review has not asked about yet rests from the board's triage."""
        if not self.ours or not self.kept:
            return {}
        first = Rest(rests.FIRST_DAYS, rests.evening_of(times.read(self.header.triaged) or self.active))
        recorded = rests.read(self.header.rests)
        return {entry: recorded.get(entry_name(entry), first) for entry in self.kept}

    @property
    def unjudged(self) -> list[Entry]:
        kept = set(self.kept)
        return [entry for entry in self.entries if entry not in kept]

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
    def continued(self) -> list[str]:
        """The boards of chats that it recovered, and saves that it loaded earlier, as paths in the store."""
        return [name for name in self.header.continues.split(" | ") if name]

    @property
    def is_save(self) -> bool:
        by_hand = not self.ours and (self.loose or any(key in self.document.fields for key in CLAIM_KEYS))
        return bool(self.header.saved) or by_hand

    @cached_property
    def departures(self) -> list[Departure]:
        return departures.read(self.header.departed)

    @property
    def folded_items(self) -> list[str]:
        """Digests of the handoff items that came from here. The first release noted only `settled`."""
        if "departed" not in self.document.fields:
            return self.header.settled
        return [item for departure in self.departures for item in departure.items]

    @property
    def run(self) -> Run:
        header = self.header
        return Run(
            self.session,
            self.agent,
            self.active,
            is_over=bool(header.ended) or not self.ours,
            process=header.process,
            died=header.died,
        )

    @cached_property
    def summary(self) -> BoardSummary:
        header = self.header
        return BoardSummary(
            path=self.path,
            run=self.run,
            worktree=header.worktree,
            title=self.title,
            is_named=bool(header.title),
            has_goal=bool(header.goal),
            warning=self.warning,
            checksum=paths.checksum(self.document.text),
            entry_count=len(self.entries),
            ours=self.ours,
            waiting=self.waiting,
            triaged=times.read(header.triaged),
            dismissed=times.read(header.dismissed),
            is_save=self.is_save,
            is_offered=self.is_offered,
            is_retired=bool(header.retired),
            is_taken=bool(self.owner),
            folded_task=mask(self.goal) if header.task else None,
        )

    @cached_property
    def traits(self) -> dict[str, int]:
        """What the index can find this board by, each with a number that it can add up."""
        header, kinds = self.header, {entry.kind for entry in self.entries}
        block = BlockState(self.path, self.document)  # The index files a block's state as it files a board.
        weights: dict[str, int] = {
            Trait.BOARD: self.ours and not self.is_conflict_copy and not header.dismissed,
            Trait.EMPTIED: self.ours and not self.entries,
            Trait.SHOWN: bool(self.entries),
            Trait.TITLED: bool(header.title),
            Trait.RUNNING: bool(header.process) and not header.ended,
            Trait.WAITING: self.waiting,
            Trait.KEPT: sum(entry.kind != Kind.RULE for entry in self.kept),
            Trait.RESTING: min((rest.until.toordinal() for rest in self.rests.values()), default=0),
            Trait.BLOCKED: Kind.BLOCKER in kinds,
            Trait.RULES: Kind.RULE in kinds,
            Trait.RESOLVES: Kind.RESOLVED in kinds,
            Trait.STATE: bool(header.state_folded),
            Trait.TASK: bool(header.task),
            Trait.OFFERED: self.is_offered,
            Trait.CLAIMED: self.is_save and bool(self.owner),
            Trait.UNFOLDED: bool(header.saved) and self.waiting and not header.retired,
            Trait.LENT: bool(self.owner and header.claimed_in),
            Trait.HOLDING: bool(header.holds) and not header.ended,
            Trait.HELD: block.status == BlockStatus.HELD,
        }
        with_values = [
            (Trait.SESSION, self.session),
            (Trait.AFTER, header.previous_session),
            *((Trait.CONTINUES, name) for name in self.continued),
            (Trait.REVIEWED, header.reviewed),
            (Trait.PLAN, block.header.plan),
            (Trait.TASK, header.task),
            *((Trait.ITEM, item) for item in self.folded_items),
        ]
        weights |= {trait.of(value): 1 for trait, value in with_values if value}
        return {trait: int(weight) for trait, weight in weights.items() if weight}
