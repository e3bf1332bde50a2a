import subprocess
import sys
from pathlib import Path

import pytest

from holdover.agents.clients import CLIENTS
from holdover.agents.record import Depth
from holdover.text.turns import Delivery, Speaker, Stop, tool_summary
from support.clients import Chat
from support.samples import TOKEN

REAL = Path(__file__).parent / "real"
RECORDS = [path for path in sorted(REAL.rglob("*-*.jsonl")) if not path.name.startswith("agent-")]


def client_of(path):
    return next(client for client in CLIENTS.values() if client.reader().recognises(str(path)))


def read(path, depth=Depth.TURNS):
    client = client_of(path)
    return client.reader()(client.name, str(path), depth).read()


def real(case):
    return [read(path) for path in RECORDS if path.is_relative_to(REAL / case)]


def test_a_conversation_comes_in_order_with_what_the_record_knows(repo):
    chat = Chat(repo).user("Tidy up").reply("Looking.").call("Read", file_path="a.py").result()
    chat.call("Bash", command="rm -r\n  old").result("The user doesn't want to proceed.", error=True)
    chat.user("[Request interrupted by user for tool use]").user("Never delete")
    chat.call("AskUserQuestion").result(toolUseResult={"answers": {"Move them?": "Yes"}})
    chat.add("system", subtype="compact_boundary").user("A summary", isCompactSummary=True)
    chat.user("[Request interrupted by user]").user("<bash-input>ls</bash-input>")
    chat.user('Why? <pasted_content id="a">\nAlways fails\n</pasted_content id="a">')
    turns = read(chat.save()).turns
    assert [(turn.speaker, turn.text, turn.after, turn.failed) for turn in turns] == [
        (Speaker.PERSON, "Tidy up", None, None),
        (Speaker.MODEL, "Looking.", None, None),
        (Speaker.TOOL, "Read: a.py", None, False),
        (Speaker.TOOL, "Bash: rm -r old", None, True),
        (Speaker.PERSON, "Never delete", Stop.REFUSED_TOOL, None),
        (Speaker.TOOL, "AskUserQuestion", None, False),
        (Speaker.PERSON, "Yes", None, None),
        (Speaker.COMPACTION, "", None, None),
        (Speaker.PERSON, "!ls", None, None),
        (Speaker.PERSON, "Why? Always fails", Stop.INTERRUPTION, None),
    ]
    assert (turns[6].delivery, turns[6].question) == (Delivery.ANSWER, "Move them?")
    assert [turn.text for turn in turns if turn.housekeeping] == ["!ls"]
    assert turns[-1].own_words() == "Why?"
    assert [turn.at for turn in turns] == sorted(turn.at for turn in turns)


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.name)
def test_speech_alone_has_the_same_turns_in_the_same_places(path):
    """A search's match names its turn by position, and the reader opens there."""

    def outline(turns):
        return [(turn.speaker, turn.speaker is Speaker.TOOL or turn.text) for turn in turns]

    assert outline(read(path, Depth.SPEECH).turns) == outline(read(path).turns)


def test_a_rewind_abandons_the_replies_too(repo):
    chat = Chat(repo).user("One").reply("1")
    fork = chat.parent
    chat.user("Two").reply("2").user("Three", parentUuid=fork).reply("3")
    assert [turn.text for turn in read(chat.save()).turns if turn.abandoned] == ["Two", "2"]


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.name[-18:])
def test_turns_and_context_size_agree_with_a_recovery(path):
    conversation, work = read(path), read(path, Depth.WORK)
    assert [turn for turn in conversation.turns if turn.speaker is Speaker.PERSON] == work.instructions
    replies = [turn.text for turn in conversation.turns if turn.speaker is Speaker.MODEL]
    assert replies[-3:] == list(work.replies)
    assert client_of(path).context_size(str(path)) == work.tokens


@pytest.mark.parametrize(("case", "failed"), [
    ("codex_old", ["apply_patch: app.py", "shell: echo boom >&2; exit 3"]),
    ("gemini_tools", ["run_shell_command: python3 missing.py"]),
])  # fmt: skip
def test_failed_tools_are_marked(case, failed):
    assert [turn.text for turn in real(case)[0].turns if turn.failed] == failed


def test_codex_s_interruption_and_compaction_are_marked():
    turns = real("codex_tui")[0].turns
    assert [turn.after for turn in turns if turn.after] == [Stop.INTERRUPTION]
    assert [turn.speaker for turn in turns].count(Speaker.COMPACTION) == 1


def test_only_a_run_that_no_person_joined_is_scripted(repo):
    chat = Chat(repo).user("Lint it", entrypoint="sdk-cli").reply("Done")
    assert read(chat.save()).scripted
    assert not read(chat.user("And now?", entrypoint="cli").save()).scripted
    assert [real(case)[0].scripted for case in ("codex_tools", "codex_tui")] == [True, False]


def test_context_size_looks_past_outages_subagents_and_long_lines(repo):
    size_of = CLIENTS["claude"].context_size
    chat = Chat(repo).user("Go").reply("Went", tokens=86_000).reply("Aside", isSidechain=True)
    assert size_of(chat.user("tokens " * 100_000).outage().save()) == 86_000
    chat.add("system", subtype="compact_boundary", compactMetadata={"postTokens": 900})
    assert size_of(chat.save()) == 900
    assert size_of(repo / "not yet written") == 0


def test_context_size_needs_no_reader():
    code = "import sys; from holdover.agents.clients import CLIENTS; CLIENTS['claude'].context_size(sys.argv[1]); print(*sys.modules)"
    assert "msgspec" not in subprocess.check_output([sys.executable, "-c", code, RECORDS[0]], text=True)


def test_a_summary_never_holds_half_a_secret():
    assert tool_summary("Bash", "x" * 185 + " " + TOKEN) == f"Bash: {'x' * 185} …"
