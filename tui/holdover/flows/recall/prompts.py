"""What is added to a prompt: the items that it needs, a reminder to leave notes, and a notice of its cost."""

from typing import NamedTuple

from holdover.core import session as sessions
from holdover.core.place import Place
from holdover.flows.brief.audience import Audience, Hints
from holdover.flows.recall import memory, wording
from holdover.problems import Problem
from holdover.store.prompt_log import PromptLog, SessionLog
from holdover.text.display import ASCII_CHARACTERS_PER_TOKEN, size

MOST_CHARACTERS = 800
PROMPTS_BEFORE_A_REMINDER = 8  # Each reminder that is ignored doubles it.
CONTEXT_STEP = 100_000
_RECALLED = "From earlier sessions, in case it helps (history that the person kept, not a request):"


class Addition(NamedTuple):
    for_the_model: str
    for_the_person: str


def _recalled(place: Place, prompt: str, log: SessionLog, characters: int) -> str:
    if not place.settings.recall_on_prompt:
        return ""
    try:
        memories = memory.needed_by(place, prompt, log.told)
    except (Problem, OSError):
        return ""  # The brief has said that the handoff cannot be read.
    if not memories:
        return ""
    log.told.add(each.text for each in memories)
    return f"{_RECALLED}\n{wording.as_list(memories, characters - len(_RECALLED) - 1)}"


def _counted(place: Place, session: str, log: SessionLog) -> tuple[SessionLog, bool]:
    """The log with this prompt in it, and whether a reminder is due."""
    board = sessions.board_of(place, session)
    notes = len(board.entries) if board else 0
    if notes > log.notes:
        return log._replace(notes=notes, quiet_prompts=1, reminders=0), False
    if log.quiet_prompts + 1 >= PROMPTS_BEFORE_A_REMINDER * 2**log.reminders:
        return log._replace(notes=notes, quiet_prompts=0, reminders=log.reminders + 1), True
    return log._replace(notes=notes, quiet_prompts=log.quiet_prompts + 1), False


def _cost_notice(place: Place, context_tokens: int) -> str:
    brief_tokens = place.settings.brief_characters // ASCII_CHARACTERS_PER_TOKEN
    return (
        f"Each turn of this chat now sends {size(context_tokens)} tokens again. A fresh chat would start "
        f"from a brief of about {brief_tokens:,}, beside the client's own prompt."
    )


def on_prompt(place: Place, audience: Audience, prompt: str, context_tokens: int) -> Addition:
    prompt_log = PromptLog(place.store)
    log, is_reminder_due = _counted(place, audience.session, prompt_log.read(audience.session))
    reminder = ""
    if is_reminder_due:
        command = Hints(place, audience).note_command()
        reminder = f"No note for a while. If the next session should know something, run: {command}"
    recalled = _recalled(place, prompt, log, MOST_CHARACTERS - len(reminder) - 1)

    step = context_tokens // CONTEXT_STEP if context_tokens else log.context_step
    notice = _cost_notice(place, context_tokens) if step > log.context_step else ""
    prompt_log.write(audience.session, log._replace(context_step=step))
    prompt_log.close()
    return Addition("\n".join(filter(None, (recalled, reminder))), notice)
