"""`check --fix` on a file with git's conflict marks."""

from holdover.cli import console
from holdover.cli.commands import Options
from holdover.core.place import Place
from holdover.flows.upkeep.merging import Merge
from holdover.problems import NeedsChoice
from holdover.text.display import item
from holdover.text.markdown.document import Document
from holdover.text.merging.settling import Dispute
from holdover.text.merging.sides import Pick
from holdover.text.secrets import mask
from holdover.text.sections import TITLES, Section, Style


def _show(disputes: list[Dispute], options: Options) -> None:
    if options.json:
        console.data(
            [
                {"section": dispute.section, **{side: mask(text) for side, text in dispute.texts.items()}}
                for dispute in disputes
            ]
        )
        return
    for dispute in disputes:
        console.say(f"Both sides changed {TITLES[Style.WORK][dispute.section]}.")
        for side, text in dispute.texts.items():
            console.say(f"  {side} ({dispute.labels[side]}):", item(mask(text), "    "))


def settle(place: Place, path: str, options: Options) -> Document:
    chosen = {Section.NEXT: options.next, Section.STATE: options.state}
    picks = {section: Pick(side) for section, side in chosen.items() if side}
    merge, draft = Merge(place, path), place.draft()
    settled = merge.stage(draft, picks)
    if settled.disputes:
        _show(settled.disputes, options)
        needed = " and ".join(f"--{dispute.section} {'|'.join(Pick)}" for dispute in settled.disputes)
        raise NeedsChoice(f"nothing was changed; the person picks, with {needed}")
    if not options.dry_run:
        merge.apply(picks)
    if options.json:
        console.remark(*merge.notices(settled))
        return settled.document
    if options.dry_run:
        console.preview(draft)
    else:
        console.say(f"{draft.summary}. `holdover undo` takes it back.")
    console.say(*merge.notices(settled))
    return settled.document
