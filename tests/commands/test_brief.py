from support.commands import git
from support.samples import WORK, draft


def test_with_no_triage_the_last_two_entries_are_history(holdover):
    holdover.notes("s1", "first", "second " + "long " * 900, "third " + "長" * 4000)
    brief = holdover("brief", "--session", "s2")
    assert ("first" in brief, "second" in brief, "third" in brief) == (False, True, True)
    assert "history" in brief
    assert "←" not in brief
    assert len(brief) <= 1200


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
    assert len(brief.replace("Rules in force:\n- Ask before merging.", "")) <= 1200
    assert f"and {40 - brief.count('kept number')} more" in brief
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
    assert "more: holdover brief --full" in holdover("brief")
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
        history = brief.partition("\n\n")[0]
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
