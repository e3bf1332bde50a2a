"""What a client's set-up is given, and what it gives back. Neither writes anything."""

import os
from collections.abc import Iterable
from typing import Any, NamedTuple

from holdover.agents.client import Client
from holdover.system import IS_WINDOWS, shells
from holdover.system.shells import Shell

# `handoff` is left out: it only passes on to another skill, which not every client lets a skill do.
PORTABLE_SKILLS = ("save", "load", "recover", "block", "arrange")


class Plan(NamedTuple):
    files: dict[str, str]  # files of holdover's own, by path
    additions: dict[str, dict[str, Any]]  # what to merge into the client's JSON or TOML settings, by path
    afterwards: str  # what the person should do next
    hooks_path: str  # the file, of either sort, that names each of the client's `hook_events`
    traces: dict[str, list[str]] = {}  # by path, a key that the client adds on seeing holdover's plugin
    faults: tuple[str, ...] = ()  # for `doctor`: what keeps a finished set-up from working, and the cure
    dangers: tuple[str, ...] = ()  # for `doctor`: what an earlier set-up allowed and should not have
    hook_arguments: tuple[tuple[str, ...], ...] = ((),)  # for `doctor`: what follows each `hook NAME`


class Installation(NamedTuple):
    """This copy of holdover."""

    program: list[str]  # by its full path: a client's hooks may not have the person's PATH
    store: str
    drafts: str
    config: str
    skills: dict[str, str]  # by name, each with its {{placeholders}}
    windows: bool = IS_WINDOWS

    def hook_shell(self, client: Client) -> Shell:
        return client.windows_hook_shell if self.windows else client.hook_shell

    def hook_words(self, client: Client, *arguments: str) -> list[str]:
        return [*self.program, "hook", client.name, *arguments]

    def hook_command(self, client: Client, *arguments: str) -> str:
        return shells.line(self.hook_words(client, *arguments), self.hook_shell(client))

    def hook_entry(self, client: Client) -> dict[str, object]:
        if self.hook_shell(client) is Shell.NONE:
            program, *arguments = self.hook_words(client)
            return {"type": "command", "command": program, "args": arguments}
        return {"type": "command", "command": self.hook_command(client)}

    def hook_table(self, client: Client, **options: object) -> dict[str, Any]:
        """The client's hooks in the shape that most clients' settings share."""
        hook = self.hook_entry(client) | options
        return {"hooks": {event: [{"hooks": [hook]}] for event in client.hook_events}}

    def skill_files(
        self,
        client: Client,
        folder: str,
        names: Iterable[str] = PORTABLE_SKILLS,
        *,
        plugin: str = "",
        arguments: str = "whatever the person added",
    ) -> dict[str, str]:
        """By path. A client that puts a `plugin`'s name before each skill's needs no prefix from us.

        `arguments` is what the client replaces in a skill's text, if it replaces anything.
        """
        own_prefix = "" if plugin else "handoff-"
        values = {
            "own_prefix": own_prefix,
            "prefix": own_prefix or f"{plugin}:",
            "arguments": arguments,
            "note_example": client.note_form(windows=self.windows).example,
            "note_quoting": client.note_form(windows=self.windows).quoting,
        }
        files = {}
        for name in names:
            text = self.skills[name]
            for placeholder, value in values.items():
                text = text.replace("{{" + placeholder + "}}", value)
            files[os.path.join(folder, own_prefix + name, "SKILL.md")] = text
        return files


def text_of(path: str) -> str:
    """A client's file, to look for something in. Empty if there is none."""
    if not os.path.isfile(path):
        return ""
    with open(path, encoding="utf-8", errors="replace") as file:
        return file.read()


def launch_advice(client: Client) -> str:
    return f"Start {client.label} with `holdover launch {client.command}` to land in triage when it exits."
