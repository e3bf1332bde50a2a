"""Markdown that is meant one way, and that a strict reading or a careless move would turn into another."""

from unicodedata import normalize

import pytest

from holdover.flows.note import pasted
from holdover.problems import Problem
from holdover.text import save_draft
from holdover.text.handoff import check, reading
from holdover.text.handoff.conform import conform
from holdover.text.handoff.fold import fold
from holdover.text.handoff.notes import Note
from holdover.text.handoff.prune import prune
from holdover.text.markdown.document import parse

TOP = "## Next task\n\nShip\n\n## State\n\n- Green\n\n"
DONE = "## Done (newest first)\n\n- 2027-01-03 · m · One\n"


def texts(text):
    return [found.text for found in parse(text).entries]


def folded(text, kind, words):
    return fold(parse(text), [Note(kind, words)], "work", "2027-01-04 · m").document.text


@pytest.mark.parametrize(("text", "notes"), [
    ("## Traps\n\n### Never run it twice\n### Leave prod\n", [("trap", "Never run it twice"), ("trap", "Leave prod")]),
    ("## Next task: Ship it\n\n## Decisions\n\n### Decision: Postgres\n", [("next", "Ship it"), ("decision", "Postgres")]),
    ("## Traps\n\nMind the lock\n- \n", [("trap", "Mind the lock")]),
    ("## Decisions\n\nPostgres, not MySQL\n---\n", [("decision", "Postgres, not MySQL")]),
    ("## Decisions\n\nPostgres, not MySQL\n-------\n", [("", "Postgres, not MySQL")]),
    ("## Traps\n\n<!-- ask Bob\nfirst -->\n- a\n", [("", "ask Bob\nfirst"), ("trap", "a")]),
    ("## Traps\n<!-- was: ## Gotchas -->\n\n- a\n", [("trap", "a")]),
    ("## Traps\n\n- 02:00 UTC locks it\n- 09:10 rule: Ask\n", [("trap", "02:00 UTC locks it"), ("rule", "Ask")]),
    ("## Rules\n\nNever:\n- force push\n- drop it\n", [("rule", "Never: force push"), ("rule", "Never: drop it")]),
    ("## Decisions\n\nWe dropped:\n\n1. Redis\n2. Mongo\n", [("decision", "We dropped:\n1. Redis\n2. Mongo")]),
    ("## Decisions\n\n### Rejected\n#### Stores\n- Redis\n", [("decision", "Rejected: Stores: Redis")]),
    ("\t- one\n\t- two\n\t\t- inner\n", [("", "one"), ("", "two\n- inner")]),
])  # fmt: skip
def test_a_draft_and_a_paste_keep_every_word(text, notes):
    assert save_draft.notes(parse(text), "work") == pasted(text) == notes


@pytest.mark.parametrize(
    "text", ["## Rules\n\nNever:\n- push\n", "## Decisions\n\n### Old\n\nDropped:\n- Redis\n"]
)
def test_a_handoff_s_own_words_fold_into_it_as_nothing(text):
    ((kind, words),) = save_draft.notes(parse(text), "work")
    assert folded(text, kind, words) == text


def test_a_subheading_can_be_the_goal():
    draft = parse("## Next task\n\n### Ship\n\n1. Tag it\n2. Push it\n")
    assert save_draft.notes(draft, "work") == [("next", "Ship\n1. Tag it\n2. Push it")]


def test_a_heading_s_words_have_the_kind_of_the_entries_beside_it():
    draft = parse("## Next task\n\nShip\n\n### Known traps here\n#### The lock\n\n- Free it\n")
    assert save_draft.notes(draft, "work") == [("next", "Ship\nKnown traps here\nThe lock\n- Free it")]


def test_a_comment_does_not_part_a_task_from_its_steps():
    draft = parse("## Next task\n\nShip\n\n<!-- soon -->\n1. Tag it\n")
    assert save_draft.notes(draft, "work") == [("next", "Ship\n1. Tag it"), ("", "soon")]


def test_a_rule_keeps_what_qualifies_it_and_a_new_one_stands_clear():
    text = "## Rules\n\nNever:\n- force push\n\n### Style\n\n- ~~Tabs~~ Spaces\n\n### No longer in force\n\n- Wait\n"
    expected = ["Ask", "Never: force push", "Style: ~~Tabs~~ Spaces"]
    assert reading.rules(parse(folded(text, "rule", "Ask"))) == expected


def test_triage_folds_a_lead_in_with_its_items(holdover, repo):
    (repo / "notes.md").write_text("## Rules\n\nNever:\n- force push\n")
    holdover("triage", "notes.md", "--fold", "all")
    assert texts((repo / "HandOver.md").read_text()) == ["Never: force push"]


def test_three_dashes_part_thoughts_unless_the_file_underlines_with_them():
    assert texts("Due on Friday\n---\nTwo\nlines\n---\nThird\n") == ["Due on Friday", "Two\nlines", "Third"]
    assert reading.headlines(parse("## Next task\nShip\n---\n## State\n"))["next"] == "Ship"
    assert [h.title for h in parse("State\n---\n- a\n\nLayout\n---\n- b\n").headings] == ["State", "Layout"]


@pytest.mark.parametrize("closing", ["```", "  ```"])
def test_code_pasted_into_an_item_with_no_indent_stays_in_it(closing):
    traps = f"## Traps\n\n- Run\n  ```sh\n# install\nnpm i\n{closing}\n- Second\n"
    assert texts(traps) == ["Run\n```sh\n# install\nnpm i\n```", "Second"]
    assert folded(f"{TOP}{traps}\n{DONE}", "trap", "New") == f"{TOP}{traps}- New\n\n{DONE}"


def test_a_fence_left_open_ends_with_its_item():
    assert texts("- a\n  ```\n  x\n- b\n  ```\n  y\n  ```\n") == ["a\n```\nx", "b\n```\ny\n```"]


def test_indented_code_is_no_list():
    assert texts("Diff:\n\n    - old\n    new\n") == ["Diff:\n\n    - old\n    new"]


def test_a_link_definition_outlives_its_section_s_items():
    text = "## State\n\n- Green\n\n[ex]: http://e.example\n"
    assert folded(text, "state", "Red") == text.replace("Green", "Red")


@pytest.mark.parametrize(("asked", "repeated"), [("NFD", "NFC"), ("NFC", "NFD")])
def test_an_answer_is_cut_from_its_question_at_the_right_letter(asked, repeated):
    question, note = (
        normalize(asked, "어느 데이터베이스?"),
        normalize(repeated, "어느 데이터베이스? Postgres"),
    )
    assert texts(folded(f"## Open questions\n\n- {question}\n", "resolved", note)) == [
        f"{question} → Postgres"
    ]


def test_a_fold_stays_out_of_a_collapsed_block():
    old = "<details>\n<summary>Old</summary>\n\n- x\n\n</details>\n"
    assert folded(f"## Traps\n\n{old}", "trap", "New") == f"## Traps\n\n- New\n\n{old}"


def test_conform_does_not_tear_a_collapsed_block():
    with pytest.raises(Problem, match="“Completed” lies inside a <details>"):
        conform(parse("## Gotchas\n\n- a\n\n<details>\n\n## Completed\n\n- b\n\n</details>\n"), "work", {})


def test_conform_keeps_both_lines_of_an_underlined_heading():
    text = conform(parse("Gotchas: the lock\nand the key\n-----\n\n- a\n"), "work", {}).document.text
    assert text == "## Traps\n\n### Gotchas: the lock and the key\n\n- a\n"


def test_an_appendix_leaves_the_sections_above_it_alone():
    appendix = "\n# Appendix\n\n## Part\n\nNotes\n"
    text = f"# Ledger\n\n{TOP}{DONE}{appendix}"
    assert [found.code for found in check.check(parse(text), "work", bool)] == ["invented-heading"]
    assert folded(text, "trap", "T") == f"# Ledger\n\n{TOP}## Traps\n\n- T\n\n{DONE}{appendix}"
    drifted = text.replace("## State", "## Current state")
    assert conform(parse(drifted), "work", {}).document.text.count("Notes") == 1


@pytest.mark.parametrize(("section", "kind", "words"), [
    ("## Traps\n\n- Pass -v to it\n", "trap", "Pass -V to it"),
    ("## Traps\n\n- Edit docs/Readme\n", "trap", "Edit docs/README"),
    ("## Decisions\n\n### Rejected\n\n- Use MySQL\n", "decision", "Use MySQL"),
])  # fmt: skip
def test_a_look_alike_is_no_duplicate(section, kind, words):
    after = folded(section, kind, words)
    assert sorted(texts(after)) == sorted([*texts(section), words])
    assert folded(after, kind, words) == after


@pytest.mark.parametrize(("decision", "left"), [
    ("Use Redis (superseded by ADR-9)", "- ADR-9, in place of “Use Redis”\n"),
    ("~~Use Redis~~ → Valkey", "- Valkey, in place of “Use Redis”\n"),
    ("Use MySQL. Superseded by the decision below.", ""),
    ("~~Use MySQL~~", ""),
    ("~~Use MySQL~~ (superseded)", ""),
    ("(superseded) Use MySQL", ""),
    ("Use MySQL (superseded): too slow", ""),
])  # fmt: skip
def test_what_a_superseded_decision_leaves_stands_alone(decision, left):
    assert (
        prune(parse(f"## Decisions\n\n- {decision}\n- Another\n")).document.text
        == f"## Decisions\n\n{left}- Another\n"
    )
