"""What the person has said in the project's other chats, and the rules that they keep repeating there."""

from contextlib import closing

from holdover.agents.clients import CLIENTS
from holdover.agents.files import RecordFile
from holdover.agents.record import Depth
from holdover.core import chats, parallel
from holdover.core import session as sessions
from holdover.core.catalogue import Catalogue
from holdover.core.chats import Chat
from holdover.core.place import Place
from holdover.core.session import Session
from holdover.flows.proposals.known import Known
from holdover.problems import Problem
from holdover.store.board import Board
from holdover.store.instruction_index import InstructionIndex
from holdover.store.traits import Trait
from holdover.text import times
from holdover.text.proposals import repeats
from holdover.text.proposals.gist import Gist, gist
from holdover.text.proposals.proposal import MOST_PROPOSALS, Proposal
from holdover.text.proposals.repeats import Instruction, RepeatedRule

_BYTES_WORTH_SHARING = 30_000_000  # Below this, starting other processes costs more than it saves.
# One chat's proposals look back only so far, so that they never wait for months of history to be read.
_EARLIER_CHATS = 10
_EARLIER_BYTES = 20_000_000
_SITTING = "-rules"  # ends the id of the session in which repeated rules were answered
_MOST_BOARDS = 300


def chats_of(place: Place) -> list[Chat]:
    """The project's chats, newest first."""
    from holdover.core.listing import chats_here

    catalogue = Catalogue(place.store)
    catalogue.update()
    return chats_here(place, catalogue.listed())


def _read(file: RecordFile) -> list[Instruction]:
    try:
        record = CLIENTS[file.agent].reader()(file.agent, file.path, Depth.SPEECH).read()
    except (OSError, Problem):
        return []  # The list of sessions names a record that cannot be read.
    # A script sends the same prompt each time, and nobody is repeating themselves.
    return [] if record.scripted or record.subagent_of else repeats.instructions(record.turns)


def _instructions(index: InstructionIndex, files: list[RecordFile]) -> list[list[Instruction]]:
    known = index.current(files)
    unread = [file for file in files if file not in known]
    is_heavy = sum(file.size for file in unread) > _BYTES_WORTH_SHARING
    read = dict(zip(unread, parallel.each(_read, unread, heavy=is_heavy), strict=True))
    index.keep(read)
    known |= read
    return [known[file] for file in files]


def said_earlier(place: Place, chat: Chat) -> list[Gist]:
    """The instructions of the last few chats before this one, in the same folder or named project."""
    files = [
        file for file in chats.record_files(chat.cwd) if file.path != chat.path and file.path.isprintable()
    ]
    if not files:
        return []
    by_path = {file.path: file for file in files}
    neighbours = [
        other
        for other in Catalogue(place.store).of_files(files)
        if (other.cwd, other.project) == (chat.cwd, chat.project) and other.last_active < chat.last_active
    ]
    earlier, room = [], _EARLIER_BYTES
    for other in sorted(neighbours, key=lambda other: -other.last_active)[:_EARLIER_CHATS]:
        if by_path[other.path].size <= room:
            earlier.append(by_path[other.path])
            room -= by_path[other.path].size
    with closing(InstructionIndex(place.store)) as index:
        return [gist(said.text) for each in _instructions(index, earlier) for said in each]


def with_counts(place: Place) -> list[RepeatedRule]:
    """At most ten, the most frequent first; none that is written down already or was turned down."""
    own_paths = {chat.path for chat in chats_of(place)}
    every_file = chats.record_files()
    with closing(InstructionIndex(place.store)) as index:
        index.keep_only({file.path for file in every_file})
        own_files = sorted(
            (file for file in every_file if file.path in own_paths), key=lambda file: file.modified
        )
        rules = repeats.repeated(_instructions(index, own_files))
    known = Known.in_project(place)
    return [rule for rule in rules if not known.holds(rule.proposal.text)][:MOST_PROPOSALS]


def repeated_rules(place: Place) -> list[Proposal]:
    """Each says in `why` how often it was said. Its `turn` is in the chat that said it last."""
    return [rule.proposal for rule in with_counts(place)]


def first_offer(place: Place) -> list[Proposal]:
    """For a project with no handoff yet, until the person has answered once."""
    boards = (board for trait in (Trait.EMPTIED, Trait.SHOWN) for board in place.boards(trait, _MOST_BOARDS))
    if place.readable_handoff().text or any(board.session.endswith(_SITTING) for board in boards):
        return []
    return repeated_rules(place)


def board_for_a_sitting(place: Place) -> Board:
    """A board of their own, so that giving these rules their verdicts judges no other entry."""
    session = Session(sessions.manual().id + _SITTING)
    board = sessions.board_of(place, session.id) or sessions.new_board(place, session, times.now())
    return board.with_header(title="Repeated rules")


def board_for_rules(place: Place) -> Board:
    """They come from many chats, so they go on the person's own board for today."""
    session = sessions.manual()
    return sessions.board_of(place, session.id) or sessions.new_board(place, session, times.now())
