"""The Projects screen."""

from holdover.app.actions.base import Actions
from holdover.app.painting import Line, Spans, plain
from holdover.app.rows import Key, Rows
from holdover.core.place import Place
from holdover.flows import status
from holdover.problems import Problem
from holdover.store import paths, projects
from holdover.store.projects import Project


class Projects(Actions):
    def projects(self) -> None:
        rows: Rows = []
        for (project, style, lines, fault), waiting in status.status(self.desk.home, []):
            below: Spans = ()
            for label, line in lines.items():
                below += (("\n", ""), (f"{label:<8} ", "faint"), (line or "—", "" if line else "faint"))
            below = below[1:] or ((fault or "Nothing open.", "discard" if fault else "faint"),)
            name = (
                (project.name, "heading"),
                (f"  {paths.short(project.root) if project.root else style}", "faint"),
            )
            tail = ((f"◆ {waiting} to triage", "notice"),) if waiting else ()
            rows.append((project, Line(name, tail=tail, below=below, clipped=True, gap=True)))
        nothing: Rows = [(None, plain("No projects yet. n starts a chat.", "muted"))]
        acts = {
            "enter": ("open", self._open),
            "n": ("new chat", lambda _: self.prompt("Name the chat", "", self._new)),
        }
        self.dialog("Projects", rows or nothing, dict(acts), "-wide")

    def _new(self, name: str) -> None:
        if not name.strip():
            raise Problem("A chat needs a name.")
        self._open(projects.named(self.desk.home.store, name.strip()))
        self.desk.home.register()

    def _open(self, project: Key) -> None:
        desk = self.desk
        if isinstance(project, Project) and project.folder != desk.home.project.folder:
            desk.home = desk.place = Place(desk.home.store, project)
            desk.open(None)
            desk.everywhere, desk.findings = False, []
            self.host.do("escape")
            self.follower.list_now()
            self.follower.open_next()
            self.screen.show_handoff(afresh=True)
            self.follower.list_later()
