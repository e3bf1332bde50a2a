"""A folder is one project, and its chats are found, however its path is written."""

import os
import unicodedata

import pytest

from holdover.flows.recovery.changed_files import relative
from holdover.store import paths
from holdover.system import spelling
from support import needs
from support.clients import Chat
from support.commands import configure

COMPOSED, DECOMPOSED = (unicodedata.normalize(form, "café") for form in ("NFC", "NFD"))


@pytest.fixture
def ignores_case(home):
    if not (home.parent / home.name.upper()).exists():
        pytest.skip("this disk tells cases apart")


def assert_chat_is_here(holdover, recorded_as, folder):
    Chat(recorded_as).user("Mend the lamp").write("lamp.py", "x").reply("The wick is next.").save()
    assert [row["title"] for row in holdover.json("list", cwd=folder)] == ["Mend the lamp"]
    assert "1 earlier chat" in holdover("brief", cwd=folder)
    assert "Mend the lamp" in holdover("recover", cwd=folder)


@pytest.mark.parametrize("path", [r"c:\code\x", "C:/code/x", r"\\?\C:\code\x", r"\\?\c:\code\x"])
def test_a_drive_s_path_has_one_spelling(path):
    assert spelling.plain(path) == r"C:\code\x"
    assert relative(path + r"\src\app.py", r"C:\code\x") == "src/app.py"


def test_other_plain_spellings():
    assert spelling.plain(r"\\?\UNC\server\share\x") == r"\\server\share\x"
    assert spelling.plain(r"~\code\x", windows=False) == "~/code/x"
    assert spelling.plain("/code/back\\slash", windows=False) == "/code/back\\slash"


@needs.windows
@pytest.mark.parametrize("respell", [lambda path: path[0].lower() + path[1:], r"\\?\{}".format])
def test_a_chat_is_found_under_another_spelling_of_its_drive(holdover, home, respell):
    (folder := home / "code").mkdir()
    Chat(respell(str(folder))).user("Mend the lamp").reply("Done.").save()
    assert [row["title"] for row in holdover.json("list", cwd=folder)] == ["Mend the lamp"]
    assert [row["title"] for row in holdover.json("list")] == []


@pytest.mark.parametrize(("on_disk", "recorded"), [(COMPOSED, DECOMPOSED), (DECOMPOSED, COMPOSED)])
def test_a_chat_is_found_under_either_form_of_an_accent(holdover, home, on_disk, recorded):
    (home / on_disk).mkdir()
    assert_chat_is_here(holdover, home / recorded, home / on_disk)


def test_a_chat_is_found_under_another_case(holdover, home, ignores_case):
    (home / "Lamp").mkdir()
    assert_chat_is_here(holdover, home / "LAMP", home / "lamp")


@needs.posix
def test_a_chat_is_found_behind_a_link(holdover, home):
    (folder := home / "private/tmp/lamp").mkdir(parents=True)
    (home / "tmp").symlink_to("private/tmp")
    Chat(home / "tmp/lamp").user("Mend the lamp").write("lamp.py", "x").save()
    assert [row["title"] for row in holdover.json("list", cwd=folder)] == ["Mend the lamp"]
    assert "Mend the lamp" in holdover("recover", cwd=home / "tmp/lamp")
    assert relative(str(home / "tmp/lamp/lamp.py"), str(folder)) == "lamp.py"


@pytest.mark.parametrize("written", ["~/code/_x", r"~\code\_x"])
def test_a_synced_project_is_one_on_windows_and_elsewhere(holdover, home, store, written):
    (folder := home / "code/_x").mkdir(parents=True)
    holdover.notes("there", "rule: Metric units.", cwd=folder)
    record = store / "_x/_project.md"
    assert "Folder: ~/code/_x\n" in record.read_text()
    record.write_text(record.read_text().replace("~/code/_x", written))
    configure(home, f"[projects.'{written}']\nhandoff = 'Notes.md'\n")
    assert holdover.notes("here", "more", cwd=folder).parent == record.parent
    assert "Notes.md" in holdover("doctor", cwd=folder)


def test_names_that_differ_only_in_case_share_a_project_but_no_board(holdover):
    first = holdover.notes("Monday", "one", env={"HOLDOVER_PROJECT": "Novel"})
    second = holdover.notes("monday", "two", env={"HOLDOVER_PROJECT": "novel"})
    assert str(first.parent) == str(second.parent)
    assert (holdover.texts("Monday"), holdover.texts("monday")) == (["one"], ["two"])


@pytest.mark.parametrize(
    "name", ["con", "NUL", "com1", "LPT9", "com¹", "aux.txt", "nul .tar.gz", "prn.md", "con."]
)
def test_no_file_is_named_as_a_device(name):
    assert spelling.is_device(name)
    assert not spelling.is_device(paths.file_name(name))
    assert not spelling.is_device(paths.file_name(name) + ".md")


def test_a_name_that_only_begins_as_a_device_s_stays():
    assert [paths.file_name(name) for name in ("console", "com10", "nul-x")] == ["console", "com10", "nul-x"]


@needs.posix
def test_a_project_that_already_has_a_device_s_name_still_opens(holdover, store):
    board = holdover.notes("s1", "kept", env={"HOLDOVER_PROJECT": "com1"})
    os.rename(board.parent, store / "com1")
    assert holdover.notes("s1", "more", env={"HOLDOVER_PROJECT": "com1"}).parent == store / "com1"
