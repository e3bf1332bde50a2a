"""Asks which section of the handoff an entry is to be folded into."""

from collections.abc import Callable
from functools import partial

from holdover.app.base import BaseApp
from holdover.app.dialogs.menu import Choice, offer
from holdover.app.panes.entry_line import destination
from holdover.app.state.opened import Opened
from holdover.text.sections import KINDS, Kind, Style

_SECTION_LETTERS = {
    Style.WORK: {place.key: Kind(kind) for kind, place in KINDS.items() if place.work},
    Style.CHAT: {"a": Kind.ABOUT, "r": Kind.RULE, "d": Kind.DECISION, "o": Kind.QUESTION, "w": Kind.NONE},
}


def section_choices(opened: Opened, fold_as: Callable[[Kind], object]) -> list[Choice]:
    choices = []
    for letter, kind in _SECTION_LETTERS[opened.style].items():
        label = destination(opened, kind)
        if kind == Kind.RULE and opened.style == Style.WORK:
            label += ", as a rule"
        choices.append(Choice(letter, label, partial(fold_as, kind)))
    return choices


def offer_sections(app: BaseApp, opened: Opened, about: str, fold_as: Callable[[Kind], object]) -> None:
    offer(app, "Fold into", about, section_choices(opened, fold_as))
