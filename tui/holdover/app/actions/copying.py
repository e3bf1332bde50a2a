"""Copies the brief, for a chat that no hook reaches."""

from holdover.app.base import BaseApp
from holdover.app.lines import Ink
from holdover.text.display import count


def copy_brief(app: BaseApp, *, full: bool) -> None:
    from holdover.flows.brief.audience import Audience, Channel
    from holdover.flows.brief.compose import compose

    text = compose(app.state.place, Audience(channel=Channel.PASTE), full=full).text
    app.copy_to_clipboard(text)
    message = f"Copied the brief, {count(len(text), 'character')}."
    if app.state.staging.verdicts:
        message += " Staged verdicts are not in it yet."
    if not app.copy_is_sure:
        message += " If your terminal ignored that, `holdover brief` prints it."
    app.state.say(message, Ink.SUCCESS)
