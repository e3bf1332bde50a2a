import os

from holdover.text.markdown.document import parse
from support import needs
from support.commands import configure, git, markdown
from support.samples import DRIFTED, WORK, draft


def fields(holdover, session):
    return parse(holdover.path(session).read_text()).fields


def test_a_save_writes_its_keys_and_leaves_the_handoff_alone(holdover, repo):
    (repo / "HandOver.md").write_text(WORK)
    more = "## Decisions\n\n- Amounts are integers in cents.\n- Dates are UTC.\n"
    holdover(
        "save",
        "--session",
        "s1",
        "--model",
        "model-9",
        stdin="## Next task\n\nShip it\n\n1. Tag.\n2. Push.\n\n" + more,
    )
    assert holdover.texts("s1") == ["Ship it\n\n1. Tag.\n2. Push.", "Dates are UTC."]
    expected = {
        "session": "s1",
        "next_session": "",
        "previous_session": "",
        "branch": "main",
        "model": "model-9",
        "commit": git(repo, "rev-parse", "HEAD").strip(),
    }
    assert fields(holdover, "s1").items() >= expected.items()
    assert (repo / "HandOver.md").read_text() == WORK


def test_saving_again_loses_no_note_doubles_nothing_and_revives_nothing(holdover, repo):
    holdover.notes("s1", "a note")
    traps = "## Traps\n\n- one\n- two\n- three\n"
    holdover("save", "--session", "s1", stdin="## Next task\n\nContinue with step 3\n\n" + traps, status=1)
    holdover("save", "--session", "s1", stdin="## Next task\n\nShip it\n\n" + traps)
    assert holdover.texts("s1") == ["a note", "one", "two", "three", "Ship it"]
    holdover("triage", "s1", "--discard", "2", "--fold", "3")
    holdover("save", "--session", "s1", stdin="## Next task\n\nShip it\n\n" + traps)
    assert holdover.texts("s1") == ["a note", "three", "Ship it"]


def test_faults_are_reported_and_no_word_is_lost(holdover, repo):
    said = holdover("save", "--session", "s1", stdin="## Musings\n\n- a thought\n", status=1)
    assert "draft:1: invented-heading" in said
    assert "missing-section" in said
    assert holdover.texts("s1") == ["Musings: a thought"]


@needs.posix
def test_a_draft_is_read_only_from_the_drafts_folder(holdover, repo, store, home):
    (store / "drafts").mkdir(parents=True)
    (home / "private.md").write_text(draft("private"))
    (store / "drafts/link.md").symlink_to(home / "private.md")
    (store / "drafts/mine.md").write_text(draft("Ship it"))
    for name in (home / "private.md", "link.md", "../../private.md"):
        assert "a draft must be in" in holdover("save", name, status=1)
    assert "Saved 2 new entries" in holdover("save", "mine.md")


def test_fold_on_save_is_one_change_that_conforms(holdover, repo, home):
    configure(home, "[projects.ledger]\nfold_on_save = true\n")
    (repo / "HandOver.md").write_text(DRIFTED)
    before = markdown(home)
    holdover("save", "--session", "s1", stdin=draft("Ship it"))
    assert holdover.json("status")[0]["next"] == "Ship it"
    assert [offer["title"] for offer in holdover.json("load", "--list")] == ["Ship it"]
    holdover("undo")
    assert markdown(home) == before


def test_load_claims_one_clear_fit(holdover, repo):
    holdover("load", "billing", status=1)
    holdover("save", "--session", "s1", stdin=draft("Finish the billing migration"))
    holdover("save", "--session", "s2", stdin=draft("Redo the login page"))
    previews = holdover("load", "--session", "s3", status=3)
    assert "billing" in previews
    assert "login" in previews
    holdover("load", "kubernetes", "--session", "s3", status=3)
    assert "Finish the billing migration" in holdover("load", "billing", "--session", "s3")
    assert (fields(holdover, "s1")["next_session"], fields(holdover, "s3")["previous_session"]) == (
        "s3",
        "s1",
    )
    assert "taken by session s3" in holdover("load", "billing", "--session", "s4", status=3)
    assert "Claimed" in holdover("load", "billing", "--session", "s3")
    holdover("take-over", "billing", "--session", "s4")
    assert "You no longer hold" in holdover("brief", "--session", "s3")


def test_another_project_s_save_needs_its_name(holdover, repo):
    holdover("save", "-p", "garden", "--session", "s1", stdin="- next: Plant the beans")
    assert "beans" not in holdover("load", "--session", "s2")
    holdover("load", "beans", "--session", "s2", status=3)
    assert "Plant the beans" in holdover("load", "garden", "--session", "s2")


def test_a_hand_made_file_is_claimed_in_its_own_field(holdover, repo, store):
    store.mkdir()
    text = "---\n# by hand\nprevious_session: 0123\npicked_up_by_session:\n---\n\n# Billing migration\n\nHalf done. ←current\n"
    (store / "billing.md").write_text(text)
    assert "←" not in holdover("load", "billing", "--session", "s1")
    assert (store / "billing.md").read_text() == text.replace("by_session:", "by_session: s1")


@needs.posix
def test_load_checks_the_snapshot(holdover, repo, home):
    (repo / "old.py").touch()
    holdover(
        "save", "--session", "s1", stdin=draft("Land PR #12", "## Key files\n\n- `app.py`\n- `old.py`\n")
    )
    git(repo, "switch", "-c", "other")
    (repo / "app.py").write_text("changed\n")
    git(repo, "commit", "-am", "Change the app")
    (repo / "old.py").rename(repo / "new.py")
    (tools := home / "bin").mkdir()
    (tools / "gh").write_text('#!/bin/sh\necho \'{"state": "MERGED"}\'\n')
    (tools / "gh").chmod(0o755)
    checks = "\n".join(
        holdover.json("load", "--session", "s2", env={"PATH": f"{tools}:{os.environ['PATH']}"})["checks"]
    )
    for line in ("Branch: other, but it was saved on main", "1 commit since", "Change the app", "1 uncommitted file (new.py)",
                 "Key file changed since the save: app.py", "Key file gone: old.py", "Pull request #12: merged"):  # fmt: skip
        assert line in checks
    assert "not checked" in holdover("take-over", "s1", "--session", "s3", env={"PATH": str(home)})


def chain(holdover, first, last, more=""):
    for number in range(first, last + 1):
        if number > 1:
            holdover("load", "--session", f"s{number}")
        said = holdover("save", "--session", f"s{number}", stdin=draft(f"Task number {number}", more))
    return said


def test_a_rule_from_the_first_of_five_sessions_is_in_the_fifth_once(holdover, repo):
    holdover.notes("s1", "rule: Ask before merging.")
    chain(holdover, 1, 4)
    assert holdover("load", "--session", "s5").count("Ask before merging.") == 1
    assert holdover("brief", "--session", "s5").count("Ask before merging.") == 1
    holdover("save", "--session", "s5", stdin=draft("Task five", "## Rules\n\n- Ask before merging.\n"))
    assert holdover.texts("s5").count("Ask before merging.") == 1


def test_a_resolved_rule_is_dropped_aloud(holdover, repo):
    holdover.notes("s1", "rule: Ask before merging.", "rule: Stay out of billing.")
    chain(holdover, 1, 1)
    assert "Rule dropped, as a resolved entry names it: Ask before merging." in chain(
        holdover, 2, 2, "## Resolved\n\n- ask before merging\n"
    )
    chain(holdover, 3, 3)
    assert [e["text"] for e in holdover.json("show", "s3")["entries"] if e["kind"] == "rule"] == [
        "Stay out of billing."
    ]


def test_a_late_discard_reaches_the_copies_down_the_chain(holdover, repo):
    holdover.notes("s1", "rule: Ask before merging.")
    chain(holdover, 1, 3)
    assert "Rule dropped: Ask before merging." in holdover("triage", "s1", "--discard", "1")
    assert "Rule dropped, as the person discarded it" in chain(holdover, 4, 4)
    assert "Ask before merging." not in holdover.texts("s3") + holdover.texts("s4")


def test_a_month_in_three_worktrees_with_late_triage(holdover, repo, home, clock):
    trees = [repo, home / "a", home / "b"]
    for tree in trees[1:]:
        git(repo, "worktree", "add", tree)
    last, waiting = {}, []
    for day in range(1, 31):
        tree, session = trees[day % 3], f"day-{day:02}"
        brief = holdover("brief", "--session", session, cwd=tree)
        if tree in last:
            (line,) = [line for line in brief.splitlines() if line.startswith("Next task")]
            assert int(line[-2:]) >= last[tree] or (tree != repo and f"Task of day {last[tree]:02}" in brief)
            assert f"Task of day {last[tree]:02}" in holdover(
                "load", f"day-{last[tree]:02}", "--session", session, cwd=tree
            )
        holdover(
            "save",
            "--session",
            session,
            cwd=tree,
            stdin=draft(f"Task of day {day:02}", f"## Done\n\n- Work {day}\n"),
        )
        last[tree] = day
        waiting.append(session)
        if day % 7 == 0:
            for late in waiting if day % 2 else reversed(waiting):
                holdover("triage", late, "--accept")
            waiting = []
            assert holdover.json("status")[0]["next"] == f"Task of day {last[repo]:02}"
        assert len(holdover.json("load", "--list")) <= 3
        clock(24)


def test_a_save_leaves_the_offer_when_its_task_is_replaced(holdover, repo):
    for session in ("s1", "s2"):
        holdover("save", "--session", session, stdin=draft(f"Task of {session}"))
        holdover("triage", session, "--accept")
    assert [offer["session"] for offer in holdover.json("load", "--list")] == ["s2"]


def test_a_second_save_keeps_the_state_that_was_folded(holdover, repo):
    for state in ("- tests pass\n", "- tests pass\n- api deployed\n"):
        holdover("save", "--session", "s1", stdin=f"## Next task\n\nShip it\n\n## State\n\n{state}")
        holdover("triage", "s1", "--accept")
        assert (repo / "HandOver.md").read_text().endswith(state)


def test_a_draft_s_subheadings_and_boxes_keep_their_meaning(holdover, repo):
    more = "## Decisions\n\n### Do not use\n\n- Redis\n\n## State\n\n- [x] Login\n- [ ] Signup\n\n## Traps\n\n- Redis\n"
    holdover("save", "--session", "s1", stdin="## Next task\n\nShip it\n\n" + more)
    assert holdover.texts("s1") == [
        "Ship it",
        "Do not use: Redis",
        "Login (done)",
        "Signup (not done)",
        "Redis",
    ]


def test_a_discarded_task_stays_off_offer_and_out_of_the_header(holdover, repo):
    holdover("save", "--session", "s1", stdin=draft("A secret plan"))
    holdover("triage", "s1", "--discard", "all")
    assert "Left out, as it has had a verdict: A secret plan" in holdover(
        "save", "--session", "s1", stdin=draft("A secret plan")
    )
    assert holdover.json("load", "--list") == []
    assert "secret" not in holdover.path("s1").read_text()


def test_undoing_a_save_withdraws_it_and_keeps_a_later_note(holdover, repo):
    holdover("save", "--session", "s1", stdin=draft("Ship it"))
    holdover.notes("s1", "later")
    holdover("undo")
    assert (holdover.json("load", "--list"), holdover.texts("s1")) == ([], ["later"])


def test_a_verdict_on_a_copy_of_a_rule_reaches_the_original(holdover, repo):
    holdover.notes("s1", "rule: Ask before merging.")
    chain(holdover, 1, 2)
    holdover("triage", "s2", "--discard", "3")
    holdover("triage", "s1", "--accept")
    assert "Ask before" not in (repo / "HandOver.md").read_text()


def test_every_save_of_a_dead_owner_comes_free_and_rules_cross_with_it(holdover, repo, client):
    holdover("note", "-p", "garden", "--session", "g", "rule: No slug pellets.")
    holdover("triage", "g", "--fold", "1")
    holdover("save", "-p", "garden", "--session", "g", stdin="- next: Plant the beans")
    holdover("save", "--session", "s1", stdin=draft("Ship the exporter"))
    owner = client("owner")
    holdover("save", env=owner.env, stdin=draft("An earlier save of its own"))
    for hint in ("garden", "exporter", "garden"):
        holdover("load", hint, env=owner.env)
    assert holdover("brief", env=owner.env).count("No slug pellets.") == 1
    owner.kill()
    assert "Plant the beans" in holdover("load", "-p", "garden", "--session", "g2")
    assert "Ship the exporter" in holdover("load", "exporter", "--session", "s2")


def test_hints_reach_a_save_that_is_far_from_the_newest(holdover, repo, monkeypatch):
    monkeypatch.setattr("holdover.flows.saves.offers._LOOKED_AT", 2)
    for number, task in enumerate(
        ["Finish the billing migration", "Paint it", "Other", "Another", "One more"]
    ):
        holdover("save", "--session", f"saver-{number}", stdin=draft(task))
    assert "Finish the billing" in holdover("load", "ledger", "billing", "--session", "a")
    assert "Paint it" in holdover("load", "saver-1", "--session", "b")


def test_a_verdict_is_for_one_spelling(holdover, repo):
    holdover("save", "--session", "a", stdin="## Next task\n\nGo\n\n## Traps\n\n- Limit 10 Mb\n")
    holdover("triage", "a", "--discard", "2")
    again = "## Next task\n\nGo\n\n## Traps\n\n- Limit 10 Mb\n- Limit 10 MB\n"
    holdover("save", "--session", "a", stdin=again)
    assert holdover.texts("a") == ["Go", "Limit 10 MB"]


def test_what_is_done_again_on_a_later_day_is_news(holdover, repo, clock):
    text = "## Next task\n\nGo\n\n## Done\n\n- Rotated the keys\n"
    for _ in range(2):
        holdover("save", "--session", "a", stdin=text)
        holdover("triage", "a", "--accept")
        assert "0 new entries" in holdover("save", "--session", "a", stdin=text)
        clock(24)
    assert (repo / "HandOver.md").read_text().count("Rotated the keys") == 2
