"""What the store knows of one block: who holds it, how far it has come, and what was signed off."""

from enum import StrEnum
from typing import NamedTuple

from holdover.store.board_header import Header, Text, Words
from holdover.text.markdown.document import Document


class BlockStatus(StrEnum):
    OPEN = "open"
    HELD = "held"  # never stored: an open block with an owner
    WAITING = "waiting"  # its checks have passed, and a person has yet to sign off
    FINISHED = "finished"


class BlockHeader(Header):
    """docs/formats.md says what each key means."""

    block = Text()
    plan = Text()
    block_state = Text()
    next_session = Text()
    worked_by = Text()
    commit = Text()
    branch = Text()
    stamped = Text()
    ticked = Words()


class BlockState(NamedTuple):
    """A file in the project's `blocks` folder. Its entries are the record of each finish."""

    path: str
    document: Document

    @property
    def header(self) -> BlockHeader:
        return BlockHeader(self.document)

    @property
    def owner(self) -> str:
        return self.header.next_session

    @property
    def status(self) -> BlockStatus:
        stored = self.header.block_state
        if stored in (BlockStatus.WAITING, BlockStatus.FINISHED):
            return BlockStatus(stored)
        return BlockStatus.HELD if stored and self.owner else BlockStatus.OPEN

    def changed(self, **fields: str | None) -> "BlockState":
        return self._replace(document=BlockHeader.changed(self.document, **fields))

    def reopened(self) -> "BlockState":
        """With no owner and no finish. What was signed off for one finish does not count for the next."""
        return self.changed(
            block_state=BlockStatus.OPEN,
            next_session="",
            worked_by=None,
            branch=None,
            stamped=None,
            ticked=None,
        )
