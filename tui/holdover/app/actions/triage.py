"""Applies the open board's verdicts, and undoes changes."""

from collections.abc import Callable

from holdover.app import keys
from holdover.app.actions import upkeep
from holdover.app.base import BaseApp
from holdover.app.lines import Ink
from holdover.app.state.workspace_state import PaneName, WorkspaceState
from holdover.problems import Problem
from holdover.text.markdown.document import EntryKey
from holdover.text.sections import Kind, Style

# Opens tonight's review if anything is due, and says whether it did. The function gets the review's answer.
OpenReview = Callable[[BaseApp, Callable[[str], object]], bool]


def apply(app: BaseApp, open_review: OpenReview) -> None:
    from holdover.flows.proposals import deciding

    state, row, decision = app.state, app.state.opened.row, app.state.decision()
    if not decision or not decision.board.document.markers:
        state.require_something_to_judge()
    if not decision or not row:
        return
    if _has_stranded_rewording(state):
        app.sync.reload()  # This puts the wording on the board, and says so.
        return
    outcome = deciding.apply(state.place, decision)
    del state.stagings[row.key]
    state.offers.pop(row.session, None)
    state.just_noted = False
    state.queue = [key for key in state.queue if key != row.key]
    message = " ".join([f"{outcome.describe().capitalize()}.", *outcome.notices()])
    is_finished = not (state.queue or state.staged_count() or outcome.too_long)
    if is_finished and state.leave_when_done:
        _review_and_leave(app, open_review, message)
        return
    app.sync.open(None)
    app.sync.list_now()
    app.sync.open_next()
    app.sync.lists.list_later()
    state.say(f"✓ {message} {state.key_for(keys.UNDO)} takes it back.", Ink.SUCCESS)
    if outcome.too_long:
        upkeep.offer_to_prune(app)
    elif is_finished and not state.waiting() and not state.has_asked_tonight:
        open_review(app, lambda _: None)


def _review_and_leave(app: BaseApp, open_review: OpenReview, message: str) -> None:
    def leave(review: str) -> None:
        """`review` says what that did, and is empty if it did nothing."""
        if not app.state.staged_count():
            *earlier, last = filter(None, [message, review])
            app.exit([*earlier, f"{last} `holdover undo` takes it back."])

    if open_review(app, leave):
        app.changed(f"✓ {message}")
    else:
        leave("")


def _has_stranded_rewording(state: WorkspaceState) -> bool:
    """Whether a reworded entry has changed on disk so lately that the screen has not followed yet."""
    reworded = {
        key for key, verdict in state.staging.verdicts.items() if verdict.text and isinstance(key, EntryKey)
    }
    return bool(reworded and reworded - state.opened.read_again().entries.keys())


def switch_finished(app: BaseApp) -> None:
    """Chooses where the Next task goes that a staged one replaces."""
    state, staging = app.state, app.state.staging
    if state.opened.style != Style.WORK:
        raise Problem("That key has no use in a chat.")
    if all(verdict.kind != Kind.NEXT for verdict in staging.verdicts.values()):
        close = state.key_for(keys.CLOSE)
        raise Problem(f"No new Next task is staged. In the handoff, {close} finishes the present one.")
    staging.finished = not staging.finished
    state.say(f"The old Next task goes {'to Done' if staging.finished else 'back onto the board'}.")
    state.staging_changed()


def open_next_waiting(app: BaseApp, open_review: OpenReview) -> None:
    rows = app.state.waiting()
    if not rows:
        if not open_review(app, lambda _: None):
            raise Problem("No board waits for triage.")
        return
    row_keys, open_key = [row.key for row in rows], app.state.opened.key
    following = row_keys.index(open_key) + 1 if open_key in row_keys else 0
    app.sync.open(rows[following % len(rows)], PaneName.BOARD)
