"""Settles git's conflict marks in the handoff: the person picks what is disputed, and sees a preview."""

from functools import partial

from holdover.app.base import BaseApp
from holdover.app.dialogs.change_preview import ChangePreview
from holdover.app.dialogs.menu import Choice, offer
from holdover.flows.upkeep.merging import Merge
from holdover.text.display import item
from holdover.text.merging.settling import Dispute
from holdover.text.merging.sides import Pick
from holdover.text.secrets import mask
from holdover.text.sections import TITLES, Section, Style


def settle(app: BaseApp, merge: Merge, picks: dict[Section, Pick]) -> None:
    draft = merge.place.draft()
    settled = merge.stage(draft, picks)
    if settled.disputes:
        _ask_which(app, merge, picks, settled.disputes[0])
        return

    def apply(_yes: bool) -> None:
        merge.apply(picks)
        app.changed_undoably("Settled. Commit it to finish the merge.")

    app.ask(ChangePreview("Settle the merge", merge.notices(settled), draft, merge.path), apply)


def _ask_which(app: BaseApp, merge: Merge, picks: dict[Section, Pick], dispute: Dispute) -> None:
    labels = {
        side: f"{side.title()} ({dispute.labels[side]})\n{item(mask(text), '  ')}"
        for side, text in dispute.texts.items()
    }
    labels[Pick.BOTH] = "Both"
    choices = [
        Choice(side[0], label, partial(settle, app, merge, picks | {dispute.section: side}))
        for side, label in labels.items()
    ]
    title = TITLES[Style.WORK][dispute.section]
    offer(app, f"Settle the merge · {title}", "Both sides changed it. Which one holds?", choices)
