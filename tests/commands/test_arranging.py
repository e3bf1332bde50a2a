from collections import Counter

import pytest

OWN = """# Pottery

## Scars

- The small kiln cracks plates.

## On the wheel

1. Throw six mugs

## Important notes

- The studio is rented.

## Completed

- 2026-05-09 Priced the vases
- 2026-05-08 Mixed the blue glaze
- 2026-05-03 Relined the kiln
  - with new bricks
- 2026-05-02 Mixed the green glaze
- 2026-05-01 Rewired the kiln
## Suppliers

Ida sells clay.
"""


@pytest.fixture
def handoff(repo):
    (path := repo / "HandOver.md").write_text(OWN)
    return path


def old_done(holdover, word):
    return ",".join(item["id"] for item in holdover.json("outline")["done"] if word in item["text"])


def filled_lines(text):
    return Counter(filter(str.strip, text.split("\n")))


def test_an_unknown_next_task_is_called_so_everywhere(holdover, handoff, store):
    assert "Next task: holdover could not tell" in holdover("brief")
    assert "could not tell" in holdover("status")
    assert "- Next: holdover could not tell" in (store / "Current Status.md").read_text()
    (row,) = holdover.json("status")
    assert (row["next"], row["next_unknown"]) == ("", True)


def test_a_placed_heading_serves_the_brief_status_and_folds_with_no_rewrite(holdover, handoff, store):
    holdover("arrange", "--heading", "on the wheel=next", "--heading", "Scars=trap")
    assert handoff.read_text() == OWN
    assert "- Next: Throw six mugs" in (store / "Current Status.md").read_text()
    assert holdover.json("status")[0]["next"] == "Throw six mugs"
    brief = holdover("brief")
    assert "Next task: Throw six mugs" in brief and "cracks plates" in brief
    assert "Scars" not in holdover.attempt("check").out

    holdover.notes("s1", "next: Trim the bowls", "trap: Wet clay stains")
    holdover("triage", "s1", "--fold", "all")
    assert "plates.\n- Trap: Wet clay stains\n" in handoff.read_text()
    assert holdover.json("status")[0]["next"] == "Trim the bowls"


def test_a_placing_can_be_changed_and_undone(holdover, handoff):
    holdover("arrange", "--heading", "Scars=next")
    holdover("arrange", "--heading", "Scars=trap")
    assert holdover.json("status")[0]["next"] == ""
    holdover("undo")
    assert holdover.json("status")[0]["next"] == "The small kiln cracks plates."


def test_none_stops_a_wrong_guess(holdover, handoff):
    assert "studio is rented" in holdover("brief")
    holdover("arrange", "--heading", "Important notes=none")
    holdover.notes("s1", "trap: Wet clay stains")
    holdover("triage", "s1", "--fold", "all")
    assert "## Traps\n\n- Wet clay stains" in handoff.read_text()


def test_conforming_later_follows_what_was_placed(holdover, handoff):
    holdover("arrange", "--heading", "Scars=trap")
    assert "“Scars” → Traps" in holdover("check", "--fix")


def test_outline_previews_and_only_arrange_writes(holdover, handoff):
    scars = holdover.json("outline")["headings"][0]
    assert (scars["title"], scars["read_as"]) == ("Scars", [])
    options = ["--heading", f"{scars['id']}=trap", "--theme", f"Kiln={old_done(holdover, 'kiln')}", "--move"]
    assert "+### Theme: Kiln" in holdover("outline", *options)
    assert holdover.attempt("arrange", *options).status == 2  # Nobody has said yes.
    assert handoff.read_text() == OWN and not holdover.json("outline")["headings"][0]["placed"]

    holdover("arrange", *options, "--yes")
    assert set(filled_lines(OWN) - filled_lines(handoff.read_text())) == {"## Scars", "## Completed"}
    holdover("undo")
    assert handoff.read_text() == OWN


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_themes_move_whole_items_and_lose_no_line(holdover, handoff, line_end):
    handoff.write_bytes(OWN.replace("\n", line_end).encode())
    holdover("arrange", "--theme", f"Kiln={old_done(holdover, 'Relined')}", "--yes")
    themes = [
        "--theme",
        f"Rules={old_done(holdover, 'glaze')}",
        "--theme",
        f"Kiln={old_done(holdover, 'kiln')}",
    ]
    holdover("arrange", *themes, "--yes")
    text = handoff.read_text()
    assert filled_lines(text) == filled_lines(OWN + "### Theme: Kiln\n### Theme: Rules")
    assert "Kiln\n\n- 2026-05-03 Relined the kiln\n  - with new bricks\n- 2026-05-01 Rewired" in text
    assert handoff.read_bytes() == text.replace("\n", line_end).encode()
    assert "green glaze" not in holdover("brief")  # A theme's name puts nothing in force.
    assert holdover.json("status")[0]["done"] == "2026-05-09 Priced the vases"


@pytest.mark.parametrize(
    "options",
    [
        [],
        ["--heading", "Scars"],
        ["--heading", "Scars=moon"],
        ["--heading", "Moon=trap"],
        ["--theme", "A=d0"],
    ],
)
def test_a_faulty_proposal_changes_nothing(holdover, handoff, options):
    assert holdover.attempt("arrange", *options, "--yes").status == 2
    assert handoff.read_text() == OWN


def test_the_skill_is_installed_and_its_write_is_not_pre_allowed(holdover, home):
    holdover("setup", "claude", "--yes")
    (skill,) = home.rglob("arrange/SKILL.md")
    assert "holdover arrange" in skill.read_text() and "{{" not in skill.read_text()
    assert "arrange" not in (home / ".claude/settings.json").read_text().replace(str(home), "")
