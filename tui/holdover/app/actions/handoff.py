"""Edits in the handoff pane, conforming, pruning, and getting text out."""

import os
import shlex
import shutil
import subprocess
from functools import partial

from holdover.app.actions.base import Actions
from holdover.app.dialogs import Act
from holdover.flows.brief.audience import Audience, Channel
from holdover.flows.brief.compose import compose
from holdover.flows.upkeep import tidy
from holdover.problems import Problem
from holdover.store import files
from holdover.text.display import clip, count
from holdover.text.handoff.conform import STAYS
from holdover.text.markdown.document import Entry, EntryKey
from holdover.text.sections import KINDS, TITLES

_CLIPBOARDS = (("pbcopy",), ("wl-copy",), ("xclip", "-selection", "clipboard"))
_CLOSED = {
    "next": "Finished, and moved to Done.",
    "blocker": "Resolved.",
    "unverified": "Confirmed, and moved to Done.",
}


class Handoff(Actions):
    def _item(self) -> tuple[EntryKey, Entry]:
        document, current = self.desk.handoff, self.screen.panes["handoff"].current
        if self.desk.brief_tab:
            raise Problem(
                "The brief is made from the boards and the handoff; "
                f"{self.screen.key_for('other_tab')} shows the handoff."
            )
        for key, found in zip(document.entry_keys(), document.entries, strict=True):
            if key == current:
                return key, found
        raise Problem(
            "That fold is only staged; change it on the board."
            if current
            else "The handoff has no items yet."
        )

    def _done(self, message: str) -> None:
        self.changed(f"{message} {self.screen.key_for('undo')} takes it back.")

    def edit(self) -> None:
        key, found = self._item()

        def reworded(words: str) -> None:
            if not words.strip():
                raise Problem(f"An item cannot be empty; {self.screen.key_for('discard')} removes it.")
            tidy.reword(self.desk.place, key, words)
            self._done("Edited.")

        self.prompt("Edit", found.words, reworded)

    def discard(self) -> None:
        key, found = self._item()

        def remove() -> None:
            tidy.remove(self.desk.place, key)
            self._done(f"Removed “{clip(found.text, 40)}”.")

        if not self.desk.staging.verdicts:
            return remove()
        # In mid-triage this key is expected to stage, and here it would write at once.
        return self.menu("Remove from the handoff?", clip(found.text, 140), {"y": ("Remove it now", remove)})

    def close(self) -> None:
        key, found = self._item()

        def closed(message: str, answer: str = "") -> None:
            tidy.close(self.desk.place, key, answer.strip())
            self._done(message)

        def answered(message: str, answer: str) -> None:
            if not answer.strip():
                raise Problem("Nothing was typed, so nothing was changed.")
            closed(message, answer)

        if found.kind in ("decision", "rule"):
            self.prompt(
                f"What supersedes “{clip(found.text, 40)}”, and why?", "", partial(answered, "Superseded.")
            )
        elif self.desk.style == "chat" and found.kind in ("question", "next", "blocker"):
            self.prompt("Close the thread: its answer, if it has one", "", partial(closed, "Thread closed."))
        elif found.kind == "question":
            self.prompt(
                f"Answer: {clip(found.text, 60)}", "", partial(answered, "Answered, and now a decision.")
            )
        elif found.kind in _CLOSED:
            closed(_CLOSED[found.kind])
        else:
            raise Problem(f"This is not something that closes; {self.screen.key_for('discard')} removes it.")

    def conform(self, answers: dict[str, str] | None = None) -> None:
        place, given = self.desk.place, answers or {}
        path, draft = place.handoff_path, place.draft()
        result = tidy.stage_conform(place, draft, path, given)
        if result.unplaced:
            title, titles = result.unplaced[0], TITLES[self.desk.style]
            choices: dict[str, tuple[str, Act]] = {
                KINDS[m].key if m in KINDS else name[0].lower(): (
                    name,
                    partial(self.conform, given | {title: m}),
                )
                for m, name in titles.items()
            }
            choices = {"k": ("It stays as it is", partial(self.conform, given | {title: STAYS}))} | choices
            choices["K"] = (
                "All the rest stay",
                partial(self.conform, given | dict.fromkeys(result.unplaced, STAYS)),
            )
            return self.menu(
                f"Conform · {count(len(result.unplaced), 'heading')} to place",
                f"Where does “{title}” belong?",
                choices,
            )
        if not draft.changed():
            raise Problem("The handoff conforms already.")

        def apply() -> None:
            tidy.apply_conform(place, path, given)
            self._done("Conformed.")

        notes = [f"“{old}” → {new}" for old, new in result.moves] or ["No heading is renamed."]
        return self.confirm("Conform", notes, draft, path, apply)

    def prune(self, offered: bool = False) -> None:
        place = self.desk.place
        path, draft = place.handoff_path, place.draft()
        result = tidy.stage_prune(place, draft, path)
        if not draft.changed():
            if offered:
                return
            raise Problem(result.remains or "There is nothing to prune.")

        def apply() -> None:
            tidy.apply_prune(place, path)
            self._done(f"Pruned. {result.remains}".strip())

        notes = [f"{count(len(result.removed), 'item')} would be shortened or removed. {result.remains}"]
        self.confirm(
            "The handoff is past 120 lines. Prune it?" if offered else "Prune", notes, draft, path, apply
        )

    def offer_prune(self) -> None:
        self.prune(offered=True)

    def copy(self, full: bool = False) -> None:
        text = compose(self.desk.place, Audience(channel=Channel.PASTE), full=full).text
        self.app.copy_to_clipboard(text)
        # Some terminals ignore the escape sequence that Textual sends, and tmux does by default.
        tools = [*_CLIPBOARDS, *[("tmux", "load-buffer", "-w", "-")] * ("TMUX" in os.environ)]
        quiet = subprocess.DEVNULL
        results = [
            subprocess.run(c, input=text.encode(), stdout=quiet, stderr=quiet)
            for c in tools
            if shutil.which(c[0])
        ]
        sure = any(result.returncode == 0 for result in results)
        message = f"Copied the brief, {count(len(text), 'character')}."
        message += " Staged verdicts are not in it yet." * bool(self.desk.staging.verdicts)
        self.say(message + " If your terminal ignored that, `holdover brief` prints it." * (not sure), "fold")

    def copy_full(self) -> None:
        self.copy(full=True)

    def editor(self) -> None:
        path = self.desk.place.handoff_path if self.screen.pane == "handoff" else self.board().path
        if os.path.islink(path):
            files.resolve(path)
        command = shlex.split(
            os.environ.get("VISUAL") or os.environ.get("EDITOR") or ("notepad" if os.name == "nt" else "vi")
        )
        self.suspended(lambda: subprocess.run([*command, path]))
        self.changed("")
