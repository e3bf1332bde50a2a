"""Opens review: on its key, or by itself once the evening's boards are triaged."""

from collections.abc import Callable

from holdover.app.base import BaseApp
from holdover.app.state.staging import Staging
from holdover.core.place import Place


def _open(app: BaseApp, place: Place, then: Callable[[str], object], *, is_whole: bool) -> None:
    from holdover.app.screens.review.screen import ReviewScreen

    staging = app.state.reviews.setdefault(place.project.folder, Staging())
    app.ask(ReviewScreen(place, staging, is_whole=is_whole), then)


def open_whole(app: BaseApp) -> None:
    _open(app, app.state.place, lambda _: None, is_whole=True)


def open_tonight(app: BaseApp, then: Callable[[str], object]) -> bool:
    """Returns whether anything is due. If so, `then` gets the screen's answer."""
    from holdover.flows.looking_back import review

    if not review.due_tonight(app.state.home):
        return False
    app.state.has_asked_tonight = True
    _open(app, app.state.home, then, is_whole=False)
    return True
