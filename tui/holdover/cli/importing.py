"""The `import` command."""

import shlex
import sys

from holdover.agents.browser.library import Outcome
from holdover.cli import console
from holdover.cli.commands import Options
from holdover.core.place import locate
from holdover.flows.brief.audience import is_named
from holdover.flows.importing import Imported, import_export
from holdover.store.projects import DEFAULT_CHAT
from holdover.text.display import count

_CHATS_A_PROGRESS_LINE = 50
_WORDING = {
    Outcome.ADDED: "new",
    Outcome.UPDATED: "updated",
    Outcome.MOVED: "moved from another project",
    Outcome.UNCHANGED: "already here",
}


def _show_progress(chats: int) -> None:
    if chats % _CHATS_A_PROGRESS_LINE == 1:
        print(f"\rImporting: {count(chats, 'chat')}", end="", file=sys.stderr, flush=True)


def _tally(imported: Imported) -> str:
    numbers = {words: imported.outcomes[outcome] for outcome, words in _WORDING.items()}
    numbers |= {"empty and left out": imported.empty, "unreadable": len(imported.damaged)}
    return ", ".join(f"{number} {words}" for words, number in numbers.items() if number)


def import_chats(options: Options) -> None:
    # The folder that a download lies in says nothing of where its chats belong.
    place = locate(options.project if is_named(options.project) else DEFAULT_CHAT)
    has_terminal = sys.stderr.isatty()
    try:
        imported = import_export(place, options.file, _show_progress if has_terminal else None)
    finally:
        if has_terminal:
            print("\r\033[K", end="", file=sys.stderr, flush=True)
    console.remark(*(f"holdover: {fault.name}: {fault.cause}" for fault in imported.damaged))
    if options.json:
        console.data(
            {
                "project": place.project.name,
                **{outcome.value: imported.outcomes[outcome] for outcome in Outcome},
                "empty": imported.empty,
                "damaged": [fault._asdict() for fault in imported.damaged],
                "memories": imported.memories_session or None,
            }
        )
        return
    project = f"-p {shlex.quote(place.project.key)}"
    if tally := _tally(imported):
        console.say(f"Chats in {place.project.name}: {tally}. `holdover list {project}` shows them.")
    if imported.memories_session:
        command = f"holdover propose {project} {imported.memories_session}"
        console.say(f"`{command}` offers the export's memories and custom instructions.")
