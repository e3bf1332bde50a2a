import pytest

from holdover.text import blocks
from holdover.text.markdown.document import parse


def read(text):
    return blocks.read(parse(text))


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(("gate", "checks", "sign_offs"), [
    ("### Finished when\n\n```sh\nfalse\ntrue\n```", ["false", "true"], 0),
    ("## Finished when\n- `false`", ["false"], 0),
    ("Finished when `false` passes.", ["false"], 0),
    ("Do it well. Done when: `false`", ["false"], 0),
    ("Finished when :\n- `false`", ["false"], 0),
    ("Finished\xa0when：\n- `false`", ["false"], 0),
    ("✅ **Done when**\n\n1. `a` and `b` both exit 0\n2. Run `c`", ["a", "b", "c"], 0),
    ("Finished when all of these pass:\n- `false`", ["false"], 0),
    ("- [ ] Finished when:\n  - [x] `false`", ["false"], 0),
    ("> Acceptance criteria:\n> - `false`", ["false"], 0),
    ("### Finished when\n\n#### Tests\n\n- `false`\n\n#### People\n\n- Dana agrees", ["false"], 1),
    ("Finished when:\n\n### Tests\n\n- `false`\n\n### People\n\n- Dana agrees", ["false"], 1),
    ("Finished when:\n- `true`\n  - Dana has approved it", ["true"], 1),
    ("Finished when:\n- `true`\n  and Dana has approved it", [], 1),
    ("Finished when:\n- Dana has approved it\n  - `false`", ["false"], 1),
    ("Finished when:\n- `make` passes and Dana has approved it", ["make"], 1),
    ("Finished when:\n- Dana has read `README.md`", [], 1),
    ("Finished when:\n- `README.md`", [], 1),
    ("Finished when:\n- `README.md` explains `make clean`", [], 1),
    ("Finished when:\n- `grep -r old src` prints nothing", [], 1),
    ("Finished when:\n- `./check.sh`\n- `count: ls | wc -l` is 0", ["./check.sh"], 1),
    ("Finished when:\n- `false", [], 1),
    ("Finished when `true` passes and\n- Dana agrees\n- `false`", ["true", "false"], 1),
    ("Finished when the client is happy.", [], 1),
    ("Finished when:", [], 1),
    ("Finished when:\n\n    false", [], 1),
    ("Finished when:\n\n| Check |\n|---|\n| `false` |", ["false"], 1),
    ("Finished when:\n~~~\n# first\ncd sub\nmake \\\n  all\n~~~", ["cd sub", "cd sub\nmake \\\n  all"], 0),
    ("Finished when:\n- ```console\n  $ false\n  fine\n  ```", ["false"], 1),
    ("Finished when:\n```\nfor a in 1; do\nfalse\ndone\n```", ["for a in 1; do\nfalse\ndone"], 1),
    ("Finished when:\n```python\nassert False\n```", [], 1),
    ("Finished when:\n```\ntrue", [], 1),
    ("```\nFinished when:\n- `false`\n```", [], 0),
    ("Fertig, wenn:\n- `false`\n- Dana stimmt zu", ["false"], 1),
    ("Finshed when:\n- `false`", [], 1),
    ("### Verify\n\n- `make test`", [], 1),
    ("Acceptance:\n- Dana approves the design", [], 1),
    ("Finished if:\n- the tests pass", [], 1),
    ("Fatto quando:\n- Ida approva", [], 1),
    ("### Verification\n\n```bash\nfalse\n```", [], 1),
    ("DoD: `false` passes", [], 1),
    ("**Sign-off**\n\n- Dana\n\nFinished when:\n- `true`", ["true"], 1),
    ("### Finished when\n\n#### Checks\n\n- `true`", ["true"], 0),
    ("- Verify the totals: all of them\n- Decide what happens if it fails", [], 0),
    ("Finished when:\n- `false &`", ["false &"], 1),
    ("Files:\n- `old.py`", [], 0),
    ("Finished when:\n- `pytest 2>&1 | tail -5`", ["pytest 2>&1 | tail -5"], 1),
    ("Finished when:\n- `make; echo done`", ["make; echo done"], 1),
    ("Finished when:\n- `make && echo done`", ["make && echo done"], 0),
    ("Finished when:\n- `cd sub; ls | grep -q 'a | cat'`", ["cd sub; ls | grep -q 'a | cat'"], 0),
])  # fmt: skip
def test_every_part_of_a_gate_is_a_check_or_a_sign_off(gate, checks, sign_offs, line_end):
    (block,) = read(f"## A\n\n{gate}\n".replace("\n", line_end))
    assert (block.checks, len(block.sign_offs)) == (checks, sign_offs)


@pytest.mark.parametrize("layout", [
    "# Plan\n\n## One\n{0}## Two\n{0}",
    "# Next steps\n\nFinished when all are.\n\n## One\n{0}## Two\n{0}",
    "Plan\n====\n\n## One\n### Notes\n{0}## Two\n",
    "# Plan\n\n# One\n{0}# Two\n{0}",
    "# One\n{0}# Two\n{0}",
    "# Now\n\n## One\n{0}# Later\n\n## Two\n{0}",
    "## Plan\n\n## One\n{0}## Two\n{0}",
    "# App\n\n## Roadmap\n\n## One\n## Two\n{0}",
    "# One\n\n## Notes\n\n## Finished when\n- `true`\n\n# Two\n\n## Goal\n\n## Steps\n{0}",
    "## Plan\n\n### One\n{0}### Two\n{0}",
    "# App\n\n## Blocks\n\n### One\n{0}### Two\n{0}",
])  # fmt: skip
def test_a_title_above_the_blocks_is_no_block(layout):
    assert [block.title for block in read(layout.format("\nFinished when:\n- `true`\n\n"))] == ["One", "Two"]


def test_order_and_finish_are_not_part_of_the_purpose():
    (block,) = read("## A\nFinished: 2027-01-04 at 3f786850e3 on main\n**After:** B\nWhy.\n- [x] Do it\n")
    assert (block.purpose, block.after, block.items) == ("Why.", ["B"], [("Do it", True)])
    assert (block.stamp.is_finished, block.stamp.commit) == (True, "3f786850e3")


def test_a_sentence_about_finishing_finishes_nothing():
    assert read("## A\n\nFinished: 2027-02-01 at the latest\n")[0].stamp is None


def test_a_plan_with_underlined_headings_has_its_blocks():
    plan = "Plan\n====\n\nOne\n---\n\nDone when: `true`\n\nTwo\n---\n\nDone when: `false`\n---\n"
    assert [(block.title, block.checks) for block in read(plan)] == [("One", ["true"]), ("Two", ["false"])]
