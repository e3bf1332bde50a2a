import re
import runpy
import subprocess

import pytest

from support import needs
from support.commands import ROOT, configure

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLES = [
    block for page in PAGES for block in re.findall(r"(?s)```console\n(.*?)```", page.read_text("utf-8"))
]


@pytest.mark.parametrize("example", EXAMPLES, ids=range(len(EXAMPLES)))
@needs.posix
def test_each_example_prints_what_it_shows(example, home):
    (folder := home / "project").mkdir()
    for command, shown in re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", example):
        done = subprocess.run(command, shell=True, cwd=folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        pattern = ".*".join(re.escape(part.strip()) for part in shown.split("…"))
        assert not shown or re.fullmatch(pattern, done.stdout.strip(), re.DOTALL), done.stdout


def test_the_settings_example_is_accepted(holdover, repo, home):
    configure(home, re.search(r"(?s)```toml\n(.*?)```", (ROOT / "docs/settings.md").read_text("utf-8"))[1])
    assert "docs/NOTES.md" in holdover("doctor")


def test_the_generated_pages_are_current():
    for name, text in runpy.run_path(str(ROOT / "docs/generate.py"))["PAGES"].items():
        assert (ROOT / "docs" / name).read_text("utf-8") == text, "run docs/generate.py"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_link_leads_somewhere(page):
    for target, _, anchor in (
        link.partition("#") for link in re.findall(r"\]\(([^)]+)\)", page.read_text("utf-8"))
    ):
        assert (path := page.parent / (target or page.name)).exists()
        assert not anchor or f"# {anchor.replace('-', ' ')}\n" in path.read_text("utf-8").lower()


def test_each_path_on_the_architecture_page_exists():
    page = (ROOT / "docs/architecture.md").read_text("utf-8")
    named = re.findall(r"\b(?:[a-z_]+/)+(?:\w+\.(?:py|tcss)\b|(?=`))", page)
    assert len(named) > 100
    assert [
        path for path in named if not (ROOT / "tui/holdover" / path).exists() and not (ROOT / path).exists()
    ] == []
