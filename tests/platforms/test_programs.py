"""Starting other programs, the clipboard, and files that others have open."""

import json
import os
import shutil
import sqlite3
import sys
import threading
from contextlib import closing

import pytest

from holdover.problems import Problem
from holdover.store import files, git
from holdover.system import batch_files, clipboard, open_files, programs
from support import needs
from support.commands import THOROUGH, put_program, run

AWKWARD = ["two words", "a&b", "a|b>c", 'say "hi"', '"&echo x', "a^b", "!x!", "", "C:\\a b\\"]


def test_on_windows_only_the_absolute_folders_of_path_are_searched(home, monkeypatch):
    (tools := home / "tools").mkdir()
    for path in (
        home / "git.exe",
        home / "gh.exe",
        tools / "git.exe",
        tools / "claude",
        tools / "claude.cmd",
    ):
        path.touch()
    monkeypatch.setenv("PATH", os.pathsep.join(["", ".", f'"{tools}"']))
    assert programs.find("git", windows=True) == str(tools / "git.exe")
    assert programs.find("gh", windows=True) is None
    assert programs.find("claude", windows=True) == str(tools / "claude.cmd")  # npm's other file is for sh.
    assert programs.find("./gh", windows=True) == str(home / "gh.exe")


@needs.windows
def test_a_project_s_own_git_is_not_run(home, monkeypatch):
    shutil.copy(sys.executable, home / "git.exe")
    monkeypatch.setenv("PATH", os.path.dirname(sys.executable))
    with pytest.raises(Problem, match="git could not be run"):
        git.run(str(home), "status")


def test_a_client_s_shim_starts_and_its_arguments_stay_text(home):
    source = "import json; json.dump(sys.argv[1:], open('arguments.json', 'w')); sys.exit(7)"
    shim = put_program(home / "npm (global)", "claude", source)
    path = {"PATH": f"{shim.parent}{os.pathsep}{os.environ['PATH']}"}
    assert run("launch", "--", "claude", *AWKWARD, env=path).status == 7
    assert json.loads((home / "arguments.json").read_text()) == AWKWARD


def test_a_batch_file_s_line():
    words = [r"C:\a b\x.cmd", "--resume", 'a"&b', "c:\\d e\\", ""]
    assert batch_files.line(words) == r'"C:\a b\x.cmd" --resume "a""&b" "c:\d e\\" ""'
    for word in ("one\ntwo", "%PATH%"):
        with pytest.raises(Problem, match="% or a line break"):
            batch_files.line(["x.cmd", word])


def test_npm_s_shims_are_passed_by(home):
    def behind(*lines):
        (home / "tool.cmd").write_bytes("\r\n".join(["@ECHO off", *lines, ""]).encode())
        return batch_files.behind_npm_shim(str(home / "tool.cmd"), node="node.exe")

    by_node = r'title %COMSPEC% & "%_prog%" --no-warnings "%dp0%\node_modules\cli.js" %*'
    assert behind('SET "_prog=node"', by_node) == [
        "node.exe",
        "--no-warnings",
        str(home / "node_modules/cli.js"),
    ]
    assert behind(r'"%dp0%\bin\tool.exe"   %*') == [str(home / "bin/tool.exe")]
    assert behind('SET "_prog=sh"', by_node) == []
    assert behind(r'"%dp0%\bin\tool.exe" %*', "echo done") == []


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (r"C:\tools\vim.exe -n", [r"C:\tools\vim.exe", "-n"]),
        (r'"C:\Program Files\Code\code.cmd" --wait', [r"C:\Program Files\Code\code.cmd", "--wait"]),
        (r"'C:\Program Files\npp.exe' -multiInst", [r"C:\Program Files\npp.exe", "-multiInst"]),
        (r"C:\Users\O'Brien\#1\ed.exe", [r"C:\Users\O'Brien\#1\ed.exe"]),
    ],
)
def test_an_editor_keeps_its_backslashes(line, words):
    assert programs.split(line, windows=True) == words


def test_an_editor_s_whole_path_needs_no_quotes_and_an_open_quote_is_named(home):
    (editor := home / "my editor").touch()
    assert programs.split(str(editor)) == [str(editor)]
    with pytest.raises(Problem, match="not closed"):
        programs.split('"code --wait')


def test_no_note_fails_while_readers_open_the_board(holdover):
    board, done = holdover.notes("s1", "first"), threading.Event()

    def read():
        while not done.is_set():
            files.read(str(board))

    (reader := threading.Thread(target=read)).start()
    try:
        holdover.notes("s1", *(f"note {number}" for number in range(20)))
    finally:
        done.set()
        reader.join()
    with board.open():
        holdover.notes("s1", "last")
    assert holdover.texts("s1") == ["first", *(f"note {number}" for number in range(20)), "last"]
    assert not files.is_staged(str(board))


def test_forget_empties_an_index_that_a_workspace_has_open(holdover, store):
    holdover.notes("s1", "the zebra's name")
    with closing(sqlite3.connect(store / ".holdover/index.db")) as held:
        assert held.execute("SELECT count(*) FROM boards").fetchone() == (1,)
        holdover("forget", "s1", "--yes")
    assert not [path for path in store.rglob("*") if path.is_file() and b"zebra" in path.read_bytes()]


def test_a_file_that_windows_will_not_replace_is_written_in_place(home, monkeypatch):
    def refuse(*_):
        raise PermissionError

    (path := home / "board.md").write_text("a longer text")
    monkeypatch.setattr(open_files, "IS_WINDOWS", True)
    monkeypatch.setattr(os, "replace", refuse)
    files.write(str(path), b"short")
    assert {path.name: path.read_text() for path in home.iterdir()} == {"board.md": "short"}


@needs.windows
@pytest.mark.skipif(not (THOROUGH or needs.IS_WINE), reason="it replaces what you have copied")
def test_the_clipboard_takes_any_letters():
    import win32clipboard

    assert clipboard.copy("café 你好\n🙂")
    win32clipboard.OpenClipboard()
    copied = win32clipboard.GetClipboardData(win32clipboard.CF_UNICODETEXT)
    win32clipboard.CloseClipboard()
    assert copied == "café 你好\r\n🙂"
