"""Reading the clients' records: `recover`, `propose`, `list` and `search`."""

import shutil

from benchmark import inputs
from benchmark.timing import compare, peer, process
from support.clients import Chat
from support.commands import PROGRAM

SHARE_OF_CHF = {16: 0.5, 160: 0.33}  # the goals, by megabytes


def briefings(folder, options):
    given = dict(zip((16, 160), options.chats or (), strict=False))
    for megabytes in (16, 160):
        path = given.get(megabytes) or inputs.chat(folder, folder / "proj", megabytes * 10**6, turns=60)
        recover = process([PROGRAM, "recover", path], folder)
        job = f"`recover`, {megabytes} MB chat"
        theirs = peer(options, "chf", path, "-o", "-", home=folder)
        compare(job, recover, theirs, "`chf`", goal=SHARE_OF_CHF[megabytes], rounds=9)
        if options.baseline:
            (home := folder / inputs.fresh_name()).mkdir()  # Two releases would rebuild each other's index.
            compare(job, recover, process([options.baseline, "recover", path], home), "the baseline", goal=1)
        if megabytes == 16:
            propose = process([PROGRAM, "propose", path], folder)
            compare("`propose`, 16 MB chat", propose, recover, "`recover`", goal=1.2)


def huge(folder, options):
    path = inputs.chat(folder, folder / "proj", 2 * 10**9, turns=600)
    recover = process([PROGRAM, "recover", path], folder)
    compare("`recover`, 2 GB chat (goal: under 150 MB)", recover, rounds=1)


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
        ("search", ["search", "timeline"], ["timeline"], 1.5, 2),
    ):
        for when, before, goal, rounds in (("First", forget, first, 5), ("Later", None, later, 15)):
            compare(
                f"{when} `{job}`, 490 MB", process([PROGRAM, *ours, "--all", "--json"], folder, before=before),
                peer(options, "fr", "--json", "--all", *theirs, home=folder, before=before), "`fr`", goal=goal, rounds=rounds,
            )  # fmt: skip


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
