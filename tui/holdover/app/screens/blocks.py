"""The plan in Blocks.md: what each block asks, who holds it, and what it waits for."""

from dataclasses import dataclass

from textual.message import Message

from holdover.app import keys
from holdover.app.dialogs.dialog import ListDialog
from holdover.app.help_pages import Page
from holdover.app.lines import Ink, Line, Span, Spans, plain
from holdover.app.state.jobs import Jobs
from holdover.app.widgets.bars import Hint
from holdover.app.widgets.row_view import ListRow
from holdover.core import approvals
from holdover.core import session as sessions
from holdover.core.place import Place
from holdover.flows.blocks import plan as planning
from holdover.flows.blocks import proof, working
from holdover.flows.blocks.plan import Planned
from holdover.problems import Problem
from holdover.store.block_state import BlockStatus
from holdover.text.secrets import mask

_SIGN_OFF, _RELEASE, _TAKE_OVER, _APPROVE = keys.Key("s"), keys.Key("r"), keys.Key("t"), keys.Key("a")
_YES = keys.Key("y")
_HELP = Page(
    "Blocks",
    {
        _SIGN_OFF: "sign off",
        _RELEASE: "open it again",
        _TAKE_OVER: "take it yourself",
        _APPROVE: "approve commands",
    },
)
_SIGNS = {
    BlockStatus.OPEN: ("○ ", Ink.MUTED),
    BlockStatus.HELD: ("● ", Ink.KEEP),
    BlockStatus.WAITING: ("◆ ", Ink.NOTICE),
    BlockStatus.FINISHED: ("✓ ", Ink.SUCCESS),
}


def _gates(planned: Planned, approved: set[str]) -> list[Spans]:
    gates: list[Spans] = []
    for command in planned.block.checks:
        spans: list[Span] = [("check: ", Ink.KIND), (mask(command), Ink.PLAIN)]
        if planned.state in (BlockStatus.WAITING, BlockStatus.FINISHED):
            spans.append(("  passed", Ink.SUCCESS))
        elif command not in approved:
            spans.append(("  not approved", Ink.NOTICE))
        gates.append(tuple(spans))
    for sign_off in planned.block.sign_offs:
        spans = [("person: ", Ink.KIND), (sign_off.text, Ink.PLAIN)]
        if sign_off not in planned.unticked():
            spans.append(("  signed off", Ink.SUCCESS))
        gates.append(tuple(spans))
    return gates


def _line(planned: Planned, counts: dict[str, str], approved: set[str]) -> Line:
    block = planned.block
    below: list[Spans] = []
    if block.purpose:
        below.append(((approvals.with_counts(block.purpose, counts), Ink.MUTED),))
    for item in block.items:
        box = "[x] " if item.ticked else "[ ] "
        below.append(((box, Ink.FAINT), (approvals.with_counts(item.text, counts), Ink.PLAIN)))
    below += _gates(planned, approved)
    if planned.fault:
        below.append(((f"! {planned.fault}", Ink.ERROR),))
    sign, ink = _SIGNS[planned.state]
    return Line(
        ((block.title, Ink.STRONG),),
        gutter=((sign, ink),),
        tail=((planned.standing(), ink),),
        below=tuple(below),
        gap=True,
    )


class BlocksScreen(ListDialog[None]):
    @dataclass
    class Counted(Message):
        counts: dict[str, str]

    def __init__(self, place: Place) -> None:
        self.place = place
        self.plan = planning.plan(place)
        if not self.plan:
            raise Problem(f"{place.plan_path} has no blocks; `holdover block add` starts the plan.")
        self.counts: dict[str, str] = {}
        self.awaits_approval = bool(proof.unapproved(place))
        super().__init__("Blocks", self._rows())
        self.jobs = Jobs(self, self.app.state)

    def _rows(self) -> list[ListRow]:
        approved = approvals.approved(self.place)
        return [
            ListRow(_line(planned, self.counts, approved), number) for number, planned in enumerate(self.plan)
        ]

    def hints(self) -> list[Hint]:
        own = []
        if self.list.cursor is not None:
            planned = self._current()
            if planned.unticked():
                own.append(Hint(_SIGN_OFF, "sign off"))
            if planned.state != BlockStatus.OPEN:
                own.append(Hint(_RELEASE, "release"))
            if self._can_take(planned):
                own.append(Hint(_TAKE_OVER, "take" if planned.is_ready else "take over", short="take"))
        if self.awaits_approval:
            own.append(Hint(_APPROVE, "approve commands", short="approve"))
        return [*own, *super().hints()]

    def _can_take(self, planned: Planned) -> bool:
        """A session works one block."""
        person = sessions.manual().id
        if planned.fault or any(person in (each.owner, each.record.header.worked_by) for each in self.plan):
            return False
        return planned.is_ready or planned.state == BlockStatus.HELD

    def help_page(self) -> Page:
        return _HELP

    def on_mount(self) -> None:
        self.watch(self.list, "cursor", self.show_hints, init=False)
        self._count()

    def _count(self) -> None:
        text = "\n".join(planned.block.prose for planned in self.plan)
        self.jobs.start("counts", self.place, lambda place: self.Counted(approvals.counts(place, text)))

    def on_blocks_screen_counted(self, message: Counted) -> None:
        self.counts = message.counts
        self.show(self._rows())

    def _read_again(self) -> None:
        self.plan = planning.plan(self.place)
        self.awaits_approval = bool(proof.unapproved(self.place))
        self.show(self._rows())

    def _current(self) -> Planned:
        if self.list.cursor is None:
            raise Problem("The plan has no blocks.")
        return self.plan[self.list.cursor]

    def action_sign_off(self) -> None:
        planned = self._current()
        working.tick(self.place, sessions.manual(), planned, planned.unticked()[:1])
        self._read_again()

    def action_release(self) -> None:
        working.release(self.place, sessions.manual(), self._current())
        self._read_again()

    def action_take_over(self) -> None:
        working.take(self.place, sessions.manual(), self._current().block.title, over=True)
        self._read_again()

    def action_approve(self) -> None:
        commands = proof.unapproved(self.place)
        if not commands:
            raise Problem("No command awaits approval.")

        def approve(_yes: bool) -> None:
            approvals.approve(self.place, commands)
            self.app.sync.inspector.count_again()
            self._read_again()
            self._count()

        self.app.ask(ApprovalScreen(commands), approve)

    BINDINGS = [
        _SIGN_OFF.runs(action_sign_off),
        _RELEASE.runs(action_release),
        _TAKE_OVER.runs(action_take_over),
        _APPROVE.runs(action_approve),
    ]


class ApprovalScreen(ListDialog[bool]):
    def __init__(self, commands: list[str]) -> None:
        lines = [plain("This project's files ask to run these, with your rights:", Ink.MUTED, gap=True)]
        lines += [Line(((command, Ink.PLAIN),), gutter=(("$ ", Ink.FAINT),)) for command in commands]
        super().__init__("Approve?", [ListRow(line) for line in lines])

    def hints(self) -> list[Hint]:
        return [Hint(_YES, "approve them all"), *super().hints()]

    def action_approve(self) -> None:
        self.answer(answer=True)

    BINDINGS = [_YES.runs(action_approve)]
