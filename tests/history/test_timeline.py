import random
import re

import pytest

from holdover.core import fates
from holdover.core.place import locate
from holdover.core.sources import Sources, follow
from holdover.flows import boards, history
from holdover.flows.looking_back.folding import fold_after_all
from holdover.flows.looking_back.restoring import restore
from holdover.flows.looking_back.timeline import timeline
from holdover.flows.triage import applying, replacing
from holdover.flows.triage.verdicts import FOLD, Verdict
from holdover.flows.upkeep import gardening, tidy
from holdover.problems import NeedsChoice, Problem
from holdover.text.handoff.rearranging import Action, Destination, ItemChange
from holdover.text.markdown import edits
from holdover.text.markdown.document import edited
from holdover.text.sections import Kind
from support.commands import THOROUGH, delete_local, markdown

TRIAGED = [
    ("the lamp smokes", "folded", "Traps"),
    ("lunch at one", "discarded", None),
    ("ask Mira", "kept", None),
    ("whole cents", "folded", "Decisions"),
    ("later", "waiting", None),
]


def fates_of(holdover, session="s1"):
    (row,) = [row for row in holdover.json("timeline") if row["session"] == session]
    return [(entry["text"], entry["fate"], entry["section"]) for entry in row["entries"]]


def on(text):
    """The place, the board and the timeline's entry, as the flows take them."""
    place = locate()
    return next(
        (place, session.path, entry)
        for session in timeline([place])
        for entry in session.entries
        if entry.text == text
    )


def source_of(text, likely=False):
    place = locate()
    (item,) = [item for item in place.handoff().entries if text in item.text]
    source = Sources(place).likely(item) if likely else Sources(place).of(item)
    return source and source.session


@pytest.fixture
def board(holdover, repo):
    holdover.notes("s1", "trap: the lamp smokes", "lunch at one", "ask Mira", "decision: whole cents")
    holdover("triage", "s1", "--fold", "4", "--keep", "all")
    holdover("triage", "s1", "--fold", "1", "--discard", "2")
    return holdover.notes("s1", "later")


def test_each_entry_shows_its_fate_in_its_place(holdover, board):
    assert fates_of(holdover) == TRIAGED
    assert "    folded     the lamp smokes  → Traps\n    discarded  lunch at one\n" in holdover("timeline")
    assert not [text for text in ("lamp", "lunch", "cents") if text in board.read_text()]


def test_an_emptied_board_has_a_readable_title_and_the_newest_comes_first(holdover, board, clock):
    clock(24)
    holdover.notes("s2", "a typo", "trap: the bell is cracked")
    holdover("triage", "s2", "--discard", "1", "--fold", "2")
    holdover("note", "-p", "novel", "a storm")
    assert [row["title"] for row in holdover.json("timeline")] == ["the bell is cracked", "the lamp smokes"]
    assert holdover.json("timeline", "--all")[0]["title"] == "a storm"


@pytest.mark.parametrize("loss", ["second machine", "forget"])
def test_folded_entries_need_no_journal(holdover, board, store, loss):
    if loss == "forget":
        holdover("forget", "--yes")
    else:
        delete_local(store)
    assert fates_of(holdover) == [entry for entry in TRIAGED if entry[1] != "discarded"]
    assert source_of("lamp") == "s1"


def test_the_hook_gets_what_was_not_discarded_in_order(board):
    place = locate()
    entries = fates.not_discarded(place, place.open(str(board)), place.handoff())
    assert [entry.text for entry in entries] == ["the lamp smokes", "ask Mira", "whole cents", "later"]


def test_the_hook_finds_a_folded_item_in_the_middle_of_a_long_section(board, repo):
    handoff, item = repo / "HandOver.md", "- the lamp smokes\n"
    others = "".join(f"- Trap {number}\n" for number in range(50))
    assert item in handoff.read_text()
    handoff.write_text(handoff.read_text().replace(item, others + item + others))
    place = locate()
    entries = fates.not_discarded(place, place.open(str(board)), place.handoff())
    assert [entry.text for entry in entries] == ["the lamp smokes", "ask Mira", "whole cents", "later"]


def test_restored_entries_go_back_to_their_places(holdover, board, repo):
    restore(*on("whole cents"))
    place = locate()
    ((_, lunch),) = history.discarded(place)
    boards.restore(place, lunch)
    restore(*on("the lamp smokes"))
    assert holdover.texts("s1") == [text for text, _, _ in TRIAGED]
    assert [fate for _, fate, _ in fates_of(holdover)] == ["waiting", "waiting", "kept", "waiting", "waiting"]
    assert locate().handoff().entries == ()


@pytest.mark.parametrize("padding", ["", " long" * 20])
@pytest.mark.parametrize("number", range(3))
def test_one_entry_of_a_done_item_is_restored_alone(holdover, repo, store, number, padding):
    texts = [f"Shipped {name}{padding}." for name in ("alpha", "beta", "gamma")]
    holdover.notes("s1", *(f"done: {text}" for text in texts))
    holdover("triage", "s1", "--fold", "all")
    restore(*on(texts[number]))
    assert holdover.texts("s1") == [texts[number]]
    handoff = (repo / "HandOver.md").read_text()
    assert [text.rstrip(".") in handoff for text in texts] == [each != number for each in range(3)]
    delete_local(store)
    assert [text.rstrip(".") for text, _, _ in fates_of(holdover)] == [text.rstrip(".") for text in texts]


def test_a_notebook_s_entries_go_back_without_gaining_a_kind(holdover, repo):
    (repo / ".claude").mkdir()
    notebook = repo / ".claude/session-x.md"
    notebook.write_bytes(b"# Notebook\r\n\r\nA remark.\r\n\r\n## Traps\r\n\r\n- one\r\n- two\r\n")
    holdover("triage", notebook, "--discard", "1", "--fold", "2")
    assert [fate for _, fate, _ in fates_of(holdover, "session-x")] == ["discarded", "folded", "waiting"]
    restore(*on("A remark."))
    restore(*on("one"))
    entries = holdover.json("show", notebook)["entries"]
    assert [(each["kind"], each["text"]) for each in entries] == [
        (None, "A remark."),
        ("trap", "one"),
        ("trap", "two"),
    ]


def test_only_what_is_nowhere_else_counts_as_discarded(holdover, repo):
    holdover.notes("a", "next: Ship one", "rule: No Fridays", "unverified: the cache is warm")
    holdover("triage", "a", "--fold", "all")
    holdover.notes("b", "next: Ship two", "rule: No Fridays", "resolved: the cache is warm")
    holdover("triage", "b", "--fold", "all")
    assert history.discarded(locate()) == []
    with pytest.raises(Problem, match="to the board"):
        restore(*on("Ship one"))


def test_a_discarded_entry_is_folded_after_all_in_one_step(holdover, board):
    with pytest.raises(NeedsChoice):
        fold_after_all(*on("lunch at one"))
    fold_after_all(*on("lunch at one"), Kind.DECISION)
    assert fates_of(holdover) == [TRIAGED[0], ("lunch at one", "folded", "Decisions"), *TRIAGED[2:]]
    holdover("undo")
    assert fates_of(holdover) == TRIAGED


def test_an_item_keeps_its_source_when_it_is_reworded_or_moved(holdover, board, repo, store):
    place = locate()
    tidy.reword(place, place.handoff().entry_keys()[0], "Soot everywhere")
    handoff = repo / "HandOver.md"
    handoff.write_text(handoff.read_text().replace("## Traps", "## Open questions") + "- by hand\n")
    delete_local(store)
    assert (source_of("Soot"), source_of("by hand", likely=True)) == ("s1", None)
    assert fates_of(holdover)[0] == ("Soot everywhere", "folded", "Open questions")


def test_an_item_reworded_in_an_editor_has_a_likely_source(board, repo):
    handoff = repo / "HandOver.md"
    handoff.write_text(handoff.read_text().replace("lamp smokes", "old lamp smokes"))
    assert (source_of("lamp"), source_of("lamp", likely=True)) == (None, "s1")


def test_a_merged_item_has_the_newer_source_and_is_not_torn_apart(holdover, board, clock):
    clock(24)
    holdover.notes("s2", "trap: the wick is short")
    holdover("triage", "s2", "--fold", "1")
    place = locate()

    def merge(draft):
        handoff = draft.read(place.handoff_path)
        lamp, wick, _ = handoff.entries
        changes = [edits.rewording(lamp, "Trim nothing", ""), *edits.removals(handoff, [wick])]
        draft.write(place.handoff_path, edited(handoff, changes))
        follow(place, draft)

    place.change("merge", merge)
    assert source_of("Trim nothing") == "s2"
    assert on("the lamp smokes")[2].item == on("the wick is short")[2].item is not None
    with pytest.raises(Problem, match="part of the item"):
        restore(*on("the lamp smokes"))


def entries_in(text):
    return re.findall(r"entry-\d\d", text)


def garden_at_random(dice, action):
    """Returns the entries that this leaves in the journal alone."""
    place = locate()
    keys = place.handoff().entry_keys()
    if len(keys) < 2:
        return set()
    chosen = dice.sample(keys, 2)
    names = [name for key in chosen for name in entries_in(key.text)]
    change = ItemChange(action, Destination(dice.choice([Kind.TRAP, Kind.RULE, Kind.QUESTION])))
    if action == Action.MERGE:
        change = ItemChange(action, into=chosen[0], text="; ".join(names))
    elif action == Action.MOVE:  # Out of Done, an item's date would be a word that no entry had.
        chosen = [key for key in chosen if " · " not in key.text]
    gardening.apply(place, dict.fromkeys(chosen, change))
    # What is merged into State gives way with it.
    return set(names) if action in (Action.REMOVE, Action.MERGE) else set()


def replace_at_random(dice):
    place = locate()
    olders = replacing.Finder(place, place.handoff()).olders
    boards = [board for board in fates.every_board(place) if board.entries]
    if not olders or not boards:
        return set()
    board, older = dice.choice(boards), dice.choice(olders)
    key = dice.choice(board.document.entry_keys())
    applying.apply(place, board.path, {key: Verdict(FOLD, Kind.TRAP, replaces=older)})
    return set(entries_in(older.key.text))


@pytest.mark.parametrize("seed", range(60 if THOROUGH else 6))
def test_after_any_run_each_entry_is_in_one_place_and_the_timeline_says_which(holdover, repo, home, seed):
    dice, written = random.Random(seed), {"a": [], "b": []}
    actions = ["note", "note", "triage", "triage", "restore", "fold", "undo", "undo", "redo", "redo"]
    actions += [
        "note",
        "triage",
        "move",
        "move",
        "merge",
        "merge",
        "send back",
        "remove",
        "replace",
        "replace",
    ]
    given_up = set()  # the entries whose handoff items were removed or replaced, at some time
    for step in range(80):
        session, action = dice.choice("ab"), dice.choice(actions)
        if action == "note":
            written[session].append(f"entry-{step:02}")
            kind = dice.choice(["trap", "decision", "done", "rule", "question", "state"])
            holdover("note", "--session", session, "--as", kind, written[session][-1])
        elif action in ("undo", "redo"):
            result = holdover.attempt(action)
            assert result.status == 0 or f"nothing to {action}" in result.err
        elif action == "triage":
            verdict = dice.choice(["--fold", "--fold", "--discard", "--keep"])
            holdover.attempt("triage", session, verdict, dice.choice(["1", "2", "all"]))
        elif action == "replace":
            given_up |= replace_at_random(dice)
        elif action in list(Action):
            given_up |= garden_at_random(dice, Action(action))
        elif written[session]:
            place, path, entry = on(dice.choice(written[session]))
            if action == "restore" and entry.fate in ("folded", "discarded"):
                try:
                    restore(place, path, entry)
                except Problem as refusal:
                    assert "part of the item" in str(refusal)
            elif action == "fold" and entry.fate != "folded":
                fold_after_all(place, path, entry)

        files = {path: data.decode() for path, data in markdown(home).items()}
        sessions = timeline([locate()])
        assert {each.session: [entry.text for entry in each.entries] for each in sessions} == {
            name: texts for name, texts in written.items() if texts
        }
        for each in sessions:
            for entry in each.entries:
                places = [str(path) for path, text in files.items() for _ in range(text.count(entry.text))]
                # A state that a later one has replaced is in the journal alone.
                assert entry.item or entry.fate != "folded" or entry.kind == "state" or entry.text in given_up
                if entry.item:
                    assert entry.text in entry.item.text
                    assert Sources(locate()).of(entry.item)
                expected = {"folded": [str(repo / "HandOver.md")] if entry.item else [], "discarded": []}
                assert places == expected.get(entry.fate, [each.path]), (step, action, entry)
