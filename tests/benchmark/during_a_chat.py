"""What a chat waits for: the hooks, `note`, `recall` and the MCP tools."""

import asyncio
import json
import time

from benchmark import inputs
from benchmark.timing import Sample, compare, environment, peer, process
from support.commands import PROGRAM
from support.samples import PLAN, WORK

HALF = 0.5
ROUNDS = 30
STAGE = ("stage", "A note", "--body", "words", "--partition", "ops", "--store", "knowledge", "--source", "me")


def _magnemo(folder, options, *arguments):
    """In a new vault of its own, so that what is staged never slows its boot pack."""
    (vault := folder / inputs.fresh_name()).mkdir()
    if options.peers:
        peer(options, "magnemo", "init", home=vault)()
    return peer(options, "magnemo", *arguments, home=vault)


def _project(home, boards, handoff=WORK):
    """A repository whose last session was triaged, so that the brief has folded entries to look up."""
    project = inputs.repository(home)
    (project / "HandOver.md").write_text(handoff)
    (project / "Blocks.md").unlink()
    inputs.boards(home, project, boards)
    for arguments in (
        ["list"],
        ["note", "--session", "last", "--as", "trap", "The lamp overheats"],
        ["triage", "last", "--fold", "1"],
    ):
        process([PROGRAM, *arguments], home, project)()
    return project


def _hook(name, home, project):
    def measure():
        event = {"hook_event_name": name, "session_id": inputs.fresh_name(), "cwd": str(project)}
        event["prompt"] = inputs.words(15)
        sample = process([PROGRAM, "hook", "claude"], home, project, stdin=json.dumps(event))()
        assert not (home / ".handoffs/.holdover/hook.log").exists(), "the hook failed"
        return sample

    return measure


def hooks(folder, options):
    bootpack = _magnemo(folder, options, "bootpack", "--stdout")

    def against_bootpack(job, ours):
        compare(job, ours, bootpack, "`magnemo bootpack`", goal=HALF, rounds=ROUNDS)

    project = _project(home := folder / "long", boards=10, handoff=inputs.long_handoff())
    against_bootpack("Prompt hook, 2,000 items", _hook("UserPromptSubmit", home, project))
    against_bootpack(
        "`recall`, 2,000 items", lambda: process([PROGRAM, "recall", inputs.words(6)], home, project)()
    )
    against_bootpack("Start hook, 2,000 items", _hook("SessionStart", home, project))
    (project / "Blocks.md").write_text(PLAN)
    against_bootpack("Start hook, 2,000 items and a plan", _hook("SessionStart", home, project))
    for number in (10, 10_000):
        project = _project(home := folder / str(number), boards=number)
        against_bootpack(f"Start hook, {number:,} boards", _hook("SessionStart", home, project))

    home = folder / "records"
    for _ in range(1200):
        inputs.chat(home, home / "proj", size=3000, turns=1)
    against_bootpack("Start hook, 1,200 chat records", _hook("SessionStart", home, _project(home, boards=10)))


def notes(folder, options):
    for number in (10, 10_000):
        project = _project(home := folder / str(number), boards=number)
        note = process([PROGRAM, "note", "--session", "now", "the lamp has gone out"], home, project)
        stage = _magnemo(folder, options, *STAGE)
        compare(f"`note`, {number:,} boards", note, stage, "`magnemo stage`", goal=HALF, rounds=ROUNDS)
        compare(f"`brief`, {number:,} boards", process([PROGRAM, "brief"], home, project))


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

    tools = {
        "note": {"text": "the lamp"},
        "brief": {},
        "recall": {"question": "lamp"},
        "search": {"words": "lamp"},
    }
    for tool, arguments in tools.items():
        compare(f"MCP `{tool}`, 1,000 boards", iter(asyncio.run(calls(tool, arguments))).__next__)
