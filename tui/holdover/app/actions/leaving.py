"""Quits, and asks first if verdicts would be lost."""

from holdover.app.base import BaseApp
from holdover.app.dialogs.menu import Choice, offer
from holdover.text.display import count


def leave(app: BaseApp) -> None:
    staged = app.state.staged_count()
    if not staged:
        app.exit()
        return
    choices = [
        Choice("n", "Go back", lambda: None),
        Choice("y", "Quit; the boards stay as they were", app.exit),
    ]
    offer(app, "Quit?", f"{count(staged, 'verdict is', 'verdicts are')} staged and not applied.", choices)
