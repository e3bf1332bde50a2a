"""Proposals from a record to the handoff, and all the ways in which they must not get there."""

from datetime import UTC, datetime
from pathlib import Path

import pytest

from holdover.core.place import locate
from holdover.flows.boards import board_for
from holdover.flows.proposals import offering, taking
from holdover.flows.reading.paragraphs import paragraphs
from holdover.flows.triage import applying
from holdover.flows.triage.verdicts import Action, Verdict
from support.clients import Chat
from support.commands import markdown

RULE, DECISION, TASK = "Do not touch _format.py, ever.", "Let's use Postgres.", "Wire up the exporter"
TOKEN = "ghp_" + "a1B2c3D4e5F6" * 3


def saved(repo, *messages, day=1):
    chat = Chat(repo, start=datetime(2026, 3, day, 9, tzinfo=UTC))
    for message in messages:
        chat.user(message).reply("Here is a start.")
    chat.path = chat.save()
    return chat


@pytest.fixture
def evening(repo):
    return saved(repo, f"Move the form. {RULE}", DECISION, TASK, "ok goodnight")


def offered(holdover, *arguments):
    return [row["text"] for row in holdover.json("propose", *arguments)]


def test_listing_changes_nothing(holdover, evening, home):
    rows = holdover.json("propose")
    assert [(row["n"], row["kind"], row["text"]) for row in rows] == [
        (1, "rule", RULE),
        (2, "decision", DECISION),
        (3, "next", TASK),
    ]
    assert rows[0]["at"] == "2026-03-01T09:00:01+00:00"
    assert "(a standing instruction)" in holdover("propose", evening.session[:8])
    assert markdown(home) == {}
    assert "Postgres" not in holdover("brief") + holdover.attempt("recall", "Postgres").out


def test_a_taken_proposal_does_not_displace_where_the_chat_left_off(holdover, evening):
    holdover.notes(evening.session, "The form is moved.", "Halfway through the totals.")
    holdover("propose", evening.session, "--take", "2")
    holdover("triage", evening.session, "--fold", "3")
    brief = holdover("brief")
    assert "- The form is moved.\n- Halfway through the totals." in brief
    assert DECISION not in brief


def test_a_taken_proposal_can_be_folded_and_undone(holdover, evening):
    holdover("propose", evening.session, "--take", "1,2:trap")
    entries = holdover.json("show", evening.session)["entries"]
    assert [(entry["kind"], entry["text"]) for entry in entries] == [("rule", RULE), ("trap", DECISION)]
    assert offered(holdover) == [TASK]
    holdover("triage", evening.session, "--fold", "1", "--discard", "2")
    assert RULE in holdover("brief")
    assert offered(holdover) == [TASK]
    holdover("undo")
    holdover("undo")
    assert offered(holdover) == [RULE, DECISION, TASK]


@pytest.mark.parametrize("numbers", ["all", "0", "4", "2-1", "1:colour"])
def test_a_wrong_list_takes_nothing(holdover, evening, home, numbers):
    holdover("propose", "--take", numbers, status=2)
    assert markdown(home) == {}


def test_accepting_a_board_takes_no_proposal(holdover, evening, repo):
    holdover.notes(evening.session, "trap: Mind the lock")
    holdover("triage", evening.session, "--accept")
    assert "_format.py" not in (repo / "HandOver.md").read_text()
    assert RULE in offered(holdover)


def test_what_is_written_down_is_not_proposed_but_its_opposite_is(holdover, evening, repo):
    holdover.notes("other", "rule: Never touch `_format.py`")
    (repo / "HandOver.md").write_text(f"## Decisions\n\n- Don't use Postgres.\n\n## Next task\n\n- {TASK}\n")
    assert offered(holdover) == [DECISION]


def test_turning_down_holds_for_the_project_and_stores_no_words(holdover, evening, repo, home):
    holdover("propose", "--turn-down", "1")
    later = saved(repo, RULE, day=2)
    assert offered(holdover, later.session) == []
    assert not any(b"_format" in text for text in markdown(home).values())


def test_one_undo_step_takes_rewords_folds_and_passes_over(holdover, evening, repo, home):
    place = locate()
    chat = offering.newest_chat(place)
    offer, board = offering.offer(place, chat), board_for(place, chat)

    def build(draft):
        (key,) = taking.stage_take(draft, board, [offer.proposals[0].reworded("Leave the formatter be")])
        applying.stage(place, draft, board.path, {key: Verdict(Action.FOLD, offer.proposals[0].kind)})
        taking.stage_pass_over(draft, board, len(offer.turns))

    place.change("triage", build)
    assert "Leave the formatter be" in holdover("brief")
    assert offered(holdover) == []
    assert offered(holdover, "--again") == [DECISION, TASK]
    evening.user("Always squash.").reply("I will.").save()
    assert offered(holdover) == ["Always squash."]
    holdover("undo")
    assert markdown(home) == {}


def test_secrets_are_masked_in_proposals_and_in_what_is_lifted(holdover, repo):
    saved(repo, f"Always use the token {TOKEN} for releases.")
    assert offered(holdover) == ["Always use the token [masked] for releases."]
    turns = offering.offer(locate(), offering.newest_chat(locate())).turns
    assert paragraphs(turns)[0].sentences() == offered(holdover)
    assert paragraphs(turns)[1].sentences() == ["Here is a start."]


def test_a_damaged_or_swept_record_is_named(holdover, evening):
    evening.save(evening.data() + b'{"type":"user","mess')
    result = holdover.attempt("propose", evening.session)
    assert (result.status, RULE in result.out, "1 line could not be read" in result.err) == (0, True, True)
    holdover.notes(evening.session, "a note")
    chat = offering.newest_chat(locate())
    evening.path.unlink()
    assert "record is gone" in holdover("propose", evening.session, status=1)
    assert offering.offer(locate(), chat) == ([], [], offering.SWEPT)


def test_a_recovered_board_has_no_goodbye_and_no_guessed_rule(holdover, evening):
    assert "2 proposals wait" in holdover("recover", evening.session, "--save")
    assert holdover.texts(evening.session) == [TASK]
    assert offered(holdover) == [RULE, DECISION]
    assert "Rules in force" not in holdover("brief")


def test_a_rule_in_an_unfinished_request_is_still_proposed_after_a_recovery(holdover, repo):
    Chat(repo).user(f"Move the form. {RULE}").save()
    holdover("recover", "--save")
    assert offered(holdover) == [RULE]


def test_a_way_of_working_is_proposed_once_an_earlier_chat_had_it(holdover, repo):
    first, second = (saved(repo, f"Add page {day}. Use pnpm for scripts.", day=day) for day in (1, 2))
    assert offered(holdover, first.session) == []
    assert offered(holdover, second.session) == ["Use pnpm for scripts."]


def test_repeated_rules_come_with_how_often(holdover, repo, home):
    wordings = ["Never commit the lock file.", "don't commit the lock file", "Do not commit the lock file!"]
    for day, wording in enumerate(wordings, 1):
        saved(repo, f"Add page {day}. {wording}", "commit and push", f"Never touch page{day}.py.", day=day)
    for day in (4, 5):
        saved(repo, "Always squash merges.", day=day)
    saved(home, "Always squash merges.", day=6)
    rows = holdover.json("propose", "--repeated")
    assert [(row["text"], row["chats"]) for row in rows] == [(wordings[-1], 3), ("Always squash merges.", 2)]
    holdover("propose", "--repeated", "--take", "1", "--turn-down", "2")
    assert offered(holdover, "--repeated") == []
    holdover("triage", "--accept")
    assert wordings[-1] in (repo / "HandOver.md").read_text()


@pytest.mark.parametrize("source", ["compact", "resume"])
def test_a_session_gets_back_the_rules_that_were_typed_in_it_and_no_other_does(
    holdover, evening, client, source
):
    told, _ = client(evening.session).start(source)
    assert f"typed earlier in this chat:\n- {RULE}" in told
    assert RULE not in client("another").start()[0]
    holdover("propose", evening.session, "--turn-down", "1")
    assert RULE not in client(evening.session).start(source)[0]


@pytest.mark.parametrize("folder", ["/no/such/shop", "/no/such/NAME", "C:\\code\\shop"])
@pytest.mark.parametrize("command", [("propose", "--take", "1"), ("recover", "--save")])
def test_a_chat_whose_folder_is_missing_tells_no_other_project(holdover, repo, folder, command):
    chat = saved(Path(folder.replace("NAME", repo.name)), RULE, DECISION, TASK)
    holdover(*command[:1], chat.session, *command[1:])
    assert "holdover link" in holdover("triage", chat.session, "--fold", "1", status=1)
    assert not (repo / "HandOver.md").exists()
    assert holdover.json("list") == []


def test_a_chat_in_a_deleted_subfolder_stays_with_its_project(holdover, repo, home):
    chat = saved(repo / "build", RULE)
    holdover("propose", chat.session, "--take", "1", cwd=home)
    assert RULE in holdover("brief")


def test_a_chat_whose_folder_is_missing_goes_to_the_project_that_is_named(holdover, repo):
    holdover("note", "Here.")
    chat = saved(Path("/no/such/shop"), RULE)
    holdover("propose", chat.session, "--take", "1", "-p", repo.name)
    assert RULE in holdover("brief")


def test_the_hint_takes_from_the_list_that_was_shown(holdover, evening):
    hint = holdover.attempt("propose", evening.session, "-p", "my novel", "--again").err
    assert f"`holdover propose {evening.session} -p 'my novel' --again --take 1`" in hint
