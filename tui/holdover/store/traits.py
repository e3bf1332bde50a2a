"""What the index can find a board by."""

from enum import StrEnum
from typing import NewType

ValuedTrait = NewType("ValuedTrait", str)


class Trait(StrEnum):
    BOARD = "board"  # holdover's own, and neither dismissed nor a conflicted copy
    EMPTIED = "emptied"  # holdover's own, with no entries left
    SHOWN = "shown"  # has entries
    TITLED = "titled"
    RUNNING = "running"  # names a process, and has not ended
    FAULTY = "faulty"  # could not be read

    WAITING = "waiting"  # for triage
    KEPT = "kept"  # weighs as much as it has kept entries other than rules
    RESTING = "resting"  # has kept entries; weighs the ordinal of the day on which the first rest ends
    BLOCKED = "blocked"  # has a blocker
    RULES = "rules"
    RESOLVES = "resolves"  # has a `resolved` entry
    STATE = "state"  # its state was folded into the handoff
    TASK = "task"  # its task was folded into the handoff

    OFFERED = "offered"  # a save that nobody has claimed
    CLAIMED = "claimed"
    UNFOLDED = "unfolded"  # a save that still waits for triage
    LENT = "lent"  # a save that was claimed from another project
    HOLDING = "holding"  # its session holds a save
    HELD = "held"  # a block that a session is working on

    # These stand only with a value: `Trait.SESSION.of(id)`.
    SESSION = "session"
    AFTER = "after"  # the session whose save it claimed
    CONTINUES = "continues"  # the path in the store of another board that it goes on from
    REVIEWED = "reviewed"  # the evening of its last review
    PLAN = "plan"  # the digest of a block's content
    ITEM = "item"  # the digest of a handoff item that was folded from it

    def of(self, value: str) -> ValuedTrait:
        """The trait with a value. `TASK` takes one too: the task's digest."""
        return ValuedTrait(f"{self} {value}")


AnyTrait = Trait | ValuedTrait
