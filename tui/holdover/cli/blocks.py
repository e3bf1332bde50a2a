"""The `block`, `sign-off`, `prove` and `allow` commands."""

import sys

from holdover.cli import console
from holdover.cli.commands import Options
from holdover.core import approvals, claims
from holdover.core.place import Place, locate
from holdover.core.session import Session, identify
from holdover.flows.blocks import adding, finishing, proof, working
from holdover.flows.blocks import plan as planning
from holdover.flows.blocks.plan import Planned
from holdover.problems import Misuse, NeedsChoice, Problem
from holdover.text import secrets
from holdover.text.display import item


def _as_text(planned: Planned) -> str:
    block, unticked = planned.block, planned.unticked()
    items = [item(point.text, "- [x] " if point.ticked else "- [ ] ") for point in block.items]
    gates = [item(f"`{secrets.mask(command)}` exits 0") for command in block.checks]
    for point in block.sign_offs:
        if point in unticked:
            gates.append(item(f"{point.text} (a person ticks this)"))
        else:
            gates.append(item(f"{point.text} (a person has ticked this)"))
    paragraphs = [f"## {block.title} ({planned.standing()})", block.purpose, "\n".join(items)]
    if gates:
        paragraphs.append("\n".join(["Finished when:", *gates]))
    return "\n\n".join(filter(None, paragraphs))


def _as_data(planned: Planned, counts: dict[str, str]) -> dict[str, object]:
    block, unticked = planned.block, planned.unticked()
    return {
        "title": block.title,
        "state": planned.state,
        "owner": planned.owner or None,
        "branch": planned.branch or None,
        "waits_for": planned.waits_for,
        "purpose": approvals.with_counts(block.purpose, counts),
        "checks": [secrets.mask(command) for command in block.checks],
        "items": [
            {"text": approvals.with_counts(point.text, counts), "done": point.ticked} for point in block.items
        ],
        "sign_offs": [{"text": point.text, "done": point not in unticked} for point in block.sign_offs],
    }


def _list(place: Place, as_json: bool) -> None:
    plan = planning.plan(place)
    counts = approvals.counts(place, "\n".join(planned.block.prose for planned in plan))
    if as_json:
        console.data([_as_data(planned, counts) for planned in plan])
    else:
        text = approvals.with_counts("\n\n".join(map(_as_text, plan)), counts)
        console.say(text or "No blocks yet. `holdover block add` starts the plan.")
    planning.require_order(place, plan)


def _next(place: Place, session: Session, title: str, as_json: bool) -> None:
    tell = console.remark if as_json else console.say
    tell(*claims.free_orphans(place, session.id))
    planned = working.take(place, session, title)
    counts = approvals.counts(place, planned.block.prose)
    if as_json:
        console.data(_as_data(planned, counts))
    else:
        console.say(approvals.with_counts(_as_text(planned), counts))
    tell("", "Work this block only. Then run `holdover block finish`, and stop.")


def _finish(place: Place, session: Session, as_json: bool) -> None:
    planned, facts = finishing.finish(place, session)
    record = "\n".join(map(item, facts))
    if as_json:
        console.data(
            {"title": planned.block.title, "state": planned.state, "record": record, "next": working.STOP}
        )
        return
    console.say(record, "", f"Noted in {place.plan_path}.")
    console.say(*(f"Waiting for a person: {point.text}" for point in planned.unticked()), working.STOP)


def _add(place: Place, title: str, options: Options) -> None:
    new = adding.NewBlock(
        title=title,
        purpose=options.purpose,
        items=options.item,
        checks=options.check,
        sign_offs=options.sign_off,
        after=options.after,
    )
    adding.add(place, new)
    message = f"Added to {place.plan_path}."
    if new.checks:
        message += " `holdover allow` approves its checks."
    console.say(message, *secrets.notices("\n".join([title, new.purpose, *new.items, *new.sign_offs])))


def _chosen(place: Place, session: Session, title: str) -> Planned:
    if title:
        return planning.named(place, title)
    planned = planning.held_by(place, session)
    if not planned:
        raise Problem("this session holds no block; name one")
    return planned


def _not_posing(place: Place, session: Session) -> Session:
    """Inside a client, neither `--session` nor a cleared environment makes the caller a person."""
    if session.is_manual:
        return identify(place.store, long_lived=True)
    return session


def _release(place: Place, session: Session, title: str) -> None:
    planned = _chosen(place, session, title)
    working.release(place, _not_posing(place, session), planned)
    console.say(f"“{planned.block.title}” is open again.")


def _sign_off(place: Place, session: Session, planned: Planned) -> None:
    working.tick(place, _not_posing(place, session), planned, planned.unticked())
    console.say(f"Signed off “{planned.block.title}”.")


def _tick(place: Place, session: Session, title: str) -> None:
    """A client may have saved a rule for all of `holdover block`, so being run proves nothing here."""
    planned = _chosen(place, session, title)
    if not sys.stdin.isatty() or not _not_posing(place, session).is_manual:
        raise NeedsChoice("only a person signs off: in the workspace, or with `holdover sign-off TITLE`")
    console.say(*(item(point.text) for point in planned.unticked()))
    if planned.unticked() and not console.confirm("Sign these off?", yes=False):
        raise Problem("nothing was signed off")
    _sign_off(place, session, planned)


def block(options: Options) -> None:
    place, title = locate(options.project), " ".join(options.title)
    session = identify(place.store, options.session)
    match options.action:
        case "list":
            _list(place, options.json)
        case "next":
            _next(place, session, title, options.json)
        case "finish":
            _finish(place, session, options.json)
        case "add":
            _add(place, title, options)
        case "release":
            _release(place, session, title)
        case "tick":
            _tick(place, session, title)


def sign_off(options: Options) -> None:
    place = locate(options.project)
    _sign_off(place, identify(place.store, options.session), planning.named(place, " ".join(options.title)))


def prove(options: Options) -> int:
    command = options.command
    if command[:1] == ["--"]:
        command = command[1:]
    if not command:
        raise Misuse("give the command after --, as in `holdover prove -- pytest`")
    place = locate(options.project)
    result = proof.prove(place, identify(place.store, options.session), command)
    console.remark(result.entry)
    return int(result.status != 0)


def allow(options: Options) -> int:
    place = locate(options.project)
    commands = proof.unapproved(place)
    if not commands:
        console.say("No command awaits approval.")
        return 0
    # Not masked: a mask could hide the very part of a command that a person would refuse.
    console.say(
        f"The files of {place.project.name} ask to run:", *(item(command, "  $ ") for command in commands)
    )
    if not console.confirm("Let holdover run these in this project?", options.yes):
        return 1
    approvals.approve(place, commands)
    console.say("Approved.")
    return 0
