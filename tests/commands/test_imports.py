"""What runs during a chat spends most of its time importing, so each job loads only what it uses."""

import json
import subprocess
import sys

import pytest

from support.samples import WORK

LIST_MODULES = (
    "import sys; from holdover.cli.main import main; main(sys.argv[1:]); print(*sys.modules, file=sys.stderr)"
)
JOBS = {
    "note": (["note", "--session", "s2", "The lamp is out"], ""),
    "recall": (["recall", "the lamp"], ""),
    "prompt": (["hook", "claude"], "UserPromptSubmit"),
    "start": (["hook", "claude"], "SessionStart"),
}
NEVER = (
    "textual", "rich", "pyromark", "yaml", "msgspec", "subprocess", "shutil", "tempfile", "pathlib",
    "dataclasses", "holdover.core.status_file", "holdover.core.listing", "holdover.flows.looking_back",
    "holdover.text.handoff.placing", "holdover.text.headings.meaning", "holdover.text.proposals",
)  # fmt: skip
ONLY_FOR_THE_BRIEF = ("holdover.core.fates", "holdover.text.handoff.reading", "holdover.flows.brief.compose")
ONLY_FOR_WRITING = ("holdover.text.markdown.edits", "holdover.text.secrets.labels")
NEEDLESS = {
    "note": (*ONLY_FOR_THE_BRIEF, "json", "holdover.text.ranking", "holdover.agents.browser.library"),
    "recall": (*ONLY_FOR_THE_BRIEF, *ONLY_FOR_WRITING, "json", "holdover.agents.client"),
    "prompt": (*ONLY_FOR_THE_BRIEF, *ONLY_FOR_WRITING, "argparse", "holdover.agents.codex"),
    "start": ("argparse", "holdover.text.ranking", "holdover.text.blocks", "holdover.agents.browser.library"),
}
# Each of holdover's modules costs about 0.2 ms, so many small additions show as well as one large one.
MOST_OWN_MODULES = {"note": 100, "recall": 80, "prompt": 95, "start": 140}


def modules_of(job, folder):
    arguments, event_name = JOBS[job]
    event = {"hook_event_name": event_name, "session_id": "s2", "cwd": str(folder), "prompt": "Mend the lamp"}
    command = [sys.executable, "-c", LIST_MODULES, *arguments]
    done = subprocess.run(command, input=json.dumps(event), capture_output=True, text=True, check=True)
    assert "lamp" in done.stdout or job in ("note", "prompt")
    return set(done.stderr.split())


@pytest.mark.parametrize("job", JOBS)
def test_a_job_during_a_chat_imports_only_what_it_needs(holdover, repo, job):
    (repo / "HandOver.md").write_text(WORK)
    holdover.notes("s1", "trap: The lamp overheats")
    holdover("triage", "s1", "--fold", "1")
    modules_of(job, repo)  # The first run fills the indexes.
    loaded = modules_of(job, repo)
    assert loaded & {*NEVER, *NEEDLESS[job]} == set()
    assert sum(name.startswith("holdover") for name in loaded) <= MOST_OWN_MODULES[job]
