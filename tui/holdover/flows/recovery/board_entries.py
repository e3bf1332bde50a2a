"""The entries of the small board that a recovery makes.

Rules, decisions and facts are not among them. They are guesses, and wait as proposals for a person to take.
"""

from holdover.agents.expected import FileState
from holdover.core import chats
from holdover.core.chats import Chat
from holdover.flows.recovery import changed_files
from holdover.text.proposals import proposer
from holdover.text.secrets import mask
from holdover.text.sections import Kind, Style

_MOST_FILES = 5
_LONGEST_TASK = 4000
_FAULTS = {
    FileState.MISSING: "is missing",
    FileState.DIFFERS: "differs from what the chat wrote",
    FileState.UNKNOWN: "could not be checked",
}


def doubtful_files(files: dict[str, FileState], folder: str) -> list[tuple[str, str]]:
    faults = [
        f"{changed_files.relative(path, folder)} {_FAULTS[state]}"
        for path, state in files.items()
        if state is not FileState.MATCHES
    ]
    if len(faults) > _MOST_FILES:
        faults = ["\n- ".join([f"{len(faults)} files are not known to match what the chat wrote:", *faults])]
    return [(Kind.UNVERIFIED, fault) for fault in faults]


def where_left(chat: Chat, style: Style) -> list[tuple[str, str]]:
    """One entry, or none if nothing of substance was said."""
    turns = chats.conversation(chat).turns
    ending = proposer.where_left(turns, style)
    if not ending:
        return []
    if ending.proposal.kind is Kind.DONE:  # Only the model's word says so.
        return [(Kind.NONE, f"Last asked: {ending.proposal.text}")]
    task = ending.proposal.text
    if ending.is_cut_short and ending.is_whole_message:
        # Whoever carries on needs what was pasted too. Mask first: a cut could halve a secret.
        task = mask(turns[ending.proposal.turn].text)
    if len(task) >= _LONGEST_TASK:
        task = task[:_LONGEST_TASK] + " … (whole in the briefing)"
    return [(Kind.NEXT, task)]
