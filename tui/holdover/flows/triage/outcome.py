"""What a triage did, for a face to tell."""

from typing import NamedTuple

from holdover.text.display import clip, count
from holdover.text.handoff.notes import Placement

_QUOTED = 100


class Outcome(NamedTuple):
    kept: int
    folded: int  # not counting the duplicates
    discarded: int
    markers: int
    displaced: str
    dropped_rules: list[str]
    too_long: bool
    replaced: list[str]  # items that left the handoff
    given_way: list[str]  # items and kept entries that the person chose to replace
    duplicates: list[str]  # entries that the handoff said already
    unproven: list[str]  # claims that went to Done from a board with no proof
    cautions: list[str]
    placements: list[Placement]  # where each folded entry went
    turned_down: int = 0  # proposals
    passed_over: int = 0

    def describe(self) -> str:
        tally = {
            "kept": self.kept,
            "folded": self.folded,
            "already there": len(self.duplicates),
            "discarded": self.discarded,
            "turned down": self.turned_down,
        }
        parts = [f"{number} {what}" for what, number in tally.items() if number]
        if self.passed_over:
            parts.append(f"{count(self.passed_over, 'proposal')} passed over")
        if self.markers:
            parts.append(f"{count(self.markers, 'marker')} cleared")
        return ", ".join(parts) or "nothing to change"

    def notices(self) -> list[str]:
        """What a person should know beyond the tally, a sentence each."""
        removed = [text for text in self.replaced if text not in self.displaced]
        notices = [f"Rule dropped: {rule}" for rule in self.dropped_rules]
        notices += [f"Removed from the handoff: {clip(text, _QUOTED)}" for text in removed]
        notices += [f"Replaced: {clip(text, _QUOTED)}" for text in self.given_way]
        if self.displaced:
            notices.append(f"The earlier task is back on the board: {clip(self.displaced, _QUOTED)}")
        notices += [f"A duplicate, already in the handoff: {clip(text, _QUOTED)}" for text in self.duplicates]
        notices += [
            f"Sent to Done with no proof on its board: {clip(text, _QUOTED)}" for text in self.unproven
        ]
        return notices + self.cautions


def combined(outcomes: list[Outcome]) -> Outcome:
    """Those of several boards as one. Of the tasks that gave way, the first was the handoff's own."""
    return Outcome(
        kept=sum(each.kept for each in outcomes),
        folded=sum(each.folded for each in outcomes),
        discarded=sum(each.discarded for each in outcomes),
        markers=sum(each.markers for each in outcomes),
        displaced=next((each.displaced for each in outcomes if each.displaced), ""),
        dropped_rules=[rule for each in outcomes for rule in each.dropped_rules],
        too_long=any(each.too_long for each in outcomes),
        replaced=[text for each in outcomes for text in each.replaced],
        given_way=[text for each in outcomes for text in each.given_way],
        duplicates=[text for each in outcomes for text in each.duplicates],
        unproven=[text for each in outcomes for text in each.unproven],
        cautions=[caution for each in outcomes for caution in each.cautions],
        placements=[placement for each in outcomes for placement in each.placements],
    )
