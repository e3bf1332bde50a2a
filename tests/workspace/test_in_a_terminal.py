import pytest

from support.clients import Chat
from support.commands import markdown
from support.samples import WORK
from support.terminal import until

KINDS = ("next", "blocker", "state", "unverified", "file", "trap", "decision", "question", "done", "rule")


@pytest.mark.parametrize("burst", [False, True])
def test_ten_entries_take_eleven_keys_and_undo_survives_a_restart(holdover, repo, home, terminal, burst):
    (repo / "HandOver.md").write_text(WORK)
    board = holdover.notes("s1", *(f"{kind}: New {kind} words" for kind in KINDS))
    before = markdown(home)
    terminal.start("holdover", 80, 24)
    terminal.wait_for("triage 0/10")
    if burst:
        terminal.keys("-l", "fkfdffffff\r")
    else:
        for number, key in enumerate("fkfdffffff", 1):
            terminal.keys(key)
            terminal.wait_for(f"triage {number}/10")
        terminal.keys("Enter")
    terminal.wait_for("1 kept, 8 folded, 1 discarded")
    handoff = (repo / "HandOver.md").read_text()
    assert [kind for kind in KINDS if f"New {kind} words" not in handoff] == ["blocker", "unverified"]
    assert holdover.texts("s1") == [
        "Earlier task: Move the report to the new exporter\n1. Swap the import.",
        "New blocker words",
    ]
    assert "←" not in board.read_text() + handoff
    terminal.keys("q")
    terminal.wait_for("EXITED 0")

    terminal.start("holdover")
    terminal.wait_for("Sessions")
    terminal.keys("u")
    terminal.wait_for("Undid triage")
    assert markdown(home) == before


def test_a_burst_keeps_its_order_through_menus_and_typing(holdover, repo, terminal):
    holdover.notes("s1", "no kind", "trap: second", "third")
    terminal.start("holdover")
    terminal.wait_for("triage 0/3")
    terminal.keys("-l", "fde, kept dry\rfd\r")
    terminal.wait_for("2 folded, 1 discarded")
    assert (
        repo / "HandOver.md"
    ).read_text() == "# ledger\n\n## Traps\n\n- second, kept dry\n\n## Decisions\n\n- no kind\n"


def test_the_editor_gets_the_terminal_and_gives_it_back(holdover, terminal, home):
    holdover.notes("s1", "one")
    (home / "editor").write_text("echo '- from the editor' >> \"$1\"\n")
    terminal.start(f"EDITOR='sh {home}/editor' holdover")
    terminal.wait_for("triage 0/1")
    terminal.keys("E")
    terminal.wait_for("from the editor")


def test_a_chat_is_resumed_in_its_client(repo, terminal, home):
    (chat := Chat(repo).user("Earlier chat").reply("ok")).save()
    (home / "claude").write_text(f'#!/bin/sh\necho "$PWD $*" > {home}/resumed\n')
    (home / "claude").chmod(0o755)
    terminal.start(f"PATH={home}:$PATH holdover")
    terminal.wait_for("Earlier chat")
    terminal.keys("R")
    until(lambda: (home / "resumed").exists() and (home / "resumed").read_text())
    assert (home / "resumed").read_text() == f"{repo} --resume {chat.session}\n"


def test_launch_lands_in_triage_after_a_crash_and_returns_at_once_with_no_notes(holdover, repo, terminal):
    holdover.notes("earlier", "not this chat's")
    terminal.start("holdover launch sh -c 'exit 7' --help")
    terminal.wait_for("EXITED 7")
    terminal.start(
        "holdover launch sh -c 'CLAUDE_PID=$$ CLAUDE_CODE_SESSION_ID=s1 holdover note last words; kill -9 $$'"
    )
    terminal.wait_for("last words ←current")
    terminal.keys("Enter")
    terminal.wait_for("EXITED 137")
    assert "1 kept, 1 marker cleared" in terminal.screen()


def test_the_demo_opens_and_leaves_nothing(terminal, home):
    terminal.start("holdover demo")
    terminal.wait_for("Halfway through the storm scene")
    # The chat with no notes joins the queue after the first rows, once its record is read.
    terminal.wait_for("◆ The morning after")
    terminal.keys("a", "Enter")
    terminal.wait_for("Never name what Maren feels")
    terminal.keys("Enter")
    terminal.wait_for("Do you still need these?")
    terminal.keys("Enter", "q")
    terminal.wait_for("EXITED 0")
    assert list(home.iterdir()) == []


def test_hasty_keys_do_not_crash_the_palette(holdover, terminal):
    holdover.notes("s1", "one")
    terminal.start("holdover")
    terminal.wait_for("triage 0/1")
    terminal.keys("C-p", "NPage")
    terminal.wait_for("Search for commands")
    terminal.keys("-l", "Keep the entry on")
    terminal.wait_for("Key: k")
    until(lambda: "Theme" not in terminal.screen())
    terminal.keys("Enter", "Enter")
    terminal.wait_for("triage 1/1")


def test_a_note_that_arrives_while_the_editor_is_open_survives_its_save(holdover, terminal, home):
    holdover.notes("s1", "one", "two")
    (home / "editor").write_text(
        'grep -v " one" "$1" > ~/buffer; holdover note --session s1 "rule: Arrived meanwhile."\n'
        'echo "- typed" >> ~/buffer; cp ~/buffer "$1"\n'
    )
    terminal.start(f"EDITOR='sh {home}/editor' holdover")
    terminal.wait_for("triage 0/2")
    terminal.keys("E")
    terminal.wait_for("Edited.")
    assert holdover.texts("s1") == ["two", "typed", "Arrived meanwhile."]
