from datetime import UTC, datetime

from support.clients import Chat


def sessions(holdover, *words):
    return [row["session"] for row in holdover.json("search", *words)]


def test_a_question_as_typed_finds_its_chat_and_passage(holdover, repo):
    long_reply = "Something else entirely. " * 40 + "A beagle needs long walks. " + "More filler. " * 40
    Chat(repo, "dogs").user("Hello").reply(long_reply).user("We adopted a puppy!").reply("What breed?").save()
    Chat(repo, "bread").user("When did the bread go wrong?").reply("When we halved the yeast.").save()
    (row,) = holdover.json("search", "When did we adopt the dog from the shelter?")
    assert (row["session"], row["partial"]) == ("dogs", True)
    assert row["passages"][0]["text"].endswith("We adopted a puppy!\nWhat breed?")
    assert row["passages"][0]["at"] == "2026-03-01T09:00:03+00:00"
    (row,) = holdover.json("search", "beagle", "walking")
    assert (row["partial"], "A beagle needs long walks." in row["match"]) == (False, True)
    assert max(len(passage["text"]) for passage in row["passages"]) <= 400


def test_more_of_the_words_rank_higher_and_quoted_ones_must_occur(holdover, repo):
    Chat(repo, "both").user("the storm put out the lamp").save()
    Chat(repo, "one").user("a lamp, a lamp and more lamps").save()
    assert sessions(holdover, "storm lamp") == ["both", "one"]
    assert sessions(holdover, '"storm" lamp') == ["both"]
    assert sessions(holdover, '"out the lamp"') == ["both"]
    assert sessions(holdover, '"the lamp storm"') == []


def test_a_date_in_the_question_picks_between_like_chats(holdover, repo):
    for month in (3, 5, 7):
        Chat(repo, f"month-{month}", datetime(2026, month, 9, tzinfo=UTC)).user("the garden plan").save()
    assert sessions(holdover, "the garden plan")[0] == "month-7"
    assert sessions(holdover, "What was the garden plan in May?")[0] == "month-5"


def test_a_session_is_one_row_for_its_chat_its_board_and_its_discards(holdover, repo):
    Chat(repo, "s1").user("the okapi was shy").save()
    holdover.notes("s1", "the okapi eats leaves", "the okapi bit Dana")
    holdover("triage", "s1", "--discard", "2")
    (row,) = holdover.json("search", "okapi")
    assert len(row["passages"]) == 3
    assert "(discarded) the okapi bit Dana" in holdover("search", "Dana")
    holdover("forget", "--yes")
    assert sessions(holdover, "Dana") == []


def test_another_project_is_searched_only_when_asked(holdover, repo, home):
    Chat(home / "elsewhere", "away").user("the okapi").save()
    holdover("note", "-p", "novel", "--session", "s1", "the okapi")
    assert set(sessions(holdover, "okapi", "--all")) == {"away", "s1"}
    assert sessions(holdover, "okapi") == []


def test_accents_do_not_matter_and_secrets_are_not_indexed(holdover, repo, store):
    secret = "ghp_" + "a1B2" * 9
    Chat(repo, "s1").user(f"{'x' * 380} {secret} at the crêperie").save()
    assert sessions(holdover, "creperie") == ["s1"]
    assert b"a1b2a1b2" not in (store / ".holdover/search.db").read_bytes().lower()


def test_a_question_past_the_limit_is_refused(holdover):
    assert "limited to 60 words" in holdover("search", "word " * 61, status=2)
