from holdover.cli import console
from holdover.cli.commands import Options
from holdover.core.place import locate
from holdover.core.session import identify
from holdover.flows import brief as flow
from holdover.text.display import tokens


def brief(options: Options) -> None:
    place = locate(options.project)
    session = identify(place.store, options.session)
    # Typed by hand, it is for pasting into a new chat, where today's notes are history too.
    text = flow.brief(place, "" if session.is_manual and not options.session else session.id, options.full)
    if "`count:" in text:
        from holdover.core.approvals import counts, with_counts

        text = with_counts(text, {command: n for command, n in counts(place, text).items() if n[0] != "`"})
    if options.json:
        console.data({"text": text, "tokens": tokens(text)})
    else:
        console.say(text)
    console.remark(*place.notices())
