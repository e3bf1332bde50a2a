"""Works out the slower facts about what is open: the preview, findings, counts and a chat's briefing."""

from dataclasses import dataclass

from textual.app import ComposeResult
from textual.message import Message
from textual.timer import Timer
from textual.widget import Widget

from holdover.app import keys
from holdover.app.lines import Ink
from holdover.app.state import loading
from holdover.app.state.jobs import Jobs
from holdover.app.state.loading import Preview
from holdover.app.state.offer_sync import OfferSync
from holdover.app.state.workspace_state import BoardKey, WorkspaceState
from holdover.core import approvals
from holdover.core.chats import Chat
from holdover.core.place import Place
from holdover.flows.recovery.rows import Report
from holdover.flows.triage.verdicts import Verdict
from holdover.text.blocks import count_commands

_PAUSE_SECONDS = 0.04
_MOST_BRIEFINGS = 50


@dataclass
class Previewed(Message, bubble=False):
    key: str  # of the session's row
    verdicts: dict[BoardKey, Verdict]
    preview: Preview


@dataclass
class Counted(Message, bubble=False):
    counts: dict[str, str]


@dataclass
class Briefed(Message, bubble=False):
    chat: Chat
    briefing: Report


class Inspector(Widget):
    """Never shown."""

    def __init__(self, state: WorkspaceState) -> None:
        super().__init__()
        self.state = state
        self.jobs = Jobs(self, state)
        self.timer: Timer | None = None
        self.counted_text = ""
        self.offers = OfferSync(state)

    def compose(self) -> ComposeResult:
        yield self.offers

    def on_mount(self) -> None:
        self.watch(self.state, "opened", self.look, init=False)
        self.watch(self.state, "stagings", self.look, init=False)

    def look(self) -> None:
        """Starts once the keys pause, so that none of this delays them."""
        if self.timer:
            self.timer.stop()
        self.timer = self.set_timer(_PAUSE_SECONDS, self._start_jobs)

    def count_again(self) -> None:
        self.counted_text = ""
        self.look()

    def _start_jobs(self) -> None:
        self._preview()
        self.offers.look()
        self._count()
        self._brief()

    def _preview(self) -> None:
        opened, verdicts = self.state.opened, dict(self.state.staging.verdicts)
        decision = self.state.decision() if verdicts else None

        def read(place: Place) -> Previewed:
            preview = loading.preview(place, decision)
            findings = loading.findings(place, opened.handoff)
            return Previewed(opened.key, verdicts, preview._replace(findings=findings))

        self.jobs.start("preview", opened.place, read)

    def on_previewed(self, message: Previewed) -> None:
        state, preview = self.state, message.preview
        is_current = message.key == state.opened.key and message.verdicts == state.staging.verdicts
        if not is_current or preview == state.preview:
            return
        state.preview = preview
        if preview.obstacle:
            state.say(preview.obstacle, Ink.ERROR)
        elif preview.displaced:
            state.say(
                "The old Next task goes back onto this board. "
                f"If it is finished, {state.key_for(keys.FINISHED)} sends it to Done.",
                Ink.NOTICE,
            )
        elif preview.cautions:
            state.say(" ".join(preview.cautions), Ink.NOTICE)

    def _count(self) -> None:
        opened = self.state.opened
        text = opened.handoff.text + (opened.board.document.text if opened.board else "")
        if text != self.counted_text and count_commands(text):
            self.counted_text = text
            self.jobs.start("counts", opened.place, lambda place: Counted(approvals.counts(place, text)))

    def on_counted(self, message: Counted) -> None:
        self.state.counts = message.counts

    def _brief(self) -> None:
        opened, chat = self.state.opened, self.state.opened.chat
        if chat and not opened.entries and chat not in self.state.briefings:
            self.jobs.start(
                "briefing", opened.place, lambda place: Briefed(chat, loading.briefing(place, chat))
            )

    def on_briefed(self, message: Briefed) -> None:
        recent = list(self.state.briefings.items())[-_MOST_BRIEFINGS:]
        self.state.briefings = dict(recent) | {message.chat: message.briefing}
