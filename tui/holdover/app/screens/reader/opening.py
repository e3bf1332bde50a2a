"""Opens a session's conversation in the reader."""

from holdover.app.base import BaseApp
from holdover.app.screens.reader.screen import ReaderScreen
from holdover.core import chats, session_lookup
from holdover.core import session as sessions
from holdover.core.place import Place
from holdover.flows.proposals.offering import SWEPT
from holdover.flows.reading.locating import Spot
from holdover.problems import Problem
from holdover.text.markdown.document import EntryKey
from holdover.text.proposals.proposal import Proposal


def open_chat(app: BaseApp, place: Place, session: str, spot: Spot, marked: str = "") -> None:
    """`place` has the session's board, if there is one. `marked` has words to mark."""
    listed = (chat for chat in app.state.chats if chat.session == session)
    chat = next(listed, None) or chats.of_session(session)
    if not chat:
        raise Problem(SWEPT)
    if not sessions.board_of(place, session):
        place = session_lookup.place_of_chat(place, chat)
    app.push_screen(ReaderScreen(place, chat, spot, marked))


def open_session(app: BaseApp, under_cursor: object) -> None:
    """The open session, at the entry or proposal under the cursor, a search's match, or else its end."""
    state, row = app.state, app.state.opened.row
    if not row or not (row.board or row.chat):
        raise Problem("No session is open.")
    spot, marked = Spot(), ""
    if isinstance(under_cursor, Proposal):
        spot = Spot(turn=under_cursor.turn, words=under_cursor.text)
    elif isinstance(under_cursor, EntryKey):
        spot = Spot(words=under_cursor.text)
    elif state.matches and state.matched_turn() is not None:
        marked = " ".join(state.matches.words)
        spot = Spot(turn=state.matched_turn(), words=marked)
    open_chat(app, state.place, row.session, spot, marked)
