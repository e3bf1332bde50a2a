"""Who reads a brief, and so how it tells them to run things and to leave notes."""

import os
import shlex
from enum import Enum, auto
from typing import NamedTuple

from holdover.agents import clients
from holdover.core.place import Place
from holdover.store.projects import DEFAULT_CHAT
from holdover.text.sections import Style


class Channel(Enum):
    SHELL = auto()  # a model that can run commands
    TOOLS = auto()  # a model that has the MCP tools
    PASTE = auto()  # a model in a browser, which has neither


class Audience(NamedTuple):
    session: str = ""  # empty for any new session
    agent: str = ""
    channel: Channel = Channel.SHELL
    named_the_project: bool = False  # so its folder may well be another project's
    just_died: str = ""  # the session before it, if its start found that one gone with no goodbye


def is_named(option: str) -> bool:
    """Whether the project was chosen by name, given the value of -p, and not by the current folder."""
    return bool(option or os.environ.get("HOLDOVER_PROJECT"))


_ALSO_TOOLS = ("note", "recall", "load", "recover")
_WORTH_A_NOTE = {
    Style.CHAT: "what we would want next time (who is who, what we settle, a correction, a loose end)",
    Style.WORK: "each decision, correction, trap, blocker and finished step",
}
_KINDS = {
    Style.CHAT: "about, rule, decision, question or resolved",
    Style.WORK: "next, blocker, state, unverified, file, trap, decision, question, done, rule or resolved",
}


class Hints:
    """Words commands so that they work from where the reader is."""

    def __init__(self, place: Place, audience: Audience) -> None:
        self.channel = audience.channel
        self.client = clients.named(audience.agent)
        has_no_folder = not place.project.root and place.project.key != DEFAULT_CHAT
        self.project = ["-p", place.project.key] if audience.named_the_project or has_no_folder else []

    def command(self, verb: str, *arguments: str) -> str:
        """The command in backticks, or the tool that does the same. Empty if the reader has neither."""
        if self.channel is Channel.SHELL:
            return f"`{shlex.join(['holdover', *verb.split(), *self.project, *arguments])}`"
        if self.channel is Channel.TOOLS and verb in _ALSO_TOOLS:
            return f"the {verb} tool"
        return ""

    def pointer(self, wording: str, verb: str, *arguments: str) -> str:
        """`wording` with the command in place of {}. Empty if the reader could not run it."""
        command = self.command(verb, *arguments)
        return wording.format(command) if command else ""

    def note_command(self) -> str:
        if self.channel is not Channel.SHELL:
            return self.command("note")
        return (
            f"{shlex.join(['holdover', 'note', *self.project])} --as KIND {self.client.note_form().example}"
        )

    def how_to_note(self, style: Style) -> tuple[str, ...]:
        worth, kinds = _WORTH_A_NOTE[style], _KINDS[style]
        if self.channel is Channel.PASTE:
            return (
                f"When I ask for notes, reply with only one code block that lists {worth}, one short line "
                'each, ending with where we stopped. Write a line as "- KIND: words", or with no KIND '
                f"if none fits; KIND is {kinds}.",
            )
        ask = f"As we go, note {worth}, and before we stop, note how far we got"
        if self.channel is Channel.TOOLS:
            return (f"{ask}: use {self.note_command()}. Its kind is {kinds}, or none.",)
        return (
            f"{ask}:",
            f"  {self.note_command()}",
            f"KIND is {kinds}; drop --as if none fits. {self.client.note_form().quoting}",
        )
