"""What is measured. Each suite gets an empty folder and the command line's options."""

import asyncio
import itertools
import json
import os
import shutil
import sys
import time
from pathlib import Path

from benchmark import inputs
from benchmark.exports import imports
from benchmark.looking_back import past
from benchmark.timing import Sample, Screen, compare, environment, first_rows, process
from support.commands import PROGRAM
from support.samples import DRIFTED, draft

fresh = (f"n{number}" for number in itertools.count())


def peer(options, name, *arguments, **more):
    return process([options.peers / name, *arguments], **more) if options.peers else None


def notes(folder, options):
    floor = process([sys.executable, "-c", "pass"], folder)
    vault = {"home": folder / "vault"}
    vault["home"].mkdir()
    if options.peers:
        peer(options, "magnemo", "init", **vault)()
    bootpack = peer(options, "magnemo", "bootpack", "--stdout", **vault)
    stage = peer(
        options,
        "magnemo",
        "stage",
        "A note",
        "--body",
        "words",
        "--partition",
        "ops",
        "--store",
        "knowledge",
        "--source",
        "me",
        **vault,
    )
    for number in (10, 10_000):
        home = folder / str(number)
        inputs.boards(home, project := inputs.repository(home), number)
        at = {"home": home, "cwd": project}
        process([PROGRAM, "list"], **at)()
        note = process([PROGRAM, "note", "--session", "now", "the lamp has gone out"], **at)
        event = json.dumps(
            {"hook_event_name": "SessionStart", "session_id": "new", "cwd": str(project), "source": "startup"}
        )
        label = f"{number:,} boards"
        compare(f"`note`, {label}", note, floor, "`python -c pass`", 3.5, 30)
        compare(f"`brief`, {label}", process([PROGRAM, "brief"], **at), floor, "`python -c pass`", 3.5, 30)
        compare(
            f"Start hook, {label}",
            process([PROGRAM, "hook"], stdin=event, **at),
            bootpack,
            "`magnemo bootpack`",
            0.5,
            30,
        )
        compare(f"`note`, {label}", note, stage, "`magnemo stage`", 0.6)


def verbs(folder, options):
    for number in (1000, 10_000):
        home = folder / str(number)
        inputs.boards(home, project := inputs.repository(home), number)

        def command(*arguments, home=home, project=project, **more):
            return process([PROGRAM, *arguments], home, project, **more)

        def save():
            return command("save", "--session", next(fresh), stdin=draft(f"Task {next(fresh)}"))()

        def load():
            name = next(fresh)
            command("save", "--session", f"saver-{name}", stdin=draft(f"Task {name}"))()
            return command("load", f"saver-{name}", "--session", name)()

        goal, label = 150 if number == 1000 else None, f"{number:,} boards"
        triage, undo = command("triage", "s00000", "--fold", "1,2", "--discard", "3"), command("undo")
        compare(f"`save`, {label}", save, goal=goal, rounds=7)
        compare(f"`load`, {label}", load, goal=goal, rounds=7)
        compare(f"`triage`, {label}", lambda triage=triage, undo=undo: (triage(), undo())[0], rounds=5)
        compare(f"`undo`, {label}", lambda triage=triage, undo=undo: (triage(), undo())[1], rounds=5)
        for arguments in (["show", "s00000"], ["list"], ["search", "Task"], ["log"], ["block", "list"]):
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
            (project / "HandOver.md").write_text(f"{text}- {next(fresh)}\n")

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
    for number in (100, 1000):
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


def briefings(folder, options):
    given = dict(zip((16, 160), options.chats or (), strict=False))
    for megabytes, goal in ((16, 0.5), (160, 0.33)):
        path = given.get(megabytes) or inputs.chat(folder, folder / "proj", megabytes * 10**6, 60)
        theirs = peer(options, "chf", path, "-o", "-", home=folder)
        compare(
            f"`recover`, {megabytes} MB chat",
            process([PROGRAM, "recover", path], folder),
            theirs,
            "`chf`",
            goal,
            9,
        )
        if megabytes == 16:
            propose, recover = (process([PROGRAM, verb, path], folder) for verb in ("propose", "recover"))
            compare("`propose`, 16 MB chat", propose, recover, "`recover`", 1.2, 15)
    path = inputs.chat(folder, folder / "proj", 2 * 10**9, 600)
    compare(
        "`recover`, 2 GB chat (goal: under 150 MB)", process([PROGRAM, "recover", path], folder), rounds=1
    )
    os.unlink(path)


def _history(folder, options):
    if options.history:
        shutil.copytree(options.history / ".claude", folder / ".claude")
    else:
        inputs.history(folder, 1200, 400_000)

    def forget():
        for name in (".handoffs", ".cache", ".local"):
            shutil.rmtree(folder / name, ignore_errors=True)

    return forget


def lists(folder, options):
    forget = _history(folder, options)
    for job, ours, theirs, first, later in (
        ("list", ["list"], [], 0.5, 1),
        ("search", ["search", "timeline"], ["timeline"], 1, 1.5),
    ):
        for when, before, goal, rounds in (("First", forget, first, 5), ("Later", None, later, 15)):
            compare(
                f"{when} `{job}`, 490 MB", process([PROGRAM, *ours, "--all", "--json"], folder, before=before),
                peer(options, "fr", "--json", "--all", *theirs, home=folder, before=before), "`fr`", goal, rounds,
            )  # fmt: skip


def screens(folder, options):
    empty = first_rows([sys.executable, Path(__file__).with_name("empty_app.py")], folder, folder, "Ready")
    inputs.boards(home := folder / "small", project := inputs.repository(home), 10)
    compare(
        "First rows, 10 boards", first_rows([PROGRAM], home, project, "Entry0003"), empty, "an empty app", 1.4
    )
    inputs.boards(home := folder / "long", project := inputs.repository(home), 1, entries=1000)
    compare(
        "First rows, 1,000 entries",
        first_rows([PROGRAM], home, project, "Entry0003"),
        empty,
        "an empty app",
        1.4,
    )
    with Screen([PROGRAM], home, project) as screen:
        screen.rest(2)
        counter = itertools.count(1)
        for key in "kdf":
            compare(
                f"Key `{key}` to paint, 1,000 entries",
                lambda key=key: screen.press(key, f"triage {next(counter)}/"),
                goal=16,
                rounds=30,
            )

        def noted():
            screen.rest(0.4)
            process([PROGRAM, "note", "--session", "s00000", "more"], home, project)()
            return screen.until(f"/{1000 + next(added)}", time.perf_counter())

        added = itertools.count(1)
        compare("A note's exit to the screen (goal: under 100 MB)", noted, goal=100)


def pickers(folder, options):
    inputs.history(few := folder / "few", 10, 60_000, 1)
    inputs.history(many := folder / "many", 10_000, 60_000, 1)
    small, large = (first_rows([PROGRAM], home, home / "p0", "Instruction 0") for home in (few, many))
    theirs = (
        first_rows([options.peers / "claude-code-log", "--tui"], few, few / "p0", "Instruction")
        if options.peers
        else None
    )
    compare("First rows, 10 chats", small, theirs, "`claude-code-log --tui`", 0.5, 7)
    process([PROGRAM, "search", "--all", "x"], many)()
    compare("First rows, 10,000 chats", large, small, "10 chats", 1.1, 7)
    with Screen([PROGRAM], many, many / "p0") as screen:
        screen.rest(3)
        screen.press("/", "end the search")
        screen.rest(2)
        for label, query, expected in (("common", "e", "Instruction"), ("absent", "§", "Nothing matches")):

            def typed(query=query, expected=expected):
                sample = screen.press(query, "Matches" if expected == "Instruction" else expected, 0.5)
                screen.press("\x7f", "No board")
                return sample

            compare(f"Search key, {label} text, 10,000 chats", typed, goal=50, rounds=9)


def mcp(folder, options):
    from mcp import Client, StdioServerParameters

    inputs.boards(folder, project := inputs.repository(folder), 1000)

    async def calls(tool, arguments):
        async with Client(
            StdioServerParameters(command=PROGRAM, args=["mcp"], env=environment(folder), cwd=project)
        ) as client:
            samples = []
            for _ in range(16):
                start = time.perf_counter()
                assert not (await client.call_tool(tool, arguments)).is_error
                samples.append(Sample((time.perf_counter() - start) * 1000))
            return samples

    for tool, arguments in (("note", {"text": "the lamp"}), ("brief", {}), ("search", {"words": "lamp"})):
        compare(f"MCP `{tool}`, 1,000 boards", iter(asyncio.run(calls(tool, arguments))).__next__)


SUITES = {
    suite.__name__: suite
    for suite in (notes, screens, past, pickers, briefings, lists, handoffs, verbs, mcp, imports)
}
