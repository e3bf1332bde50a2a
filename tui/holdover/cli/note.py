"""The `note` command."""

from holdover.cli import console
from holdover.cli.commands import Options
from holdover.core.place import locate
from holdover.core.session import identify
from holdover.flows import note as flow
from holdover.text import secrets


def note(options: Options) -> None:
    text = console.standard_input() if options.text == ["-"] else " ".join(options.text)
    notes = flow.pasted(text) if options.split else [("", text)]
    place = locate(options.project)
    session = identify(place.store, options.session)
    path = flow.add(place, session, [(options.kind.lower() or kind, words) for kind, words in notes])
    if options.json:
        console.data({"session": session.id, "path": path})
        console.remark(*secrets.notices(text))
    else:
        console.say(f"Noted in {place.project.name}.", *secrets.notices(text))
    console.remark(*place.notices())
