"""What a session needs before it drafts a save: a file of its own, and what is written down already."""

import os
import re
from typing import NamedTuple

from holdover.core import rules
from holdover.core import session as sessions
from holdover.core.place import Place
from holdover.core.session import Session
from holdover.flows.saves import load_text
from holdover.store import paths
from holdover.text.secrets import mask

_LONGEST_NAME = 40
_RANDOM_BYTES = 4


class Prepared(NamedTuple):
    draft: str  # its path
    text: str


def _draft_name(session: Session) -> str:
    """It has only the signs that every client's permission for drafts allows."""
    name = re.sub(r"[^A-Za-z0-9_-]", "", session.id)[:_LONGEST_NAME].lstrip("-")
    if session.is_manual:  # All chats whose client gives no id share this one.
        name += f"-{os.urandom(_RANDOM_BYTES).hex()}"
    elif name != session.id:
        name += paths.checksum(session.id)
    return f"{name}.md"


def prepare(place: Place, session: Session) -> Prepared:
    handoff = place.readable_handoff()
    board = sessions.board_of(place, session.id)
    name = _draft_name(session)
    path = os.path.join(paths.drafts(), name)
    in_force = rules.in_force(place, handoff, board, save=None)
    sections = [
        load_text.rules_beside(handoff, [rule.text for rule in in_force]),
        *load_text.from_chain(place, board, handoff),
        load_text.the_handoff(place, handoff),
    ]
    opening = f"Write the draft to {path}, and then give `holdover save` the name {name}."
    return Prepared(path, mask(load_text.joined(opening, sections)))
