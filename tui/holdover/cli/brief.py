"""The `brief` command."""

from holdover.cli import console
from holdover.cli.commands import Options
from holdover.core.place import locate
from holdover.core.session import identify
from holdover.flows.brief.audience import Audience, Channel, is_named
from holdover.flows.brief.compose import compose
from holdover.text.display import tokens


def brief(options: Options) -> None:
    place = locate(options.project)
    session = identify(place.store, options.session)
    # Typed by hand, it is for pasting into a new chat, where today's notes are history too.
    is_for_any_session = session.is_manual and not options.session
    audience = Audience(
        session="" if is_for_any_session else session.id,
        agent=session.agent,
        channel=Channel.PASTE if options.browser else Channel.SHELL,
        named_the_project=is_named(options.project),
    )
    text = compose(place, audience, full=options.full).text
    if "`count:" in text:
        from holdover.core.approvals import counts, with_counts

        text = with_counts(text, {command: n for command, n in counts(place, text).items() if n[0] != "`"})
    if options.json:
        console.data({"text": text, "tokens": tokens(text)})
    else:
        console.say(text)
    console.remark(*place.notices())
