"""Review's screen: tonight's few old entries, or all that are kept. One Enter applies across boards."""

from textual.containers import Vertical

from holdover.app import help_pages, keys
from holdover.app.actions import undoing
from holdover.app.lines import Ink, Line, plain
from holdover.app.panes import board_hints
from holdover.app.screens.full_screen import FullScreen
from holdover.app.screens.review import outlook
from holdover.app.screens.review.kept_list import KeptList
from holdover.app.screens.review.origin import Origin
from holdover.app.state.staging import Staging
from holdover.app.widgets.bars import Hint
from holdover.core import session as sessions
from holdover.core.place import Place
from holdover.flows import note
from holdover.flows.looking_back import review
from holdover.flows.looking_back.review import Kept, KeptKey
from holdover.flows.triage.verdicts import DISCARD, FOLD, Verdict
from holdover.problems import Problem
from holdover.text.display import count


class ReviewScreen(FullScreen):
    """Its answer says what was applied. It is empty if nothing was, and None after an undo of the triage."""

    HELP_PAGE = help_pages.REVIEW

    def __init__(self, place: Place, staging: Staging[KeptKey], *, is_whole: bool) -> None:
        self.list, self.origin = KeptList(place, staging), Origin()
        self.outlook = outlook.OutlookPane()
        self.side = Vertical(self.origin, self.outlook, classes="side")
        super().__init__(place, self.list, self.side)
        self.folds_shown: dict[KeptKey, Verdict] | None = None
        self.staging, self.is_whole = staging, is_whole
        self.total = 0  # of the project's kept entries

    def on_mount(self) -> None:
        self._read()
        self.follow_the_disk()
        self.watch(self.list, "changes", self._show_progress, init=False)
        self.watch(self.list, "cursor", self.show_side_soon, init=False)

    def _read(self) -> bool:
        """Returns whether every staged verdict still has its entry."""
        self.place.store.look_again()
        entries = review.backlog(self.place)
        self.total = len(entries)
        is_intact = self._drop_stale_verdicts(entries)
        if not self.is_whole:
            asked = {kept.key for kept in review.due_tonight(self.place)} | self.staging.verdicts.keys()
            entries = [kept for kept in entries if kept.key in asked]
        self.list.fill(entries, self._lead(entries))
        self.folds_shown = None
        self._show_progress()
        return is_intact

    def _drop_stale_verdicts(self, entries: list[Kept]) -> bool:
        stale = self.staging.verdicts.keys() - {kept.key for kept in entries}
        if not stale:
            return True
        message = f"{count(len(stale), 'entry', 'entries')} changed on disk, and must be judged again."
        verdicts = [self.staging.of(key) for key in stale]
        if rewordings := [
            (str(each.kind), each.text) for each in verdicts if each.text and each.action != DISCARD
        ]:
            note.add(self.place, sessions.manual(), rewordings)
            message += " Your wording is on today's board."
        self.staging.forget(stale)
        self.app.changed(message, Ink.NOTICE)
        return False

    def _lead(self, entries: list[Kept]) -> Line:
        if not self.total:
            return plain("Nothing is kept.", Ink.MUTED)
        if not entries:
            return plain("Nothing is due tonight.", Ink.MUTED)
        if self.is_whole:
            return plain("Oldest first. An entry with no verdict stays as it is.", Ink.MUTED, gap=True)
        return plain("Do you still need these? What you keep rests twice as long.", Ink.MUTED, gap=True)

    def disk_changed(self) -> None:
        self._read()

    def _folds(self) -> dict[KeptKey, Verdict]:
        return {key: verdict for key, verdict in self.staging.verdicts.items() if verdict.action == FOLD}

    def show_side(self) -> None:
        folds = self._folds()
        if self.side.display:
            self.origin.fill(self.place, self.list.chosen)
        if self.side.display and folds != self.folds_shown:
            self.folds_shown = folds
            self.jobs.start("outlook", self.place, lambda place: outlook.work_out(place, folds))
        self._show_hints()

    def on_outlook(self, message: outlook.Outlook) -> None:
        self.outlook.fill(message)

    def action_outlook(self) -> None:
        self.app.push_screen(outlook.OutlookDialog(outlook.work_out(self.place, self._folds())))

    def _show_progress(self) -> None:
        name = "All that is kept" if self.is_whole else "Tonight"
        self.list.border_title = f"{name} · {self.staging.judged()}/{len(self.list.entries)}"
        self.show_title("review", ((f"{self.total:,} kept", Ink.MUTED),))
        self._show_hints()
        self.show_side_soon()

    def _show_hints(self) -> None:
        kept = self.list.chosen
        hints = board_hints.for_an_entry(self.list.judged(kept.key) if kept else None)
        if self.is_whole and self.staging.judged() < len(self.list.entries):
            hints.append(Hint(keys.DISCARD_REST, "discard the rest", rank=4))
        if kept and self.has_chat(kept.board.session):
            hints.append(Hint(keys.READ, "read", rank=5))
        if self.staging.steps:
            hints.append(Hint(keys.UNDO, "undo", rank=2))
        if self._folds():
            hints.append(Hint(keys.HANDOFF_PANE, "handoff", rank=5 if self.side.display else 1))
        if to_apply := self._to_apply():
            hints.append(board_hints.to_apply(to_apply))
        if not self.is_whole:
            hints.append(Hint(keys.REVIEW, f"all {self.total:,}", rank=2))
        self.show_hints(hints, "back" if self.is_whole else "not now")

    def _to_apply(self) -> str:
        if parts := board_hints.tally(self.staging.verdicts.values()):
            return ", ".join(parts)
        if self.list.entries and not self.is_whole:
            return "keep all"
        return f"{len(self.staging.verdicts)} keep" if self.staging.verdicts else ""

    def action_switch_list(self) -> None:
        self.is_whole = not self.is_whole
        self._read()

    def action_apply(self) -> None:
        asked = [] if self.is_whole else self.list.entry_keys()
        if not asked and not self.staging.verdicts:
            raise Problem("No verdict is staged.")
        if not self._read():
            return
        still_there = [key for key in asked if key in self.list.entries]
        outcome = review.apply(self.place, self.staging.verdicts, still_there)
        self.staging.forget(list(self.staging.verdicts))
        message = " ".join([f"Review: {outcome.describe()}.", *outcome.notices()])
        self.app.changed_undoably(f"✓ {message}")
        self.close(message)

    def action_read(self) -> None:
        from holdover.app.screens.reader.opening import open_chat
        from holdover.flows.reading.locating import Spot

        key, judged = self.list.under_cursor()
        open_chat(self.app, self.place, self.list.entries[key].board.session, Spot(words=judged.entry.text))

    def action_timeline(self) -> None:
        from holdover.app.screens.timeline.screen import TimelineScreen

        kept = self.list.chosen
        self.app.push_screen(TimelineScreen(self.place, kept.board.path if kept else ""))

    def action_undo(self) -> None:
        if self.staging.steps:
            self.list.take_back()
        elif self.is_whole:
            undoing.undo(self.app, self._read)
        else:  # Tonight's list follows a triage, and it is that board which comes back.
            undoing.undo(self.app, self.close)

    def action_redo(self) -> None:
        if self.staging.taken_back:
            self.list.put_again()
        else:
            undoing.redo(self.app, self._read)

    def action_back(self) -> None:
        if staged := len(self.staging.verdicts):
            back = self.app.state.key_for(keys.REVIEW)
            self.app.state.say(
                f"{count(staged, 'verdict is', 'verdicts are')} still staged; {back} goes back.", Ink.NOTICE
            )
        self.close("")

    BINDINGS = [
        keys.APPLY.runs(action_apply),
        keys.REVIEW.runs(action_switch_list),
        keys.HANDOFF_PANE.runs(action_outlook),
        keys.TIMELINE.runs(action_timeline),
        keys.READ.runs(action_read),
        keys.UNDO.runs(action_undo),
        keys.REDO.runs(action_redo),
    ]
