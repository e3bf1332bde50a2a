"""Lists the chats that were imported or pasted. They come from no program, so there is no set-up."""

from typing import TYPE_CHECKING

from holdover.agents.client import Client
from holdover.agents.files import RecordFile, Wanted

if TYPE_CHECKING:
    from holdover.agents.reader import Reader


class Browser(Client):
    name = "browser"
    label = "Browser chats"

    def location_variables(self) -> tuple[str, ...]:
        return ()

    def records(self, wanted: Wanted) -> list[RecordFile]:
        if wanted.near:
            return []  # None began in a folder.
        from holdover.agents.browser import library

        path = library.path_in(wanted.store)
        return [
            RecordFile(f"{path}#{held.key}", self.name, held.size, held.stored_at, held.project)
            for held in library.contents(path, wanted.session)
        ]

    def reader(self) -> "type[Reader]":
        from holdover.agents.browser.reader import LibraryReader

        return LibraryReader


CLIENT = Browser()
