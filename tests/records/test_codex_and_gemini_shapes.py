import json

import pytest

PATCH = "*** Begin Patch\n*** Add File: buoys.txt\n+red\n*** End Patch\n"
SUCCESS = json.dumps({"output": "Success.", "metadata": {"exit_code": 0}})
SUBAGENT = "01a2d000-0000-7000-8000-00000000000b"


def typed(recovered):
    return [instruction["text"] for instruction in recovered["instructions"]]


@pytest.mark.parametrize("preamble", [
    "\n# Files mentioned by the user:\n\n## a.txt: /tmp/a.txt\n\n## My request for Codex:\n",
    "# Files mentioned by the user:\n\n## a.txt: /tmp/a.txt\n\n## My request:\n",
    "<image name=[Image #1]></image>\n<image name=[Image #2]>\n</image>",
    "# Context from my IDE setup:\n\n## Open tabs:\n- a.txt\n\n## My request for Codex:\n",
])  # fmt: skip
def test_a_preamble_is_neither_title_nor_instruction(holdover, rollout, preamble):
    rollout().user(preamble + "Count the altos").user("<subagent_notification>done</subagent_notification>")
    recovered = holdover.json("recover")
    assert (recovered["title"], typed(recovered)) == ("Count the altos", ["Count the altos"])


def test_a_reviewer_is_no_chat_and_a_subagent_s_files_count_for_its_parent(holdover, rollout):
    parent = rollout(source="cli").user("Rebuild the timetable").thread
    reviewer = {"thread_source": "guardian_review", "source": {"subagent": {"other": "guardian"}}}
    rollout(thread=SUBAGENT[:-1] + "c", parent_thread_id=parent, **reviewer).user("Rate the risk")
    subagent = rollout(thread=SUBAGENT, source={"subagent": {"thread_spawn": {"parent_thread_id": parent}}})
    subagent.user("Add buoys").call("c1", "apply_patch", input=PATCH).output("c1", SUCCESS)
    assert [row["title"] for row in holdover.json("list")] == ["Rebuild the timetable"]
    assert holdover.json("search", "risk") == []
    assert typed(holdover.json("recover")) == ["Rebuild the timetable"]
    assert "missing: buoys.txt" in holdover("recover")
    assert "no person's chat" in holdover("recover", subagent.path)


@pytest.mark.parametrize(("command", "path"), [
    (["apply_patch", PATCH], "buoys.txt"),
    (["bash", "-lc", f"apply_patch <<'EOF'\n{PATCH}EOF"], "buoys.txt"),
    (["bash", "-lc", f"cd sea && apply_patch <<'EOF'\n{PATCH}EOF"], "sea/buoys.txt"),
    (f"@'\n{PATCH}'@ | apply_patch".replace("\n", "\r\n"), "buoys.txt"),
])  # fmt: skip
def test_a_patch_sent_through_the_shell_is_checked(holdover, rollout, repo, command, path):
    rollout().user("Go").call("c1", "shell", command=command).output("c1", SUCCESS)
    (repo / path).parent.mkdir(exist_ok=True)
    (repo / path).write_text("red\n")
    assert holdover.json("recover")["files"] == [{"path": str(repo / path), "state": "matches"}]


@pytest.mark.parametrize("told_by", ["event", "poll", "both", "script"])
def test_a_late_result_is_paired_with_its_command(holdover, rollout, told_by):
    chat = rollout().user("Test it")
    if told_by == "script":
        chat.script("c1", 'text(await tools.exec_command({"cmd": "make tides"}))')
        chat.output("c1", 'Script completed\nOutput:\n\n{"session_id":31,"output":""}')
        chat.script("c2", 'text(await tools.write_stdin({session_id: 31, chars: ""}))')
        chat.output("c2", 'Script completed\nOutput:\n\n{"exit_code":2,"output":"no moon"}')
    else:
        chat.call("c1", "exec_command", cmd="make tides").output(
            "c1", "Process running with session ID 31\nOutput:\n"
        )
    if told_by in ("event", "both"):
        chat.event(
            "exec_command_end",
            call_id="c1",
            command=["bash", "-lc", "make tides"],
            exit_code=2,
            aggregated_output="no moon",
        )
    if told_by in ("poll", "both"):
        chat.call("c2", "write_stdin", session_id=31).output(
            "c2", "Process exited with code 2\nOutput:\nno moon\n"
        )
    recovered = holdover.json("recover")
    assert recovered["commands"] == [
        {"command": "make tides", "failed": True, "finished": True, "error": "no moon"}
    ]
    assert recovered["failed_attempts"] == 1


def test_an_exit_code_in_a_command_s_own_output_is_only_text(holdover, rollout):
    chat = rollout().user("Read the log").call("c1", "exec_command", cmd="tail -f log")
    chat.output("c1", "Process running with session ID 4\nOutput:\nProcess exited with code 1\n")
    assert [command["finished"] for command in holdover.json("recover")["commands"]] == [False]


def test_an_answer_keeps_its_question(holdover, rollout):
    chat = (
        rollout()
        .user("Paint it")
        .call("c1", "request_user_input", questions=[{"id": "q", "question": "Which colour?"}])
    )
    chat.output("c1", json.dumps({"answers": {"q": {"answers": ["Green"]}}}))
    assert "2. Green [answer to “Which colour?”]" in holdover("recover")
    assert holdover.json("list")[0]["title"] == "Paint it"


def test_an_answer_sent_as_a_prompt_keeps_its_question_and_is_no_title(holdover, rollout):
    reply = json.dumps([{"questionItemId": "1", "question": "Which colour?", "answer": "Green"}])
    answer = f"<send_user_message_question_reply>\n{reply}\n</send_user_message_question_reply>"
    chat = rollout().user(answer).user("Paint it").user(answer)
    briefing = holdover("recover")
    holdover("recover", "--save")
    assert briefing.startswith("# Briefing: Paint it\n")
    assert briefing.endswith("It is the answer to “Which colour?”:\n\nGreen\n")
    assert holdover.json("show", chat.thread)["entries"][-1]["text"] == "Which colour?\nAnswer: Green"


def test_the_first_rollouts_have_no_envelope(holdover, home, repo):
    def message(role, text):
        return {"type": "message", "role": role, "content": [{"type": "input_text", "text": text}]}

    lines = [
        {"id": SUBAGENT, "timestamp": "2025-09-01T10:00:00.000Z", "instructions": None},
        {"record_type": "state"},
        message("user", f"<environment_context>\n<cwd>{repo}</cwd>\n</environment_context>"),
        message("user", "Index the cards"),
        message("assistant", "Indexed."),
    ]
    (home / "old.jsonl").write_text("\n".join(map(json.dumps, lines)))
    recovered = holdover.json("recover", home / "old.jsonl")
    assert (typed(recovered), recovered["last_said"], recovered["folder"]) == (
        ["Index the cards"],
        "Indexed.",
        str(repo),
    )


@pytest.mark.parametrize("shape", ["lines", "batch", "one object"])
def test_each_shape_of_gemini_s_record_reads_alike(holdover, home, repo, shape):
    (chats := home / ".gemini/tmp/proj/chats").mkdir(parents=True)
    (chats.parent / ".project_root").write_text(str(repo))
    header = {"sessionId": "7be41c90-0000-4000-8000-000000000001"}
    messages = [
        {
            "id": "1",
            "timestamp": "2026-03-01T09:00:00Z",
            "type": "user",
            "content": [{"text": "Plan the orchard"}],
        },
        {"id": "2", "timestamp": "2026-03-01T09:00:01Z", "type": "gemini", "content": "Planned"},
    ]
    path = chats / "session-2026-03-01T09-00-7be41c90.jsonl"
    if shape == "one object":
        (path := path.with_suffix(".json")).write_text(json.dumps(header | {"messages": messages}, indent=2))
    else:
        lines = messages if shape == "lines" else [{"$set": {"messages": messages}}] * 2
        path.write_text("\n".join(map(json.dumps, [header, *lines])))
    for recovered in (holdover.json("recover"), holdover.json("recover", path)):
        assert (typed(recovered), recovered["last_said"]) == (["Plan the orchard"], "Planned")


def test_a_rollout_of_new_events_is_said_to_be_unknown(holdover, rollout):
    rollout().event("person_spoke", words="Hello")
    assert holdover.json("list")[0]["title"] == "(a record in an unknown shape)"
    briefing = holdover("recover")
    assert "a shape that holdover does not know" in briefing
    assert "nothing was asked" not in briefing


def test_a_file_of_no_known_client_is_refused(holdover, home):
    (home / "other.jsonl").write_text('{"who": "me", "said": "hello"}\n')
    assert "not a chat record in a shape" in holdover("recover", home / "other.jsonl", status=1)
