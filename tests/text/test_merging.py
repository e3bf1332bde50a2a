"""Conflicts that git itself has written, settled as text."""

import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from holdover.problems import Problem
from holdover.text.handoff.fold import fold
from holdover.text.handoff.notes import Note
from holdover.text.markdown.document import parse
from holdover.text.merging.settling import settle
from holdover.text.merging.sides import Pick
from holdover.text.sections import Kind, Section, Style
from support import needs
from support.samples import WORK


def marked(ours, theirs, base=None):
    middle = "" if base is None else f"||||||| base\n{base}"
    return f"<<<<<<< HEAD\n{ours}{middle}=======\n{theirs}>>>>>>> side\n"


def settled(text, **picks):
    picks = {Section(section): Pick(side) for section, side in picks.items()}
    return settle(parse(text), Style.WORK, picks, base=None)


def text_of(text, **picks):
    result = settled(text, **picks)
    assert result.disputes == []
    return result.document.text


@pytest.mark.parametrize(("start", "line_end"), [("", "\n"), ("\ufeff", "\r\n")])
def test_a_list_keeps_both_sides_once(start, line_end):
    def written(text):
        return start + f"## Traps\n\n- old  \n{text}\n## Decisions\n\n- last".replace("\n", line_end)

    assert text_of(written(marked("- a\n- Same.\n", "- b\n* same\n"))) == written("- a\n- b\n- Same.\n")


@pytest.mark.parametrize(("title", "before", "ours", "theirs", "days"), [
    ("Done (newest first)", "", "52", "43", "5432"), ("Done", "12", "5", "34", "12345"),
])  # fmt: skip
def test_done_stays_in_date_order(title, before, ours, theirs, days):
    def done(days):
        return "".join(f"- 2027-01-0{day} · model · work\n  - detail {day}\n" for day in days)

    heading = f"## {title}\n\n"
    assert text_of(heading + done(before) + marked(done(ours), done(theirs))) == heading + done(days)


def test_a_hunk_may_span_headings():
    ours = "- a\n\n## Decisions\n\n- c\n\n## Done\n\n- 2027-01-02 ours\n"
    theirs = "- b\n\n### Windows\n\n- e\n\n## Open questions\n\n- d?\n\n## Done\n\n- 2027-01-03 theirs\n"
    assert text_of("## Traps\n\n" + marked(theirs, ours) + "- 2027-01-01 old\n") == (
        "## Traps\n\n- b\n- a\n\n### Windows\n\n- e\n\n## Decisions\n\n- c\n\n## Open questions\n\n- d?\n\n"
        "## Done\n\n- 2027-01-03 theirs\n- 2027-01-02 ours\n- 2027-01-01 old\n"
    )


@pytest.mark.parametrize(("above", "ours", "theirs", "expected"), [
    ("| a | b |\n|---|---|\n", "| 1 | 2 |\n", "| 3 | 4 |\n", "| 1 | 2 |\n| 3 | 4 |\n"),
    ("- moved\n", "- one\n- moved\n", "- two\n", "- one\n- two\n"),
    ("- parent\n", "  - one\n", "  - two\n", "  - one\n  - two\n"),
    ("- old\n", "\nNever:\n\n- one\n", "- two\n", "- two\n\nNever:\n\n- one\n"),
    ("", "- [x] one\n", "- [ ] one\n", "- [x] one\n- [ ] one\n"),
    ("", "<!-- mine -->\n", "- two\n", "- two\n\n<!-- mine -->\n"),
])  # fmt: skip
def test_what_a_section_holds_keeps_its_shape(above, ours, theirs, expected):
    assert text_of(f"## Traps\n\n{above}{marked(ours, theirs)}") == f"## Traps\n\n{above}{expected}"


def test_only_a_base_shows_that_an_item_was_closed():
    sides = "- closed\n- new\n", ""
    assert text_of("## Blocker\n\n" + marked(*sides)) == "## Blocker\n\n- closed\n- new\n"
    result = settled("## Blocker\n\n" + marked(*sides, base="- closed\n"))
    assert (result.document.text, result.left_out) == ("## Blocker\n\n- new\n", ["- closed"])


def test_a_person_picks_the_task_whole_and_an_unverified_line_stays():
    task = "## Next task\n\n" + marked("Ours\n1. One\n", "Theirs\n") + "2. Shared\n\n"
    text = task + "## State\n\n" + marked("- red\n- UNVERIFIED: cron\n", "- green\n")
    assert [dispute.section for dispute in settled(text).disputes] == ["next", "state"]
    result = settled(text, next="theirs", state="theirs")
    assert (
        result.document.text
        == "## Next task\n\nTheirs\n2. Shared\n\n## State\n\n- UNVERIFIED: cron\n- green\n"
    )
    assert (result.displaced, result.left_out) == ("Ours\n1. One\n2. Shared", ["- red"])
    assert text_of(text, next="ours", state="both").endswith("- red\n- UNVERIFIED: cron\n- green\n")


def test_a_state_that_one_side_alone_changed_needs_no_pick():
    text = "## State\n\n" + marked("- old\n\n## Traps\n\n- a\n", "- new\n", base="- old\n")
    assert text_of(text) == "## State\n\n- new\n\n## Traps\n\n- a\n"


@pytest.mark.parametrize(
    "text", ["<<<<<<< a\n- x\n=======\n- y\n", marked(marked("- x\n", "- y\n"), "- z\n")]
)
def test_broken_marks_are_named(text):
    with pytest.raises(Problem, match="from line 3 are incomplete or nested"):
        settled("## Traps\n\n" + text)


KINDS = st.lists(
    st.sampled_from(["next", "state", "blocker", "unverified", "trap", "decision", "question", "done"]),
    unique=True,
)


@needs.git
@settings(max_examples=40)
@given(our_kinds=KINDS, their_kinds=KINDS, marks=st.sampled_from(["--no-diff3", "--diff3"]))
def test_any_two_folds_merge_with_each_item_once_in_its_section(home, our_kinds, their_kinds, marks):
    (home / "base").write_text(WORK)
    wanted = set()
    for day, side, kinds in ((2, "ours", our_kinds), (3, "theirs", their_kinds)):
        notes = [Note(Kind(kind), f"A {kind} of {side}") for kind in kinds]
        (home / side).write_text(fold(parse(WORK), notes, Style.WORK, f"2027-01-0{day} · m").document.text)
        wanted |= {
            note for note in notes if side == "theirs" or note.kind not in {"next", "state"} & {*their_kinds}
        }
    command = ["git", "merge-file", "-p", marks, "ours", "base", "theirs"]
    merged = parse(subprocess.run(command, capture_output=True, text=True).stdout)
    if merged.conflicts:
        picks = dict.fromkeys((Section.NEXT, Section.STATE), Pick.THEIRS)
        merged = settle(merged, Style.WORK, picks, parse(WORK)).document
    assert not merged.conflicts
    for note in wanted:
        assert [entry.kind for entry in merged.entries if note.text in entry.text] == [note.kind]
    lasting = [entry.words for entry in parse(WORK).entries if entry.kind not in ("next", "state")]
    assert [entry.words for entry in merged.entries if entry.words in lasting] == lasting
