"""What the next chat waits for: the hooks and `recall` on a long handoff, and a question over many turns."""

import itertools
import json

from benchmark import inputs
from benchmark.suites import peer
from benchmark.timing import compare, process
from support.clients import Chat
from support.commands import PROGRAM

ITEMS_IN_SECTION = {"Traps": 500, "Decisions": 1000, "Done (newest first)": 500}


def _long_handoff():
    text = "## Next task\n\nShip the exporter\n\n## State\n\n- It builds.\n"
    for title, items in ITEMS_IN_SECTION.items():
        text += f"\n## {title}\n\n" + "".join(f"- {inputs.words(14)}\n" for _ in range(items))
    return text


def recall(folder, options):
    (vault := folder / "vault").mkdir()
    if options.peers:
        peer(options, "magnemo", "init", home=vault)()
    bootpack = peer(options, "magnemo", "bootpack", "--stdout", home=vault)
    inputs.boards(folder, project := inputs.repository(folder), 10)
    (project / "HandOver.md").write_text(_long_handoff())
    sessions = itertools.count()

    def hook(name):
        event = {"hook_event_name": name, "session_id": f"new-{next(sessions)}", "cwd": str(project)}
        event["prompt"] = inputs.words(15)
        return process([PROGRAM, "hook", "claude"], folder, project, stdin=json.dumps(event))()

    jobs = {
        "Start hook": lambda: hook("SessionStart"),
        "Prompt hook": lambda: hook("UserPromptSubmit"),
        "`recall`": lambda: process([PROGRAM, "recall", inputs.words(6)], folder, project)(),
    }
    for job, ours in jobs.items():
        compare(f"{job}, 2,000 items", ours, bootpack, "`magnemo bootpack`", 0.5, 30)


def questions(folder, options):
    project = inputs.repository(folder)
    for _ in range(1000):
        chat = Chat(project)
        for _ in range(50):
            chat.user(inputs.words(15)).reply(inputs.words(30))
        chat.save(home=folder)

    def ask():
        # The commonest words of a language are "the" and "of", which a search drops.
        words = [word for word in inputs.words(20).split() if word not in inputs.WORDS[:50]]
        return process([PROGRAM, "search", f"What about {' '.join(words[:5])}?"], folder, project)()

    compare("A question over 100,000 turns", ask, goal=150, rounds=30)
