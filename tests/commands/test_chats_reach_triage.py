import sys
from datetime import UTC, datetime, timedelta

from holdover.core import chats
from holdover.core.place import locate
from holdover.flows.boards import board_for
from holdover.flows.proposals import offering, taking
from support.clients import Chat
from support.commands import delete_local, run

RULE = "Never use semicolons in dialogue."


def chat(folder, session, prompt=RULE, hours_ago=0, **fields):
    start = datetime.now(UTC) - timedelta(hours=hours_ago)
    return Chat(folder, session, start).user(prompt, **fields).reply("Understood.", **fields)


def groups(holdover, *options):
    return {row["session"]: row["group"] for row in holdover.json("list", *options)}


def live_through(client, record, **environment):
    running = client(record.session)
    running.env |= environment
    running.start()
    record.save()
    running.hook("SessionEnd")


def launch_writing(records, *options):
    """Launches a client with no hooks, which only writes these records."""
    files = {str(record.save()): record.data() for record in records}
    for record in records:
        record.save().unlink()
    script = f"for path, data in {files!r}.items(): open(path, 'wb').write(data)"
    return run("launch", *options, sys.executable, "-c", script).err


def test_a_chat_with_proposals_and_no_board_is_queued_and_counted_until_it_is_answered(
    holdover, repo, client
):
    live_through(client, chat(repo, "ruled"))
    live_through(client, chat(repo, "idle", "thanks"))
    assert "1 chat awaits triage" in client("next").start()[1]
    assert groups(holdover) == {"ruled": "To triage", "idle": "No board"}
    holdover("propose", "ruled", "--turn-down", "1")
    assert "To triage" not in groups(holdover).values()
    assert "triage" not in client("later").start()[1]


def test_passing_over_takes_a_chat_out_of_the_queue_and_undo_puts_it_back(holdover, repo, client):
    live_through(client, chat(repo, "ruled", hours_ago=1))
    place, ended = locate(), chats.of_session("ruled")
    taking.pass_over(place, board_for(place, ended), len(offering.offer(place, ended).turns))
    assert groups(holdover) == {}
    assert "triage" not in client("next").start()[1]
    holdover("undo")
    assert groups(holdover) == {"ruled": "To triage"}


def test_a_killed_chat_is_counted(repo, client):
    (killed := client("killed")).start()
    chat(repo, "killed").save()
    killed.kill()
    assert "1 chat awaits triage" in client("next").start()[1]


def test_scripted_runs_and_earlier_chats_never_queue(holdover, repo, client):
    chat(repo, "earlier", hours_ago=2).save()
    live_through(client, chat(repo, "scripted", entrypoint="sdk-cli"))
    chat(repo, "unseen").save()
    assert groups(holdover) == {"earlier": "No board", "scripted": "No board", "unseen": "To triage"}


def test_a_chat_leaves_the_queue_once_the_handoff_says_it(holdover, repo, client):
    live_through(client, chat(repo, "ruled"))
    holdover.notes("other", f"rule: {RULE}")
    holdover("triage", "other", "--fold", "1")
    assert groups(holdover)["ruled"] == "No board"


def test_a_chat_belongs_to_the_project_that_it_named_even_with_no_index(holdover, repo, client, store):
    live_through(client, chat(repo, "evening"), HOLDOVER_PROJECT="novel")
    assert groups(holdover, "-p", "novel") == {"evening": "To triage"}
    delete_local(store)
    for options, sessions in (((), []), (("-p", "novel"), ["evening"])):
        assert list(groups(holdover, *options)) == sessions
        assert [hit["session"] for hit in holdover.json("search", "semicolons", *options)] == sessions
        assert ("recover" in holdover("brief", *options)) == bool(sessions)
    report = holdover("recover", "-p", "novel")
    assert RULE in report
    assert "uncommitted" not in report.lower()
    holdover("propose", "evening", "--take", "1")
    assert holdover.path("evening").parent == store / "novel"
    assert "-p novel" in client("evening").start("resume")[0]


def test_launch_offers_proposals_and_places_the_chat_with_no_hooks(holdover, repo):
    assert "has proposals; run `holdover -p novel`" in launch_writing([chat(repo, "evening")], "-p", "novel")
    assert launch_writing([chat(repo, "idle", "thanks")], "-p", "novel") == ""
    assert (set(groups(holdover, "-p", "novel")), groups(holdover)) == ({"evening", "idle"}, {})


def test_launch_moves_no_chat_that_may_be_another_terminal_s(holdover, repo):
    launch_writing([chat(repo, "one"), chat(repo, "two")], "-p", "novel")
    assert set(groups(holdover)) == {"one", "two"}
