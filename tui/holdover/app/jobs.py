"""Runs slow reading off the screen's thread. A job only posts its result."""

import threading
from collections.abc import Callable
from typing import Any, TypeVar

from textual.message import Message

from holdover.core.place import Place

T = TypeVar("T")
_Job = tuple[Place, Callable[[Place], Any], Callable[[Any], object]]


class Deliver(Message):
    def __init__(self, act: Callable[[], object]) -> None:
        super().__init__()
        self.act = act


class Jobs:
    """One job of each name runs at a time, and of those that wait only the latest is kept."""

    def __init__(self, post: Callable[[Message], object]) -> None:
        self.post = post
        self.running: set[str] = set()
        self.waiting: dict[str, _Job] = {}

    def start(self, name: str, place: Place, work: Callable[[Place], T], then: Callable[[T], object]) -> None:
        self.waiting[name] = place, work, then
        self._next(name)

    def _next(self, name: str) -> None:
        if name in self.waiting and name not in self.running:
            self.running.add(name)
            # A daemon, so that quitting never waits for a 2 GB record.
            threading.Thread(target=self._run, args=(name, *self.waiting.pop(name)), daemon=True).start()

    def _run(self, name: str, place: Place, work: Callable[[Place], T], then: Callable[[T], object]) -> None:
        outcome: list[T] = []
        failure: list[Exception] = []
        try:
            own = place.fresh()
            try:
                outcome.append(work(own))
            finally:
                own.store.close()
        except Exception as error:
            failure.append(error)

        def deliver() -> None:
            self.running.discard(name)
            self._next(name)
            if failure:
                raise failure[0]
            then(outcome[0])

        self.post(Deliver(deliver))
