"""What `prune` prints for a chat: items for the person to judge. It removes none."""

from itertools import groupby

from holdover.cli import console
from holdover.core.place import Place
from holdover.flows.upkeep import noticing
from holdover.flows.upkeep.noticing import Item, Noticed
from holdover.text import times
from holdover.text.display import clip, count
from holdover.text.markdown.document import Document

_QUOTED = 200


def _data(handoff: Document, item: Item) -> dict[str, object]:
    at = times.iso(item.at) if item.at else None
    return {"line": handoff.line_number(item.entry.start), "text": item.entry.words, "at": at}


def _row(handoff: Document, noticed: Noticed) -> dict[str, object]:
    return {
        "reason": noticed.reason,
        **_data(handoff, noticed.item),
        "other": _data(handoff, noticed.other) if noticed.other else None,
        "day": noticed.day.isoformat() if noticed.day else None,
    }


def _line(handoff: Document, item: Item) -> str:
    line = f"line {handoff.line_number(item.entry.start)}: {clip(item.entry.words, _QUOTED)}"
    return f"{line}  (said {times.day(item.at)})" if item.at else line


def report(place: Place, handoff: Document, *, as_json: bool) -> None:
    noticed = noticing.notice(handoff, noticing.sources_of(place, handoff))
    remains = "Nothing looks repeated, answered or past its date."
    if noticed:
        items = count(len(noticed), "item")
        remains = f"Nothing was changed: {items} to judge. P in the workspace lists them."
    if as_json:
        console.data(
            {"removed": [], "remains": remains, "noticed": [_row(handoff, each) for each in noticed]}
        )
        return
    for reason, group in groupby(noticed, key=lambda each: each.reason):
        console.say(noticing.TITLES[reason])
        for each in group:
            console.say(f"  {_line(handoff, each.item)}")
            if each.other:
                console.say(f"    see {_line(handoff, each.other)}")
    console.say(remains)
