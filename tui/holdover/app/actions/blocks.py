"""The Blocks screen."""

from collections.abc import Callable

from holdover.app.actions.base import Actions, Acts
from holdover.app.painting import Line, Spans, plain
from holdover.app.rows import Key, Rows
from holdover.core import approvals
from holdover.core import session as sessions
from holdover.flows.blocks import plan as planning
from holdover.flows.blocks import proof, working
from holdover.flows.blocks.plan import Planned
from holdover.problems import Problem
from holdover.store.block_state import BlockStatus
from holdover.text.secrets import mask

_SIGNS = {
    BlockStatus.OPEN: ("○", "muted"),
    BlockStatus.HELD: ("●", "keep"),
    BlockStatus.WAITING: ("◆", "notice"),
    BlockStatus.FINISHED: ("✓", "fold"),
}


def _line(planned: Planned, counts: dict[str, str], approved: set[str]) -> Line:
    block, passed = planned.block, planned.state in (BlockStatus.WAITING, BlockStatus.FINISHED)
    rows: list[Spans] = [((approvals.with_counts(block.purpose, counts), "muted"),)] if block.purpose else []
    for found in block.items:
        rows.append(
            (("[x] " if found.ticked else "[ ] ", "faint"), (approvals.with_counts(found.text, counts), ""))
        )
    for command in block.checks:
        result = (
            ("  passed", "fold")
            if passed
            else ("", "")
            if command in approved
            else ("  not approved", "notice")
        )
        rows.append((("check: ", "kind"), (mask(command), ""), result))
    for found in block.sign_offs:
        rows.append(
            (
                ("person: ", "kind"),
                (found.text, ""),
                ("", "") if found in planned.unticked() else ("  signed off", "fold"),
            )
        )
    sign, role = _SIGNS[planned.state]
    below = tuple(span for row in rows for span in (("\n", ""), *row))[1:]
    return Line(
        ((block.title, "strong"),), ((f"{sign} ", role),), ((planned.standing(), role),), below, gap=True
    )


class Blocks(Actions):
    def blocks(self) -> None:
        place = self.desk.place
        plan, approved = planning.plan(place), approvals.approved(place)
        if not plan:
            raise Problem(f"{place.plan_path} has no blocks; `holdover block add` starts the plan.")

        def rows(counts: dict[str, str]) -> Rows:
            return [(number, _line(planned, counts, approved)) for number, planned in enumerate(plan)]

        def on_block(act: Callable[[Planned], object]) -> Callable[[Key], None]:
            def run(number: Key) -> None:
                assert isinstance(number, int)
                act(plan[number])
                self.blocks()

            return run

        acts: Acts = {
            "s": (
                "sign off",
                on_block(
                    lambda planned: working.tick(place, sessions.manual(), planned, planned.unticked()[:1])
                ),
            ),
            "r": ("release", on_block(lambda planned: working.release(place, sessions.manual(), planned))),
            "t": (
                "take over",
                on_block(lambda planned: working.take(place, sessions.manual(), planned.block.title, True)),
            ),
            "a": ("approve commands", lambda _: self._approve()),
        }
        dialog = self.dialog("Blocks", rows({}), acts, "-wide")
        text = "\n".join(planned.block.prose for planned in plan)
        self.follower.jobs.start(
            "blocks",
            place,
            lambda own: approvals.counts(own, text),
            lambda counts: dialog.rows.show_rows(rows(counts)),
        )

    def _approve(self) -> None:
        place = self.desk.place
        if not (commands := proof.unapproved(place)):
            raise Problem("No command awaits approval.")
        rows: Rows = [
            (None, plain("This project's files ask to run these, with your rights:", "muted", gap=True))
        ]
        rows += [(None, Line(((command, ""),), (("$ ", "faint"),))) for command in commands]

        def approve(_: Key) -> None:
            approvals.approve(place, commands)
            self.follower.inspector.counted = ""
            self.blocks()

        self.dialog("Approve?", rows, {"y": ("approve them all", approve)})
