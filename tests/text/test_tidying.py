import pytest
from hypothesis import given
from hypothesis import strategies as st

from holdover.text.handoff import check
from holdover.text.handoff.conform import STAYS, conform
from holdover.text.handoff.prune import prune
from holdover.text.markdown.document import parse
from support.samples import DRIFTED, WORK

TITLES = [
    "Next task",
    "Next steps",
    "State",
    "Status",
    "Gotchas",
    "Traps",
    "Done",
    "Result",
    "Rules",
    "Design",
    "2026-03-01",
    "Blocker",
]
BODIES = st.sampled_from(
    ["", "- a{}", "words{}\n\n```\n## Done\n```", "### Sub{}\n\n1. b", "- Next: c{}", "| t{} |\n|---|"]
)
SECTIONS = st.lists(st.tuples(st.sampled_from(TITLES), BODIES), max_size=7)


def codes(text, style="work"):
    return [(f.line, f.code) for f in check.check(parse(text), style, lambda path: path == "app.py")]


def test_a_sound_handoff_has_no_findings():
    assert codes(WORK) == []


@pytest.mark.parametrize(("old", "new", "found"), [
    ("## State", "## Mood", [(1, "missing-section"), (12, "invented-heading")]),
    ("## Blocker", "## Traps", [(12, "wrong-order"), (17, "wrong-order")]),
    ("- Waiting for the sample CSV from accounts.\n", "", [(8, "empty-section")]),
    ("Move the report to the new exporter", "x" * 141, [(5, "long-first-line")]),
    ("Move the report to the new exporter", "x" * 140, []),
    ("Move the report to the new exporter", "Continue with step 3", [(5, "not-standalone")]),
    ("Move the report to the new exporter\n1. Swap the import.", "- One thing\n- Another", [(6, "backlog")]),
    ("- It builds.\n", "- It builds.\n" * 100, [(121, "too-long")]),
    ("app.py", "gone.py", [(19, "missing-file")]),
    ("It builds.", "41 tests pass.", [(14, "stale-count")]),
])  # fmt: skip
def test_each_fault_is_found_on_its_line(old, new, found):
    assert codes(WORK.replace(old, new)) == found


def test_a_chat_is_not_held_to_the_work_rules():
    assert codes(DRIFTED, "chat") == []


def test_conforming_maps_orders_and_leaves_the_rest_after():
    result = conform(parse(DRIFTED), "work", {})
    assert [h.title for h in result.document.headings] == [
        "Notes on the ledger",
        "Next task",
        "State",
        "Traps",
        "Done (newest first)",
        "Architecture",
    ]
    assert result.unplaced == ["Architecture"]
    assert conform(parse(DRIFTED), "work", {"Architecture": STAYS}).unplaced == []
    assert "## Decisions" in conform(parse(DRIFTED), "work", {"Architecture": "decision"}).document.text


@pytest.mark.parametrize(
    "text",
    [
        "## 2026-03-02\n\nNext: ship it\n\n## 2026-03-01\n\nBuilt.\n",
        "## Session log\n\n### 2026-03-02\n\n- Next step: ship it\n",
    ],
)
def test_a_journal_s_live_step_is_not_buried_in_done(text):
    assert conform(parse(text), "work", {}).document.text == text


@given(SECTIONS)
def test_conforming_loses_no_line_and_settles_at_once(sections):
    text = "# T\n\n" + "".join(
        f"## {title}\n\n{body.format(n)}\n\n" for n, (title, body) in enumerate(sections)
    )
    once = conform(parse(text), "work", {}).document
    assert all(line in once.text for line in text.splitlines() if not line.startswith("## "))
    assert conform(once, "work", {}).document.text == once.text


def history(days):
    return "".join(
        f"- 2026-{1 + n // 28:02}-{1 + n % 28:02} · m · Work {n}\n  - detail {n}\n"
        for n in reversed(range(days))
    )


def test_detail_decays_and_the_last_two_sessions_stay_whole():
    result = prune(parse("## Done\n\n" + history(4)))
    assert [f"detail {n}" in result.document.text for n in range(4)] == [False, False, True, True]
    assert len(result.removed) == 2


def test_a_long_history_is_grouped():
    result = prune(parse("## Done\n\n" + history(140)))
    assert "- 2026-01 · 28 sessions: Work 27; " in result.document.text
    assert check.length(result.document) < 20
    assert prune(result.document).document == result.document


def test_a_superseded_decision_gives_way_to_its_winner():
    text = "## Decisions\n\n- Use CSV (superseded)\n- Use XML. Superseded by JSON, as every client reads it.\n- REST is superseded by nothing here.\n"
    assert (
        prune(parse(text)).document.text
        == "## Decisions\n\n- JSON, as every client reads it.\n- REST is superseded by nothing here.\n"
    )


def test_only_the_files_of_finished_work_go():
    text = "## Next task\n\nFix a.py\n\n## Key files\n\n- `a.py`\n- `b.py`\n- `c.py`\n\n## Done\n\n- Wrote a.py and b.py\n"
    assert prune(parse(text)).document.text == text.replace("- `b.py`\n", "")


@given(
    st.lists(
        st.tuples(
            st.sampled_from(
                ["Blocker", "Open questions", "Decisions", "Traps", "Unverified", "Lore", "Done", "Key files"]
            ),
            st.booleans(),
        ),
        max_size=25,
    ),
    st.integers(0, 130),
)
def test_pruning_never_removes_a_protected_item(items, days):
    sections, protected = {"Done": [history(days)]}, []
    for number, (title, nested) in enumerate(items):
        words = f"item {number} x.py" + (" UNVERIFIED" if title in ("Done", "Key files") else "")
        sections.setdefault(title, []).append(f"- (done) x.py\n  - {words}\n" if nested else f"- {words}\n")
        protected.append(words)
    result = prune(parse("".join(f"## {title}\n\n{''.join(rows)}\n" for title, rows in sections.items())))
    assert all(words in result.document.text for words in protected)


def test_it_says_what_it_could_not_shorten():
    assert "Traps (132 lines)" in prune(parse("## Traps\n\n" + "- a\n" * 130)).remains


@pytest.mark.parametrize("decision", [
    "Use Postgres; superseded Mongo because of joins", "Drop v1 (superseded endpoints must return 410)",
    "Superseded records are kept by the archiver", "~~Never~~ Always rebase",
    "~~Tabs~~ Spaces, and never ~~CRLF~~", "Keep files marked (superseded); legal needs them.", "Tag them `(superseded)`",
])  # fmt: skip
def test_the_word_alone_supersedes_nothing(decision):
    text = f"## Decisions\n\n- {decision}\n- Another\n"
    assert prune(parse(text)).document.text == text


def test_a_key_file_is_matched_by_its_whole_name():
    text = "## Key files\n\n- `src/data.py`\n- `api/index.ts`\n\n## Done\n\n- Wrote metadata.py, src/data.py.bak and web/index.ts\n"
    assert prune(parse(text)).document.text == text


def test_questions_for_two_people_stay_apart():
    text = "## Open questions for Ann\n\n- a?\n\n## Open questions for Bob\n\n- b?\n"
    assert conform(parse(text), "work", {}).document.text == text.replace(
        "## Open questions for B", "### Open questions for B"
    )


def test_one_session_s_conformed_account_is_not_taken_for_many():
    text = "## What was done\n\n" + "- a thing\n  - its detail\n" * 70 + "\n### More\n\n- b\n  - c\n"
    conformed = conform(parse(text), "work", {}).document
    assert prune(conformed).document == conformed


def test_an_introduction_stays_above_the_sections():
    text = "# T\n\n## What this is\n\nA ledger.\n\n## Decisions\n\n- Cents\n"
    assert conform(parse(text), "work", {}).document.text == text
    drifted = conform(parse(f"{text}\n## Gotchas\n\n- a\n"), "work", {}).document
    assert [heading.title for heading in drifted.headings] == ["T", "What this is", "Traps", "Decisions"]


@pytest.mark.parametrize("beside", ["```\nlog\n\n## Lore\n\n- a\n  - b", "**Lore**\n\n- a\n  - b"])
def test_pruning_cuts_nothing_that_only_seems_to_be_in_done(beside):
    assert beside in prune(parse(f"## Done\n\n{history(4)}\n{beside}\n")).document.text
