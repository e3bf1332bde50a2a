import random
import zlib
from collections import Counter

import pytest

from holdover.text.handoff import reading
from holdover.text.handoff.fold import fold
from holdover.text.handoff.journal_days import days
from holdover.text.handoff.notes import Note
from holdover.text.markdown.difference import difference
from holdover.text.markdown.document import parse
from holdover.text.matching import digest
from support.samples import DRIFTED, WORK

STAMP = "2026-03-02 · model-9"
KINDS = ("next", "blocker", "state", "unverified", "file", "trap", "decision", "question", "done", "rule")


def folded(text, *entries, style="work", finished=False):
    return fold(parse(text), [Note(*entry) for entry in entries], style, STAMP, finished).document.text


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
    assert folded(WORK, ("state", "A"), ("state", "B")) == WORK.replace("- It builds.\n", "- A\n- B\n")


def test_a_replaced_task_goes_back_or_to_done():
    old = "Move the report to the new exporter\n1. Swap the import."
    result = fold(parse(WORK), [Note("next", "Ship it\n1. Tag.")], "work", STAMP)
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
            ("done", "2026-03-01 · model-8 · Wrote the new exporter."),
        )
        == WORK
    )


def test_a_drifted_file_only_gains_lines_under_its_own_headings():
    text = folded(DRIFTED, *((kind, f"new {kind}") for kind in KINDS))
    assert only_adds(DRIFTED, text)
    assert "* Fixtures are in Latin-1.\n* new trap\n\n---" in text
    assert "- new next\n\n1. Move the report.\n" in text
    assert "- new state\n\nIt builds.\n" in text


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
    assert "Blocker" not in folded(WORK, ("resolved", "waiting for the sample CSV from accounts"))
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
    claim = next(key for key in parse(WORK).entry_keys() if "nightly" in key.text)
    text = folded(WORK, ("resolved", "the nightly job still runs: FALSE, it does not", claim))
    assert "Confirmed" not in text
    assert "Resolved: the nightly job still runs: FALSE, it does not" in text


def test_a_rule_is_not_resolved_by_a_few_shared_words():
    assert folded(WORK, ("resolved", "merging failed before lunch; no need to ask again")) == WORK


def test_a_replaced_task_leaves_whole():
    before = "## Next task\n\nShip it.\n\nDecision: go slowly.\n1. step one\n\n### Steps\n\n- drop it\n  - ever\n\n## State\n\n- ok\n"
    result = fold(parse(before), [Note("next", "New")], "work", STAMP)
    assert result.displaced == "Ship it.\nDecision: go slowly.\n1. step one\nSteps:\n- drop it\n  - ever"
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


BESIDE = [
    "```\n40 passed\n\n## Decisions\n\n- near",
    "```\n40 passed\n\n## Decisions\n\n- near\n\n```\ncode\n```",
    "<pre>\nnear\n</pre>",
    "**Traps**\n\n- near",
    "**Deploy notes**\n- near",
    "##Traps\n\n- near",
    "   ## Traps\n\n- near",
    "    ## Layout\n\n- near",
    "### Staging\n\n- near",
    "Things to avoid:\n\n- near",
    "TRAPS\n\n- near",
    "---\n\nnear",
    "**Traps:** near",
    "- **Traps**\n  - near",
]


@pytest.mark.parametrize("beside", BESIDE)
def test_a_state_fold_takes_nothing_near_state(beside):
    before = f"## Next task\n\nX\n\n## State\n\n- old\n\n{beside}\n"
    result = fold(parse(before), [Note("state", "new")], "work", STAMP)
    after = result.document.text
    assert f"\n{beside}\n" in after
    assert after.index("- new") < after.index(beside)
    assert ("- old" in after) == any("in doubt" in caution for caution in result.cautions)


def test_a_subheading_stays_when_the_task_goes_and_is_never_given_bare_as_the_task():
    before = "## Next task\n\nShip it.\n\n### Do NOT\n\n- drop it\n"
    result = fold(parse(before), [Note("next", "New")], "work", STAMP)
    assert result.displaced == "Ship it."
    assert "### Do NOT\n\n- drop it\n" in result.document.text
    closed = parse(folded(result.document.text, ("resolved", "New")))
    assert reading.headlines(closed)["next"] == "Do NOT: drop it"


@pytest.mark.parametrize("indent", ["  ", "   "])
@pytest.mark.parametrize("kind", ["trap", "blocker", "state"])
def test_a_new_item_does_not_take_in_an_indented_heading(indent, kind):
    after = parse(folded(f"## Traps\n\nProse.\n\n{indent}## Decisions\n\n- Keep\n", (kind, "new")))
    assert [(item.kind, item.text) for item in after.entries if item.text != "Prose."] == [
        (kind, "new"),
        ("decision", "Keep"),
    ]


@pytest.mark.parametrize("note", [
    "Waiting for the sample PDF from accounts.", "sample CSV", "Ask before merging docs", "Ask before merging: still holds",
    "Move the report", "Which database", "Amounts are INTEGERS in cents",
])  # fmt: skip
def test_a_near_match_closes_nothing(note):
    result = fold(parse(WORK), [Note("resolved", note)], "work", STAMP)
    assert (result.document.text, result.placements[0].effect) == (WORK, "unmatched")


def test_an_item_that_has_swallowed_the_file_is_never_closed():
    text = "## Blocker\n\n- CI is red\n\n```\nlog\n\n## Decisions\n\n- Keep\n"
    assert folded(text, ("resolved", "CI is red")) == text


def test_each_note_is_told_where_it_went():
    notes = [
        Note("rule", "No force pushes"), Note("decision", "amounts are integers in cents"), Note("done", "Wrote the new exporter."),
        Note("resolved", "It builds"), Note("trap", "Limit is 10 Mb"), Note("trap", "Limit is 10 MB"), Note("trap", "Limit is 10 MB"),
    ]  # fmt: skip
    placements = fold(parse(WORK), notes, "work", STAMP).placements
    assert [(each.effect, each.section, each.heading, each.item) for each in placements] == [
        ("added", "decision", "Decisions", "Rule: No force pushes"),
        ("duplicate", "decision", "Decisions", "Amounts are integers in cents."),
        ("added", "done", "Done (newest first)", f"{STAMP} · Wrote the new exporter."),
        ("closed", "state", "State", "It builds."),
        ("added", "trap", "Traps", "Limit is 10 Mb"),
        ("added", "trap", "Traps", "Limit is 10 MB"),
        ("duplicate", "trap", "Traps", "Limit is 10 MB"),
    ]


def test_the_same_work_on_the_same_day_is_a_duplicate():
    once = folded(WORK, ("done", "Rotated keys."), ("done", "Deployed."))
    assert folded(once, ("done", "deployed"), ("done", "Rotated keys")) == once


def test_stored_digests_keep_their_recipe():
    assert (
        digest("Limit is 10 MB; see `Docs` in a/B.")
        == f"{zlib.crc32(b'limit is 10 mb; see `Docs` in a/B'):08x}"
    )


AUGUST = "## 2026-08-21 · ovens\n\n**Next:**\n1. Calibrate the oven\n\n"
JULY = "## 2026-07-09 · flour\n\n### Next steps\n\n1. Order rye\n\n### Gotchas\n\n- Weevils\n\n"


@pytest.mark.parametrize(("text", "task"), [
    (AUGUST + JULY, "Calibrate the oven"),
    (JULY + AUGUST, "Calibrate the oven"),
    (JULY + "## 2026/8/3\n\n- Baked\n- Next: Sweep up\n", "Sweep up"),
    ("## Next Steps\n\n1. ~~Sand the hull~~ ✅ done\n2. Varnish the mast\n", "Varnish the mast"),
    ("## TODO\n\n- 已完成：Sand\n- Prime (cancelled)\n- [Done] Caulk\n- Rig (already done, do not repeat)\n- Varnish\n", "Varnish"),
    ("## TODO\n\n- Varnish (done in part)\n- Launch\n", "Varnish (done in part)"),
    ("## TODO\n\n- [x] Sand\n- ✅ Prime\n- Rig (done)\n- [ ] Varnish\n", "Varnish"),
    ("## Next Steps\n\nHere is what remains:\n\n1. ~~Dust it~~\n2. Tune the harp\n", "Tune the harp"),
    ("## Next Steps\n\n**In order:**\n\n- Tune the harp\n", "Tune the harp"),
    ("## Next Steps\n\n1. Move the strings out of the\n   damp cellar.\n   Then rest.\n", "Move the strings out of the damp cellar."),
    ("## Next Steps\n\n- ~~Tabs~~ Spaces everywhere\n", "~~Tabs~~ Spaces everywhere"),
    ("## Next step: Build the case\n\nNothing else has to change.\n", "Build the case"),
    ("## Next Steps\n\n- [x] Sand\n", ""),
    ("## TODO\n\n- Sand (shipped)\n- <del>Prime</del>\n- [-] Rig\n- :white_check_mark: Caulk\n- Varnish\n", "Varnish"),
    ("## TODO\n\n- DONE Sand\n- Prime → done\n- Rig - done\n- Varnish - done by Friday\n", "Varnish - done by Friday"),
    ("## Next Steps\n\n1. Move it to\n   Ida's room.\n", "Move it to Ida's room."),
])  # fmt: skip
def test_the_next_task_is_the_first_live_item_whole_from_the_newest_day(text, task):
    assert reading.headlines(parse(text))["next"] == task


@pytest.mark.parametrize("journal", [AUGUST + JULY, JULY + AUGUST])
def test_a_fold_never_goes_under_an_old_date(journal):
    after = folded(journal, ("next", "Clean up"), ("trap", "Hot"))
    assert after == f"{journal}## Next task\n\nClean up\n\n## Traps\n\n- Hot\n"
    assert reading.headlines(parse(after))["next"] == "Clean up"


@pytest.mark.parametrize("journal", [
    "# 2026-01-01\n\n## Next\n- Old\n\n# 2026-02-01\n\n## Next\n- Live\n",
    "# Log\n\n## Aug 21, 2026\n\n### Next steps\n- Live\n\n## 9 July 2026\n\n### Next steps\n- Old\n",
])  # fmt: skip
def test_days_are_known_at_any_level_and_by_a_month_s_name(journal):
    assert reading.headlines(parse(journal))["next"] == "Live"
    after = folded(folded(journal, ("next", "First")), ("next", "New"), ("trap", "Hot"))
    assert after.startswith(journal)
    assert [days(parse(after))[item.heading] for item in parse(after).entries[2:]] == ["", ""]
    assert reading.headlines(parse(after))["next"] == "New"


@pytest.mark.parametrize("remark", ["Last updated by Ann", "> Keep this", "DEPLOY NOTES\n- Slowly"])
def test_a_remark_after_state_s_list_is_not_replaced(remark):
    before = f"## State\n\n- old\n\n{remark}\n"
    assert folded(before, ("state", "new")) == before.replace("- old\n", "- new\n- old\n")


@pytest.mark.parametrize("style", ["work", "chat"])
@pytest.mark.parametrize(
    ("title", "kind"), [("House rules for the importer", "rule"), ("Decisions in the importer", "decision")]
)
def test_an_item_keeps_its_kind_under_a_heading_that_gives_none(title, kind, style):
    once = folded(f"## {title}\n\n- old\n", (kind, "Ask first"), style=style)
    assert parse(once).entries[-1].kind == kind
    assert folded(once, (kind, "Ask first"), style=style) == once


def test_neither_side_of_a_conflict_is_a_fact():
    both = "<<<<<<< HEAD\n- ours\n=======\n- theirs\n>>>>>>> f\n"
    document = parse(
        "".join(f"## {title}\n\n{both}\n" for title in ("Next task", "Blocker", "Done", "Rules")) + "- Ask\n"
    )
    assert set(reading.headlines(document).values()) == {""}
    assert reading.rules(document) == ["Ask"]


OWN_ITEMS = [
    "- own{}",
    "* own{}\n  - own{}",
    "1. own{}\n   wrapped own{}",
    "own{} in prose",
    "- own{}\n  ```\n  # own{}\n  ```",
]
ENDINGS = [
    "",
    "",
    "",
    "<!-- near{} -->",
    "- Rule: near{}",
    "- UNVERIFIED near{}",
    *(text.replace("near", "near{}") for text in BESIDE),
]


def messy_handoff(dice):
    """Every line that is a replaceable section's own says `own`, and each is numbered."""
    parts = ["# Title"]
    for title in dice.sample(["Next task", "State", "Key files", "Traps", "Gotchas", "Layout", "Done"], 5):
        items = dice.choices(OWN_ITEMS, k=dice.randint(1, 3))
        if title not in ("Next task", "State", "Key files"):
            items = [item.replace("own", "near") for item in items]
        parts += [f"## {title}", *items, dice.choice(ENDINGS)]
    text = "\n\n".join(filter(None, parts)) + dice.choice(["", "\n"])
    return text.format(*(f"-{number}-" for number in range(99))).replace("\n", dice.choice(["\n", "\r\n"]))


@pytest.mark.parametrize("seed", range(8))
def test_every_line_that_a_fold_removes_is_shown_as_part_of_a_replaced_item(seed):
    dice, removals = random.Random(seed), 0
    for _ in range(40):
        before = parse(messy_handoff(dice))
        kinds = dice.sample(["next", "state", "file", "trap", "done"], 3)
        result = fold(before, [Note(kind, f"New {kind}") for kind in kinds], "work", STAMP)
        lost = Counter(before.text.splitlines()) - Counter(result.document.text.splitlines())
        shown = "\n".join(row for row in difference(before, result.document) if row.startswith("-"))
        replaced = {row.strip() for item in result.removed for row in (item.bullet + item.words).split("\n")}
        for row in filter(str.strip, lost):
            removals += 1
            assert row.strip() in replaced, before.text
            assert row.strip() in shown, before.text
            assert "own" in row or row.strip() == "```", before.text
        assert all(
            any(f"New {kind}" in item.first_line for item in result.document.entries) for kind in kinds
        )
    assert removals > 10


@pytest.mark.parametrize(
    "listed", ["- Sand\n- Deploy\n", "- [x] Deploy\n- [ ] Sand\n", "- Sand\n- Deploy\n\n---\n\nLater\n"]
)
def test_a_task_that_is_listed_later_or_ticked_off_can_become_the_next_one(listed):
    after = folded(f"## Next task\n\n{listed}", ("next", "Deploy"))
    assert reading.headlines(parse(after))["next"] == "Deploy"
