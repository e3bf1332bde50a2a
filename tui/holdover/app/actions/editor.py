"""Opens the board or the handoff in the person's own editor."""

import os

from holdover.app.base import BaseApp
from holdover.app.lines import Ink
from holdover.app.state.workspace_state import PaneName
from holdover.store import files
from holdover.system import IS_WINDOWS, programs


def edit(app: BaseApp) -> None:
    from holdover.flows import editing

    state = app.state
    default = "notepad" if IS_WINDOWS else "vi"
    command = programs.split(os.environ.get("VISUAL") or os.environ.get("EDITOR") or default)

    def run_editor(path: str) -> None:
        app.lend_terminal(lambda: programs.run([*command, path]))

    if state.pane == PaneName.HANDOFF:
        run_editor(files.resolve(state.place.handoff_path))
        app.changed()
    elif editing.edit_board(state.place, state.require_board().path, run_editor):
        app.changed_undoably("Edited.")
    else:
        app.changed(
            "Nothing was changed. An editor with its own window must wait, as `code --wait` does.", Ink.MUTED
        )
