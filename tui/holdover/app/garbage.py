"""Collects garbage between keys. With a year of boards in memory, a full collection takes several frames."""

import gc
import time

CHECK_SECONDS = 5
_QUIET_SECONDS = 3
_YOUNG_OBJECTS = 2000  # A collection of the young takes a millisecond or two.
_MIDDLE_ROUNDS = 5
_FULL_ROUNDS = 1000  # reached only if the keys never pause


class Collector:
    def __init__(self) -> None:
        self.last_key_at = 0.0

    def start(self) -> None:
        """What is in memory by now lives until the end, and is never looked at again."""
        gc.freeze()
        gc.set_threshold(_YOUNG_OBJECTS, _MIDDLE_ROUNDS, _FULL_ROUNDS)
        gc.enable()

    def key_pressed(self) -> None:
        self.last_key_at = time.monotonic()

    def collect_if_quiet(self) -> None:
        *_, put_off = gc.get_count()
        if put_off and time.monotonic() - self.last_key_at > _QUIET_SECONDS:
            gc.collect()
