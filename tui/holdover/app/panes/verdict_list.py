"""The keys of triage, for any list of entries. They only stage: nothing is written until Enter."""

from collections.abc import Hashable, Mapping
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from holdover.app import keys
from holdover.app.dialogs.menu import Choice, offer
from holdover.app.dialogs.prompt import prompt
from holdover.app.lines import Ink
from holdover.app.panes.section_menu import offer_sections
from holdover.app.state.opened import Opened
from holdover.app.state.staging import Staging
from holdover.app.widgets.row_list import RowList
from holdover.core import session as sessions
from holdover.flows import note
from holdover.flows.triage.verdicts import DISCARD, FOLD, KEEP, Adviser, Verdict
from holdover.problems import Problem
from holdover.text import secrets
from holdover.text.display import clip
from holdover.text.markdown.document import Entry, EntryKey
from holdover.text.sections import Kind, Style

K = TypeVar("K", bound=Hashable)


class Judged(NamedTuple):
    """An entry that can be given a verdict, with its board."""

    opened: Opened
    adviser: Adviser
    key: EntryKey
    entry: Entry


class VerdictList(RowList, Generic[K]):
    """A subclass gives `staging`, `judged` and `staging_changed`. K is the type of its rows' keys."""

    @property
    def staging(self) -> Staging[K]:
        raise NotImplementedError

    def judged(self, key: K) -> Judged | None:
        """The entry of the row with this key; None if it has changed on disk."""
        raise NotImplementedError

    def entry_keys(self) -> list[K]:
        """The rows that "all that remain" means."""
        raise NotImplementedError

    def staging_changed(self) -> None:
        """Shows the verdicts as they now are."""
        raise NotImplementedError

    def under_cursor(self) -> tuple[K, Judged]:
        key: K = self.current  # type: ignore[assignment]  # The subclass made the rows.
        judged = None if key is None else self.judged(key)
        if judged is None:
            raise Problem("There is no entry here.")
        return key, judged

    def stage(self, verdicts: Mapping[K, Verdict], *, move_on: bool = True) -> None:
        state = self.app.state
        present = {}
        for key, verdict in verdicts.items():
            judged, earlier = self.judged(key), self.staging.of(key).action
            if judged is None:  # It changed on disk while a menu was open on it.
                continue
            present[key] = verdict
            if earlier and earlier != verdict.action:
                state.say(
                    f"“{clip(judged.entry.text, 30)}” was {earlier} and is now {verdict.action}.", Ink.NOTICE
                )
        if not present:
            raise Problem(f"No entry is left to judge. {state.key_for(keys.APPLY)} applies.")
        self.staging.put(present)
        if move_on:
            self.step(1)
        self.staging_changed()

    def take_back(self) -> None:
        self.select(self.staging.take_back())
        self.staging_changed()

    def put_again(self) -> None:
        self.select(self.staging.put_again())
        self.staging_changed()

    def _remaining(self) -> list[K]:
        return [key for key in self.entry_keys() if not self.staging.of(key).action]

    def _staged_tasks(self, opened: Opened) -> list[K]:
        """A work handoff has one Next task, so these compete."""
        if opened.style != Style.WORK:
            return []
        return [key for key, verdict in self.staging.verdicts.items() if verdict.kind == Kind.NEXT]

    def action_keep(self) -> None:
        key, _ = self.under_cursor()
        self.stage({key: Verdict(KEEP)})

    def action_discard(self) -> None:
        key, _ = self.under_cursor()
        self.stage({key: Verdict(DISCARD)})

    def action_keep_rest(self) -> None:
        self.stage(dict.fromkeys(self._remaining(), Verdict(KEEP)), move_on=False)

    def action_discard_rest(self) -> None:
        self.stage(dict.fromkeys(self._remaining(), Verdict(DISCARD)), move_on=False)

    def action_accept(self) -> None:
        suggestions: dict[Adviser, dict[EntryKey, Verdict]] = {}
        verdicts = {}
        for key in self._remaining():
            if judged := self.judged(key):
                if judged.adviser not in suggestions:
                    suggestions[judged.adviser] = judged.adviser.suggestions()
                verdict = suggestions[judged.adviser].get(judged.key, Verdict(KEEP))
                has_rival = verdict.kind == Kind.NEXT and self._staged_tasks(judged.opened)
                verdicts[key] = Verdict(KEEP) if has_rival else verdict
        self.stage(verdicts, move_on=False)

    def action_fold(self) -> None:
        key, judged = self.under_cursor()
        self._fold(key, judged, judged.entry.kind)

    def action_unverified(self) -> None:
        key, judged = self.under_cursor()
        if judged.opened.style == Style.CHAT:
            raise Problem(f"A chat has no such section; {self.app.state.key_for(keys.SECTION)} picks one.")
        self._fold(key, judged, Kind.UNVERIFIED)

    def action_section(self) -> None:
        key, judged = self.under_cursor()
        self._ask_for_section(key, judged)

    def _fold(self, key: K, judged: Judged, kind: Kind) -> None:
        if judged.opened.handoff_fault:
            raise Problem(judged.opened.handoff_fault)
        obstacle = judged.adviser.obstacle(kind, self.staging.of(key).text or judged.entry.text)
        rivals = [other for other in self._staged_tasks(judged.opened) if other != key]
        if kind == Kind.NEXT and (obstacle or rivals):
            self._ask_about_task(key, rivals, obstacle)
        elif obstacle and kind == Kind.RESOLVED:
            self._ask_what_it_closes(key, judged, obstacle)
        elif obstacle:
            self._ask_for_section(key, judged)
        else:
            self.stage({key: Verdict(FOLD, kind)})

    def _ask_about_task(self, key: K, rivals: list[K], obstacle: str) -> None:
        about = f"Careful: {obstacle}."
        if rivals and (rival := self.judged(rivals[0])):
            about = f"“{clip(rival.entry.text, 60)}” is staged as the Next task, and there is only one."
        replacing = dict.fromkeys(rivals, Verdict(KEEP)) | {key: Verdict(FOLD, Kind.NEXT)}
        choices = [
            Choice("f", "Make this the Next task", partial(self.stage, replacing)),
            Choice("k", "Keep this on the board", partial(self.stage, {key: Verdict(KEEP)})),
            Choice("d", "Discard this", partial(self.stage, {key: Verdict(DISCARD)})),
        ]
        offer(self.app, "Next task", about, choices)

    def _ask_what_it_closes(self, key: K, judged: Judged, obstacle: str) -> None:
        words = self.staging.of(key).text or judged.entry.text
        choices = []
        for number, candidate in enumerate(judged.adviser.candidates(words), 1):
            closing = {key: Verdict(FOLD, Kind.RESOLVED, closes=candidate.key)}
            choices.append(Choice(str(number), clip(candidate.entry.text, 140), partial(self.stage, closing)))
        if not choices:
            self._ask_for_section(key, judged, why=f"Pick a section: {obstacle}.\n")
            return
        choices.append(
            Choice("s", "None: fold it into a section", partial(self._ask_for_section, key, judged))
        )
        offer(self.app, "Which item does it close?", clip(words, 140), choices)

    def _ask_for_section(self, key: K, judged: Judged, why: str = "") -> None:
        offer_sections(
            self.app, judged.opened, why + clip(judged.entry.text, 140), partial(self._fold, key, judged)
        )

    def action_reword(self) -> None:
        key, judged = self.under_cursor()

        def reworded(text: str) -> None:
            if not text.strip():
                raise Problem(
                    f"An entry cannot be empty; {self.app.state.key_for(keys.DISCARD)} discards it."
                )
            if self.judged(key):
                self.stage(
                    {key: self.staging.of(key)._replace(text=secrets.mask(text.strip()))}, move_on=False
                )
                for notice in secrets.notices(text):
                    self.app.state.say(notice, Ink.NOTICE)
                return
            note.add(judged.opened.place, sessions.manual(), [(judged.entry.kind, text)], judged.opened.path)
            self.app.changed("That entry changed on disk, so your wording is added as a new one.", Ink.NOTICE)

        prompt(self.app, "Reword", self.staging.of(key).text or judged.entry.text, reworded)

    BINDINGS = [
        keys.KEEP.runs(action_keep),
        keys.FOLD.runs(action_fold),
        keys.DISCARD.runs(action_discard),
        keys.SECTION.runs(action_section),
        keys.UNVERIFIED.runs(action_unverified),
        keys.EDIT.runs(action_reword),
        keys.KEEP_REST.runs(action_keep_rest),
        keys.DISCARD_REST.runs(action_discard_rest),
        keys.ACCEPT.runs(action_accept),
    ]
