"""What passes along a line of saves and recoveries."""

import pytest

from support.clients import Chat
from support.samples import WORK, draft

OPEN = {
    "Blocker": "The vendor key has expired.",
    "Open questions": "Which region do we deploy to?",
    "Decisions": "Dates are stored as UTC.",
    "Traps": "The reset script drops the real table.",
    "Unverified": "The cache survives a restart.",
}
RAISED = "".join(f"## {title}\n\n- {text}\n\n" for title, text in OPEN.items())


def hop(holdover, number, more=""):
    if number > 1:
        holdover("load", "--session", f"s{number}")
    holdover("save", "--session", f"s{number}", stdin=draft(f"Task number {number}", more))


def times_told(holdover, session="reader"):
    loaded = holdover("load", "--session", session)
    return [loaded.count(text) for text in OPEN.values()]


@pytest.fixture
def three_hops(holdover, repo):
    hop(holdover, 1, RAISED)
    hop(holdover, 2)
    hop(holdover, 3)


@pytest.mark.parametrize(("verdict", "times"), [("--keep=all", 1), ("--accept", 1), ("--discard=all", 0)])
def test_what_is_open_outlasts_hops_and_follows_a_late_triage(holdover, three_hops, verdict, times):
    assert OPEN["Blocker"] in holdover("brief")
    holdover("triage", "s3", "--accept")
    holdover("triage", "s1", verdict)
    blockers = [line for line in holdover("brief").splitlines() if line.startswith("Blocker")]
    assert (len(blockers), times_told(holdover)) == (times, [times] * len(OPEN))


def test_what_is_resolved_ends_and_an_answer_goes_on(holdover, three_hops):
    hop(holdover, 4, f"## Resolved\n\n- {OPEN['Blocker']}\n- {OPEN['Open questions']} Frankfurt.\n")
    hop(holdover, 5)
    assert "Blocker" not in holdover("brief")
    assert times_told(holdover) == [0, 1, 1, 1, 1]
    assert "Frankfurt" in holdover("load", "--session", "reader")
    holdover("triage", "s1", "--accept")
    assert "the save says that this is resolved" in holdover("brief")
    assert f"said to be resolved (not reviewed)\n\n- {OPEN['Blocker']}" in holdover(
        "load", "--session", "reader"
    )


def test_loading_a_second_save_keeps_what_the_first_had_open(holdover, three_hops):
    holdover("save", "--session", "other", stdin=draft("Paint the fence"))
    for hint in ("s3", "other"):
        holdover("load", hint, "--session", "both")
    holdover("save", "--session", "both", stdin=draft("Do what is left of both"))
    assert times_told(holdover) == [1] * len(OPEN)


@pytest.fixture
def dead(holdover, repo, client):
    hop(holdover, 1, RAISED + "## Rules\n\n- Ask before merging.\n")
    owner = client("dead-chat")
    holdover("load", env=owner.env)
    holdover("note", "rule: Stay out of billing.", env=owner.env)
    Chat(repo, owner.session).user("Go on").reply("Working").save()
    owner.kill()


RULES = ["Ask before merging.", "Stay out of billing."]


@pytest.mark.parametrize("options", [[], ["--save"]])
def test_recover_gives_and_passes_on_rules_task_and_what_is_open(holdover, dead, options):
    data = holdover.json("recover")
    assert (sorted(data["rules"]), data["loaded_task"], len(data["open"])) == (
        RULES,
        "Task number 1",
        len(OPEN),
    )
    briefing = holdover("recover", *options, "--session", "heir")
    assert [text for text in (*RULES, *OPEN.values(), "Task number 1") if text not in briefing] == []
    brief = holdover("brief", "--session", "heir")
    assert [brief.count(text) for text in (*RULES, OPEN["Blocker"])] == [1, 1, 1]
    holdover("save", "--session", "heir", stdin=draft("Finish what it began"))
    loaded = holdover("load", "heir", "--session", "reader")
    assert [loaded.count(text) for text in (*RULES, *OPEN.values())] == [1] * (len(RULES) + len(OPEN))


def test_the_heir_s_save_is_the_only_one_on_offer_and_one_verdict_serves(holdover, dead):
    holdover("recover", "--save", "--session", "heir")
    holdover("save", "--session", "heir", stdin=draft("Finish what it began"))
    holdover("triage", "s1", "--discard", "all")
    assert "Ask before merging." not in holdover.texts("heir")
    assert holdover.json("load", "--session", "reader")["session"] == "heir"


def test_preparing_a_save_names_a_draft_of_its_own_and_shows_what_is_written(
    holdover, repo, three_hops, store
):
    (repo / "HandOver.md").write_text(WORK)
    callers = [[], [], ["--session", "s3"], ["--session", "a/b"], ["--session", "a.b"]]
    prepared = [holdover.json("save", "--prepare", *caller) for caller in callers]
    assert len({each["draft"] for each in prepared}) == len(callers)
    assert prepared[2]["draft"] == str(store / "drafts/s3.md")
    assert [text for text in (*OPEN.values(), WORK.strip()) if text not in prepared[2]["text"]] == []
