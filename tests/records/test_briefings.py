import os

from holdover.agents.reader import OUTPUTS_KEPT
from holdover.core.place import locate
from holdover.core.session_lookup import record_in
from holdover.flows.recovery import recover, report
from holdover.flows.recovery.rows import Tone
from support.clients import Chat
from support.samples import TOKEN


def test_a_failed_command_gives_its_last_lines_masked(holdover, repo):
    output = "Exit code 1\n" + "noise\n" * 5000 + f"sent {TOKEN}\n\nE  assert 1 == 2\n1 failed\n"
    Chat(repo).user("Test").call("Bash", command="pytest").result(output, error=True).save()
    assert "- FAILED: pytest\n  > sent [masked]\n  > E assert 1 == 2\n  > 1 failed\n" in holdover("recover")


def test_files_changed_through_the_shell_are_named(holdover, repo):
    chat = Chat(repo).user("Go").write("written.py", "a\n")
    chat.call("Bash", command="make generated && rm app.py").result().save()
    for name in ("written.py", "generated.py", "older.txt"):
        (repo / name).write_text("a\n")
    os.utime(repo / "older.txt", (1e9, 1e9))
    (repo / "app.py").unlink()
    assert sorted(holdover.json("recover")["shell_files"]) == [
        str(repo / "app.py"),
        str(repo / "generated.py"),
    ]
    assert "\n- generated.py\n" in holdover("recover")


def test_no_file_is_missing_from_a_folder_that_is_on_another_machine(holdover, home):
    chat = Chat(home / "elsewhere").user("Go").write("a.py", "a\n")
    assert [file["state"] for file in holdover.json("recover", chat.save())["files"]] == ["unknown"]


def test_a_report_s_rows_carry_their_tone(repo, monkeypatch):
    monkeypatch.chdir(repo)
    chat = Chat(repo).user("Go").write("lost.py", "a\n").call("Bash", command="make")
    sections = report.composed(recover.examine(locate(None), record_in(str(chat.save())))).sections
    assert [(row.label, row.text, row.tone) for section in sections for row in section.rows] == [
        ("1", "Go", Tone.PLAIN),
        ("missing", "lost.py", Tone.BAD),
        ("no result", "make", Tone.DOUBTFUL),
        ("", "Go", Tone.PLAIN),
    ]


def test_every_failure_keeps_its_error_however_many_there_are(holdover, repo):
    chat = Chat(repo).user("Test")
    for number in range(OUTPUTS_KEPT + 5):
        chat.call("Bash", command="make").result(f"{TOKEN} refused {number}", error=True)
    errors = [command["error"] for command in holdover.json("recover", chat.save())["commands"]]
    assert errors == [f"[masked] refused {number}" for number in range(OUTPUTS_KEPT + 5)]
