"""`outline` only reads and `arrange` writes. They are two, so that a client can allow one alone."""

from holdover.cli import console
from holdover.cli.commands import Options
from holdover.core.place import Place, locate
from holdover.flows.upkeep import arranging
from holdover.flows.upkeep.arranging import Arranged, ListedHeading, Outline, Proposal
from holdover.problems import Misuse
from holdover.text.display import clip, count
from holdover.text.markdown.difference import difference
from holdover.text.sections import NO_SECTION, STAYS, Section

_QUOTED = 160
_ANSWERS = {
    STAYS: "stays where it is, and is read by its words",
    NO_SECTION: "is no section",
    Section.RULE: "takes new rules; those that it has come into force when it is moved",
}


def _proposal(options: Options) -> Proposal | None:
    if options.heading or options.theme or options.move:
        return Proposal(options.heading, options.theme, moves=options.move)
    return None


def _standing_of(heading: ListedHeading) -> str:
    if heading.placed:
        return f"placed: {heading.placed}"
    return f"read as: {', '.join(heading.read_as)}" if heading.read_as else "unknown"


def _as_rows(outline: Outline) -> list[str]:
    sections = ", ".join(f"{section} ({title})" for section, title in outline.sections.items())
    rows = [
        outline.path,
        f"Sections: {sections}",
        "",
        f"{count(len(outline.headings), 'heading')} of its own",
    ]
    for heading in outline.headings:
        rows.append(f"  {heading.id}  {'#' * heading.level} {heading.title}  [{_standing_of(heading)}]")
        if heading.opening:
            rows.append(f"      {clip(heading.opening, _QUOTED)}")
    rows += ["", f"{count(len(outline.old_done), 'old item')} under Done"]
    return rows + [f"  {name}  {clip(item.first_line, _QUOTED)}" for name, item in outline.old_done.items()]


def _summary(arranged: Arranged) -> list[str]:
    return [
        *(
            f"“{title}” {_ANSWERS.get(answer, f'is read as {answer}')}"
            for title, answer in arranged.answers.items()
        ),
        *(f"“{move.old_title}” → {move.new_title}" for move in arranged.moves),
        *(f"Theme “{name}” gets {count(size, 'item')}" for name, size in arranged.themes.items()),
    ]


def _preview(place: Place, proposal: Proposal) -> bool:
    """Returns whether the handoff itself would change."""
    draft, path = place.draft(), place.handoff_path
    arranged = arranging.stage(place, draft, proposal)
    rewrites = path in draft.changed()
    if rewrites:
        console.say(f"--- {path}", *difference(draft.before[path], draft.after[path]))
    console.say(*_summary(arranged))
    if not rewrites:
        console.say("The handoff's text stays as it is.")
    return rewrites


def outline(options: Options) -> None:
    place = locate(options.project)
    if proposal := _proposal(options):
        if options.json:
            raise Misuse("a preview is for a person to read, and has no --json")
        _preview(place, proposal)
        console.say("Nothing was written. `holdover arrange` with the same options does it.")
        return
    listed = arranging.outline(place)
    if options.json:
        headings = [heading._asdict() for heading in listed.headings]
        done = [{"id": name, "text": item.words} for name, item in listed.old_done.items()]
        console.data({"file": listed.path, "headings": headings, "done": done})
    else:
        console.say(*_as_rows(listed))


def arrange(options: Options) -> int:
    place, proposal = locate(options.project), _proposal(options)
    if not proposal:
        raise Misuse("give --heading, --theme or --move; `holdover outline` lists what there is")
    rewrites = _preview(place, proposal)
    if rewrites and not console.confirm("Change the handoff as shown?", options.yes):
        console.say("Nothing was changed.")
        return 1
    arranging.apply(place, proposal)
    console.say("Done. `holdover undo` takes it back.")
    return 0
