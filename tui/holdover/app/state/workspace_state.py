"""What the workspace has open and has staged. Widgets watch it, and keep none of it themselves."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from textual.dom import DOMNode
from textual.reactive import var

from holdover.app import keys
from holdover.app.lines import Ink
from holdover.app.state.alike import Alike, FoldName
from holdover.app.state.garden import Garden
from holdover.app.state.loading import Listing, Preview
from holdover.app.state.offered import Offered, is_wanted
from holdover.app.state.opened import Opened
from holdover.app.state.staging import Staging
from holdover.core.chats import Chat
from holdover.core.listing import Group, Row
from holdover.core.place import Place
from holdover.flows.recovery.rows import Report
from holdover.problems import Problem, explain
from holdover.store.board import Board
from holdover.text import times
from holdover.text.markdown.document import EntryKey
from holdover.text.proposals.proposal import Proposal
from holdover.text.ranking.passages import Passage
from holdover.text.turns import Speaker

if TYPE_CHECKING:
    from holdover.app.state.pasts import Pasts
    from holdover.flows.looking_back.review import KeptKey
    from holdover.flows.proposals.deciding import Decision

BoardKey = EntryKey | Proposal  # what a verdict in the board's pane is about


class PaneName(StrEnum):
    SESSIONS = "sessions"
    BOARD = "board"
    HANDOFF = "handoff"


class Notice(NamedTuple):
    text: str = ""
    ink: Ink = Ink.MUTED


class WorkspaceState(DOMNode):
    opened: var[Opened] = var(None, init=False)  # type: ignore[arg-type]  # The constructor sets it.
    stagings: var[dict[str, Staging[BoardKey]]] = var(dict)  # by the key of the session's row
    gardens: var[dict[str, Garden]] = var(dict)  # by the handoff's path
    wide = var(default=False)  # whether the pane with the focus has the whole screen
    pane = var(PaneName.SESSIONS, always_update=True)  # Setting it moves the focus there.
    entry_to_show: var[EntryKey | None] = var(
        None, always_update=True
    )  # Setting it moves the board's cursor.
    notice = var(Notice())
    disk_reads = var(0)  # rises whenever the disk may have changed

    listing = var(Listing([], []))
    matches: var[Listing | None] = var(None)  # None unless a search is on
    everywhere = var(default=False)
    show_dealt_with = var(default=False)
    indexing = var("")  # how far the search index is, while it is built

    preview = var(Preview())
    counts: var[dict[str, str]] = var(dict)  # what each approved `count:` command printed
    briefings: var[dict[Chat, Report]] = var(dict)
    offers: var[dict[str, Offered]] = var(dict)  # by session
    first_offer: var[list[Proposal]] = var(list)  # repeated rules, for a project with no handoff

    def __init__(self, home: Place) -> None:
        super().__init__()
        self.home = home
        self.set_reactive(WorkspaceState.opened, Opened(home))
        self.keymap = keys.Keymap(home.settings.keys)
        self.alike: Alike = {}
        self.fold_in_hand: FoldName | None = None  # the staged fold that the replace key would act on
        self.chats: list[Chat] = []
        self.search_text = ""
        self.queue: list[str] = []  # the row keys of sessions to triage in turn
        self.leave_when_done = False
        self.unsent: dict[str, str] = {}  # what was typed in a prompt that was then left
        self.just_noted = False
        self.touched = False  # whether the person has pressed a key
        self.reviews: dict[str, Staging[KeptKey]] = {}  # by the project's folder
        self.repeated_staging: Staging[Proposal] = Staging()
        self.has_asked_tonight = False  # whether review has opened by itself
        self.began = times.now()

    @property
    def place(self) -> Place:
        return self.opened.place

    @property
    def staging(self) -> Staging[BoardKey]:
        """The open board's."""
        return self.stagings.setdefault(self.opened.key, Staging())

    @property
    def offered(self) -> Offered:
        """The open session's proposals; none until they are read."""
        row = self.opened.row
        if not row or not (is_wanted(self.opened) or self.staging.verdicts):
            return Offered()
        return self.offers.get(row.session, Offered())

    @property
    def awaits_proposals(self) -> bool:
        return bool(self.opened.row and is_wanted(self.opened) and self.opened.row.session not in self.offers)

    def decision(self) -> "Decision | None":
        """What Enter would apply now. None if there is neither a board nor a proposal."""
        from holdover.flows.proposals.deciding import Decision

        offered = self.offered
        board = self.opened.board or (offered.board if offered.proposals else None)
        if not board:
            return None
        return Decision(
            board=board,
            verdicts=dict(self.staging.verdicts),
            seen=self.opened.entries,
            proposals=offered.proposals,
            turns_read=offered.turns_read,
            finished=self.staging.finished,
        )

    def require_something_to_judge(self) -> None:
        if self.opened.entries or self.offered.proposals:
            return
        if self.awaits_proposals:
            raise Problem("Its record is still being read.")
        self.require_board()
        raise Problem("This board has no entries.")

    @cached_property
    def pasts(self) -> "Pasts":
        from holdover.app.state.pasts import Pasts

        return Pasts()

    def staging_changed(self) -> None:
        self.mutate_reactive(WorkspaceState.stagings)

    @property
    def garden(self) -> Garden:
        """The open handoff's."""
        return self.gardens.setdefault(self.place.handoff_path, Garden())

    def garden_changed(self) -> None:
        self.mutate_reactive(WorkspaceState.gardens)

    def staged_count(self) -> int:
        items = sum(len(garden.changes) for garden in self.gardens.values())
        kept = sum(len(staging.verdicts) for staging in self.reviews.values())
        rules = len(self.repeated_staging.verdicts)
        return items + kept + rules + sum(len(staging.verdicts) for staging in self.stagings.values())

    def waiting(self) -> list[Row]:
        return [row for row in self.listing.rows if row.group == Group.TRIAGE]

    def matched_passage(self) -> Passage | None:
        """What a search found in the open session."""
        return self.matches.passages.get(self.opened.key) if self.matches else None

    def matched_turn(self) -> int | None:
        passage = self.matched_passage()
        return passage.position if passage and passage.label in (Speaker.PERSON, Speaker.MODEL) else None

    def matched_entry(self) -> EntryKey | None:
        """On the open board or, if the match is a handoff, in that."""
        passage, opened = self.matched_passage(), self.opened
        if not passage:
            return None
        from holdover.flows.search.indexing import DISCARDED, TITLE

        if passage.label in (Speaker.PERSON, Speaker.MODEL, DISCARDED, TITLE):
            return None
        entry_keys = list(opened.entries if opened.board or opened.chat else opened.items)
        return entry_keys[passage.position] if passage.position < len(entry_keys) else None

    def require_board(self) -> Board:
        if self.opened.board:
            return self.opened.board
        if self.opened.chat:
            raise Problem(f"This chat has no board; {self.key_for(keys.MAKE_BOARD)} makes one.")
        raise Problem("No board is open.")

    def require_chat(self) -> Chat:
        if not self.opened.chat:
            raise Problem("No client has a record of this session.")
        return self.opened.chat

    def key_for(self, key: keys.Key) -> str:
        """The key as it is mapped, to name in a hint or a message."""
        return self.keymap.shown(key)

    def say(self, text: str, ink: Ink = Ink.MUTED) -> None:
        """Shows one line until the next key."""
        self.notice = Notice(text, ink)

    @contextmanager
    def showing_problems(self) -> Iterator[None]:
        try:
            yield
        except (Problem, OSError) as error:
            self.say(explain(error), Ink.ERROR)
