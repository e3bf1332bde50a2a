"""The rules that the person keeps repeating across a project's chats, to fold in one sitting."""

from dataclasses import dataclass
from functools import partial

from textual.message import Message

from holdover.app import help_pages, keys
from holdover.app.lines import Ink, Line, plain
from holdover.app.panes import board_hints, proposal_rows
from holdover.app.panes.verdict_list import Judged, VerdictList
from holdover.app.screens.full_screen import FullScreen
from holdover.app.state.opened import Opened
from holdover.app.state.staging import Staging
from holdover.app.widgets.bars import Hint
from holdover.app.widgets.row_view import ListRow
from holdover.core.place import Place
from holdover.flows.proposals import deciding, repeated, taking
from holdover.flows.triage.verdicts import FOLD
from holdover.problems import Problem
from holdover.text.display import count
from holdover.text.proposals.proposal import Proposal

_LEAD = "You have said these in chat after chat. Fold one, and each new chat is told it from the start."


@dataclass
class RulesRead(Message):
    rules: list[Proposal]


class RuleList(VerdictList[Proposal]):
    class Staged(Message):
        pass

    def __init__(self) -> None:
        super().__init__(id="rules")
        self.add_class("main")
        self.proposed: dict[Proposal, Judged] = {}

    def fill(self, proposed: dict[Proposal, Judged]) -> None:
        self.proposed = proposed
        self.staging.forget(self.staging.verdicts.keys() - proposed.keys())
        lead = _LEAD if proposed else "No rule comes back often enough in this project's chats."
        rows = [ListRow(partial(self._line, rule), rule) for rule in proposed]
        self.show([ListRow(plain(lead, Ink.MUTED, gap=True)), *rows])

    def _line(self, rule: Proposal) -> Line:
        return proposal_rows.proposal_line(self.app.state, rule, self.proposed[rule], self.staging.of(rule))

    @property
    def staging(self) -> Staging[Proposal]:
        return self.app.state.repeated_staging

    def staging_changed(self) -> None:
        self.lay_out()
        self.post_message(self.Staged())

    def judged(self, key: Proposal) -> Judged | None:
        return self.proposed.get(key)

    def entry_keys(self) -> list[Proposal]:
        raise Problem(f"Rules are taken one at a time, with {self.app.state.key_for(keys.FOLD)}.")


class RepeatedScreen(FullScreen):
    HELP_PAGE = help_pages.REPEATED

    def __init__(self, place: Place, offered: list[Proposal] | None = None) -> None:
        """With `offered`, nobody asked for the screen, and so leaving it is remembered."""
        self.list = RuleList()
        super().__init__(place, self.list)
        self.offered = offered
        self.board = repeated.board_for_a_sitting(place)

    def on_mount(self) -> None:
        self.show_title("what you keep saying")
        if self.offered:
            self.on_rules_read(RulesRead(self.offered))
            return
        self.list.show([ListRow(plain("Reading this project's chats…", Ink.MUTED))])
        self.on_rule_list_staged()
        self.jobs.start("rules", self.place, lambda place: RulesRead(repeated.repeated_rules(place)))

    def on_rules_read(self, message: RulesRead) -> None:
        self.list.fill(proposal_rows.as_entries(Opened(self.place).read_again(), self.board, message.rules))
        self.on_rule_list_staged()

    def on_rule_list_staged(self) -> None:
        rules, staging = self.list.proposed, self.list.staging
        self.list.border_title = count(len(rules), "repeated rule") if rules else "Repeated rules"
        hints = []
        if rules:
            hints = [
                Hint(keys.FOLD, "fold"),
                Hint(keys.DISCARD, "turn down"),
                Hint(keys.EDIT, "reword", rank=2),
            ]
            if staging.steps:
                hints.append(Hint(keys.UNDO, "undo", rank=1))
            folds = sum(verdict.action == FOLD for verdict in staging.verdicts.values())
            hints.append(
                board_hints.to_apply(f"{folds} fold") if staging.verdicts else Hint(keys.APPLY, "pass over")
            )
        self.show_hints(hints)

    def action_apply(self) -> None:
        staging = self.list.staging
        if not self.list.proposed:
            raise Problem("There is nothing to apply.")
        decision = deciding.Decision(
            board=self.board,
            verdicts=dict(staging.verdicts.items()),
            seen=self.board.document.entry_keys(),
            proposals=self.list.proposed,
        )
        outcome = deciding.apply(self.place, decision)
        staging.forget(list(self.list.proposed))
        self.app.changed_undoably(" ".join([f"✓ {outcome.describe().capitalize()}.", *outcome.notices()]))
        self.close()

    def action_undo(self) -> None:
        if not self.list.staging.steps:
            raise Problem("No verdict is staged here.")
        self.list.take_back()

    def action_back(self) -> None:
        again = self.app.state.key_for(keys.REPEATED)
        if staged := len(self.list.staging.verdicts):
            message = f"{count(staged, 'verdict is', 'verdicts are')} still staged; {again} goes back."
            self.app.state.say(message, Ink.NOTICE)
        elif self.offered and self.is_active:
            self.offered = None
            taking.pass_over(self.place, self.board, turns_read=0)
            self.app.changed(f"These will not be offered again. {again} shows them.", Ink.MUTED)
        self.close()

    BINDINGS = [keys.APPLY.runs(action_apply), keys.UNDO.runs(action_undo)]
