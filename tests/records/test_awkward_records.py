import json
import os
import random
import time
from pathlib import Path
from unicodedata import normalize

import pytest

from support import environment
from support.clients import Chat
from support.commands import THOROUGH, git
from support.samples import TOKEN


def typed(holdover, chat):
    return [found["text"] for found in holdover.json("recover", chat.session)["instructions"]]


def test_an_outage_hides_neither_the_chat_nor_its_size(holdover, repo):
    chat = Chat(repo).user("Build it").reply("Built.", tokens=86_000).user("Again")
    for _ in range(300):
        chat.outage()
    chat.save()
    (row,) = holdover.json("list")
    assert (row["state"], row["tokens"], row["title"]) == ("died", 86_000, "Build it")
    assert holdover.json("recover")["last_said"] == "Built."


def test_the_title_is_the_person_s_words_however_far_in(holdover, repo):
    chat = Chat(repo).raw(type="file-history-snapshot", padding="x" * 700_000)
    context = {"type": "text", "text": "<ide_opened_file>The user opened a.py</ide_opened_file>"}
    chat.user(
        [
            context,
            {"type": "image", "source": {"data": "A" * 300_000}},
            {"type": "text", "text": "Fix the form"},
        ]
    ).reply("Done").save()
    assert holdover.json("list")[0]["title"] == "Fix the form"
    chat.raw(type="custom-title", customTitle="My name for it").raw(
        type="ai-title", aiTitle="Its name"
    ).save()
    assert holdover.json("list")[0]["title"] == "My name for it"


def test_the_project_is_the_first_recorded_folder(holdover, home):
    for name in ("日本", "中国"):
        (home / name).mkdir()
        chat = Chat(home / name).raw(type="summary", summary="s").user(f"In {name}")
        chat.user("Later", cwd="/elsewhere").save()
    assert [row["title"] for row in holdover.json("list", cwd=home / "日本")] == ["In 日本"]


def test_last_active_is_the_newest_recorded_time_in_the_local_zone(holdover, repo, monkeypatch):
    Chat(repo).user("a", timestamp="2026-03-01T12:00:00Z").reply("b").raw(type="last-prompt").save()
    monkeypatch.setenv("TZ", "JST-9")
    environment.apply_time_zone()
    assert holdover.json("list")[0]["last_active"] == "2026-03-01T21:00:00+09:00"
    assert "2026-03-01 21:00 JST" in holdover("recover")


@pytest.mark.parametrize(("damage", "text", "lines"), [
    (lambda data: data + data[:40], "one WORD", 1),
    (lambda data: b"\0" * 99 + data + b"\0" * 99, "one WORD", 1),
    (lambda data: data.replace(b"WORD", b"\\ud83d"), "one \ufffd", 0),
    (lambda data: data.replace(b"WORD", "a\u2028b".encode()), "one a\u2028b", 0),
    (lambda data: data.replace(b"WORD", b"\xff"), "one \ufffd", 0),
    (lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n"), "one WORD", 0),
    (lambda data: data.replace(b'":', b'" : '), "one WORD", 0),
    (lambda data: b'{"type":"novel","message":7}\n\n' + data, "one WORD", 0),
    (lambda data: data + data, "one WORD", 0),
])  # fmt: skip
def test_every_readable_line_counts_and_damage_is_reported(holdover, repo, damage, text, lines):
    chat = Chat(repo).user("one WORD").reply("ok").user("two").reply("ok").user("two")
    chat.save(damage(chat.data()))
    assert typed(holdover, chat) == [text, "two", "two"]
    assert holdover.json("recover", chat.session)["damaged_lines"] == lines
    assert holdover.json("search", "two")[0]["session"] == chat.session


def test_an_empty_record_is_no_fault(holdover, repo):
    path = Chat(repo).save()
    assert holdover.json("list") == []
    assert holdover.json("recover", path)["instructions"] == []


def test_only_a_person_s_words_are_instructions(holdover, repo):
    chat = Chat(repo).user("<system-reminder>be good</system-reminder>\nreal")
    chat.user("skill body", isMeta=True).user("summary", isCompactSummary=True).user(
        "to a subagent", isSidechain=True
    )
    chat.user("done", origin={"kind": "task-notification"}).user(
        "<local-command-stdout>x</local-command-stdout>"
    )
    chat.call("Bash", command="rm x").result(
        "The user doesn't want to proceed. To tell you how to proceed, the user said:\nuse trash", error=True
    )
    chat.user("<command-args>the team</command-args><command-name>/greet</command-name>")
    chat.user(
        'log: \n\n<pasted_content id="a1">\nline\n</pasted_content id="a1">\n\n why?', parentUuid="broken"
    ).user("<b>bold</b>").save()
    assert typed(holdover, chat) == ["real", "use trash", "/greet the team", "log: line why?", "<b>bold</b>"]
    assert holdover.json("recover")["commands"] == []


def test_each_changed_file_is_checked_against_the_disk(holdover, repo):
    chat = Chat(repo).user("Go").write("same.py", "a\nb\n").write("other.py", "a\n").write("lost.py", "a\n")
    chat.call("Edit", file_path=f"{repo}/same.py", old_string="b", new_string="c").result()
    chat.call("Edit", file_path=f"{repo}/app.py", old_string="zero", new_string="one").result()
    chat.call("Edit", file_path=f"{repo}/cut.py", old_string="x", new_string="").result()
    chat.call("Edit", file_path=f"{repo}/failed.py", old_string="x", new_string="y").result(error=True).save()
    for name, text in (("same.py", "a\nc\n"), ("other.py", "z\n"), ("cut.py", "y\n")):
        (repo / name).write_text(text)
    states = {Path(file["path"]).name: file["state"] for file in holdover.json("recover")["files"]}
    assert states == {
        "same.py": "matches",
        "other.py": "differs",
        "lost.py": "missing",
        "app.py": "matches",
        "cut.py": "unknown",
    }


@pytest.mark.parametrize("number", [60, 900])
def test_the_short_form_fits_and_drops_nothing_in_silence(holdover, repo, number):
    chat = Chat(repo)
    for n in range(number):
        chat.user(f"Instruction {n:03}: " + "padding " * 90 * (n % 4 == 0) + f"never merge rel-{n}")
        chat.call("Bash", command=f"make {n} " + "x" * 300).result(error=True).reply("words " * 500)
    chat.user(last := "Move the form\n\n" + "under the photo " * 60 + TOKEN).save()
    short, full = holdover("recover"), holdover("recover", "--full")
    assert len(short) <= 12_000
    assert short.endswith(last.replace(TOKEN, "[masked]") + "\n")
    assert f"holdover recover {chat.session} --full" in short
    assert (
        all(f"never merge rel-{n}\n" in short for n in range(number))
        == ("are left out" not in short)
        == (number == 60)
    )
    assert full.count("padding " * 90) == number // 4


def test_an_open_chat_is_passed_over_and_warned_of(holdover, repo, home, client):
    dead, live = Chat(repo).user("Older"), Chat(repo).user("a").user("Newer")
    dead.save(), live.save()
    (registry := home / ".claude/sessions").mkdir()
    entry = {"pid": client("any").process.pid, "sessionId": live.session}
    (registry / "1.json").write_text(json.dumps(entry))
    assert holdover.json("recover")["session"] == dead.session
    assert holdover("recover", live.session).startswith("WARNING: this chat is still open")
    (registry / "1.json").write_text(json.dumps(entry | {"pidDomain": "linux:0:pid:[1]"}))
    assert holdover.json("recover", live.session)["live"] is None


def test_save_outlives_the_record(holdover, repo, store):
    chat = Chat(repo).user("Write it").write("lost.py", "a\n").user("Move the form")
    record = chat.save()
    (repo / "app.py").write_text("edited\n")
    for _ in range(2):
        holdover("recover", chat.session, "--save")
    entries = [(e["kind"], e["text"]) for e in holdover.json("show", chat.session)["entries"]]
    assert entries == [("unverified", "lost.py is missing"), ("next", "Move the form")]
    assert "+edited" in next(store.glob(".holdover/rescued/*")).read_text()
    assert git(repo, "status", "--porcelain") == " M app.py\n"
    assert chat.session in holdover("recover", status=3)
    record.unlink()
    assert all(part in holdover("recover", chat.session) for part in ("swept", "1. Write it"))


def test_a_record_near_the_sweep_is_flagged(holdover, repo):
    path = Chat(repo).user("Old").save()
    os.utime(path, (time.time() - 27.5 * 86400,) * 2)
    assert holdover.json("list")[0]["warning"] == "swept in 2d"


@pytest.mark.parametrize(
    "query",
    ["migra", "東京", "foo-bar.py", '"quoted"', "STRASSE", "100%", "biling", "bllng", "ready migration"],
)
def test_search_finds(holdover, repo, query):
    chat = (
        Chat(repo)
        .user("Billing work")
        .reply('The migration to 東京都 is 100% ready: see foo-bar.py, "quoted", Straße')
    )
    chat.save()
    Chat(repo).user("Something else").save()
    (hit,) = holdover.json("search", query)
    assert hit["session"] == chat.session


@pytest.mark.parametrize(("written", "asked"), [("NFC", "NFD"), ("NFD", "NFC")])
def test_an_accent_is_the_same_however_it_is_stored(holdover, repo, written, asked):
    words, query = normalize(written, "Zoë läuft 한글"), normalize(asked, "Zoë läuft 한글")
    Chat(repo).user("A chat").reply(words).save()
    holdover.notes("s1", f"trap: {words}", words)
    holdover("triage", "s1", "--fold", "1")
    assert [hit["match"][-12:] for hit in holdover.json("search", query)] == ["Zoë läuft 한글"] * 3
    holdover.notes("s2", f"trap: {query}")
    holdover("triage", "s2", "--fold", "1")
    handoff = (repo / "HandOver.md").read_text()
    assert (words in handoff, query in handoff) == (True, False)


def test_search_covers_boards_and_handoffs_and_follows_the_disk(holdover, repo):
    chat = Chat(repo).user("a lamp in the chat")
    path = chat.save()
    holdover.notes("s1", "trap: a lamp for the handoff", "a lamp on the board")
    holdover("triage", "s1", "--fold", "1")
    assert {hit["match"] for hit in holdover.json("search", "lamp")} == {
        "a lamp for the handoff",
        "a lamp on the board",
        "a lamp in the chat",
    }
    chat.reply("and a bell").save()
    assert len(holdover.json("search", "bell")) == 1
    path.unlink()
    assert holdover.json("search", "bell") == []


def test_many_records_are_read_by_several_processes(repo):
    from support.commands import run

    for number in range(130):
        Chat(repo).user(f"Chat {number}").save()
    assert {row["title"] for row in json.loads(run("list", "--json").out)} == {
        f"Chat {n}" for n in range(130)
    }


def scrambled(value, dice):
    if dice.random() < 0.01:
        return dice.choice([None, 7, 10**30, "", "\ud83d", "\0", "../x", [], {}, [None], True, "9999-99-99"])
    if isinstance(value, dict):
        return {key: scrambled(item, dice) for key, item in value.items() if dice.random() > 0.01}
    return [scrambled(item, dice) for item in value] if isinstance(value, list) else value


@pytest.mark.parametrize("seed", range(40 if THOROUGH else 4))
def test_no_damaged_record_crashes_a_command(holdover, home, seed):
    dice = random.Random(seed)
    for source in sorted((Path(__file__).parent / "real").rglob("*-*.jsonl")):
        lines = [
            json.dumps(scrambled(json.loads(line), dice)).encode()
            for line in source.read_bytes().splitlines()
        ]
        data = bytearray(b"\n".join(dice.sample(lines, len(lines)) if seed % 2 else lines))
        for _ in range(5):
            data[dice.randrange(len(data))] = dice.randrange(256)
        folder = {"rollout": ".codex/sessions", "session": ".gemini/tmp/p/chats"}.get(
            source.name.split("-")[0], ".claude/projects/p"
        )
        (path := home / folder / source.name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
        assert len(holdover("recover", path)) <= 12_000
        holdover.json("recover", path)
    assert len(holdover.json("list", "--all")) > 10
    holdover.json("search", "app", "--all")


def test_a_shell_line_on_an_old_parent_is_no_rewind(holdover, repo):
    chat = Chat(repo).user("Caveat: The messages below were generated by the user", isMeta=True)
    caveat = chat.parent
    chat.user("Fix it").reply("Fixed").user("<bash-input>pytest</bash-input>", parentUuid=caveat).save()
    assert holdover("recover").endswith("word for word\n\nFix it\n")
