"""Says when Markdown may have changed in some folders. Events are only hints: the disk is read again."""

import os
from collections.abc import Callable
from contextlib import suppress

from watchdog import events
from watchdog.observers import Observer
from watchdog.observers.api import ObservedWatch

from holdover.store.files import MARKDOWN

# Opening and reading fire events too, and would make each reload ask for another.
_CHANGES = [
    events.FileCreatedEvent, events.FileModifiedEvent, events.FileMovedEvent, events.FileDeletedEvent,
    events.DirCreatedEvent, events.DirMovedEvent, events.DirDeletedEvent,
]  # fmt: skip


class Watcher(events.FileSystemEventHandler):
    def __init__(self, changed: Callable[[], object]) -> None:
        self.changed = changed
        self.watches: dict[tuple[str, int], ObservedWatch] = {}
        self.lost = False
        self.observer = Observer()
        self.observer.start()

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        if event.is_directory and event.event_type == events.EVENT_TYPE_DELETED:
            # A folder that is made again may get the same inode, and must still be watched anew.
            self.lost = True
        names = (os.fsdecode(name).lower() for name in (event.src_path, event.dest_path))
        if event.is_directory or any(name.endswith(MARKDOWN) for name in names):
            self.changed()

    def watch(self, folders: set[str]) -> None:
        """A folder that is not there yet is awaited in its nearest parent. Call again to re-arm."""
        wanted = set()
        for folder in folders:
            while not os.path.isdir(folder) and folder != os.path.dirname(folder):
                folder = os.path.dirname(folder)
            with suppress(OSError):
                wanted.add((folder, os.stat(folder).st_ino))
        lost, self.lost = self.lost, False
        for key in [key for key in self.watches if lost or key not in wanted]:
            with suppress(KeyError, OSError):
                self.observer.unschedule(self.watches.pop(key))
        for key in wanted - self.watches.keys():
            with suppress(OSError):  # Out of watches: the slow poll still follows the disk.
                self.watches[key] = self.observer.schedule(self, key[0], event_filter=_CHANGES)

    def stop(self) -> None:
        self.observer.stop()
