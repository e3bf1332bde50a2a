import json
import os
import subprocess
import sys

import pytest

from holdover.cli.commands import COMMANDS
from holdover.cli.main import main
from support import needs
from support.commands import configure, git, is_private, markdown, run
from support.samples import TOKEN, WORK


def test_a_note_takes_the_marker_over_and_a_rule_does_not(holdover, repo, store):
    path = holdover.notes("s1", "one", "two")
    holdover("note", "--as", "rule", "three", "--session", "s1")
    entries = holdover.json("show", "s1")["entries"]
    assert [(e["n"], e["kind"], e["text"], e["current"]) for e in entries] == [
        (1, None, "one", False),
        (2, None, "two", True),
        (3, "rule", "three", False),
    ]
    assert path.parent == store / "ledger"
    assert is_private(store, path)


@pytest.mark.parametrize(
    "text",
    [
        "# hash",
        "--- dashes",
        "---\nkey: value\n---",
        "open\n```\nfence",
        "a\n\n\nb",
        "- item",
        "Vec<T> [/] 日本語 👩‍💻",
    ],
)
def test_an_awkward_note_is_one_entry(holdover, text):
    holdover.notes("s1", text, "after")
    assert holdover.texts("s1") == [text, "after"]


def test_a_guessed_kind_is_kept_as_a_word(holdover):
    holdover("note", "--as", "progress", "Halfway", "--session", "s1")
    (entry,) = holdover.json("show", "s1")["entries"]
    assert (entry["kind"], entry["text"]) == (None, "progress: Halfway")


def test_the_writer_is_told_that_a_secret_was_masked(holdover):
    assert "1 secret was stored as [masked]" in holdover("note", "DB_PASSWORD=S3cr3t!Pass#2024")


def test_pasted_notes_are_split(holdover):
    holdover(
        "note",
        "--split",
        "-",
        "--session",
        "s1",
        stdin="\ufeff## Rules\r\n* No spoilers.\r\n\r\n## Ideas\r\n* A bell.\r\n",
    )
    assert [(e["kind"], e["text"]) for e in holdover.json("show", "s1")["entries"]] == [
        ("rule", "No spoilers."),
        (None, "Ideas: A bell."),
    ]


def test_reading_leaves_nothing_behind(holdover, repo, home):
    for command in ("brief", "list", "status", "log"):
        holdover(command)
    assert markdown(home) == {}
    assert git(repo, "status", "--porcelain") == ""


def test_a_token_reaches_no_file(holdover, repo, home):
    holdover.notes("s1", f"trap: the key {TOKEN} leaks")
    holdover("triage", "s1", "--fold", "1")
    holdover("search", "leaks")
    assert "the key [masked] leaks" in (repo / "HandOver.md").read_text()
    assert not [path for path in home.rglob("*") if path.is_file() and TOKEN.encode() in path.read_bytes()]


def test_a_token_typed_into_a_board_goes_no_further(holdover, repo, store):
    path = holdover.notes("s1", "one")
    path.write_text(path.read_text() + f"- trap: {TOKEN}\n")
    assert TOKEN not in holdover("brief") + holdover("show", "s1") + holdover("list") + holdover(
        "search", "trap"
    )
    assert not [file for file in store.glob(".holdover/*") if TOKEN.encode() in file.read_bytes()]
    holdover("triage", "s1", "--fold", "2")
    assert TOKEN not in (repo / "HandOver.md").read_text()


@pytest.mark.parametrize(
    "name", ["../../x", "/etc/x", "a'b\"c", "..", "drafts", ".holdover", "日本 語", "a: b #c"]
)
def test_a_name_stays_a_name_inside_the_store(holdover, store, tmp_path, name):
    holdover("note", "-p", name, "--session", name, "hello")
    (path,) = markdown(tmp_path)
    assert path.parent.parent == store
    assert holdover.json("list", "-p", name)[0]["session"] == name


def test_escape_sequences_never_reach_the_terminal(holdover):
    holdover.notes("s1", "red \x1b[31m\x1b]0;title\x07 \x9b text")
    for command in (["show", "s1"], ["show", "s1", "--json"], ["brief"], ["list"], ["search", "red"]):
        assert not {"\x1b", "\x07", "\x9b"} & set(holdover(*command))


def test_one_bad_file_is_named_and_hides_no_other(holdover, store):
    good = holdover.notes("s1", "fine")
    (good.parent / "latin.md").write_bytes(b"- caf\xe9\n")
    (good.parent / "huge.md").write_bytes(b"a" * 10_000_001)
    result = holdover.attempt("list", "--json")
    assert [row["session"] for row in json.loads(result.out)] == ["s1"]
    assert "latin.md: not UTF-8 at line 1" in result.err
    assert "huge.md: larger than the limit of 10 MB" in result.err
    assert holdover("triage", good.parent / "latin.md", "--keep", "all", status=1).count("\n") == 1
    assert (good.parent / "latin.md").read_bytes() == b"- caf\xe9\n"


@pytest.mark.parametrize(("arguments", "status", "cause"), [
    (["note", " "], 2, "empty"), (["note", "x" * 100_001], 1, "limit"),
    (["show", "nobody"], 1, "nobody"), (["frobnicate"], 2, "invalid choice"), ([], 2, "needs a terminal"), (["undo"], 1, "nothing to undo"),
])  # fmt: skip
def test_bad_input_gets_one_line(holdover, arguments, status, cause):
    said = holdover(*arguments, status=status)
    assert cause in said
    assert said.count("\n") == 1


def test_a_bad_setting_is_named(holdover, home):
    configure(home, "fold_on_save = 'yes'\n")
    assert "config.toml: `fold_on_save` must be of type bool" in holdover("brief", status=1)


@pytest.mark.parametrize("name", COMMANDS)
def test_each_help_has_an_example(capsys, name):
    with pytest.raises(SystemExit):
        main([name, "--help"])
    assert f"holdover {name}" in capsys.readouterr().out.partition("example:")[2]


def test_the_usual_note_and_brief_import_no_parser(repo):
    (repo / "HandOver.md").write_text(WORK)
    assert run("note", "first").status == run("brief").status == 0
    program = "import sys; from holdover.cli.main import main; main(['note', 'second']); main(['brief']); print(*sys.modules)"
    loaded = set(
        subprocess.run(
            [sys.executable, "-c", program], capture_output=True, text=True, check=True
        ).stdout.split()
    )
    assert "holdover.flows.brief" in loaded
    assert not loaded & {"textual", "rich", "pyromark", "yaml", "msgspec", "subprocess"}


@needs.posix
def test_bash_completes_commands(holdover, tmp_path):
    (script := tmp_path / "completion").write_text(holdover("completion", "bash"))
    ask = f"source {script}; COMP_WORDS=(holdover tri); COMP_CWORD=1; $(complete -p holdover | sed 's/.*-F //; s/ .*//'); echo ${{COMPREPLY[@]}}"
    assert subprocess.run(
        ["bash", "-c", ask], capture_output=True, text=True, env=os.environ
    ).stdout.split() == ["triage"]
