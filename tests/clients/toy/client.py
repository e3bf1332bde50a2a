import os
import sqlite3
from contextlib import closing

from holdover.agents.client import Client
from holdover.agents.files import RecordFile
from holdover.agents.hooks import Event, EventKind
from holdover.agents.reader import Reader
from holdover.agents.setup_plan import Plan


def rows(database, query, *values):
    with closing(sqlite3.connect(database)) as connection:
        return connection.execute(query, values).fetchall()


class ToyReader(Reader):
    def read(self):
        database, _, self.record.session = self.record.path.rpartition("#")
        for cwd, prompt in rows(database, "SELECT cwd, prompt FROM chats WHERE id = ?", self.record.session):
            self.record.cwd = cwd
            self.instruct(prompt, "2026-03-01T09:00:00Z")
            self.reply("Very well.", "2026-03-01T09:00:01Z")
        return self.finish()


class Toy(Client):
    name = command = "toy"
    label = "Toy"
    session_variable = "TOY_SESSION"
    hook_events = {"opened": EventKind.START, "asked": EventKind.PROMPT, "closed": EventKind.END}

    def records(self, wanted):
        database = os.path.join(self.folder(), "chats.db")
        if os.path.exists(database):
            for session, size, project in rows(database, "SELECT id, length(prompt), project FROM chats"):
                yield RecordFile(f"{database}#{session}", self.name, size, modified=1, project=project)

    def reader(self):
        return ToyReader

    def read_event(self, payload, arguments):
        name = arguments[0]
        return Event(self.hook_events[name], name, session=payload["chat"], cwd=payload["where"])

    def write_answer(self, event, answer):
        return {"tell": answer.context}

    def plan(self, installation):
        plugin = os.path.join(self.folder(), "plugin.js")
        hook = installation.hook_command(self)
        source = "".join(f'on("{event}", "{hook} {event}")\n' for event in self.hook_events)
        is_asleep = os.path.exists(os.path.join(self.folder(), "asleep"))
        return Plan(
            files={plugin: source} | installation.skill_files(self, os.path.join(self.folder(), "skills")),
            additions={os.path.join(self.folder(), "toy.json"): {"plugins": ["plugin.js"]}},
            afterwards="Wind the toy up.",
            hooks_path=plugin,
            faults=("it is asleep; wake it",) if is_asleep else (),
        )


CLIENT = Toy()
