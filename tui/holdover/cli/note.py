"""The `note` command."""

from holdover.cli import console
from holdover.cli.commands import Options
from holdover.core.place import Place, locate
from holdover.core.session import Session, identify
from holdover.flows import note as flow
from holdover.text import secrets
from holdover.text.display import count


def _report(place: Place, session: str, path: str, text: str, options: Options) -> None:
    if options.json:
        console.data({"session": session, "path": path})
        console.remark(*secrets.notices(text))
    else:
        console.say(f"Noted in {place.project.name}.", *secrets.notices(text))


def _paste(place: Place, session: Session, text: str, options: Options) -> None:
    from holdover.flows.pasting import paste

    is_by_hand = session.is_manual and not options.session
    pasted = paste(place, text, None if is_by_hand else session, kind=options.kind.lower())
    if not pasted.chat:
        _report(place, pasted.session, pasted.path, text, options)
        console.remark(*(f"Left out as small talk: {line}" for line in pasted.left_out))
    elif options.json:
        console.data({"session": pasted.session, "path": None, "proposals": pasted.proposals})
    else:
        verb = "propose" if pasted.proposals else "show"
        console.say(
            f"Kept the conversation in {place.project.name}, with {count(pasted.proposals, 'proposal')}: "
            f"`holdover {verb} {pasted.session}`.",
            *secrets.notices(text),
        )


def note(options: Options) -> None:
    text = console.standard_input() if options.text == ["-"] else " ".join(options.text)
    place = locate(options.project)
    session = identify(place.store, options.session)
    if options.split:
        _paste(place, session, text, options)
    else:
        _report(place, session.id, flow.add(place, session, [(options.kind.lower(), text)]), text, options)
    console.remark(*place.notices())
