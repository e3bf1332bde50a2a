import json

from support.commands import run


def test_copilot_gets_its_brief_again_with_the_first_prompt_after_a_compaction(repo):
    payload = json.dumps({"sessionId": "chat", "cwd": str(repo)})
    events = (
        "sessionStart",
        "userPromptSubmitted",
        "preCompact",
        "userPromptSubmitted",
        "userPromptSubmitted",
    )
    _, before, _, after, later = (run("hook", "copilot", event, stdin=payload).out for event in events)
    assert (before, "holdover note" in after, later) == ("", True, "")
