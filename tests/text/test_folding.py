import pytest

from holdover.text.handoff import reading
from holdover.text.handoff.fold import fold
from holdover.text.markdown.document import parse
from support.samples import DRIFTED, WORK

STAMP = "2026-03-02 · model-9"
KINDS = ("next", "blocker", "state", "unverified", "file", "trap", "decision", "question", "done", "rule")


def folded(text, *entries, style="work", finished=False):
    return fold(parse(text), list(entries), style, STAMP, finished).document.text


def only_adds(before, after):
    remaining = iter(after.splitlines())
    return all(line in remaining for line in before.splitlines())


def test_sections_are_made_in_their_order():
    document = parse(folded("# a\n", *((kind, kind) for kind in reversed(KINDS))))
    assert [h.title for h in document.headings[1:]] == [
        "Next task", "Blocker", "State", "Unverified", "Key files", "Traps", "Decisions", "Open questions", "Done (newest first)",
    ]  # fmt: skip
    assert reading.rules(document) == ["rule"]


def test_a_chat_keeps_its_words_and_replaces_nothing():
    text = folded(
        "# a\n", ("", "We laughed."), ("next", "Finish it!"), ("rule", "No spoilers."), style="chat"
    )
    assert folded(text, ("next", "Begin again?"), style="chat") == (
        "# a\n\n## House rules\n\n- No spoilers.\n\n## Open threads\n\n- Finish it!\n- Begin again?\n\n## Worth remembering\n\n- We laughed.\n"
    )


def test_state_is_replaced_together_and_unverified_lines_stay():
    assert folded(WORK, ("state", "A"), ("state", "B")) == WORK.replace("- It builds.\n", "").replace(
        "runs.\n", "runs.\n- A\n- B\n"
    )


def test_a_replaced_task_goes_back_or_to_done():
    old = "Move the report to the new exporter\n1. Swap the import."
    result = fold(parse(WORK), [("next", "Ship it\n1. Tag.")], "work", STAMP)
    assert (result.displaced, result.document.text) == (old, WORK.replace(old, "Ship it\n1. Tag."))
    finished = parse(folded(WORK, ("next", "Ship it"), finished=True))
    assert reading.headlines(finished)["done"] == f"{STAMP} · Move the report to the new exporter"


def test_key_files_are_replaced_only_with_a_new_task():
    assert "app.py" in folded(WORK, ("file", "b.py"))
    assert "app.py" in folded(WORK, ("next", "Ship it"))
    assert "app.py" not in folded(WORK, ("file", "b.py"), ("next", "Ship it"))


def test_done_is_one_line_a_session_on_top():
    assert folded(WORK, ("done", "A."), ("done", "B.")) == WORK.replace(
        "- 2026-03-01", f"- {STAMP} · A; B.\n- 2026-03-01"
    )


def test_nothing_is_doubled():
    assert (
        folded(
            WORK,
            ("decision", "amounts are integers in cents"),
            ("rule", "Ask before merging."),
            ("done", "Wrote the new exporter."),
        )
        == WORK
    )


def test_a_drifted_file_only_gains_lines_under_its_own_headings():
    text = folded(DRIFTED, *((kind, f"new {kind}") for kind in KINDS))
    assert only_adds(DRIFTED, text)
    assert "* Fixtures are in Latin-1.\n* new trap\n\n---" in text
    assert "- new next\n\n1. Move the report.\n" in text
    assert "It builds.\n\n- new state\n" in text


def test_new_lines_use_the_file_s_line_ends():
    before = "\ufeff" + WORK.replace("\n", "\r\n").rstrip()
    assert folded(before, ("blocker", "B")) == before.replace("accounts.\r\n", "accounts.\r\n- B\r\n")


@pytest.mark.parametrize("before", [
    "## Traps\n\n```\nopen", "## Other\n\n```\nopen\n", "## Traps\n| a |\n|---|\n| b |", "## Traps\n- a\n\n  more\n## Traps\n- b\n",
    "Only words.", "<traps>\n- a\n</traps>\n", "**State**\nGood.\n", "",
])  # fmt: skip
@pytest.mark.parametrize(
    "note", ["plain", "# not a heading", "---", "a\n\nb", "see\n```\nopen", "```\ncode\n```", "a\n## Done"]
)
def test_any_note_is_one_trap_in_any_file(before, note):
    after = parse(folded(before, ("trap", note)))
    assert only_adds(before, after.text)
    assert [found.kind for found in after.entries if found.text == note] == ["trap"]
    assert len(after.entries) == len(parse(before).entries) + 1


def test_a_fold_never_takes_a_table_under_itself():
    assert [e.text[:4] for e in parse(folded("## Done\n\n| a |\n|---|\n", ("done", "x"))).entries] == [
        "| a ",
        "2026",
    ]


def test_resolved_closes_the_item_that_it_names():
    assert "Blocker" not in folded(WORK, ("resolved", "the sample CSV from accounts"))
    answered = folded(WORK, ("resolved", "Which database do we ship with? SQLite"))
    assert "Open questions" not in answered
    assert "Ask before merging.\n- Which database do we ship with? → SQLite\n" in answered
    assert f"{STAMP} · Confirmed: the nightly job still runs." in folded(
        WORK, ("resolved", "the nightly job still runs")
    )
    assert (
        reading.headlines(parse(folded(WORK, ("resolved", "Move the report to the new exporter"))))["next"]
        == ""
    )
    assert folded(WORK, ("resolved", "something else entirely")) == WORK


def test_a_resolved_note_that_says_more_is_recorded_in_its_own_words():
    text = folded(WORK, ("resolved", "the nightly job still runs: FALSE, it does not"))
    assert "Confirmed" not in text
    assert "Resolved: the nightly job still runs: FALSE, it does not" in text


def test_a_rule_is_not_resolved_by_a_few_shared_words():
    assert folded(WORK, ("resolved", "merging failed before lunch; no need to ask again")) == WORK


def test_a_replaced_task_leaves_whole():
    before = "## Next task\n\nShip it.\n\nDecision: go slowly.\n1. step one\n\n### Do NOT do\n\n- drop it\n  - ever\n\n## State\n\n- ok\n"
    result = fold(parse(before), [("next", "New")], "work", STAMP)
    assert result.displaced == "Ship it.\nDecision: go slowly.\n1. step one\nDo NOT do:\n- drop it\n  - ever"
    assert result.document.text.split() == ["##", "Next", "task", "New", "##", "State", "-", "ok"]


def test_code_that_differs_only_in_case_is_not_a_double():
    assert folded("", ("trap", "Use `rm -r`"), ("trap", "Use `rm -R`")).count("rm -") == 2


def test_a_long_done_entry_still_has_a_first_line_that_fits():
    document = parse(folded("", ("done", long := "word " * 40 + "end")))
    assert len(reading.headlines(document)["done"]) <= 140
    assert f"\n  - {long}\n" in document.text


def test_a_word_that_fits_two_items_resolves_neither():
    text = "## House rules\n\n- No adverbs\n- No adverbs in dialogue tags\n"
    assert folded(text, ("resolved", "adverbs"), style="chat") == text
