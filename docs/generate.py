"""Writes the pages that come from the program's own tables."""

from pathlib import Path

from holdover.app import keys
from holdover.cli.commands import COMMANDS

KEYS = """\
# Keys

The line at the bottom names the keys that work on what is under the cursor. `?` lists those of the screen at hand,
and `?` again all of them.

To remap a key, give its id in the [settings](settings.md), with commas between several keys: `up = "up,i"`.
Ctrl+P opens the command palette. With the mouse you can click a row, a tab or a hint, drag a scrollbar, and drag
over text to select it; Ctrl+C then copies it. This page is written by `docs/generate.py`.
"""
INTRODUCTION = """\
# Commands

`holdover` alone opens the workspace. `-p NAME` and `--session ID` go with any command. The session otherwise
comes from the client's environment; with none, it is today's manual session. This page is written by
`docs/generate.py`.

| Status | Meaning |
|---|---|
| 0 | Done |
| 1 | Failed, or has findings |
| 2 | Wrong usage |
| 3 | Needs a choice, or all is taken |

With `--json`, times are ISO 8601, and at least these keys are there:

| Command | JSON |
|---|---|
| `show` | `{session, path, entries: [{n, kind, text, current}]}`; `kind` may be null |
| `list` | `[{session, agent, project, title, last_active, state}]`; `state` is `live`, `ended`, `died` or `unknown` |
| `search` | The same, best first, each with `partial` (some word is absent) and `passages: [{text, at}]` |
| `recall` | `[{text, source, at}]`, best first; `source` is `handoff` or `kept`, and `at` may be null |
| `check` | `[{line, code, message}]`; with `--fix` and status 3, `[{section, ours, theirs}]` |
| `load` | `{session, path, checks, notices, text}`; `session` is empty if there was only the handoff |
| `recover` | `{session, last_active, live, ended, instructions: [{text, at, abandoned}], files: [{path, state}], commands: [{command, failed}], last_said, rules, loaded_task, open: [{kind, text}]}`; `live` is null where it is unknown |

The JSON of [`propose`](proposals.md), [`timeline`](looking-back.md#the-timeline),
[`prune`](upkeep.md#pruning-a-chat) and [`import`](casual-chat.md#importing) is on their own pages.
"""


def keys_page() -> str:
    rows = [KEYS]
    for title, group in keys.GROUPS.items():
        rows += [f"## {title}\n", "| Key | Does | Id |\n|---|---|---|"]
        for key in group:
            names = " or ".join(f"`{name}`" for name in keys.Keymap({}).all_shown(key))
            rows.append(f"| {names} | {key.help} | `{key.id}` |")
        rows.append("")
    return "\n".join(rows)


def commands_page() -> str:
    rows = [INTRODUCTION]
    for name, command in COMMANDS.items():
        rows += [f"## {name}\n", f"{command.summary}\n", f"    {command.example}\n"]
        for argument, spec in command.arguments:
            value = spec.get("metavar") or "|".join(spec.get("choices", ()))
            shown = f"{argument} {value}".strip() if argument[0] == "-" else value
            has_help = "help" in spec and argument != "--json"
            rows.append(f"- `{shown}`: {spec['help']}" if has_help else f"- `{shown}`")
        if command.arguments:
            rows.append("")
    return "\n".join(rows)


PAGES = {"keys.md": keys_page(), "commands.md": commands_page()}

if __name__ == "__main__":
    for page, text in PAGES.items():
        Path(__file__).with_name(page).write_text(text, "utf-8")
