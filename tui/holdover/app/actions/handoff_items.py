"""Edits and closes one item of the handoff. Each is written at once, and can be undone."""

from functools import partial
from typing import NamedTuple

from holdover.app import keys
from holdover.app.base import BaseApp
from holdover.app.dialogs.prompt import prompt
from holdover.problems import Problem
from holdover.text import secrets
from holdover.text.display import clip
from holdover.text.markdown.document import Entry, EntryKey
from holdover.text.sections import Kind, Style

_CLOSED_WITHOUT_A_QUESTION = {
    Kind.NEXT: "Finished, and moved to Done.",
    Kind.BLOCKER: "Resolved.",
    Kind.UNVERIFIED: "Confirmed, and moved to Done.",
}


class Item(NamedTuple):
    key: EntryKey
    entry: Entry


def edit(app: BaseApp, item: Item) -> None:
    from holdover.flows.upkeep import tidy

    def reworded(words: str) -> None:
        if not words.strip():
            raise Problem(f"An item cannot be empty; {app.state.key_for(keys.DISCARD)} removes it.")
        tidy.reword(app.state.place, item.key, words)
        app.changed_undoably(" ".join(["Edited.", *secrets.notices(words)]))

    prompt(app, "Reword", item.entry.words, reworded)


def can_close(item: Entry) -> bool:
    return item.kind in (Kind.DECISION, Kind.RULE, Kind.QUESTION, *_CLOSED_WITHOUT_A_QUESTION)


def close(app: BaseApp, item: Item) -> None:
    from holdover.flows.upkeep import tidy

    kind, text = item.entry.kind, item.entry.text

    def closed(message: str, answer: str = "") -> None:
        tidy.close(app.state.place, item.key, answer.strip())
        app.changed_undoably(" ".join([message, *secrets.notices(answer)]))

    def answered(message: str, answer: str) -> None:
        if not answer.strip():
            raise Problem("Nothing was typed, so nothing was changed.")
        closed(message, answer)

    if kind in (Kind.DECISION, Kind.RULE):
        prompt(app, f"What supersedes “{clip(text, 40)}”, and why?", "", partial(answered, "Superseded."))
    elif app.state.opened.style == Style.CHAT and kind in (Kind.QUESTION, Kind.NEXT, Kind.BLOCKER):
        prompt(app, "Close the thread: its answer, if it has one", "", partial(closed, "Thread closed."))
    elif kind == Kind.QUESTION:
        prompt(app, f"Answer: {clip(text, 60)}", "", partial(answered, "Answered, and now a decision."))
    elif kind in _CLOSED_WITHOUT_A_QUESTION:
        closed(_CLOSED_WITHOUT_A_QUESTION[kind])
    else:
        raise Problem(f"This is not something that closes; {app.state.key_for(keys.DISCARD)} removes it.")
