"""The other commands, on many boards, a large handoff and many projects."""

from benchmark import inputs
from benchmark.timing import compare, process
from support.commands import PROGRAM
from support.samples import DRIFTED, draft


def verbs(folder, options):
    for number in (1000, 10_000):
        home = folder / str(number)
        inputs.boards(home, project := inputs.repository(home), number)

        def command(*arguments, home=home, project=project, **more):
            return process([PROGRAM, *arguments], home, project, **more)

        def save():
            return command(
                "save", "--session", inputs.fresh_name(), stdin=draft(f"Task {inputs.fresh_name()}")
            )()

        def load():
            name = inputs.fresh_name()
            command("save", "--session", f"saver-{name}", stdin=draft(f"Task {name}"))()
            return command("load", f"saver-{name}", "--session", name)()

        goal, label = 150 if number == 1000 else None, f"{number:,} boards"
        triage, undo = command("triage", "s00000", "--fold", "1,2", "--discard", "3"), command("undo")
        compare(f"`save`, {label}", save, goal=goal, rounds=7)
        compare(f"`load`, {label}", load, goal=goal, rounds=7)
        compare(f"`triage`, {label}", lambda triage=triage, undo=undo: (triage(), undo())[0], rounds=5)
        compare(f"`undo`, {label}", lambda triage=triage, undo=undo: (triage(), undo())[1], rounds=5)
        for arguments in (
            ["show", "s00000"],
            ["list"],
            ["search", "Task"],
            ["log"],
            ["timeline"],
            ["block", "list"],
        ):
            compare(f"`{arguments[0]}`, {label}", command(*arguments), rounds=5)
        first = command(
            "note", "--session", "s00000", "more", before=(home / ".handoffs/.holdover/index.db").unlink
        )
        compare(f"`note` with no index, {label}", first, rounds=1)


def handoffs(folder, options):
    project = inputs.repository(folder)
    for size, label in ((100_000, "100 KB"), (1_000_000, "1 MB")):
        text = inputs.handoff(size)

        def edit(text=text):
            (project / "HandOver.md").write_text(f"{text}- {inputs.fresh_name()}\n")

        goal = 100 if size == 100_000 else None
        compare(
            f"`check`, {label}, just edited",
            process([PROGRAM, "check"], folder, project, before=edit, statuses=[1]),
            goal=goal,
            rounds=7,
        )
        compare(
            f"`check`, {label}, unchanged",
            process([PROGRAM, "check"], folder, project, statuses=[1]),
            goal=goal,
            rounds=7,
        )
        compare(f"`prune`, {label}", process([PROGRAM, "prune"], folder, project, before=edit), rounds=3)
        compare(
            f"`check --fix`, {label}",
            process(
                [PROGRAM, "check", "--fix"], folder, project, before=lambda text=text: edit(DRIFTED + text)
            ),
            rounds=3,
        )
    for number in (100, 300):
        home = folder / str(number)
        for n in range(number):
            (home / f"p{n}").mkdir(parents=True)
            (home / f"p{n}/HandOver.md").write_text(inputs.handoff(5000))
        process([PROGRAM, "status", "--add", *home.iterdir()], home)()
        compare(
            f"`status`, {number:,} projects",
            process([PROGRAM, "status"], home),
            goal=100 if number == 100 else None,
            rounds=7,
        )
