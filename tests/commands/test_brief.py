import re
import shlex
from datetime import UTC, datetime

import pytest

from support.clients import Chat
from support.commands import configure, git
from support.samples import WORK, draft


def test_with_no_triage_the_last_two_entries_are_history(holdover):
    holdover.notes("s1", "first", "second " + "long " * 900, "third " + "長" * 4000)
    brief = holdover("brief", "--session", "s2")
    assert ("first" in brief, "second" in brief, "third" in brief) == (False, True, True)
    assert "history" in brief
    assert "←" not in brief
    assert len(brief) <= 2000


def test_a_session_gets_its_own_board_back_with_the_marker(holdover):
    holdover.notes("s1", "first", "second", "third")
    assert all(text in holdover("brief", "--session", "s1") for text in ("first", "third ←current"))


def test_no_older_board_stands_in_for_an_emptied_one(holdover):
    holdover.notes("s1", "older")
    holdover.notes("s2", "newer")
    holdover("triage", "s2", "--discard", "all")
    assert "older" not in holdover("brief")


def test_a_live_session_is_mentioned_and_never_quoted(holdover, client):
    holdover.notes("s1", "closed words")
    holdover("note", "open words", env=client("s2").env)
    brief = holdover("brief", "--session", "s3")
    assert ("closed words" in brief, "open words" in brief, "1 other chat" in brief) == (True, False, True)


def test_this_worktree_comes_first(holdover, repo, home):
    git(repo, "worktree", "add", tree := home / "side")
    holdover.notes("s1", "on the side", cwd=tree)
    holdover.notes("s2", "on main")
    assert "on the side" in holdover("brief", cwd=tree)
    assert "on the side" not in holdover("brief")


def test_kept_entries_fill_the_room_and_the_rest_are_counted(holdover, repo, clock):
    (repo / "HandOver.md").write_text(
        WORK.replace("Wrote", "Wrote " * 40).replace("Waiting", "Waiting " * 40)
    )
    holdover.notes("s1", *(f"kept number {n:02} with some words" for n in range(40)))
    holdover("triage", "s1", "--keep", "all")
    clock(72)
    holdover.notes("s2", "x " * 500, "y " * 500)
    brief = holdover("brief")
    assert len(brief.replace("Rules in force:\n- Ask before merging.", "")) <= 2000
    assert 0 < brief.count("kept number") < 40
    assert int(
        re.search(r"(\d+) more things are remembered: `holdover recall", brief)[1]
    ) >= 40 - brief.count("kept number")
    assert "(3d ago) kept number 00" in holdover("brief", "--full")


def test_rules_stand_once_and_the_brief_never_passes_its_ceiling(holdover):
    holdover.notes("s1", "rule: British spelling.")
    holdover("triage", "s1", "--fold", "all")
    holdover.notes("s2", "rule: British spelling.", "rule: No spoilers.")
    assert [holdover("brief").count(rule) for rule in ("British spelling.", "No spoilers.")] == [1, 1]
    holdover(
        "note",
        "--session",
        "s3",
        "--split",
        "-",
        stdin="".join(f"- rule: {n} {'word ' * 30}\n" for n in range(200)),
    )
    assert "more rules. Read them all with `holdover brief --full`" in holdover("brief")
    assert max(len(holdover("brief")), len(holdover("brief", "--session", "s3"))) <= 9000


def test_work_has_three_lines_and_a_newer_save_supplies_them(holdover, repo):
    (repo / "HandOver.md").write_text(WORK)
    assert (
        "Last session: 2026-03-01 · model-8 · Wrote the new exporter.\n"
        "Next task: Move the report to the new exporter\nBlocker: Waiting for the sample CSV from accounts."
    ) in holdover("brief")
    holdover("save", "--session", "s1", stdin=draft("Ship the exporter"))
    assert "Next task (saved, not reviewed): Ship the exporter" in holdover("brief", "--session", "s2")
    assert len(holdover.json("load", "--list")) == 1


def test_a_fortnight_of_daily_chat(holdover, clock):
    kept, discarded, rules, waiting, last_two = [], [], [], [], []
    for day in range(1, 15):
        brief = holdover("brief", "-p", "novel", "--session", f"day-{day:02}")
        history = brief.partition("Where we left off")[2].partition("\n\n")[0]
        assert [line[2:] for line in history.splitlines() if line.startswith("- ")] == last_two
        assert all(text in brief for text in kept + rules)
        assert not any(text in brief for text in discarded)
        assert not any(f"{name} {old:02}" in brief for old in waiting[:-1] for name in ("Chatter", "Midway"))
        assert "←" not in brief
        assert "Next task" not in brief

        texts = [f"Keepsake {day:02}", f"rule: Rule {day:02}", f"Chatter {day:02}", f"Midway {day:02}"]
        holdover.notes(f"day-{day:02}", *texts, env={"HOLDOVER_PROJECT": "novel"})
        rules.append(f"Rule {day:02}")
        waiting.append(day)
        last_two = texts[2:]
        if day % 4 not in (2, 3):
            for old in waiting:
                holdover(
                    "triage", f"day-{old:02}", "-p", "novel", "--keep", "1", "--fold", "2", "--discard", "3-4"
                )
                kept.append(f"Keepsake {old:02}")
                discarded += [f"Chatter {old:02}", f"Midway {old:02}"]
            waiting, last_two = [], texts[:1]
        clock(24)


def test_a_later_chat_can_resolve_a_rule_that_is_still_on_a_board(holdover):
    holdover.notes("s1", "rule: No spoilers.")
    holdover.notes("s2", "resolved: No spoilers.")
    assert "house rules" not in holdover("brief")


def test_a_fold_never_makes_the_next_chat_know_less(holdover):
    said = ['"She" is always Maren.', "The brother never lands.", "We stopped as the lamp went out."]
    holdover.notes("s1", f"about: {said[0]}", f"decision: {said[1]}", said[2], "Tea break.")
    holdover("triage", "s1", "--fold", "1-3", "--discard", "4")
    brief = holdover("brief")
    assert f"- {said[1]}\n- {said[2]}\n" in brief
    assert f"About us:\n- {said[0]}" in brief
    assert "Tea break" not in brief


def test_who_the_person_is_outlasts_later_facts_and_threads_get_room_too(holdover, clock):
    facts = [f"about: Likes fact number {number:02} of very many facts" for number in range(60)]
    holdover.notes("s1", "about: Sam is a night nurse in Leeds.", *facts, "question: Is the flat still free?")
    holdover("triage", "s1", "--accept")
    clock(72)
    holdover.notes("s2", "The oven is 180 °C.")
    brief = holdover("brief")
    assert "- Sam is a night nurse in Leeds.\n- Likes fact number 59" in brief
    assert "Open threads:\n- (3d ago) Is the flat still free?" in brief
    assert "fact number 01" not in brief
    assert len(brief) <= 2000


def test_work_is_told_the_state_the_traps_and_the_next_block(holdover, repo):
    (repo / "HandOver.md").write_text(
        "## Next task\n\nShip it\n\n## State\n\n- DOES NOT BUILD.\n- Second line.\n\n"
        "## Traps\n\n- Old trap.\n- `make reset` wipes the shared database.\n"
    )
    holdover("block", "add", "Retire the exporter")
    brief = holdover("brief")
    assert "Next task: Ship it\nState: DOES NOT BUILD.\nNext block: Retire the exporter" in brief
    assert "Traps:\n- `make reset` wipes the shared database.\n- Old trap." in brief
    assert ("Second line" in brief, "Blocker" in brief) == (False, False)


def test_a_save_brings_its_rules_its_branch_and_the_way_to_load_it(holdover, repo):
    git(repo, "checkout", "-b", "billing")
    holdover("save", "--session", "s1", stdin="## Next task\n\nShip it\n\n## Rules\n\n- Ask first.\n")
    git(repo, "checkout", "main")
    brief = holdover("brief")
    assert brief.startswith("Rules in force:\n- Ask first. (not reviewed)\n")
    assert (
        "from a save made on branch billing just now. Before you work on it, run `holdover load s1`" in brief
    )
    holdover("triage", "s1", "--keep", "all")
    assert "- Ask first.\n" in holdover("brief")


def test_a_long_rule_is_shortened_before_a_short_one_is_left_out(holdover):
    holdover.notes("s1", "rule: " + "style " * 3000, "rule: No puns.")
    brief = holdover("brief")
    assert ("- style style" in brief, "- No puns." in brief, "Some are shortened" in brief) == (True,) * 3
    assert len(brief) <= 9000


def test_a_board_that_cannot_be_read_is_named(holdover):
    path = holdover.notes("s1", "rule: No spoilers.")
    path.write_bytes(path.read_bytes() + b"- caf\xe9\n")
    assert f"rules may be missing: {path.name}: not UTF-8" in holdover("brief")


def test_neither_side_of_a_conflict_is_given_as_fact(holdover, repo):
    conflict = "<<<<<<< HEAD\n- ours\n=======\n- theirs\n>>>>>>> side\n"
    (repo / "HandOver.md").write_text("".join(f"## {title}\n\n{conflict}\n" for title in ("State", "Traps")))
    brief = holdover("brief")
    assert ("conflict marks" in brief, "ours" in brief, "theirs" in brief) == (True, False, False)
    assert "Nothing" in holdover("recall", "ours")


@pytest.mark.parametrize("characters", [300, 800, 2000, 5000, 50_000])
def test_the_budget_is_a_setting_below_a_fixed_ceiling(holdover, home, repo, characters):
    configure(home, f"brief_characters = {characters}")
    traps = "".join(f"- Trap {number} {'word ' * 20}\n" for number in range(200))
    (repo / "HandOver.md").write_text(f"## Next task\n\n{'Go ' * 99}\n\n## Traps\n\n{traps}")
    holdover.notes("s1", "x " * 500, "y " * 500)
    limit = min(characters, 9000)
    assert limit - 300 < len(holdover("brief").strip()) <= limit


def test_each_hint_works_from_where_the_reader_is(holdover, repo, home):
    project = ["-p", "my novel"]
    holdover("note", *project, "--session", "x$(touch PWN)", "older")
    holdover("note", *project, "--session", "s2", "decision: The bell rings.\nTwice.", "--as", "decision")
    holdover("note", *project, "--session", "s2", "--split", "-", stdin="- one\n- two\n")
    holdover("triage", "s2", *project, "--fold", "all")
    brief = holdover("brief", *project)
    hints = [shlex.split(hint.replace("WORDS", "bell"))[1:] for hint in re.findall("`(holdover .*?)`", brief)]
    assert [hint[0] for hint in hints] == ["show", "recall"]
    assert ["older" in holdover(*hints[0]), "The bell rings." in holdover(*hints[1])] == [True, True]
    assert "holdover note -p 'my novel' --as KIND" in brief
    assert "holdover note -p ledger " in holdover("brief", "-p", "ledger", cwd=home)
    assert "holdover " not in holdover("brief", *project, "--browser")


def test_later_chats_with_no_notes_are_named_but_never_quoted(holdover, repo, clock):
    clock(-5)
    holdover.notes("s1", "the last note")
    clock(5)
    chat = Chat(repo, start=datetime.now(UTC)).user("private words").outage()
    chat.save()
    brief = holdover("brief")
    assert (
        f"1 later session left no notes; the last one died just now. `holdover recover {chat.session[:8]}`"
        in brief
    )
    assert "private words" not in brief


def test_the_model_is_told_that_the_last_chat_died(holdover, repo, client):
    first = client("s1")
    first.start()
    holdover("note", "half way", env=first.env)
    first.kill()
    context, _ = client("s2").start()
    assert "The last session died, so its notes may stop early. `holdover recover s1`" in context


def test_a_heading_that_may_hold_rules_is_named_and_one_that_ends_them_is_not(holdover, repo):
    (repo / "HandOver.md").write_text(
        "# p\n\n## Rules from Ida\n\n- No puns\n\n## Rules (obsolete)\n\n- Push\n"
    )
    brief = holdover("brief")
    assert "may have more rules under “Rules from Ida”: read them." in brief
    assert ("obsolete" in brief, "Push" in brief) == (False, False)


def test_rules_in_a_board_s_conflict_do_not_leave_in_silence(holdover):
    holdover.notes("a", "rule: No puns")
    with (board := holdover.path("a")).open("a") as file:
        file.write("<<<<<<< HEAD\n- rule: Be brief\n=======\n- rule: Be thorough\n>>>>>>> other\n")
    told = holdover("brief")
    assert "No puns" in told
    assert "Be brief" not in told
    assert "conflict marks are left out" in told
    assert board.name in told


def test_a_rule_typed_in_place_into_the_oldest_of_many_boards_is_briefed(holdover):
    holdover.notes("today", "hello")
    folder = holdover.path("today").parent
    for number in range(100, 420):
        board = f"---\nholdover: 1\nsession: s{number}\nstarted: 2025-01-01T10:00:00+00:00\n---\n\n- old\n"
        (folder / f"2025-01-01-s{number}.md").write_text(board)
    holdover("brief")
    with (folder / "2025-01-01-s100.md").open("a") as file:
        file.write("- rule: No puns\n")
    assert "No puns" in holdover("brief")


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        ("## State\n\n```\n40 passed\n\n## Decisions\n\n- Rule: Ask first\n", "never closed"),
        ("## State\n\n<!-- later\n\n## Decisions\n\n- Rule: Ask first\n", "- Ask first"),
        ("## Decisions\n\n- Tools\n  - Rule: Ask first\n", "item on line 3"),
    ],
)
def test_a_rule_that_the_layout_hides_is_pointed_to(holdover, repo, text, remark):
    (repo / "HandOver.md").write_text(text)
    assert remark in holdover("brief")


@pytest.mark.parametrize("options", [(), ("--full",)])
def test_a_secret_typed_into_any_file_or_header_stays_out(holdover, repo, options):
    secret = "ghp_" + "a1B2" * 9
    (repo / "Blocks.md").write_text(f"## Use {secret}\n\nFinished when:\n- `true`\n")
    sections = ("Next task", "Blocker", "State", "Traps", "Rules", "Done", f"Rules from {secret}")
    (repo / "HandOver.md").write_text("".join(f"## {title}\n\n- Use {secret}\n\n" for title in sections))
    holdover(
        "save", "--session", "s1", "--model", "HERE", stdin="## Next task\n\nHERE\n\n## Done\n\n- HERE\n"
    )
    board = holdover.path("s1")
    board.write_text(board.read_text().replace("HERE", secret).replace("branch: main", f"branch: {secret}"))
    brief = holdover("brief", *options)
    assert "Next task (saved, not reviewed): [masked]" in brief
    assert "a1B2" not in brief
