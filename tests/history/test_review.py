import random

import pytest

from holdover.core.place import locate
from holdover.flows.looking_back import review
from holdover.flows.triage.verdicts import DISCARD, FOLD, KEEP, Older, Verdict
from holdover.problems import Problem
from holdover.text.handoff import fold
from holdover.text.sections import Kind
from support.commands import delete_local, markdown


def keep(holdover, session, *texts):
    board = holdover.notes(session, *texts)
    holdover("triage", session, "--keep", "all")
    return board


def texts(entries):
    return [kept.entry.text for kept in entries]


def due():
    return texts(review.due_tonight(locate()))


def judge(**verdicts):
    place = locate()
    keys = {kept.entry.text: kept.key for kept in review.backlog(place)}
    return review.apply(place, {keys[text]: verdict for text, verdict in verdicts.items()})


def keep_what_is_due():
    place = locate()
    if asked := review.due_tonight(place):
        review.apply(place, {}, [kept.key for kept in asked])
    return texts(asked)


def test_an_entry_that_is_kept_again_rests_twice_as_long_and_never_expires(holdover, clock):
    keep(holdover, "s1", "one")
    days_asked = []
    for day in range(1, 32):
        clock(24)
        if keep_what_is_due():
            days_asked.append(day)
    assert days_asked == [2, 6, 14, 30]
    clock(24 * 1000)
    assert due() == ["one"]
    assert [row["group"] for row in holdover.json("list")] == ["Kept"]


def test_an_evening_asks_about_five_and_the_next_about_the_rest(holdover, clock):
    keep(holdover, "s1", "a", "b", "c", "d")
    keep(holdover, "s2", "e", "f", "g")
    clock(24 * 3)
    assert due() == ["a", "b", "c", "d", "e"]
    judge(**dict.fromkeys("abcde", Verdict(DISCARD)))
    assert due() == []
    clock(24)
    assert due() == ["f", "g"]


def test_verdicts_across_boards_are_one_undo_step(holdover, repo, home):
    keep(holdover, "s1", "trap: smoke", "lunch")
    keep(holdover, "s2", "cents", "later")
    before = markdown(home)
    outcome = judge(
        smoke=Verdict(FOLD, Kind.TRAP), lunch=Verdict(DISCARD), cents=Verdict(FOLD, Kind.DECISION)
    )
    assert outcome.describe() == "2 folded, 1 discarded"
    assert texts(review.backlog(locate())) == ["later"]
    fates = {entry["text"]: entry["fate"] for row in holdover.json("timeline") for entry in row["entries"]}
    assert fates == {"smoke": "folded", "lunch": "discarded", "cents": "folded", "later": "kept"}
    holdover("undo")
    assert markdown(home) == before


def test_a_review_leaves_the_rest_of_a_board_alone(holdover, clock):
    keep(holdover, "s1", "one", "two")
    board = holdover.notes("s1", "in progress")
    clock(24)
    judge(one=Verdict(KEEP))
    assert "in progress ←current" in board.read_text()
    rests = {kept.entry.text: kept.rest for kept in review.backlog(locate())}
    assert {text: rest.days for text, rest in rests.items()} == {"one": 4, "two": 2}
    assert (rests["one"].since - rests["two"].since).days == 1


def test_a_reworded_entry_keeps_its_rest(holdover):
    keep(holdover, "s1", "one", "two", "three")
    judge(one=Verdict(KEEP))
    judge(one=Verdict(KEEP, text="uno"), two=Verdict(DISCARD), three=Verdict(text="tres"))
    assert {kept.entry.text: kept.rest.days for kept in review.backlog(locate())} == {"uno": 8, "tres": 4}


def test_rests_are_in_the_synced_files(holdover, clock, store):
    keep(holdover, "s1", *"abcdefg")
    clock(24 * 2)
    keep_what_is_due()
    delete_local(store)
    assert due() == []
    clock(24)
    assert due() == ["f", "g"]


@pytest.mark.parametrize("spoilt", ["x", "{}/-3/2027-01-01", "{}/4/soon", "{}/99999999999/2027-01-01"])
def test_a_spoilt_rest_counts_as_a_first_one(holdover, spoilt):
    board = keep(holdover, "s1", "one")
    name = review.backlog(locate())[0].board.header.kept[0]
    board.write_text(board.read_text().replace("kept:", f"rests: {spoilt.format(name)}\nkept:"))
    assert [kept.rest.days for kept in review.backlog(locate())] == [2]


def test_nothing_is_changed_if_a_judged_entry_has_changed(holdover, home):
    keep(holdover, "s1", "one")
    board = keep(holdover, "s2", "two")
    verdicts = {kept.key: Verdict(DISCARD) for kept in review.backlog(locate())}
    board.write_text(board.read_text().replace(" two", " too"))
    before = markdown(home)
    with pytest.raises(Problem, match="changed on disk"):
        review.apply(locate(), verdicts)
    assert markdown(home) == before


@pytest.mark.parametrize("seed", range(8))
def test_after_any_review_each_entry_is_where_its_verdict_says(holdover, repo, home, seed):
    dice = random.Random(seed)
    for session in "abc":
        keep(holdover, session, *(f"entry-{session}{number}" for number in range(3)))
    before, entries = markdown(home), review.backlog(locate())
    verdicts, expected = {}, dict.fromkeys(texts(entries), "kept")
    for kept in dice.sample(entries, 7):
        verdicts[kept.key] = dice.choice([Verdict(KEEP), Verdict(DISCARD), Verdict(FOLD, Kind.TRAP)])
    folds = [key for key, verdict in verdicts.items() if verdict.action == FOLD]
    for key in folds[:2]:
        older = dice.choice([kept.key for kept in entries if kept.key != key])
        verdicts[key] = verdicts[key]._replace(replaces=Older(older.entry, Kind.NONE, older.path))
        expected[older.entry.text] = "discarded"
    expected |= {
        key.entry.text: "discarded" for key, verdict in verdicts.items() if verdict.action == DISCARD
    }
    expected |= {key.entry.text: "folded" for key in folds}

    review.apply(locate(), verdicts)
    fates = {entry["text"]: entry["fate"] for row in holdover.json("timeline") for entry in row["entries"]}
    assert fates == expected
    everything = b"".join(markdown(home).values()).decode()
    assert {text: everything.count(text) for text in fates} == {
        text: int(fate != "discarded") for text, fate in fates.items()
    }
    holdover("undo")
    assert markdown(home) == before


def test_folds_from_many_boards_parse_the_handoff_once_and_keep_their_order(holdover, repo, monkeypatch):
    for number in range(6):
        keep(holdover, f"s{number}", f"trap: snag {number}", "trap: said each time")
    folds, fold_once = [], fold.fold
    monkeypatch.setattr(fold, "fold", lambda *arguments: folds.append(arguments) or fold_once(*arguments))
    place = locate()
    outcome = review.apply(place, {kept.key: Verdict(FOLD, Kind.TRAP) for kept in review.backlog(place)})
    assert (len(folds), outcome.folded, len(outcome.duplicates)) == (1, 7, 5)
    items = [item.text for item in locate().handoff().entries]
    assert items == ["snag 0", "said each time", *(f"snag {number}" for number in range(1, 6))]
    entries = [entry for row in holdover.json("timeline") for entry in row["entries"]]
    assert [(entry["fate"], entry["section"]) for entry in entries] == [("folded", "Traps")] * 12
