"""Verdicts, applying them, and undo."""

from functools import partial
from typing import cast

from holdover.app.actions.base import Actions
from holdover.app.dialogs import Act
from holdover.app.views.board import destination
from holdover.core import session as sessions
from holdover.flows import note
from holdover.flows.triage.verdicts import DISCARD, FOLD, KEEP, Adviser, Verdict, Verdicts
from holdover.problems import Problem
from holdover.text.display import clip
from holdover.text.markdown.document import EntryKey
from holdover.text.sections import KINDS, Kind

_MENU = {
    "work": {KINDS[kind].key: kind for kind in KINDS if KINDS[kind].work},
    "chat": {"a": "about", "r": "rule", "d": "decision", "o": "question", "w": ""},
}


class Triage(Actions):
    def _adviser(self) -> Adviser:
        self.board()
        if self.screen.pane == "handoff":
            raise Problem(f"Verdicts are for the board; {self.screen.key_for('board_pane')} goes there.")
        if not self.desk.entries or not self.desk.adviser:
            raise Problem("This board has no entries.")
        if self.screen.pane != "board":
            self.screen.go_to("board")
        return self.desk.adviser

    def _key(self) -> EntryKey:
        self._adviser()
        return cast(EntryKey, self.screen.panes["board"].current)

    def _stage(self, verdicts: Verdicts, move_on: bool = True) -> None:
        staging, pane = self.desk.staging, self.screen.panes["board"]
        # An entry may have changed on disk while a menu was open on it.
        verdicts = {
            key: v._replace(text=v.text or staging.of(key).text)
            for key, v in verdicts.items()
            if key in self.desk.entries
        }
        if not verdicts:
            raise Problem(f"No entry is left to judge. {self.screen.key_for('apply')} applies.")
        for key, verdict in verdicts.items():
            if (was := staging.of(key).action) and was != verdict.action:
                self.say(f"“{clip(key[1], 30)}” was {was} and is now {verdict.action}.", "notice")
        staging.put(verdicts)
        if move_on:
            pane.step(1)
        self._staged()

    def _staged(self) -> None:
        self.screen.panes["board"].redraw()
        self.screen.show_bars()
        self.follower.inspector.look()

    def _rest(self) -> list[EntryKey]:
        self._adviser()
        return [key for key in self.desk.entries if not self.desk.staging.of(key).action]

    def keep(self) -> None:
        self._stage({self._key(): Verdict(KEEP)})

    def discard(self) -> None:
        self._stage({self._key(): Verdict(DISCARD)})

    def keep_rest(self) -> None:
        self._stage(dict.fromkeys(self._rest(), Verdict(KEEP)), False)

    def discard_rest(self) -> None:
        self._stage(dict.fromkeys(self._rest(), Verdict(DISCARD)), False)

    def accept(self) -> None:
        suggestions, has_task = self._adviser().suggestions(), bool(self._tasks())
        rest = {key: suggestions[key] for key in self._rest()}
        self._stage(
            {key: Verdict(KEEP) if has_task and v.kind == "next" else v for key, v in rest.items()}, False
        )

    def _tasks(self) -> list[EntryKey]:
        verdicts = self.desk.staging.verdicts
        return [key for key in verdicts if verdicts[key].kind == "next"] if self.desk.style == "work" else []

    def fold(self) -> None:
        key = self._key()
        self._fold(key, self.desk.entries[key].kind)

    def unverified(self) -> None:
        self._fold(self._key(), "unverified")

    def _fold(self, key: EntryKey, kind: str) -> None:
        if self.desk.handoff_fault:
            raise Problem(self.desk.handoff_fault)
        obstacle = self._adviser().obstacle(kind, self.desk.staging.of(key).text or key[1])
        rivals = [other for other in self._tasks() if other != key] if kind == "next" else []
        if kind == "next" and (obstacle or rivals):
            about = (
                f"“{clip(rivals[0][1], 60)}” is staged as the Next task, and there is only one."
                if rivals
                else f"Careful: {obstacle}."
            )
            replace = dict.fromkeys(rivals, Verdict(KEEP)) | {key: Verdict(FOLD, Kind(kind))}
            self.menu("Next task", about, {
                "f": ("Make this the Next task", partial(self._stage, replace)),
                "k": ("Keep this on the board", partial(self._stage, {key: Verdict(KEEP)})),
                "d": ("Discard this", partial(self._stage, {key: Verdict(DISCARD)})),
            })  # fmt: skip
        elif obstacle:
            self.section(key, f"Pick a section: {obstacle}.\n" if kind == "resolved" else "")
        else:
            self._stage({key: Verdict(FOLD, Kind(kind))})

    def section(self, key: EntryKey | None = None, why: str = "") -> None:
        key = key or self._key()
        choices: dict[str, tuple[str, Act]] = {}
        for letter, kind in _MENU[self.desk.style].items():
            label = destination(self.desk, kind) + (
                ", as a rule" if (kind, self.desk.style) == ("rule", "work") else ""
            )
            choices[letter] = label, partial(self._fold, key, kind)
        self.menu("Fold into", why + clip(key[1], 140), choices)

    def edit(self) -> None:
        key = self._key()

        def reworded(text: str) -> None:
            if not text.strip():
                raise Problem(f"An entry cannot be empty; {self.screen.key_for('discard')} discards it.")
            if key not in self.desk.entries:
                note.add(self.desk.place, sessions.manual(), [("", text)], self.board().path)
                return self.changed(
                    "That entry changed on disk, so your wording is added as a new one.", "notice"
                )
            return self._stage({key: self.desk.staging.of(key)._replace(text=text.strip())}, False)

        self.prompt("Reword", self.desk.staging.of(key).text or key[1], reworded)

    def finished(self) -> None:
        if not self._tasks():
            raise Problem(
                "No new Next task is staged. In the handoff, "
                f"{self.screen.key_for('close')} finishes the present one."
            )
        staging = self.desk.staging
        staging.finished = not staging.finished
        self.say(
            "The old Next task goes to Done."
            if staging.finished
            else "The old Next task goes back onto the board."
        )
        self._staged()

    def apply(self) -> None:
        from holdover.flows.triage import applying

        desk, board, staging = self.desk, self.board(), self.desk.staging
        if not desk.entries and not board.document.markers:
            raise Problem("This board has no entries.")
        outcome = applying.apply(desk.place, board.path, staging.verdicts, staging.finished, desk.entries)
        del desk.stagings[board.path]
        desk.just_noted = False
        message = f"{outcome.describe().capitalize()}." + "".join(
            f" Rule dropped: {rule}" for rule in outcome.dropped_rules
        )
        message += " The old Next task is back on its board." * bool(outcome.displaced)
        self.host.queue = queue = [path for path in self.host.queue if path != board.path]
        if self.host.leave_when_done and not queue and not desk.staged() and not outcome.too_long:
            return self.app.exit([f"{message} `holdover undo` takes it back."])
        desk.open(None)
        self.follower.list_now()
        if queue:
            self.follower.open_path(queue[0])
        else:
            self.follower.open_next()
        self.follower.list_later()
        self.say(f"✓ {message} {self.screen.key_for('undo')} takes it back.", "fold")
        if outcome.too_long:
            self.host.do("offer_prune")
        return None

    def undo(self) -> None:
        from holdover.flows import history

        if self.desk.staging.steps:
            self.screen.panes["board"].select(self.desk.staging.take_back())
            return self._staged()
        if self.desk.just_noted:
            self.desk.just_noted = False
            discard, undo = self.screen.key_for("discard"), self.screen.key_for("undo")
            raise Problem(
                f"A note is not undone; {discard} discards it. {undo} again undoes the change before it."
            )
        home = self.desk.home
        change = history.undo(home)
        written = [write.path for write in home.store.journal.writes(change)]
        self.changed(f"Undid {change.verb} {change.summary}")
        if change.verb == "triage" and (
            rows := [row for row in self.desk.listing.rows if row.key in written]
        ):
            self.follower.open(rows[0], "board")
        return None
