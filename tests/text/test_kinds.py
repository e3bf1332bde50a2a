"""A kind or a stamp comes only from words that plainly give it, and no other word is lost."""

import pytest

from holdover.flows.note import pasted
from holdover.problems import Problem
from holdover.text import save_draft
from holdover.text.handoff import reading
from holdover.text.headings.meaning import may_name_rules
from holdover.text.markdown import edits, packing
from holdover.text.markdown.document import MAX_LINES, Document, parse
from holdover.text.markdown.structure import MAX_BLOCKS


def kinds_and_texts(text):
    return [(entry.kind, entry.text) for entry in parse(text).entries]


@pytest.mark.parametrize("title", [
    "Decisions we reversed", "Rules (obsolete)", "Done (but reverted)", "Rules (no longer apply)", "Blockers (resolved)",
    "Rules ❌", "🗑 Rules", "Next steps ✅", "Blockers ✔️",
    "Old rules", "Rules: obsolete", "Rules — from before the rewrite", "~~Rules~~", "Next steps (cancelled)", "Next steps (done)",
    "Next task: not needed", "Not done", "Decisions that Bob vetoed", "House rules we might want", "Rules (frobnicated)",
    "Suggested rules", "Rules to be agreed", "Rules?",
    "Regeln (veraltet)", "Verworfene Entscheidungen", "Reglas (obsoletas)", "Décisions annulées", "Regras antigas",
    "Правила (устарели)", "Отменённые решения", "规则（已废弃）", "已撤销的决策", "ルール（廃止）", "却下された決定事項", "규칙 (폐기됨)",
])  # fmt: skip
@pytest.mark.parametrize(
    "form", ["## {}", "# {}", "## State\n- Green\n\n## {}", "**State**\n- Green\n\n**{}**"]
)
def test_a_qualified_heading_gives_no_kind_and_its_words_stay(title, form):
    text = form.format(title) + "\n\n- Push to main\n"
    document = parse(text)
    assert document.entries[-1].kind == ""
    assert not any(heading.meaning for heading in document.headings if heading.title == title)
    for notes in (save_draft.notes(document, "work"), pasted(text)):
        assert notes[-1] == ("", f"{title}: Push to main")


@pytest.mark.parametrize(("title", "kind"), [
    ("Next Steps (in priority order)", "next"), ("Done (newest first)", "done"), ("Rules for this repo", "rule"), ("Project rules", "rule"),
    ("Key files (read these first)", "file"), ("Open questions for Ida", "question"), ("Traps & gotchas", "trap"), ("Blockers (if any)", "blocker"),
    ("State (2027-01-04)", "state"), ("Decisions (and why)", "decision"), ("重要な技術的決定", "decision"), ("Wichtige Entscheidungen", "decision"),
    ("What didn't work", "trap"), ("What’s next?", "next"), ("Not verified", "unverified"), ("Resolved", "resolved"), ("Design history", ""),
    ("Rules (never break these)", "rule"), ("Suggested next steps", "next"), ("Open questions for the owner", "question"),
])  # fmt: skip
def test_harmless_words_leave_a_section_what_it_is(title, kind):
    assert kinds_and_texts(f"## {title}\n- a\n") == [(kind, "a")]


def test_a_heading_that_may_hold_rules_can_be_pointed_out():
    titles = ["Rules", "Rules from Ida", "Rules (obsolete)", "Ideas"]
    assert [title for title in titles if may_name_rules(title)] == ["Rules from Ida"]


def test_a_heading_about_a_topic_is_a_place_and_no_kind():
    (heading,) = parse("## Gotchas in the importer\n- a\n").headings
    assert (heading.meaning, heading.sure, heading.kind) == ("trap", False, "")


@pytest.mark.parametrize(("text", "notes"), [
    ("# Storm notes\n\n## Traps\n- a\n", [("", "Storm notes"), ("trap", "a")]),
    ("## Failed approaches\n- Use Kafka\n", [("trap", "Failed approaches: Use Kafka")]),
    ("## Archive\n### Rules\n- a\n", [("", "Archive: Rules: a")]),
    ("## Rules\n- a\n### Today\n- b\n- c\n", [("rule", "a"), ("", "Rules: Today: b"), ("", "Rules: Today: c")]),
    ("## Rules\n### Style\n- a\n### Git\n- b\n", [("rule", "Style: a"), ("rule", "Git: b")]),
    ("## Rules\n- a\n\n**Today**\n- b\n", [("rule", "a"), ("", "Rules: Today: b")]),
    ("**House rules**\n- a\n**Today**\n- b\n", [("rule", "a"), ("", "Today: b")]),
    ("**Rules:**\n1. a\n\nTalk soon.\n", [("rule", "a"), ("", "Talk soon.")]),
    ("**Rules:**\n1. a\nLet me know if you need more!\n", [("rule", "a"), ("", "Let me know if you need more!")]),
    ("**Rules**\n\nSure! Here they are:\n- a\n", [("", "Sure! Here they are:"), ("rule", "a")]),
    ("**Rules**\n\nNo puns.\n\nHope this helps!\n", [("rule", "No puns."), ("", "Hope this helps!")]),
    ("## Rules\n- a\n\nWhat we did today:\n- b\n", [("rule", "a"), ("", "What we did today:\n- b")]),
    ("## Rules\n- a\n\nNever:\n- b\n", [("rule", "a"), ("rule", "Never: b")]),
    ("## Rules\n- a\n\nThese no longer apply:\n- b\n", [("rule", "a"), ("", "These no longer apply:\n- b")]),
    ("Things to avoid:\n- puns\n- dreams\n", [("", "Things to avoid:\n- puns\n- dreams")]),
    ("## State\n- a\n##Traps\n- b\n", [("state", "a"), ("trap", "b")]),
    ("## State\n- a\n\n**Traps**\n- b\n", [("state", "a"), ("trap", "b")]),
])  # fmt: skip
def test_a_save_and_a_paste_guess_no_kind(text, notes):
    assert save_draft.notes(parse(text), "work") == pasted(text) == notes


def test_a_handoff_s_rules_end_with_their_list():
    text = (
        "## Rules\n- a\n\nAlways ask.\n\nThat was a long day.\n\n**Today**\n- b\n\n## Rules (obsolete)\n- c\n"
    )
    assert reading.rules(parse(text)) == ["a", "Always ask."]


@pytest.mark.parametrize(("words", "time", "kind", "text"), [
    ("02:00 UTC is when it locks", "", "", "02:00 UTC is when it locks"), ("9:00 is the deadline", "", "", "9:00 is the deadline"),
    ("7:30 PM is too late", "", "", "7:30 PM is too late"), ("9:00 to 9:30 is busy", "", "", "9:00 to 9:30 is busy"),
    ("3.11 is the floor", "", "", "3.11 is the floor"), ("7:30 PM trap: a", "19:30", "trap", "a"), ("12:05am trap: a", "00:05", "trap", "a"),
    ("9.05 rule: a", "9:05", "rule", "a"), ("02:00 UTC trap: a", "02:00", "trap", "a"), ("**19:31:07** done: a", "19:31", "done", "a"),
    ("19:52 Halfway there", "19:52", "", "Halfway there"),
])  # fmt: skip
def test_a_leading_time_is_a_stamp_or_part_of_the_sentence(words, time, kind, text):
    (entry,) = parse(f"- {words}\n").entries
    assert (entry.time, entry.kind, entry.text) == (time, kind, text)


@pytest.mark.parametrize("words", [
    "UTC is our zone", "PM wants it", "02:00 UTC is when", "In R write prev <- current", "R:\n```\nprev <- current\n```\nor x <- current",
])  # fmt: skip
def test_a_note_reads_back_as_it_was_given(words):
    board = edits.appended(Document(), [("", words)], "10:00", mark=True)
    board = edits.appended(board, [("", "later")], "10:01", mark=True)
    assert [(entry.time, entry.text, entry.current) for entry in board.entries] == [
        ("10:00", words, False),
        ("10:01", "later", True),
    ]


def test_lines_inside_pre_are_no_headings_or_markers():
    document = parse("## State\n\n<pre>\n# install\n\n## Rules\n- x ←current\n</pre>\n\n- b\n")
    assert [heading.title for heading in document.headings] == ["State"]
    assert [entry.kind for entry in document.entries] == ["state", "state"]
    assert not document.markers


def test_appended_utf_16_is_named():
    with pytest.raises(Problem, match="line 2: that is UTF-16"):
        parse("- a\n" + "- b\r\n".encode("utf-16-le").decode())


@pytest.mark.parametrize(
    ("piece", "limit"), [("a\n", MAX_LINES), ("- - a\n", MAX_BLOCKS // 2), ("|a", MAX_BLOCKS)]
)
def test_too_many_tiny_items_are_refused(piece, limit):
    with pytest.raises(Problem, match="limit of 250,000"):
        parse(piece * (limit + 1))


def test_conflict_marks_are_found_outside_fences():
    marks = "<<<<<<< HEAD\n- ours\n||||||| base\n- old\n=======\n- theirs\n>>>>>>> main\n"
    document = parse(f"- before\n{marks}- after\n\n```\n{marks}```\n")
    assert document.conflicts == ((1, 8),)
    assert [entry.text for entry in document.entries if document.in_conflict(entry)] == [
        "ours",
        "old",
        "theirs",
    ]
    assert repr(packing.unpacked(packing.packed(document))) == repr(document)


@pytest.mark.parametrize("body", [
    "- ours\n=======\n- theirs\n>>>>>>> main\n",
    "```\n<<<<<<< HEAD\n```\n- ours\n=======\n```\n- theirs\n>>>>>>> main\n",
])  # fmt: skip
def test_a_conflict_counts_when_half_settled_or_begun_inside_a_fence(body):
    document = parse(f"## State\n\n- sure\n\n{body}")
    in_doubt = [entry.text for entry in document.entries if document.in_conflict(entry)]
    assert "ours" in in_doubt
    assert "sure" not in in_doubt


@pytest.mark.parametrize(("text", "rules"), [
    ("**Rules**\n- No spoilers.\n📌 Characters\n- Ida quit\n", ["No spoilers."]),
    ("## Rules\n- No spoilers.\n\n---\n\n- Ida quit\n", ["No spoilers."]),
    ("## Rules\n- No spoilers.\n\n---\n\n- Never rhyme\n", ["No spoilers.", "Never rhyme"]),
    ("## Rules\n- No spoilers.\n  Even hints\n- Be brief\n", ["No spoilers.\nEven hints", "Be brief"]),
    ("## Rules\n\nNever use\n- puns\n- dreams\n", ["Never use puns", "Never use dreams"]),
])  # fmt: skip
def test_a_pasted_list_of_rules_begins_and_ends_where_a_reader_sees_it_do(text, rules):
    notes = pasted(text)
    assert [words for kind, words in notes if kind == "rule"] == rules
    assert all(word in str(notes) for word in ("Characters", "Ida quit") if word in text)


@pytest.mark.parametrize(
    ("summary", "holds"), [("Obsolete", False), ("<b>Old rules</b>", False), ("Style", True)]
)
def test_rules_that_are_folded_away_as_over_are_not_in_force(summary, holds):
    text = f"## Rules\n\n- Ask\n\n<details><summary>{summary}</summary>\n\n- Push\n\n</details>\n\n- Test\n"
    rules = reading.rules(parse(text))
    assert ("Ask" in rules, "Push" in rules, "Test" in rules) == (True, holds, True)


def test_a_time_before_its_unit_is_part_of_the_sentence():
    assert kinds_and_texts("- 18:00 Uhr ist Schluss\n") == [("", "18:00 Uhr ist Schluss")]
