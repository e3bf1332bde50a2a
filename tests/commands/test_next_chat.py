"""What a session is told must be true after folds, saves, merges and work in other worktrees."""

import json
import subprocess

import pytest

from holdover.text import times
from support.commands import configure, git, run
from support.samples import draft

OLD_STATES = [
    "## Current state\n\n- DOES NOT BUILD\n",
    "## Current state\n\nDOES NOT BUILD\n",
    "## Current state\n\n1. DOES NOT BUILD\n",
    "## Current state\n\n| Part | Is |\n|---|---|\n| api | late |\n\nDOES NOT BUILD\n",
    "## State\n\n- DOES NOT BUILD\n\nLast updated by Ann\n",
]


def added_to(prompt, repo, session="now"):
    event = {"hook_event_name": "UserPromptSubmit", "session_id": session, "cwd": str(repo), "prompt": prompt}
    answer = json.loads(run("hook", "claude", stdin=json.dumps(event)).out or "{}")
    return answer.get("hookSpecificOutput", {}).get("additionalContext", "")


@pytest.fixture
def feature(repo, home):
    """A second worktree, with a handoff of its own."""
    (repo / "HandOver.md").write_text(draft("Ship it"))
    git(repo, "add", ".")
    git(repo, "commit", "-m", "Hand over")
    git(repo, "worktree", "add", "-b", "feature", str(home / "feature"))
    return home / "feature"


@pytest.mark.parametrize("old", OLD_STATES, ids=range(len(OLD_STATES)))
def test_a_state_that_is_only_added_is_the_one_that_a_clone_is_told(holdover, repo, home, old):
    (repo / "HandOver.md").write_text(f"## Next task\n\nShip it\n\n{old}")
    holdover.notes("s1", "state: It builds again.")
    holdover("triage", "s1", "--fold", "1")
    assert "State: It builds again.\n" in holdover("brief", env={"HOLDOVER_HOME": str(home / "elsewhere")})
    assert "DOES NOT BUILD" in (repo / "HandOver.md").read_text()


def test_a_state_under_an_old_date_has_its_own(holdover, repo):
    (repo / "HandOver.md").write_text("## Current state (2020-12-01)\n\n- DOES NOT BUILD\n")
    holdover.notes("s1", "state: It builds again.")
    holdover("triage", "s1", "--fold", "1")
    assert f"- {times.day(times.now())} · It builds again.\n- DOES" in (repo / "HandOver.md").read_text()


def test_a_saved_trap_is_briefed_until_it_is_judged_or_resolved(holdover, repo):
    traps = "## Traps\n\n- The zebra table is shared.\n- The yak is slow.\n"
    holdover("save", "--session", "s1", stdin=draft("First", traps))
    holdover("load", "--session", "s2")
    holdover("save", "--session", "s2", stdin=draft("Second", "## Resolved\n\n- The yak is slow.\n"))
    holdover("load", "--session", "s3")
    holdover("save", "--session", "s3", stdin=draft("Third"))
    for brief in (holdover("brief"), holdover("brief", "--full")):
        assert "Traps:\n- (just now) The zebra table is shared. (saved, not reviewed)\n" in brief
        assert "yak" not in brief
    holdover("triage", "s1", "--fold", "3")
    assert [line for line in holdover("brief").split("\n") if "zebra" in line] == [
        "- (just now) The zebra table is shared."
    ]


def test_load_with_neither_save_nor_handoff_says_so(holdover, repo):
    assert "no save on offer and no handoff yet" in holdover("load")
    assert holdover.json("load")["session"] == ""


def test_what_was_folded_in_another_worktree_is_not_called_discarded(holdover, feature):
    holdover.notes("s1", "trap: The quokka flag stays off.", cwd=feature)
    holdover("triage", "s1", "--fold", "1")
    assert "quokka" in (feature / "HandOver.md").read_text()
    assert "discarded" not in holdover("search", "quokka")


def test_blocks_wait_for_their_conflict_marks_to_be_settled(holdover, repo):
    plan = repo / "Blocks.md"

    def commit(stamp, last):
        plan.write_text(f"# Blocks\n\n## One\n\n{stamp}Do it.\n\n## Two\n\nFinished when:\n- `true`\n{last}")
        git(repo, "add", ".")
        git(repo, "commit", "-m", "Plan")

    commit("", "")
    git(repo, "switch", "-c", "theirs")
    commit("Checked: 2027-01-02\n\n", "\n## Theirs\n\nFinished when:\n- `false`\n")
    git(repo, "switch", "main")
    commit("Finished: 2027-01-01\n\n", "\n## Ours\n\nFinished when:\n- `echo`\n")
    with pytest.raises(subprocess.CalledProcessError):
        git(repo, "merge", "theirs")

    for command in (["list"], ["next"], ["add", "Another"]):
        assert "`holdover check --fix` settles" in holdover("block", *command, status=1)
    assert "Blocks.md has git's conflict marks" in holdover("brief")
    assert {row["code"] for row in holdover.json("check", status=1)} == {"conflict-marks"}
    assert holdover.json("check", "--fix") == []
    listed = holdover("block", "list")
    assert all(each in listed for each in ("One (finished)", "Two (open)", "Ours (open)", "Theirs (open)"))
    assert "a person ticks" not in listed
    holdover("block", "release", "One")
    assert "One (open)" in holdover("block", "list")


@pytest.mark.parametrize(
    "prompt",
    [
        "/review the zebra table",
        "/handoff:save",
        "\n<task-notification>The zebra table is done</task-notification>",
        '<teammate-message id="a">The zebra table is done</teammate-message>',
    ],
)
def test_only_a_person_s_prompts_recall_or_count(repo, prompt):
    (repo / "HandOver.md").write_text("## Traps\n\n- The zebra table is shared.\n")
    assert [added_to(prompt, repo) for _ in range(8)] == [""] * 8
    assert added_to("/srv/data has the zebra table", repo).endswith("- The zebra table is shared. (Traps)")


WORK_HANDOFF = """## Next task

Stream the exports

## Gotchas

- Upgrading pydantic to v2 breaks the config loader.
- Files in api/client/ are overwritten by the generator.
- Running the tests empties the local database.
- `data.py` must stay ASCII.

## Decisions

- We use Postgres, not MySQL, because of partial indexes.

## Done

- 2027-01-02 · Fixed the linter errors, updated the README for the API and committed the changes.
- 2027-01-01 · Opened a pull request for the tenant cache, and addressed the review comments.
"""


@pytest.mark.parametrize(
    ("prompt", "word"),
    [
        ("commit the changes", ""),
        ("Looks good. Open a pull request, and address the review comments.", ""),
        ("update the README, the API has changed", ""),
        ("tidy a.py and api/views.py", ""),
        ("run the tests", "empties"),
        ("bump pydantic to the latest version", "loader"),
        ("switch to mysql?", "Postgres"),
        ("add the field to /srv/shop/api/client/invoices.ts", "generator"),
        ("it throws at data.py:120:5", "ASCII"),
        ("what became of the tenant cache", "Opened"),
    ],
)
def test_everyday_prompts_get_nothing_but_the_trap_in_their_way(repo, prompt, word):
    (repo / "HandOver.md").write_text(WORK_HANDOFF)
    items = added_to(prompt, repo).split("\n")[1:]
    assert [word in item for item in items] == ([True] if word else [])


@pytest.mark.parametrize(
    ("question", "word"),
    [("what is the next task?", "Stream"), ("traps", "pydantic"), ("What did we decide?", "Postgres")],
)
def test_recall_gives_a_section_that_is_asked_for_by_name(holdover, repo, question, word):
    (repo / "HandOver.md").write_text(WORK_HANDOFF)
    assert word in holdover.json("recall", question)[0]["text"]


def test_recall_says_that_a_kept_entry_is_another_worktree_s(holdover, feature):
    holdover.notes("s1", "state: The exporter is broken.", cwd=feature)
    holdover("triage", "s1", "--keep", "1")
    assert "(kept state, in another worktree, " in holdover("recall", "exporter")
    assert "worktree" not in holdover("recall", "exporter", cwd=feature)


def test_a_name_in_lower_case_is_enough_and_small_talk_is_not(repo):
    (repo / "HandOver.md").write_text("## About us\n\n- Ida is my sister.\n- I love a swim in the morning.\n")
    assert [added_to(prompt, repo) for prompt in ("good morning", "thanks, love it")] == ["", ""]
    assert "my sister" in added_to("how is ida", repo)


def test_a_question_to_recall_may_hold_another_program_s_flags(holdover, repo):
    (repo / "HandOver.md").write_text("## Traps\n\n- `--force` wipes the tags.\n")
    assert len(holdover.json("recall", "git", "push", "-u", "--force", "-p", "ledger")) == 1


def test_for_keywords_the_rows_with_every_word_come_first(holdover, repo):
    for number in range(6):
        holdover.notes(f"noon{number}", "lunch")
    holdover.notes("rare", *(f"zeppelin {number}" for number in range(4)))
    holdover.notes("both", "We talked and talked. " * 15 + "A zeppelin went by.", "lunch")
    rows = holdover.json("search", "zeppelin", "lunch", "--limit", "2")
    assert [(row["session"], row["partial"]) for row in rows] == [("both", False), ("rare", True)]


def test_a_gone_worktree_s_word_does_not_close_the_main_line_s_blocker(holdover, repo, feature):
    (repo / "HandOver.md").write_text(draft("Ship it", "## Blocker\n\n- The key is missing.\n"))
    holdover.notes("s1", "resolved: The key is missing.", cwd=feature)
    git(repo, "worktree", "remove", str(feature))
    holdover("triage", "s1", "--accept")
    assert "Blocker: The key is missing." in holdover("brief")
    holdover("triage", "s1", "--fold", "1")
    assert "Blocker:" not in holdover("brief")


def test_the_person_hears_when_a_chat_starts_with_no_brief(repo, home):
    configure(home, 'brief_characters = "many"')
    event = {"hook_event_name": "SessionStart", "session_id": "now", "cwd": str(repo)}
    result = run("hook", "claude", stdin=json.dumps(event))
    notice = json.loads(result.out)["systemMessage"]
    assert (result.status, "no brief" in notice, "brief_characters" in notice) == (0, True, True)
