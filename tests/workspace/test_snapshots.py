"""Pins the look. `HOLDOVER_UPDATE_SNAPSHOTS=1 pytest tests/workspace/test_snapshots.py` accepts a new one."""

import asyncio
import os
import time
from datetime import UTC, datetime
from typing import NamedTuple

import pytest

from holdover.app.state.loading import Preview
from holdover.flows.brief.layout import Part
from holdover.text import times
from support import needs
from support.clients import Chat
from support.commands import configure
from support.samples import PLAN, WORK, gardened_chat
from support.screen import story, workspace
from support.snapshot import FOLDER, UPDATING, snapshot

NOON = 1_790_000_000
SIZES = {"wide": (120, 28), "small": (80, 24), "narrow": (60, 24)}
EVERY_LOOK = ("dark-wide", "light-wide", "dark-small", "light-small")


class Scene(NamedTuple):
    keys: str
    ready: str  # the last words to arrive on the screen
    looks: tuple[str, ...] = ("dark-wide", "light-small")
    first: str = "next session ≈"  # the words to wait for before any key
    before: tuple[str, str] | None = (
        None  # keys whose words must show before `keys`, however slow the machine
    )


SCENES = {
    "triage": Scene("f k d", "staged: +1", EVERY_LOOK),
    "staging": Scene("f k d", "triage 3/5", ("light-narrow",)),
    "sessions": Scene("1 down", "Board · 1 entry"),
    "handoff": Scene("3 down", "x close"),
    "menu": Scene("s", "Fold into"),
    "prompt": Scene("e", "Reword"),
    "blocks": Scene("B", "not approved"),
    "projects": Scene("p", "to triage"),
    "help": Scene("question_mark", "In any pane"),
}
CHAT_SCENES = {
    "gardening": Scene("3 W d s a b space", "1 selected"),
    "noticed": Scene("P", "Said again later"),
    "replacing": Scene("f", "i replaces", before=("f i", "− Ida and Jo")),
    "timeline": Scene("T down", "folded"),
    "review": Scene("enter V d f", "1 fold, 1 discard"),
    "outlook": Scene("enter V f 3", "staged: +1", ("dark-narrow",)),
}
PROPOSAL_SCENES = {
    "proposals": Scene("2 f", "staged: +1", EVERY_LOOK, first="Proposed from the chat"),
    "reader": Scene("2 l", "lift onto the board", first="Proposed from the chat"),
    "repeated": Scene("H", "said in 2 chats", first="Proposed from the chat"),
}


@pytest.fixture
def ledger(holdover, repo, monkeypatch):
    """A project whose every time is fixed. The brief's wording is not part of the look."""
    ahead = [-7200]
    monkeypatch.setattr(times, "now", lambda: NOON + ahead[0])
    monkeypatch.setattr("holdover.app.screens.title_bar.tokens", lambda text: 100)
    (repo / "HandOver.md").write_text(WORK)
    (repo / "Blocks.md").write_text(PLAN)
    kept = holdover.notes("s0", "The totals are checked by hand")
    holdover("triage", "s0", "--keep", "all")
    ahead[0] = -600
    waiting = holdover.notes(
        "s1",
        "trap: The fixtures are in Latin-1, and the importer takes them for UTF-8 unless it is told.",
        "question: Who reads the report?",
        "Tea break.",
        "decision: Round once, at the end.",
        "Halfway through the totals.",
    )
    os.utime(kept, (NOON - 7200,) * 2)
    os.utime(waiting, (NOON - 600,) * 2)
    ahead[0] = 0


@pytest.fixture
def evenings(holdover, home, monkeypatch):
    """A chat with two months of past, and a board that waits."""
    moment = [NOON - 90 * 24 * 3600]
    monkeypatch.setattr(times, "now", lambda: moment[0])
    monkeypatch.setattr("holdover.app.screens.title_bar.tokens", lambda text: 100)

    def advance(hours):
        moment[0] += hours * 3600

    gardened_chat(holdover, home, monkeypatch, advance)
    moment[0] = NOON
    holdover.notes("today", "Ida and Jo made up", "Tea is at five now", "Snow on the hills")


@pytest.fixture
def chats(repo, monkeypatch):
    """Two chats in which the model wrote no note."""
    monkeypatch.setattr(times, "now", lambda: NOON)
    monkeypatch.setattr("holdover.app.screens.title_bar.tokens", lambda text: 100)
    (repo / "HandOver.md").write_text(WORK)
    for session, hours_ago in (("c1", 30), ("c2", 2)):
        chat = Chat(repo, session, datetime.fromtimestamp(NOON - hours_ago * 3600, UTC))
        chat.user("Speed up the report.").reply("I will start with the fixtures. They are slow to load.")
        chat.write("fixtures.py", "").reply("They are rewritten.")
        chat.user("No. Never touch the fixtures.").reply("Sorry, they are back as they were.")
        chat.user("Let's go with a cache instead.").reply("A cache it is.").save()


async def looks_as_it_did(home, name, scene, look):
    theme, size = look.split("-")
    configure(home, f'theme = "holdover-{theme}"\n')
    path = FOLDER / f"{name}-{look}.txt"
    async with workspace(SIZES[size]) as person:
        await person.sees(scene.first)
        if scene.before:
            keys, words = scene.before
            await person.press(keys)
            await person.sees(words)
        await person.press(scene.keys)
        await person.sees(scene.ready)
        for area in person.app.screen.query("TextArea"):
            area.cursor_blink = False
        if UPDATING:
            await asyncio.sleep(1)
            path.write_text(snapshot(person.app), "utf-8")
        deadline = time.monotonic() + 5  # What the workers read arrives in no fixed order.
        while snapshot(person.app) != path.read_text("utf-8") and time.monotonic() < deadline:
            await asyncio.sleep(0.05)
        assert snapshot(person.app) == path.read_text("utf-8")


def every_look(scenes):
    return pytest.mark.parametrize(
        ("name", "look"), [(name, look) for name in scenes for look in scenes[name].looks]
    )


@every_look(SCENES)
@story
async def test_the_screen_looks_as_it_did(ledger, home, name, look):
    await looks_as_it_did(home, name, SCENES[name], look)


@every_look(CHAT_SCENES)
@story
async def test_a_chat_s_screen_looks_as_it_did(evenings, home, name, look):
    await looks_as_it_did(home, name, CHAT_SCENES[name], look)


@every_look(PROPOSAL_SCENES)
@story
async def test_proposals_and_the_reader_look_as_they_did(chats, home, name, look):
    await looks_as_it_did(home, name, PROPOSAL_SCENES[name], look)


@pytest.mark.parametrize("look", ["dark-wide", "light-small"])
@story
async def test_the_brief_s_tab_looks_as_it_did(ledger, home, monkeypatch, look):
    parts = (
        Part("Rules in force:", ("Ask before merging.",)),
        Part(remarks=("Next task: Move the report to the new exporter", "State: It builds.")),
    )
    brief = Preview(brief="\n\n".join(part.text for part in parts), brief_parts=parts)
    monkeypatch.setattr("holdover.app.state.loading.preview", lambda place, decision: brief)
    await looks_as_it_did(home, "brief", Scene("3 t", "Rules in force"), look)


@needs.zone_names
@pytest.mark.parametrize("look", ["dark-wide", "light-small"])
@story
async def test_a_briefing_looks_as_it_did(home, monkeypatch, look):
    monkeypatch.setattr(times, "now", lambda: NOON)
    monkeypatch.setattr("holdover.app.screens.title_bar.tokens", lambda text: 100)
    chat = Chat(home, "c1", datetime.fromtimestamp(NOON - 7200, UTC))
    chat.user("What rhymes with harbour?").reply("Arbour, and barber.").save()
    await looks_as_it_did(home, "briefing", Scene("2", "What it said last", first="What it said last"), look)
