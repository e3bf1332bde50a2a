import json
import os

from mcp import Client, StdioServerParameters

from support.clients import Chat
from support.commands import PROGRAM
from support.samples import WORK, draft
from support.screen import story


def connect(**env):
    return Client(StdioServerParameters(command=PROGRAM, args=["mcp"], env=os.environ | env, cwd=os.getcwd()))


async def call(client, tool, meta=None, **arguments):
    return (await client.call_tool(tool, arguments, meta=meta)).content[0].text


@story
async def test_a_session_uses_every_tool(holdover, repo):
    (repo / "HandOver.md").write_text(WORK)
    (record := Chat(repo).user("Move the form")).save()
    async with connect() as client:
        tools = {tool.name for tool in (await client.list_tools()).tools}
        assert tools == {"brief", "recall", "note", "read_handoff", "search", "save", "load", "recover"}
        first, second = {"threadId": "t1"}, {"threadId": "t2"}
        await call(client, "note", first, text="the lamp", kind="trap")
        assert "the lamp" in await call(client, "brief", second)
        assert "the lamp" in await call(client, "search", words="lamp")
        assert await call(client, "read_handoff") == WORK
        assert "Saved 2" in await call(client, "save", first, draft=draft("Ship it"))
        assert "Claimed “Ship it”" in await call(client, "load", second)
        assert "taken by session t2" in await call(client, "load", {"threadId": "t3"})
        assert (await call(client, "recover")).endswith("Move the form")
        assert "no session" in await call(client, "recover", session_id=f"{repo}/HandOver.md")
        assert record.session in await call(client, "recover", session_id=record.session[:6])


@story
async def test_a_client_asks_before_what_nobody_let_through_and_not_before_recall(repo):
    def codex_asks(hints):
        return not hints.read_only_hint and (hints.destructive_hint or hints.open_world_hint)

    async with connect() as client:
        tools = (await client.list_tools()).tools
    assert {tool.name for tool in tools if codex_asks(tool.annotations)} == {"search", "recover", "load"}


@story
async def test_with_no_folder_it_asks_for_a_name(holdover, store):
    async with connect() as client:
        assert "which project or chat" in await call(client, "note", text="the lamp")
        assert await call(client, "note", text="the lamp", project="novel") == "Noted in novel."
        assert "the lamp" in await call(client, "brief", project="novel")
    entry = json.loads(holdover.attempt("setup", "desktop", "-p", "novel").out)["mcpServers"]["holdover"]
    assert entry == {"command": PROGRAM, "args": ["mcp", "-p", "novel"]}


@story
async def test_a_server_that_outlives_clear_finds_the_new_session(holdover, repo, home):
    (registry := home / ".claude/sessions").mkdir(parents=True)
    async with connect(CLAUDECODE="1", CLAUDE_CODE_SESSION_ID="before") as client:
        for session in ("before", "after"):
            (registry / "1.json").write_text(json.dumps({"pid": os.getpid(), "sessionId": session}))
            await call(client, "note", text=f"said {session}")
    assert (holdover.texts("before"), holdover.texts("after")) == (["said before"], ["said after"])


@story
async def test_load_gives_the_handoff_and_recover_passes_rules_on(holdover, repo):
    (repo / "HandOver.md").write_text(WORK)
    (record := Chat(repo).user("Move the form")).save()
    holdover.notes(record.session, "rule: Stay out of billing.", "blocker: No key.")
    async with connect() as client:
        assert WORK.strip() in await call(client, "load", {"threadId": "reader"})
        briefing = await call(client, "recover", {"threadId": "heir"})
    assert ("Stay out of billing." in briefing, "blocker: No key." in briefing) == (True, True)
    assert holdover.texts("heir") == ["Stay out of billing."]
