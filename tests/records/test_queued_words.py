"""Words typed while Claude Code is busy, as its versions record them."""

import pytest

from support.clients import Chat

NOTIFICATION = "<task-notification>done</task-notification>"
WORDS = "Make it green"
NEVER_SEEN = "still queued; the model never saw it"
QUEUE = {
    "type": ("enqueue", WORDS),
    "notify": ("enqueue", NOTIFICATION),
    "notify-json": ("enqueue", '{"task_id":"b1","description":"make"}'),
    "remove": ("remove", None),
    "remove-named": ("remove", WORDS),
    "dequeue": ("dequeue", None),
    "take-back": ("popAll", WORDS),
}
LINES = {"prompt": WORDS, "joined": WORDS + "\nand shiny", "notification": NOTIFICATION, "later": "Carry on"}


@pytest.mark.parametrize(("steps", "expected"), [
    ("type remove", [(WORDS, "")]),
    ("type remove type remove", [(WORDS, "")] * 2),
    ("type remove attach", [(WORDS, "")]),
    ("type attach remove", [(WORDS, "")]),
    ("type remove-named attach", [(WORDS, "")]),
    ("notify type remove", [(WORDS, "")]),
    ("notify-json remove type remove", [(WORDS, "")]),
    ("notify type dequeue prompt", [(WORDS, "")]),
    ("notify type dequeue notification remove", [(WORDS, "")]),
    ("notify type remove dequeue prompt", [(WORDS, "")]),
    ("type dequeue joined", [(LINES["joined"], "")]),
    ("type take-back", []),
    ("notify-json", []),
    ("notify type dequeue notification", [(WORDS, NEVER_SEEN)]),
    ("type later", [(WORDS, NEVER_SEEN), ("Carry on", "")]),
])  # fmt: skip
def test_queued_words_count_once_and_are_unseen_only_if_they_were(holdover, repo, steps, expected):
    chat = Chat(repo).user("Paint the door").call("Bash", command="ls").result()
    for step in steps.split():
        if step in QUEUE:
            chat.add("queue-operation", operation=QUEUE[step][0], content=QUEUE[step][1])
        elif step in LINES:
            chat.user(LINES[step])
        else:
            chat.add("attachment", attachment={"type": "queued_command", "prompt": WORDS})
    chat.reply("Done").save()
    instructions = holdover.json("recover")["instructions"][1:]
    assert [(instruction["text"], instruction["note"]) for instruction in instructions] == expected


def test_a_team_agent_s_message_is_no_instruction_and_its_record_no_chat(holdover, repo):
    message = '<teammate-message teammate_id="speller">Chapter two is clean.</teammate-message>'
    Chat(repo).user("Share the proofreading").reply("Started").user(message, teamName="proof").reply(
        "Noted"
    ).save()
    Chat(repo).user(message, teamName="proof").reply("On it").save()
    assert [row["title"] for row in holdover.json("list")] == ["Share the proofreading"]
    assert holdover("recover").endswith("word for word\n\nShare the proofreading\n")
