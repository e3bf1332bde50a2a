"""Times every feature beside its peers, and prints a Markdown table. Everything runs in a scratch home."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from benchmark import commands, during_a_chat, exports, looking_back, records, workspace
from benchmark.timing import HEADER, environment

# Each suite gets an empty folder and the command line's options.
SUITES = {
    suite.__name__: suite
    for suite in (
        during_a_chat.hooks,
        during_a_chat.notes,
        during_a_chat.mcp,
        workspace.screens,
        workspace.pickers,
        workspace.reader,
        looking_back.past,
        records.briefings,
        records.huge,
        records.lists,
        records.questions,
        commands.handoffs,
        commands.verbs,
        exports.imports,
    )
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("suites", nargs="*", help=f"any of: {', '.join(SUITES)} (default: all)")
parser.add_argument(
    "--peers",
    type=Path,
    help="the bin folder of a venv with claude-handoff, fast-resume, magnemo and claude-code-log",
)
parser.add_argument(
    "--history", type=Path, help="copy this folder's .claude in place of the generated 490 MB"
)
parser.add_argument(
    "--chats", type=Path, nargs=2, help="use these records in place of the generated 16 and 160 MB"
)
parser.add_argument(
    "--baseline", type=Path, help="an earlier release's `holdover`, to compare `recover` with"
)
options = parser.parse_args()

print(HEADER)
for name in options.suites or SUITES:
    with tempfile.TemporaryDirectory(prefix="holdover-") as folder:
        os.environ.clear()
        os.environ.update(environment(folder))
        SUITES[name](Path(folder).resolve(), options)
