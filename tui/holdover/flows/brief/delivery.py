"""Gives a session its brief, and notes what that told it, so that no prompt is told the same again."""

from holdover.core.place import Place
from holdover.flows.brief.audience import Audience
from holdover.flows.brief.compose import compose
from holdover.store.prompt_log import PromptLog, Told


def deliver(place: Place, audience: Audience, after_compaction: bool = False) -> str:
    brief = compose(place, audience)
    prompt_log = PromptLog(place.store)
    log = prompt_log.read(audience.session)
    if after_compaction:  # The summary has taken the place of all that it was told.
        log = log._replace(told=Told())
    log.told.add(brief.told)
    prompt_log.write(audience.session, log)
    prompt_log.close()
    return brief.text
