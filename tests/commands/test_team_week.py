"""Two people, two homes, two clones and three worktrees."""

import subprocess
from contextlib import suppress

import pytest

from holdover.text.handoff import reading
from holdover.text.markdown.document import parse
from support.commands import git, markdown
from support.samples import WORK, draft

DAYS = range(1, 8)


class Desk:
    """One person in one worktree, with what ought to be true of its branch."""

    def __init__(self, holdover, name, home, tree):
        self.holdover, self.name, self.home, self.tree = holdover, name, home, tree
        self.task = "Move the report to the new exporter"
        self.traps = set()

    def __call__(self, *arguments, **options):
        return self.holdover(*arguments, cwd=self.tree, env={"HOME": str(self.home)}, **options)

    @property
    def handoff(self):
        return (self.tree / "HandOver.md").read_text()

    def commit(self):
        git(self.tree, "add", ".")
        git(self.tree, "commit", "--allow-empty", "-m", f"Work of {self.name}")

    def work(self, day, every_trap):
        session = ("--session", f"{self.name}-{day}")
        brief, loaded = self("brief", *session), self("load", *session)
        (task_line,) = [line for line in brief.splitlines() if line.startswith("Next task")]
        assert task_line.endswith(self.task)
        assert self.task in loaded
        assert "newer than the save" not in loaded
        assert {trap for trap in every_trap if trap in loaded} == self.traps
        of_this_branch = "".join(line for line in brief.splitlines() if "(on branch " not in line)
        assert {trap for trap in every_trap if trap in of_this_branch} <= self.traps

        self("block", "next", f"Block {self.name} {day}", *session)
        self("block", "finish", *session)
        self.task, trap = f"Task of {self.name} after day {day}", f"Trap of {self.name} on day {day}."
        self.traps.add(trap)
        more = f"## Traps\n\n- {trap}\n\n## Done\n\n- Work of {self.name} on day {day}.\n"
        self("save", *session, stdin=draft(self.task, more))
        return trap

    def fold(self, *days):
        for day in days:
            self("triage", f"{self.name}-{day}", "--accept")
        self.commit()

    def merge(self, other, keep):
        branch = git(other.tree, "branch", "--show-current").strip()
        with suppress(subprocess.CalledProcessError):
            git(self.tree, "pull", "--no-rebase", "--no-edit", other.tree, branch)
        conflicted = markdown(self.home)
        assert "conflict marks" in self("brief")
        asked = self("check", "--fix", status=3)
        assert (self.task in asked, other.task in asked) == (True, True)
        fix = ("check", "--fix", "--next", keep, "--state", keep)
        assert "-<<<<<<< HEAD" in self(*fix, "--dry-run")
        assert markdown(self.home) == conflicted
        self(*fix)
        self("undo")
        assert markdown(self.home) == conflicted
        self(*fix)
        self("check")
        everything = b"".join(markdown(self.home).values()).decode()
        assert (self.task in everything, other.task in everything) == (True, True)
        self.commit()
        self.traps |= other.traps
        if keep == "theirs":
            self.task = other.task


@pytest.mark.parametrize("marks", ["merge", "diff3"])
def test_every_brief_is_true_to_its_branch_and_no_line_is_lost(holdover, repo, home, tmp_path, clock, marks):
    (repo / "HandOver.md").write_text(WORK)
    blocks = [f"## Block {name} {day}\n\n- [ ] Do it\n\n" for name in ("ann", "side", "bob") for day in DAYS]
    (repo / "Blocks.md").write_text("# Plan\n\n" + "".join(blocks))
    ann = Desk(holdover, "ann", home, repo)
    ann.commit()
    side = Desk(holdover, "side", home, home / "side")
    git(repo, "worktree", "add", side.tree)
    bob = Desk(holdover, "bob", tmp_path / "bob", tmp_path / "bob/ledger")
    git(home, "clone", repo, bob.tree)
    for desk in (ann, bob):
        git(desk.tree, "config", "merge.conflictStyle", marks)

    every_trap = set()
    clock(-24 * len(DAYS) - 1)
    for day in DAYS:
        for desk in (ann, side, bob):
            every_trap.add(desk.work(day, every_trap))
        bob.fold(day)
        if day % 2 == 0:  # Ann triages late, and her two branches in opposite orders.
            side.fold(day, day - 1)
            ann.fold(day - 1, day)
        if day == 2:
            ann.merge(bob, keep="ours")
        elif day == 4:
            bob.merge(ann, keep="theirs")
        elif day == 6:
            ann.merge(side, keep="theirs")
        clock(24)
    for desk in (ann, side):
        desk.fold(DAYS[-1])
    ann.merge(side, keep="ours")
    ann.merge(bob, keep="theirs")

    assert [ann.handoff.count(trap) for trap in every_trap] == [1] * len(blocks)
    done = [item.text for item in reading.items(parse(ann.handoff), "done")]
    dates = [text.split()[0] for text in done]
    assert (len(done), dates) == (len(blocks) + 1, sorted(dates, reverse=True))
    git(home, "clone", repo, tmp_path / "new/ledger")
    newcomer = Desk(holdover, "new", tmp_path / "new", tmp_path / "new/ledger")
    assert f"## Next task\n\n{bob.task}\n" in newcomer("load")
    assert newcomer("block", "list", "--json").count('"state": "finished"') == len(blocks)
