"""Every project at a glance. Its answer is the one to open."""

from holdover.app import keys
from holdover.app.dialogs.dialog import ListDialog
from holdover.app.dialogs.prompt import prompt
from holdover.app.lines import Ink, Line, Spans, plain
from holdover.app.widgets.bars import Hint
from holdover.app.widgets.row_view import ListRow
from holdover.core.place import Place
from holdover.core.status_file import Standing
from holdover.flows import status
from holdover.problems import Problem
from holdover.store import paths, projects
from holdover.store.projects import Project
from holdover.text.letters import caseless

_NEW_CHAT = keys.Key("n")
_LABEL_COLUMN = 8


def _line(standing: Standing, waiting: int) -> Line:
    project = standing.project
    below: list[Spans] = [
        ((f"{label:<{_LABEL_COLUMN}} ", Ink.FAINT), (text, Ink.PLAIN))
        for label, text in standing.lines.items()
        if text
    ]
    if standing.fault:
        below.append(((standing.fault, Ink.ERROR),))
    where = paths.short(project.root) if project.root else standing.style
    return Line(
        ((project.name, Ink.HEADING), (f"  {where}", Ink.FAINT)),
        tail=((f"◆ {waiting} to triage", Ink.NOTICE),) if waiting else (),
        below=tuple(below) or ((("Nothing open.", Ink.FAINT),),),
        clipped=True,
        gap=True,
    )


class ProjectsScreen(ListDialog[Project]):
    def __init__(self, home: Place) -> None:
        self.home = home
        self.filter_text = ""
        rows = sorted(status.status(home), key=lambda row: not row.waiting)
        self.standings = [(row.standing._replace(lines=row.lines), row.waiting) for row in rows]
        super().__init__("Projects", self._rows())

    def _rows(self) -> list[ListRow]:
        rows = [
            ListRow(_line(standing, waiting), standing.project)
            for standing, waiting in self.standings
            if caseless(self.filter_text)
            in caseless(" ".join([standing.project.name, *standing.lines.values()]))
        ]
        nothing = "No project matches." if self.filter_text else "No projects yet. n starts a chat."
        return rows or [ListRow(plain(nothing, Ink.MUTED))]

    def hints(self) -> list[Hint]:
        own = [Hint(keys.ENTER, "open")] if self.list.current else []
        return [*own, Hint(keys.SEARCH, "filter"), Hint(_NEW_CHAT, "new chat"), *super().hints()]

    def action_open(self) -> None:
        if isinstance(self.list.current, Project):
            self.answer(self.list.current)

    def action_filter(self) -> None:
        def narrow(text: str) -> None:
            self.filter_text = text.strip()
            self.show(self._rows())

        prompt(self.app, "Filter the projects", self.filter_text, narrow)

    def action_new_chat(self) -> None:
        def create(name: str) -> None:
            if not name.strip():
                raise Problem("A chat needs a name.")
            project = projects.named(self.home.store, name.strip())
            Place(self.home.store, project).register()
            self.answer(project)

        prompt(self.app, "Name the chat", "", create)

    BINDINGS = [
        keys.ENTER.runs(action_open),
        keys.SEARCH.runs(action_filter),
        _NEW_CHAT.runs(action_new_chat),
    ]
