"""Looks closer at what is open: the preview, findings, counts and briefing."""

from collections.abc import Callable

from textual.timer import Timer

from holdover.app import loading
from holdover.app.desk import Desk
from holdover.app.jobs import Jobs
from holdover.app.loading import Preview
from holdover.app.workspace import Workspace
from holdover.core import approvals
from holdover.core.chats import Chat
from holdover.core.place import Place
from holdover.text.handoff.check import Finding

PAUSE = 0.04


class Inspector:
    def __init__(self, desk: Desk, screen: Workspace, jobs: Jobs) -> None:
        self.desk, self.screen, self.jobs = desk, screen, jobs
        self.timer: Timer | None = None
        self.counted = ""  # the text whose counts are shown

    def look(self) -> None:
        """Starts once the keys pause, so that none of it delays them."""
        if self.timer:
            self.timer.stop()
        self.timer = self.screen.app.set_timer(PAUSE, self._look)

    def _look(self) -> None:
        desk, screen = self.desk, self.screen
        self.timer = None
        path, document = desk.board.path if desk.board else "", desk.handoff
        verdicts, finished = dict(desk.staging.verdicts), desk.staging.finished

        def examine(place: Place) -> tuple[Preview, list[Finding]]:
            from holdover.flows.upkeep.checking import findings

            found = findings(place, place.handoff_path, document) if document.text else []
            return loading.preview(place, path, verdicts, finished), found

        def examined(result: tuple[Preview, list[Finding]]) -> None:
            still = (path, verdicts) == (desk.board.path if desk.board else "", desk.staging.verdicts)
            if still and result != (desk.preview, desk.findings):
                desk.preview, desk.findings = result
                screen.show_handoff()
                if desk.preview.obstacle:
                    screen.say(desk.preview.obstacle, "discard")
                elif desk.preview.displaced:
                    key = screen.key_for("finished")
                    screen.say(
                        "The old Next task goes back onto this board. If it is finished, "
                        f"{key} sends it to Done.",
                        "notice",
                    )

        self.jobs.start("preview", desk.place, examine, examined)
        self._count(document.text + (desk.board.document.text if desk.board else ""))
        if desk.row and (chat := desk.row.chat) and not desk.entries and chat not in desk.briefings:
            self.jobs.start("briefing", desk.place, lambda place: _briefing(place, chat), self._briefed(chat))

    def _count(self, text: str) -> None:
        def counted(counts: dict[str, str]) -> None:
            self.desk.counts = counts
            self.screen.show_board()
            self.screen.show_handoff()

        if "`count:" in text and text != self.counted:
            self.counted = text
            self.jobs.start("counts", self.desk.place, lambda place: approvals.counts(place, text), counted)

    def _briefed(self, chat: Chat) -> Callable[[str], None]:
        def briefed(text: str) -> None:
            self.desk.briefings = dict([*self.desk.briefings.items(), (chat, text)][-50:])
            self.screen.show_board()

        return briefed


def _briefing(place: Place, chat: Chat) -> str:
    from holdover.flows.recovery import recover, report

    return report.written(recover.examine(place, chat))
