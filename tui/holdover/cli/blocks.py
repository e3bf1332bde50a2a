from holdover.cli import console
from holdover.cli.commands import Options
from holdover.core import approvals, claims
from holdover.core.place import Place, locate
from holdover.core.session import identify
from holdover.flows.blocks import plan as planning
from holdover.flows.blocks import proof
from holdover.flows.blocks import working as flow
from holdover.flows.blocks.plan import Planned
from holdover.problems import Misuse, Problem


def _print(place: Place, plan: list[Planned], as_json: bool, single: bool = False) -> None:
    text = "\n\n".join(planned.describe() for planned in plan)
    counts = approvals.counts(place, text)
    if not as_json:
        return console.say(
            approvals.with_counts(text, counts) or "No blocks yet. `holdover block add` starts the plan."
        )
    found = [
        {
            "title": block.title,
            "state": planned.state,
            "owner": record.owner or None,
            "branch": record.header.branch or None,
            "purpose": approvals.with_counts(block.purpose, counts),
            "checks": block.checks,
            "items": [{"text": approvals.with_counts(e.text, counts), "done": e.ticked} for e in block.items],
            "sign_offs": [{"text": e.text, "done": e not in planned.unticked()} for e in block.sign_offs],
        }
        for planned in plan
        for block, record in [planned]
    ]
    return console.data(found[0] if single else found)


def block(options: Options) -> None:
    place, title = locate(options.project), " ".join(options.title)
    session = identify(place.store, options.session)
    if options.action == "list":
        _print(place, planning.plan(place), options.json)
    elif options.action == "next":
        (console.remark if options.json else console.say)(*claims.free_orphans(place, session.id))
        _print(place, [flow.take(place, session, title)], options.json, single=True)
        (console.remark if options.json else console.say)(
            "", "Work this block only. Then run `holdover block finish`, and stop."
        )
    elif options.action == "finish":
        planned, record = flow.finish(place, session)
        if options.json:
            console.data(
                {"title": planned.block.title, "state": planned.state, "record": record, "next": flow.STOP}
            )
        else:
            waits = [f"Waiting for a person: {found.text}" for found in planned.unticked()]
            console.say(record, "", *waits, flow.STOP)
    elif options.action == "add":
        planning.add(place, title, options.purpose, options.item, options.check, options.sign_off)
        console.say(
            f"Added to {planning.plan_path(place)}."
            + " `holdover allow` approves its checks." * bool(options.check)
        )
    elif not (chosen := planning.named(place, title) if title else planning.held_by(place, session)):
        raise Problem(f"this session holds no block; name the one to {options.action}")
    elif options.action == "tick":
        flow.tick(place, session, chosen, chosen.unticked())
        console.say(f"Signed off “{chosen.block.title}”.")
    else:
        flow.release(place, session, chosen)
        console.say(f"“{chosen.block.title}” is open again.")


def prove(options: Options) -> int:
    if not (command := options.command[options.command[:1] == ["--"] :]):
        raise Misuse("give the command after --, as in `holdover prove -- pytest`")
    place = locate(options.project)
    status, entry = proof.prove(place, identify(place.store, options.session), command)
    console.remark(entry)
    return int(status != 0)


def allow(options: Options) -> int:
    place = locate(options.project)
    if not (commands := proof.unapproved(place)):
        console.say("No command awaits approval.")
        return 0
    console.say(
        f"The files of {place.project.name} ask to run:",
        *("  $ " + c.replace("\n", "\n    ") for c in commands),
    )
    if not console.confirm("Let holdover run these in this project?", options.yes):
        return 1
    approvals.approve(place, commands)
    console.say("Approved.")
    return 0
