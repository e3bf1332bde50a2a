"""Every project at a glance."""

import os
from contextlib import suppress
from typing import NamedTuple

from holdover.core import latest_save, status_file
from holdover.core.liveness import Liveness, SessionState
from holdover.core.place import Place, locate
from holdover.core.status_file import Standing
from holdover.problems import Problem, explain
from holdover.store import paths, project_files, project_record, projects
from holdover.store.draft import Draft
from holdover.store.journal import Verb
from holdover.store.store import Store
from holdover.store.traits import Trait
from holdover.system import spelling
from holdover.text.handoff import item_wording, reading
from holdover.text.markdown.document import Document
from holdover.text.secrets import mask
from holdover.text.sections import Section, Style

_NEWEST_MAY_BE_LIVE = 5


class ProjectStatus(NamedTuple):
    standing: Standing
    waiting: int  # boards
    saved: dict[str, str]  # by label, the lines that a newer save would put in place of the handoff's

    @property
    def lines(self) -> dict[str, str]:
        """By label, as they are shown."""
        marked = {label: line + latest_save.NOT_REVIEWED for label, line in self.saved.items()}
        return self.standing.shown | marked


class Skipped(NamedTuple):
    folder: str
    reason: str  # with what would mend it


def notice(place: Place) -> None:
    """A project with a handoff is known from then on, even before its first note."""
    if os.path.exists(place.handoff_path):
        with suppress(Problem, OSError):  # A read-only store can still be read.
            place.register()


def _adopt(place: Place, name: str) -> None:
    def build(draft: Draft) -> None:
        record = draft.read(place.project.record) or Document()
        line = project_record.HANDOFF + name
        draft.write(place.project.record, project_record.with_line(record, line, project_record.HANDOFF))

    place.change(Verb.NONE, build)


def _add(store: Store, folder: str) -> None:
    if not os.path.isdir(folder):
        raise Problem("it is a file; name the folder that holds it")
    place = locate("", folder, store)
    if not place.project.root:
        raise Problem("the home folder is no project; name the folders below it")
    own_handoff = projects.existing_handoff(folder)
    if own_handoff and spelling.real(folder) != place.worktree:
        raise Problem(
            f"it is part of {paths.short(place.worktree)}, which has one handoff; "
            f"to make it {own_handoff}, set `handoff` in the settings"
        )
    if os.path.lexists(place.handoff_path):
        place.handoff()
        place.register()
        return
    setting = f"`handoff` under [projects.{place.project.key}] in the settings"
    if place.settings.handoff:
        raise Problem(f"it has no {place.settings.handoff}; correct {setting}")
    names = project_files.commonly_named_handoffs(place.worktree)
    if not names:
        raise Problem(f"it has no handoff; leave a first note there, or name its file as {setting}")
    if len(names) > 1:
        raise Problem(f"its handoff could be {' or '.join(names)}; name one as {setting}")
    store.index.document(os.path.join(place.worktree, names[0]))
    _adopt(place, names[0])


def add(store: Store, folders: list[str]) -> list[Skipped]:
    """Gets to know each folder's handoff. One that cannot be read or found does not stop the others."""
    for folder in folders:
        if not os.path.exists(folder):
            raise Problem(f"{folder}: no such folder")
    skipped = []
    for folder in folders:
        try:
            _add(store, folder)
        except (Problem, OSError) as error:
            skipped.append(Skipped(folder, explain(error)))
    return skipped


def _saved_lines(place: Place) -> dict[str, str]:
    if not place.board_folder.total(Trait.OFFERED) and not place.board_folder.total(Trait.CLAIMED):
        return {}
    handoff = place.readable_handoff()
    latest = latest_save.find(place, handoff)
    lines = {
        section.title(): latest_save.unreviewed_line(latest.save, section)
        for section in (Section.DONE, Section.NEXT)
    }
    blockers = latest_save.open_blockers(place, latest.chain_end)
    unreviewed = (item_wording.opening(entry.text) for board, entry in blockers if entry not in board.kept)
    resolved = latest_save.resolved_blockers(place, latest.chain_end, handoff)
    lines[Section.BLOCKER.title()] = next(unreviewed, "")
    if resolved and resolved == reading.items(handoff, Section.BLOCKER) and not blockers:
        lines[Section.BLOCKER.title()] = f"resolved: {item_wording.opening(resolved[0].words)}"
    return {label: mask(line) for label, line in lines.items() if line}


def status(place: Place) -> list[ProjectStatus]:
    """This project comes first."""
    notice(place)
    liveness = Liveness()
    rows = []
    for standing in status_file.refresh(place.store):
        board_folder = place.store.board_folder(standing.project.folder)
        newest = board_folder.having(Trait.WAITING, _NEWEST_MAY_BE_LIVE)
        live = sum(liveness.of(board) == SessionState.LIVE for board in newest)
        saved = {}
        if standing.style == Style.WORK and not standing.fault:
            saved = _saved_lines(Place(place.store, standing.project))
        rows.append(ProjectStatus(standing, board_folder.total(Trait.WAITING) - live, saved))
    return sorted(rows, key=lambda row: row.standing.project.folder != place.project.folder)
