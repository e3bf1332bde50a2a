"""Records that the real clients wrote against a scripted model, trimmed. truth.json says what was typed and done."""

import json
from pathlib import Path

import pytest
import zstandard

from support.real_records import REAL, environment_for

# The clients write these to no record.
UNRECORDED = ("/exit", "/rewind", "/resume", "/fork")
UNRECORDED_BY = {
    "codex": ("/rename", "/compact", "/clear"),
    "copilot": ("/rename", "/compact"),
    "opencode": ("/rename", "/compact"),
    "pi": ("/name", "/compact", "/quit"),
    "qwen": ("!", "/quit"),
}


def recovered(holdover, case):
    env = environment_for(case)
    rows = sorted(holdover.json("list", "--all", env=env), key=lambda row: row["last_active"])
    return rows, [holdover.json("recover", row["session"], env=env) for row in rows]


@pytest.mark.parametrize("case", sorted(path.name for path in REAL.iterdir()))
def test_the_truth_is_matched(holdover, case):
    truth = json.loads((REAL / case / "truth.json").read_text())
    rows, chats = recovered(holdover, case)
    skipped = (*UNRECORDED, *UNRECORDED_BY.get(truth["client"], ()), *truth.get("not_recorded", ()))
    # A fork repeats what its parent was told.
    given = list({(i["text"], i["at"]): i for chat in chats for i in chat["instructions"]}.values())
    typed = [
        i["text"] for i in given if not i["note"].startswith("answer") and not i["text"].startswith(skipped)
    ]
    wanted = [
        text.replace("/load", "/handoff:load").replace("/handoff:handoff", "/handoff")
        for text in truth["typed"]
        if not text.startswith(skipped)
    ]
    assert [text.replace("/handoff:handoff", "/handoff") for text in typed] == wanted
    assert [i["text"] for i in given if i["abandoned"]] == truth.get("abandoned", [])
    assert {Path(f["path"]).name for chat in chats for f in chat["files"]} == {
        *truth["files_changed"],
        *truth.get("files_changed_by_subagent", ()),
    }
    commands = [command for chat in chats for command in chat["commands"]]
    assert {c["command"] for c in commands} == {
        *truth["commands_run"],
        *truth.get("commands_run_by_subagent", ()),
    }
    if "failed_commands" in truth:
        assert [c["command"] for c in commands if c["failed"]] == truth["failed_commands"]
    assert {row["project"] for row in rows} == {truth["cwd"]}
    assert truth.get("title", rows[0]["title"]) == rows[0]["title"]


@pytest.mark.parametrize(
    ("case", "ended", "failures"),
    [
        ("outage", "API Error: 500", 2),
        ("kill9", "middle of a tool call", 0),
        ("codex_tools", "high demand", 1),
        ("copilot", "400 Mock failure", 1),
        ("qwen_kill9", "middle of a tool call", 0),
    ],
)
def test_how_a_chat_died(holdover, case, ended, failures):
    (row,), (chat,) = recovered(holdover, case)
    assert (row["state"], chat["failed_attempts"]) == ("died", failures)
    assert ended in chat["ended"]
    assert row["tokens"] > 10_000


def test_a_codex_fork_has_its_parent_s_history_even_when_compressed(holdover, home):
    (folder := home / ".codex/sessions").mkdir(parents=True)
    for path in (REAL / "codex_tui").rglob("rollout-*"):
        (folder / f"{path.name}.zst").write_bytes(zstandard.compress(path.read_bytes()))
    fork = "01a2d724-35ed"
    texts = [found["text"] for found in holdover.json("recover", fork)["instructions"]]
    assert (texts[0], texts[-1]) == ("Run the slow job", "In the fork")
    next(folder.glob("*01a2d723*")).unlink()
    assert "whose record is gone" in holdover("recover", fork)
