"""What the workspace has open, and the verdicts that are staged. No widget holds any of it."""

import os

from holdover.app.loading import Listing, Preview
from holdover.core import listing
from holdover.core.chats import Chat
from holdover.core.listing import Row
from holdover.core.place import Place
from holdover.flows.triage.verdicts import Adviser, Verdict, Verdicts
from holdover.problems import Problem, explain
from holdover.store import projects
from holdover.store.board import Board
from holdover.text.handoff.check import Finding
from holdover.text.markdown.document import Document, Entry, EntryKey


class Staging:
    """One board's verdicts, with the steps that `u` walks back."""

    def __init__(self) -> None:
        self.verdicts: Verdicts = {}
        self.finished = False
        self.steps: list[dict[EntryKey, Verdict | None]] = []

    def put(self, verdicts: Verdicts) -> None:
        self.steps.append({key: self.verdicts.get(key) for key in verdicts})
        self.verdicts |= verdicts

    def take_back(self) -> EntryKey:
        step = self.steps.pop()
        for key, before in step.items():
            if before:
                self.verdicts[key] = before
            else:
                self.verdicts.pop(key, None)
        return next(iter(step))

    def of(self, key: EntryKey) -> Verdict:
        return self.verdicts.get(key, Verdict())

    def follow(self, old: dict[EntryKey, Entry], new: dict[EntryKey, Entry]) -> int:
        """Drops the verdicts of entries that are no longer there as they were judged. Returns how many."""
        lost = [
            key for key in self.verdicts if key not in new or (key in old and old[key].kind != new[key].kind)
        ]
        for key in lost:
            del self.verdicts[key]
        steps = ({key: before for key, before in step.items() if key not in lost} for step in self.steps)
        self.steps = [step for step in steps if step]
        return len(lost)


class Desk:
    def __init__(self, home: Place) -> None:
        self.home = self.place = home  # `place` is the open session's, when all projects are listed
        self.listing = Listing([], [])
        self.found: Listing | None = None
        self.chats: list[Chat] = []
        self.query = ""
        self.unsent: dict[str, str] = {}  # what was typed in a box that was then left
        self.just_noted = False
        self.everywhere = self.show_dealt_with = self.brief_tab = False
        self.row: Row | None = None
        self.board: Board | None = None
        self.entries: dict[EntryKey, Entry] = {}
        self.board_fault = self.handoff_fault = ""
        self.handoff = Document()
        self.style = "chat"
        self.adviser: Adviser | None = None
        self.stagings: dict[str, Staging] = {}
        self.preview = Preview()
        self.findings: list[Finding] = []
        self.counts: dict[str, str] = {}
        self.briefings: dict[Chat, str] = {}

    @property
    def staging(self) -> Staging:
        return self.stagings.setdefault(self.board.path if self.board else "", Staging())

    def staged(self) -> int:
        return sum(len(staging.verdicts) for staging in self.stagings.values())

    def waiting(self) -> list[Row]:
        return [row for row in self.listing.rows if row.group in (listing.TRIAGE, listing.REVIEW)]

    def open(self, row: Row | None) -> None:
        self.row, self.board, self.entries, self.place = row, None, {}, self.home
        self.preview = Preview(brief=self.preview.brief)
        store = self.home.store
        if row and row.board and os.path.dirname(folder := os.path.dirname(row.board.path)) == store.root:
            self.place = self.home.elsewhere(projects.in_folder(store, folder))
        elif row and not row.board and not row.chat:  # A search found it in a handoff.
            owners = [
                project for project in projects.known(store) if row.project in (project.root, project.folder)
            ]
            self.place = self.home.elsewhere(owners[0]) if owners else self.home
        if row and row.board:
            self.place = self.place.of_board(row.board)
        self.read()

    def read(self) -> int:
        """Reads the open board and the handoff again. Returns how many verdicts lost their entry."""
        self.place.store.look_again()
        self.board_fault = self.handoff_fault = ""
        try:
            self.handoff = self.place.handoff()
        except (Problem, OSError) as error:
            self.handoff, self.handoff_fault = Document(), explain(error)
        self.style = self.place.style(self.handoff)
        if not self.row or not self.row.board:
            self.adviser = None
            return 0
        try:
            self.board = self.place.open(self.row.board.path)
        except (Problem, OSError) as error:
            self.board_fault = explain(error)  # Some editors remove the file for a moment; verdicts wait.
            return 0
        old, document = self.entries, self.board.document
        self.adviser = Adviser(self.place, self.board, self.handoff)
        if not document.text:
            return 0  # Others empty it first.
        self.entries = dict(zip(document.entry_keys(), document.entries, strict=True))
        return self.staging.follow(old, self.entries)
