"""What single boards have held, remembered so that moving the cursor does not read the journal again."""

from holdover.core.fates import Past
from holdover.core.place import Place
from holdover.flows.looking_back.timeline import PastSession, session_of
from holdover.problems import Problem
from holdover.store.index import file_signature


class Pasts:
    def __init__(self) -> None:
        self._by_handoff: dict[str, tuple[list[str], Past]] = {}

    def of(self, place: Place, path: str) -> PastSession | None:
        """None if the board cannot be read, or if the words of all that it held are gone."""
        handoff_path = place.handoff_path
        signatures = [file_signature(handoff_path), file_signature(place.store.journal.path)]
        known_signatures, past = self._by_handoff.get(handoff_path, ([], None))
        if past is None or known_signatures != signatures:
            past = Past(place, place.readable_handoff())
            self._by_handoff[handoff_path] = signatures, past
        try:
            return session_of(past, place.open(path))
        except (Problem, OSError):
            return None
