"""What every part of a brief needs to know."""

from holdover.core import session as sessions
from holdover.core.liveness import Liveness
from holdover.core.place import Place
from holdover.core.sources import Sources
from holdover.flows.brief.audience import Audience, Hints
from holdover.flows.brief.voices import VOICES
from holdover.text.markdown.document import Document, Entry


class Context:
    def __init__(self, place: Place, handoff: Document, audience: Audience) -> None:
        self.place = place
        self.handoff = handoff
        self.session = audience.session
        self.just_died = audience.just_died
        self.own_board = sessions.board_of(place, audience.session) if audience.session else None
        self.style = place.style(handoff)
        self.voice = VOICES[self.style]
        self.hints = Hints(place, audience)
        self.liveness = Liveness()
        self._sources = Sources(place)

    def said_at(self, item: Entry) -> float:
        """When a handoff item was said; 0 if that is not known."""
        source = self._sources.of(item)
        return source.at if source else 0
