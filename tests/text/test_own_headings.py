import pytest

from holdover.text.handoff import reading
from holdover.text.handoff.fold import fold
from holdover.text.handoff.notes import Note
from holdover.text.markdown.document import parse
from holdover.text.sections import Kind, Section, Style


def serves(title, section):
    return bool(reading.find(parse(f"# Pottery\n\n## {title}\n\n- Clay\n"), section, Style.WORK))


def next_task(text):
    return reading.headlines(parse("# Pottery\n\n" + text))[Section.NEXT]


def folded(text, kind):
    return fold(parse(text), [Note(kind, "Wedge the clay")], Style.WORK, "2027-01-04 · m").document


GUESSED = {
    Section.NEXT: [
        "Remaining work",
        "Part 5: Upcoming tasks",
        "Suggested next studio steps",
        "Pending tasks (not started)",
        "Prossimi passi",
        "残タスク",
        "남은 작업",
        "Backlog",
    ],
    Section.DONE: ["What shipped", "Latest updates", "Выполненные работы", "最近的改动"],
    Section.STATE: [
        "Current kiln status",
        "State (do not re-check)",
        "Current focus",
        "当前状态（2026-06-27）",
    ],
    Section.TRAP: ["Known limitations", "Things to avoid", "Gotchas (never forget)", "よくある落とし穴"],
    Section.DECISION: [
        "Glaze decisions (don't revisit)",
        "Decisioni prese",
        "Decisions and open questions",
        "关键技术决策",
    ],
}
NOT_GUESSED = {
    Section.NEXT: [
        "Next.js tasks",
        "Remaining work (done)",
        "Upcoming tasks (cancelled)",
        "Future ideas",
        "Notes for the next session",
    ],
    Section.DONE: ["Definition of done", "Not completed", "Shipped (but reverted)", "미완료 작업"],
    Section.STATE: ["State management", "Status of the mail server", "Previous status"],
    Section.TRAP: ["Known limitations (fixed)"],
    Section.DECISION: [
        "Glaze decisions we vetoed",
        "Decisions needed",
        "Open decisions",
        "Decisions (do not use)",
    ],
}


@pytest.mark.parametrize(("section", "title"), [(key, title) for key in GUESSED for title in GUESSED[key]])
def test_a_heading_is_found_by_its_meaning_and_a_fold_only_adds(section, title):
    text = f"# Pottery\n\n## {title}\n\n- Clay\n"
    document = folded(text, Kind(section))
    assert [heading.title for heading in document.headings] == ["Pottery", title]
    assert len(document.entries) == 2 and "- Clay\n" in document.text
    if section == Section.NEXT:
        assert reading.headlines(document)[section] == "Wedge the clay"


@pytest.mark.parametrize(
    ("section", "title"), [(key, title) for key in NOT_GUESSED for title in NOT_GUESSED[key]]
)
def test_a_heading_about_something_else_is_not_guessed(section, title):
    assert not serves(title, section)


def test_a_guess_gives_no_kind():
    assert parse("## Known limitations\n\n- Clay\n").entries[0].kind == Kind.NONE


def test_a_faint_guess_takes_nothing_from_a_standard_file():
    text = "## State\n\nCold.\n\n## Done\n\n- Swept\n\n## Backlog\n\n- Clay\n"
    assert folded(text, Kind.NEXT).text.startswith("## Next task\n\nWedge the clay\n")


@pytest.mark.parametrize(
    ("text", "task"),
    [
        ("## Todo\n\n- Someday\n\n## Next steps\n\n- Fire\n", "Fire"),
        ("## Next steps (week 3: glazes)\n\n1. Fire\n", "Fire"),
        ("## Next steps\n\n### 1. Sweep ✅ DONE\n\n- Floor\n\n### 2. Fire\n\n- Cone 6\n", "Fire: Cone 6"),
        ("## Next steps\n\n### 1. Fire\n\n```\nkiln on\n```\n\n### 2. Glaze\n\n- Blue\n", "Fire"),
        (
            "## Next steps\n\n| # | Task | State |\n|-|-|-|\n| 1 | Sweep | done |\n| 2 | Fire | open |\n",
            "Fire · open",
        ),
        ("## Next steps\n\n> Sorted by need\n\n- Fire\n", "Fire"),
        ("## Next steps\n\nThe mugs are dry.\n\n- Fire\n", "The mugs are dry. Fire"),
        ("## Start here\n\nAll is pushed.\n\n**Next:** Fire\n", "Fire"),
        ("## Notes\n\n**Exact next step.** Fire\n", "Fire"),
        ("## Notes\n\n- Remaining tasks\n  - [x] Sweep\n  - [ ] Fire\n", "Fire"),
        ("## Status and next steps\n\n- All is pushed\n", ""),
        ("## Status and next steps\n\n- All is pushed\n- Next: Fire\n", "Fire"),
        ("## Mugs\n\nNext: Trim\n\n## Bowls\n\nNext: Fire\n", ""),
        ("## Next steps\n\n1. Sweep\n   - [x] Floor\n2. Fire\n", "Fire"),
        ("## Known issues / Future work\n\n- The kiln leaks\n", ""),
        ("## Status\n\n### Remaining\n\n- Fire\n", "Fire"),
        (
            "## Priority 1: Advanced glazes\n\n- Mix\n\n## Priority 2: Sales\n\n- Call\n",
            "Advanced glazes: Mix",
        ),
        ("## Archive\n\nNext: Trim\n", ""),
        ("## Session 9\n\n### Next steps\n\n- Trim\n\n## Session 10\n\n### Next steps\n\n- Fire\n", "Fire"),
        (
            "## 28.02.2026\n\n### Offene Aufgaben\n\n- Trim\n\n## 01.03.2026\n\n### Offene Aufgaben\n\n- Fire\n",
            "Fire",
        ),
        ("## Next steps (2026-01-02)\n\n- Trim\n\n## Next steps (2026-03-04)\n\n- Fire\n", "Fire"),
        ("## Backlog\n\n- Trim\n\n## 2026-03-04\n\nNext: Fire\n", "Fire"),
    ],
)
def test_the_live_task_is_found_by_its_shape(text, task):
    assert next_task(text) == task


def test_a_file_called_next_session_has_sections_of_its_own():
    document = parse("# Next session\n\n## Overview\n\nA studio.\n\n## Priorities\n\n- Fire\n")
    assert reading.headlines(document)[Section.NEXT] == "Fire"


@pytest.mark.parametrize(
    "text", ["## Next step: Trim\n\nSoon.\n", "## Status and next steps\n\n- All is pushed\n"]
)
def test_a_folded_task_comes_before_the_files_own(text):
    assert reading.headlines(folded(text, Kind.NEXT))[Section.NEXT] == "Wedge the clay"


def test_a_journal_of_dated_states_gets_an_undated_one():
    text = "## Current state (2026-01-02)\n\nCold.\n\n## Current state (2026-03-04)\n\nHot.\n"
    assert folded(text, Kind.STATE).headings[-1].title == "State"
