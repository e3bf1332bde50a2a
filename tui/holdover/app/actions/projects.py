"""The Projects screen."""

from holdover.app.actions.base import Actions, Acts
from holdover.app.painting import Line, Spans, plain
from holdover.app.rows import Key, Rows
from holdover.core.place import Place
from holdover.flows import status
from holdover.problems import Problem
from holdover.store import paths, projects
from holdover.store.projects import Project
from holdover.text.letters import caseless


class Projects(Actions):
    def projects(self, wanted: str = "") -> None:
        rows: Rows = []
        standings = sorted(status.status(self.desk.home), key=lambda pair: not pair[1])
        for (project, style, lines, fault), waiting in standings:
            if caseless(wanted.strip()) not in caseless(f"{project.name} {' '.join(lines.values())}"):
                continue
            below: Spans = ()
            for label, line in lines.items():
                below += (("\n", ""), (f"{label:<8} ", "faint"), (line, "")) if line else ()
            below = below[1:] or ((fault or "Nothing open.", "discard" if fault else "faint"),)
            where = paths.short(project.root) if project.root else style
            name = ((project.name, "heading"), (f"  {where}", "faint"))
            tail = ((f"◆ {waiting} to triage", "notice"),) if waiting else ()
            rows.append((project, Line(name, tail=tail, below=below, clipped=True, gap=True)))
        nothing = plain("No project matches." if wanted else "No projects yet. n starts a chat.", "muted")
        acts: Acts = {
            "enter": ("open", self._open),
            "slash": ("filter", lambda _: self.prompt("Filter the projects", wanted, self.projects)),
            "n": ("new chat", lambda _: self.prompt("Name the chat", "", self._new)),
        }
        self.dialog("Projects", rows or [(None, nothing)], acts, "-wide")

    def _new(self, name: str) -> None:
        if not name.strip():
            raise Problem("A chat needs a name.")
        self._open(projects.named(self.desk.home.store, name.strip()))
        self.desk.home.register()

    def _open(self, project: Key) -> None:
        desk = self.desk
        if isinstance(project, Project) and project.folder != desk.home.project.folder:
            desk.home = Place(desk.home.store, project)
            desk.open(None)
            desk.everywhere, desk.found, desk.findings = False, None, []
            self.follower.list_now()
            self.host.do("escape")
            self.follower.open_next()
            self.screen.show_handoff(afresh=True)
            self.follower.list_later()
