"""Offers an export's memories and custom instructions. They were chosen once, so no rule judges them."""

from collections.abc import Iterator
from itertools import islice

from holdover.agents.record import Record
from holdover.core import session as sessions
from holdover.core.place import Place
from holdover.flows.proposals.known import Known
from holdover.text import small_talk, times
from holdover.text.matching import digest
from holdover.text.proposals import sentences
from holdover.text.proposals.proposal import MOST_PROPOSALS, Proposal
from holdover.text.secrets import mask
from holdover.text.sections import Kind


def _is_heading(sentence: str) -> bool:
    is_emphasised = sentence.startswith("*") and sentence.endswith("*") and sentence.strip("*")[-1:].isalnum()
    return is_emphasised or sentence.startswith("#") or small_talk.is_lead_in(sentence)


def _every_sentence(record: Record) -> Iterator[Proposal]:
    positions = {id(turn): position for position, turn in enumerate(record.turns)}
    sources = (
        (record.custom_instructions, Kind.RULE, "from your custom instructions"),
        (record.memories, Kind.ABOUT, "the site remembered it"),
    )
    for turns, kind, why in sources:
        for turn in turns:
            for sentence in sentences.split(mask(turn.text)):
                if any(map(str.isalnum, sentence)) and not _is_heading(sentence):
                    yield Proposal(sentence, kind, at=times.read(turn.at), why=why, turn=positions[id(turn)])


def from_memories(place: Place, record: Record, *, again: bool = False) -> list[Proposal]:
    """The first ten that have had no answer. With `again`, those that were passed over are offered too."""
    board = sessions.board_of(place, record.session)
    known = Known.in_project(place, board)
    passed_over = board.header.passed_over.split() if board and not again else []
    distinct: dict[str, Proposal] = {}
    for proposal in _every_sentence(record):
        if digest(proposal.text) not in passed_over:
            distinct.setdefault(proposal.text, proposal)
    return list(islice((each for each in distinct.values() if not known.holds(each.text)), MOST_PROPOSALS))
