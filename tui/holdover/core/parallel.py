"""Spreads reading many records over the machine's cores."""

import os
import sys
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

T = TypeVar("T")
R = TypeVar("R")
MAX_WORKERS = 6
_ITEMS_A_MESSAGE = 24
# A forked worker inherits this, so the task need not be something that pickle can send.
_task: list[Callable[[Any], Any]] = []


def _run(item: object) -> object:
    return _task[0](item)


def each(task: Callable[[T], R], items: list[T], heavy: bool) -> Iterator[R]:
    """The results, in order."""
    # Only forking starts fast enough to pay, and it is safe only on Linux and before any thread exists.
    if heavy and sys.platform == "linux" and len(os.listdir("/proc/self/task")) == 1:
        import multiprocessing

        _task[:] = [task]
        try:
            pool = multiprocessing.get_context("fork").Pool(min(len(os.sched_getaffinity(0)), MAX_WORKERS))
        except OSError:
            pass  # A sandbox may have no semaphores.
        else:
            with pool:
                results: Iterator[Any] = pool.imap(_run, items, _ITEMS_A_MESSAGE)
                yield from results
            return
    yield from map(task, items)
