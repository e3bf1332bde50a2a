from holdover.core.place import locate
from holdover.flows.upkeep import gardening
from holdover.text.handoff.rearranging import Action, ItemChange
from support.clients import Chat


def copies(store, word):
    return [path for path in store.rglob("*") if path.is_file() and word.encode() in path.read_bytes()]


def test_a_replaced_task_leaves_no_goal_behind(holdover, repo, store):
    for session, task in (("a", "Feed the okapi"), ("b", "Shut the gate")):
        holdover("save", "--session", session, stdin=f"## Next task\n\n{task}\n")
        holdover("triage", session, "--fold", "1")
    holdover("triage", "b", "--discard", "all")
    holdover("forget", "--yes")
    assert copies(store, "okapi") == []
    assert "goal: Shut the gate" in holdover.path("b").read_text()


def test_a_board_s_text_leaves_other_changes_and_their_own_entries_stay(holdover, repo, store):
    holdover.notes("a", "blocker: the lemur bites")
    holdover("triage", "a", "--fold", "1")
    holdover.notes("b", "trap: the gate sticks", "a discarded thought")
    holdover("triage", "b", "--fold", "1", "--discard", "2")
    holdover("status")
    handoff = repo / "HandOver.md"
    handoff.write_text(handoff.read_text().replace("- the lemur bites\n", ""))
    assert "1 other change" in holdover("forget", "a", "--yes")
    assert copies(store, "lemur") == []
    assert "a discarded thought" in holdover("timeline")
    assert "nothing to undo" in holdover("undo", status=1)


def test_forgetting_a_board_spares_changes_that_hold_only_what_is_still_in_use(holdover, repo):
    for session in "ab":
        holdover.notes(session, f"trap: from {session}", "ro")
        holdover("triage", session, "--fold", "1", "--discard", "2")
    holdover.notes("c", "trap: from c")
    holdover("triage", "c", "--fold", "1")
    holdover("forget", "a", "--yes")
    holdover("undo")
    assert holdover.texts("c") == ["from c"]


def test_briefings_drafts_and_leftovers_are_erased_too(holdover, repo, store):
    Chat(repo).user("Hide the wombat").save()
    holdover("recover", "--save")
    (session,) = {row["session"] for row in holdover.json("list")}
    board = holdover.path(session)
    holdover("triage", session, "--discard", "all")
    (store / "drafts").mkdir(exist_ok=True)
    (store / "drafts/mine.md").write_text("## Traps\n\n- Hide the wombat\n- Mind the step\n")
    (store / ".holdover/journal.db.damaged-1").write_text("Hide the wombat")
    (board.parent / ".other.md.holdover-tmp").write_text("Hide the wombat")
    holdover("search", "wombat")
    holdover("forget", "--yes")
    assert copies(store, "wombat") == []
    assert (store / "drafts/mine.md").read_text() == "## Traps\n\n- Mind the step\n"


def test_another_project_keeps_its_history_unless_all_is_asked(holdover, repo, store):
    holdover.notes("a", "a quokka", env={"HOLDOVER_PROJECT": "novel"})
    holdover("triage", "-p", "novel", "a", "--discard", "1")
    holdover("forget", "--yes")
    assert "quokka" in holdover("timeline", "-p", "novel")
    holdover("forget", "--all", "--yes")
    assert copies(store, "quokka") == []


def test_a_short_entry_takes_no_unrelated_text_with_it(holdover, repo):
    holdover.notes("a", "fine")
    for project, session in (("ledger", "b"), ("novel", "c")):
        holdover("note", "-p", project, "--session", session, "the weather is fine today")
        holdover("triage", "-p", project, session, "--discard", "1")
    holdover("forget", "a", "--yes")
    assert "the weather is fine today" in holdover("log")
    holdover("undo", "-p", "novel")


def test_an_entry_that_done_has_joined_to_others_is_erased_alone(holdover, repo, store):
    holdover.notes("a", "done: Tapir.", "done: Shipped it.")
    holdover("triage", "a", "--fold", "all")
    place = locate()
    gardening.apply(place, {place.handoff().entry_keys()[0]: ItemChange(Action.REMOVE)})
    holdover("forget", "a", "--yes")
    assert copies(store, "Tapir") == []


def test_forgotten_entries_leave_the_header_and_the_others_keep_their_order(holdover, repo, store):
    holdover.notes("a", "the okapi is shy", "waits here", "trap: the gate sticks", "waits too")
    holdover("triage", "a", "--discard", "1", "--fold", "3")
    holdover("search", "okapi")
    holdover("recall", "okapi")
    holdover("forget", "--yes")
    assert "discarded" not in holdover.path("a").read_text()
    assert copies(store, "okapi") == []
    (session,) = holdover.json("timeline")
    assert [entry["text"] for entry in session["entries"]] == ["waits here", "the gate sticks", "waits too"]
