"""The reader's screen: reads the record behind the first paint, searches it, and lifts sentences."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass

from textual.message import Message
from textual.widgets import Input

from holdover.app import help_pages, keys
from holdover.app.actions import undoing
from holdover.app.dialogs.prompt import prompt
from holdover.app.lines import Ink, plain
from holdover.app.screens.full_screen import FullScreen
from holdover.app.screens.reader.conversation import Conversation
from holdover.app.screens.reader.searching import ChatSearchBox
from holdover.app.widgets.bars import Hint, arrows_hint
from holdover.app.widgets.row_view import ListRow
from holdover.core import session as sessions
from holdover.core.chats import Chat
from holdover.core.place import Place
from holdover.flows import boards
from holdover.flows.proposals import offering, taking
from holdover.flows.reading.locating import Finder, Spot
from holdover.flows.reading.paragraphs import paragraphs
from holdover.problems import Problem
from holdover.text import times
from holdover.text.display import clip, count
from holdover.text.markdown import edits
from holdover.text.proposals.proposal import Proposal

_LONGEST_TITLE = 70
_TYPING_HINTS = [arrows_hint("match"), Hint(keys.ENTER, "stay here"), Hint(keys.ESCAPE, "end it")]


@dataclass
class ChatRead(Message):
    finder: Finder
    start: int = 0
    notice: str = ""


def _read(chat: Chat, spot: Spot) -> ChatRead:
    try:
        record = offering.record_of(chat)
    except Problem as fault:
        return ChatRead(Finder([]), notice=str(fault))
    finder = Finder(paragraphs(record.turns))
    return ChatRead(finder, finder.find(spot) if finder.paragraphs else 0, offering.damage(record))


class ReaderScreen(FullScreen):
    HELP_PAGE = help_pages.READER

    def __init__(self, place: Place, chat: Chat, spot: Spot, marked: str = "") -> None:
        """`marked` has words to mark, as a search's are."""
        self.list = Conversation()
        super().__init__(place, self.list)
        self.chat, self.spot, self.query_text = chat, spot, marked
        self.finder = Finder([])
        self.matches: list[int] = []
        self.search_box = ChatSearchBox(self.list, "Words in this chat")
        self.search_box.display = False

    async def on_mount(self) -> None:
        self.show_title(clip(self.chat.title, _LONGEST_TITLE), ())
        self.list.show([ListRow(plain("Reading its record…", Ink.MUTED))])
        self.jobs.start("chat", self.place, lambda _: _read(self.chat, self.spot))
        self.watch(self.list, "cursor", self._follow_cursor)
        self.watch(self.list, "sentence_number", self._follow_cursor, init=False)
        await self.mount(self.search_box, before=self.notice_bar)

    def on_chat_read(self, message: ChatRead) -> None:
        self.finder = message.finder
        if not self.finder.paragraphs:
            self.list.show([ListRow(plain(message.notice or "Nothing was said in this chat.", Ink.NOTICE))])
            return
        self.list.fill(self.finder.paragraphs)
        self._look_for(self.query_text)
        self.list.go_to(message.start, self.spot.words)
        self._mark_lifted()
        turns = sum(each.opens_turn and each.is_spoken for each in self.finder.paragraphs)
        facts = f"{self.chat.model or self.chat.agent} · {count(turns, 'turn')}"
        self.show_title(clip(self.chat.title, _LONGEST_TITLE), ((facts, Ink.MUTED),))
        if message.notice:
            self.app.state.say(message.notice, Ink.NOTICE)

    def _mark_lifted(self) -> None:
        self.place.store.look_again()
        board = sessions.board_of(self.place, self.chat.session)
        self.list.on_the_board = {entry.text for entry in board.entries} if board else set()
        self.list.lay_out()
        self._follow_cursor()

    def _follow_cursor(self) -> None:
        paragraph = self.list.paragraph
        at = paragraph.at if paragraph else 0
        title = f"{times.written_day(at)} · {times.clock(at)}" if at else "The chat"
        subtitle = self._standing_in_matches()
        if (title, subtitle) != (self.list.border_title, self.list.border_subtitle or ""):
            self.list.border_title, self.list.border_subtitle = title, subtitle
        if self.focused is self.search_box:
            self.hint_bar.hints = _TYPING_HINTS
        else:
            self.show_hints(self._hints())

    def _standing_in_matches(self) -> str:
        if not self.matches:
            return "no match" if self.search_box.value.strip() else ""
        number = bisect_right(self.matches, self.list.cursor or 0)
        return f"match {max(number, 1):,} of {len(self.matches):,}"

    def _hints(self) -> list[Hint]:
        paragraph, hints = self.list.paragraph, []
        if paragraph and paragraph.calls:
            hints = [Hint(keys.SELECT, "show or hide the calls")]
        elif paragraph and paragraph.is_spoken:
            if edits.cleaned(self.list.sentence) not in self.list.on_the_board:
                hints = [Hint(keys.KEEP, "lift onto the board"), Hint(keys.EDIT, "reword and lift", rank=3)]
            hints.append(Hint(keys.LEFT, "sentence", rank=1, opposite=keys.RIGHT))
        if self.matches:
            hints.append(Hint(keys.NEXT_MATCH, "next match"))
        return [*hints, Hint(keys.SEARCH, "search", rank=2)]

    def on_descendant_focus(self) -> None:
        self._follow_cursor()

    def _look_for(self, query: str) -> None:
        self.query_text, self.list.words = query, query.split()
        self.matches = self.finder.matching(query)

    def _go_to_match(self, number: int) -> None:
        if self.matches:
            self.list.go_to(self.matches[number % len(self.matches)], self.query_text)
        self.list.lay_out()
        self._follow_cursor()

    def action_search(self) -> None:
        self.search_box.display = True
        self.set_focus(self.search_box)

    def on_input_changed(self, event: Input.Changed) -> None:
        self._look_for(event.value)
        self._go_to_match(bisect_left(self.matches, self.list.cursor or 0))

    def on_input_submitted(self) -> None:
        self.set_focus(self.list)
        self.search_box.display = bool(self.search_box.value)

    def on_search_box_cancelled(self) -> None:
        self.set_focus(self.list)
        self.search_box.value, self.search_box.display = "", False

    def on_chat_search_box_stepped(self, message: ChatSearchBox.Stepped) -> None:
        if message.direction > 0:
            self._go_to_match(bisect_right(self.matches, self.list.cursor or 0))
        else:
            self._go_to_match(bisect_left(self.matches, self.list.cursor or 0) - 1)

    def action_match(self, direction: str) -> None:
        if not self.matches:
            raise Problem(f"There is no match to go to; {self.app.state.key_for(keys.SEARCH)} searches.")
        self.on_chat_search_box_stepped(ChatSearchBox.Stepped(1 if direction == "next" else -1))

    def action_back(self) -> None:
        if self.search_box.display:
            self.on_search_box_cancelled()
        else:
            self.close()

    def action_previous_sentence(self) -> None:
        self.list.turn_sentence(-1)

    def action_next_sentence(self) -> None:
        self.list.turn_sentence(1)

    def action_unfold(self) -> None:
        if self.list.cursor is not None:
            self.list.unfolded ^= {self.list.cursor}
            self.list.lay_out()

    def _chosen(self) -> Proposal:
        if not self.list.paragraph or not self.list.sentence:
            raise Problem("There is no sentence here.")
        return self.list.paragraph.lifted(self.list.sentence)

    def _lift(self, proposal: Proposal) -> None:
        if edits.cleaned(proposal.text) in self.list.on_the_board:
            raise Problem("That is on the board already.")
        taking.answer(self.place, boards.board_for(self.place, self.chat), taken=[proposal])
        self.app.changed_undoably("It is on the board, and waits for a verdict.")
        self._mark_lifted()

    def action_lift(self) -> None:
        self._lift(self._chosen())

    def action_lift_or_unfold(self) -> None:
        if self.list.paragraph and self.list.paragraph.calls:
            self.action_unfold()
        else:
            self.action_lift()

    def action_reword(self) -> None:
        chosen = self._chosen()
        prompt(self.app, "Reword, and lift", chosen.text, lambda text: self._lift(chosen.reworded(text)))

    def action_undo(self) -> None:
        undoing.undo(self.app, self._mark_lifted)

    def action_redo(self) -> None:
        undoing.redo(self.app, self._mark_lifted)

    BINDINGS = [
        keys.SEARCH.runs(action_search),
        keys.NEXT_MATCH.runs(action_match, "next"),
        keys.PREVIOUS_MATCH.runs(action_match, "previous"),
        keys.LEFT.runs(action_previous_sentence),
        keys.RIGHT.runs(action_next_sentence),
        keys.SELECT.runs(action_unfold),
        keys.KEEP.runs(action_lift),
        keys.APPLY.runs(action_lift_or_unfold),
        keys.EDIT.runs(action_reword),
        keys.UNDO.runs(action_undo),
        keys.REDO.runs(action_redo),
        keys.READ.runs(action_back),
    ]
