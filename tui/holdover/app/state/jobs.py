"""Slow reading, off the screen's thread. A job touches no widget: it only returns a message."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import NamedTuple

from textual.dom import DOMNode
from textual.message import Message

from holdover.app.state.workspace_state import WorkspaceState
from holdover.core.place import Place

Work = Callable[[Place], Message | None]


class _Job(NamedTuple):
    place: Place
    work: Work


class Jobs:
    """Workers of one node. One job of each name runs at a time, and of those that wait only the latest."""

    def __init__(self, owner: DOMNode, state: WorkspaceState) -> None:
        self.owner = owner
        self.state = state
        self.running: set[str] = set()
        self.waiting: dict[str, _Job] = {}

    def start(self, name: str, place: Place, work: Work) -> None:
        """`work` gets the place through connections of its own. Its message is posted to the owner."""
        self.waiting[name] = _Job(place, work)
        if name not in self.running:
            self.running.add(name)
            self.owner.run_worker(partial(self._work_through, name), name=name)  # type: ignore[arg-type]

    async def _work_through(self, name: str) -> None:
        while name in self.waiting:
            result: Future[Message | None] = Future()
            result.set_running_or_notify_cancel()
            # Textual's own threads are waited for on exit, and quitting must not wait for a 2 GB record.
            threading.Thread(target=_run, args=(self.waiting.pop(name), result), daemon=True).start()
            with self.state.showing_problems():
                message = await asyncio.wrap_future(result)
                if message:
                    self.owner.post_message(message)
        self.running.discard(name)


def _run(job: _Job, result: Future[Message | None]) -> None:
    try:
        place = job.place.fresh()
        try:
            message = job.work(place)
        finally:
            place.store.close()
        result.set_result(message)
    except Exception as error:  # The worker that awaits the result raises it again.
        result.set_exception(error)
