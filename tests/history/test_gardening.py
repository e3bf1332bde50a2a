import pytest

from holdover.core.place import locate
from holdover.flows.looking_back.timeline import timeline
from holdover.flows.triage import applying, replacing
from holdover.flows.triage.verdicts import FOLD, Verdict
from holdover.flows.upkeep import gardening, noticing
from holdover.problems import Problem
from holdover.text.handoff.rearranging import Action, Destination, ItemChange
from holdover.text.sections import Kind
from support.commands import delete_local, markdown

REMOVE, SEND_BACK = ItemChange(Action.REMOVE), ItemChange(Action.SEND_BACK)


def key(text):
    return next(key for key in locate().handoff().entry_keys() if text in key.text)


def move(kind=Kind.NONE, heading=""):
    return ItemChange(Action.MOVE, Destination(kind, heading))


def merge(text, *parts):
    return dict.fromkeys(map(key, parts), ItemChange(Action.MERGE, into=key(parts[-1]), text=text))


def sources():
    place = locate()
    return {key.text: source.session for key, source in noticing.sources_of(place, place.handoff()).items()}


def fates():
    sessions = timeline([locate()])
    return {entry.text: (entry.fate, entry.section) for session in sessions for entry in session.entries}


@pytest.fixture
def handoff(holdover, home, monkeypatch, clock):
    (folder := home / "evenings").mkdir()
    (folder / "HandOver.md").write_text("# evenings\n\n## Recipes\n\n- Soup needs salt\n")
    monkeypatch.chdir(folder)
    holdover.notes("jan", "Ida and Jo are not speaking", "Tea at four", "Ida keeps bees")
    holdover("triage", "jan", "--fold", "1,3", "--keep", "2")
    clock(24 * 30)
    holdover.notes("feb", "Ida has three hives", "question: Is the roof sound?")
    holdover("triage", "feb", "--fold", "all")
    return folder / "HandOver.md"


def test_many_changes_are_one_undo_and_items_keep_their_sources(holdover, handoff, home, store):
    before = markdown(home)
    changes = {key("speaking"): move(Kind.RULE), key("roof"): move(heading="Recipes"), key("Soup"): REMOVE}
    gardening.apply(locate(), changes | merge("Ida keeps three hives", "bees", "hives"))
    assert handoff.read_text() == (
        "# evenings\n\n## Recipes\n\n- Is the roof sound?\n\n"
        "## House rules\n\n- Ida and Jo are not speaking\n\n## Worth remembering\n\n- Ida keeps three hives\n"
    )
    after = markdown(home)
    holdover("undo")
    assert markdown(home) == before
    holdover("redo")
    assert markdown(home) == after
    assert fates()["Ida keeps bees"] == ("folded", "Worth remembering")
    delete_local(store)
    assert sources() == {
        "Is the roof sound?": "feb",
        "Ida keeps three hives": "feb",
        "Ida and Jo are not speaking": "jan",
    }


def test_items_go_back_to_their_old_places_or_to_today_s_board(holdover, handoff):
    gardening.apply(locate(), dict.fromkeys(map(key, ["speaking", "bees", "Soup"]), SEND_BACK))
    assert holdover.texts("jan") == ["Ida and Jo are not speaking", "Tea at four", "Ida keeps bees"]
    assert [fates()[text][0] for text in ("Ida keeps bees", "Tea at four", "Recipes: Soup needs salt")] == [
        "waiting",
        "kept",
        "waiting",
    ]
    assert "Soup" not in handoff.read_text()


@pytest.mark.parametrize(
    ("wording", "on_january_s", "on_february_s"),
    [
        ("Ida keeps bees; Ida has three hives", ["Ida keeps bees"], ["Ida has three hives"]),
        ("Ida keeps bees, badly; Ida has three hives", [], ["Ida keeps bees, badly; Ida has three hives"]),
    ],
)
def test_a_merged_item_comes_apart_only_if_no_word_is_lost(
    holdover, handoff, wording, on_january_s, on_february_s
):
    gardening.apply(locate(), merge(wording, "bees", "hives"))
    gardening.apply(locate(), {key("bees"): SEND_BACK})
    assert (holdover.texts("jan")[1:], holdover.texts("feb")) == (on_january_s, on_february_s)


def test_a_lead_in_stays_with_its_list(handoff):
    handoff.write_bytes(b"## House rules\r\n\r\nNever:\r\n\r\n- rhyme\r\n- shout\r\n")
    with pytest.raises(Problem, match="gives the list below it its meaning"):
        gardening.apply(locate(), {key("Never"): REMOVE})
    gardening.apply(locate(), {key("shout"): move(Kind.DECISION)})
    assert handoff.read_bytes() == (
        b"## House rules\r\n\r\nNever:\r\n\r\n- rhyme\r\n\r\n## Decisions\r\n\r\n- Never: shout\r\n"
    )


def test_a_move_replaces_nothing_and_a_rule_stays_a_rule(holdover, repo):
    holdover.notes("s1", "state: It builds", "trap: It leaks", "trap: No Fridays", "done: Shipped")
    holdover("triage", "s1", "--fold", "all")
    changes = {key("leaks"): move(Kind.STATE), key("Fridays"): move(Kind.RULE), key("Shipped"): SEND_BACK}
    gardening.apply(locate(), changes)
    assert [(item.kind, item.text) for item in locate().handoff().entries] == [
        ("state", "It builds"),
        ("state", "It leaks"),
        ("rule", "No Fridays"),
    ]
    assert (set(sources().values()), holdover.texts("s1")) == ({"s1"}, ["Shipped"])


def test_an_item_that_changed_on_disk_stops_the_whole_change(handoff, home):
    changes = {key("Soup"): REMOVE, key("bees"): REMOVE}
    handoff.write_text(handoff.read_text().replace("salt", "pepper"))
    before = markdown(home)
    with pytest.raises(Problem, match="changed on disk"):
        gardening.apply(locate(), changes)
    assert markdown(home) == before


def most_like(holdover, session, text):
    path, place = str(holdover.notes(session, text)), locate()
    entry_key = place.open(path).document.entry_keys()[-1]
    offers = replacing.Finder(place, place.handoff()).most_like(text, path, entry_key)
    return path, entry_key, [offered.older for offered in offers if offered.is_close]


@pytest.mark.parametrize(
    ("session", "new", "old", "fate"),
    [
        ("mar", "Ida and Jo made up", "Ida and Jo are not speaking", "folded"),
        ("mar", "Tea is at five now", "Tea at four", "discarded"),
        ("jan", "Tea is at five now", "Tea at four", "discarded"),
    ],
)
def test_a_fold_takes_the_place_of_a_folded_or_kept_entry(holdover, handoff, home, session, new, old, fate):
    path, entry_key, olders = most_like(holdover, session, new)
    assert olders[0].key.text == old
    before = markdown(home)
    outcome = applying.apply(locate(), path, {entry_key: replacing.in_place_of(Verdict(FOLD), olders[0])})
    assert f"Replaced: {old}" in outcome.notices()
    assert old.encode() not in b"".join(markdown(home).values())
    assert (fates()[old][0], fates()[new]) == (fate, ("folded", "Worth remembering"))
    holdover("undo")
    assert markdown(home) == before


@pytest.mark.parametrize("text", ["The train to Leeds is slow", "Started speaking Welsh", "Ida keeps bees."])
def test_nothing_is_offered_for_a_new_subject_or_a_duplicate(holdover, handoff, text):
    assert most_like(holdover, "mar", text)[2] == []


def test_an_old_entry_is_not_shown_as_replacing_a_newer_item(holdover, handoff):
    holdover.notes("feb", "Tea at five")
    holdover("triage", "feb", "--fold", "all")
    place, path = locate(), str(holdover.path("jan"))
    (kept,) = place.open(path).document.entry_keys()
    offers = replacing.Finder(place, place.handoff()).most_like(kept.text, path, kept)
    assert [(offered.older.key.text, offered.is_close) for offered in offers] == [("Tea at five", False)]


def test_prune_lists_a_chat_s_stale_items_and_removes_none(holdover, handoff, home, clock):
    holdover.notes("mar", "Dentist tomorrow", "Choir is every Friday", "question: Which paint for the shed?")
    holdover("triage", "mar", "--fold", "all")
    assert holdover.json("prune")["noticed"] == []
    clock(24 * 30)
    holdover.notes("apr", "The roofer says that the roof is sound", "Ida's keeping bees", "Concert tomorrow")
    holdover("triage", "apr", "--fold", "all")
    before = markdown(home)
    rows = holdover.json("prune")["noticed"]
    assert [(row["reason"], row["text"], row["other"] and row["other"]["text"]) for row in rows] == [
        ("passed", "Dentist tomorrow", None),
        ("answered", "Is the roof sound?", "The roofer says that the roof is sound"),
        ("repeated", "Ida keeps bees", "Ida's keeping bees"),
    ]
    assert handoff.read_text().split("\n")[rows[0]["line"] - 1] == "- Dentist tomorrow"
    assert "Seems answered\n  line " in holdover("prune")
    assert markdown(home) == before
