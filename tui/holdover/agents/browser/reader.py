"""Reads a stored browser chat like any client's record."""

import msgspec

from holdover.agents.browser import library
from holdover.agents.browser.conversation import Conversation, from_stored
from holdover.agents.reader import Reader
from holdover.agents.record import Record
from holdover.problems import Problem
from holdover.text.display import tokens
from holdover.text.turns import Speaker, Turn


class LibraryReader(Reader):
    def _conversation(self) -> Conversation:
        path, _, key = self.record.path.rpartition("#")
        with library.opened(path) as database:
            body = library.body(database, int(key))
        if body is None:
            raise Problem("this chat has been forgotten")
        try:
            return from_stored(body)
        except msgspec.MsgspecError:
            raise Problem("holdover's copy of this chat is damaged; import it again") from None

    def read(self) -> Record:
        chat, record = self._conversation(), self.record
        record.session, record.title, record.model = chat.session, chat.title, chat.model
        record.last_active = chat.updated
        for message in chat.messages:
            if message.speaker is Speaker.PERSON:
                self.instruct(message.text, message.at).abandoned = message.abandoned
            elif message.speaker is Speaker.MODEL and not message.abandoned:
                self.reply(message.text, message.at)
            elif self.wants_turns:
                record.turns.append(
                    Turn(message.speaker, message.text, message.at, abandoned=message.abandoned)
                )
        for memory in chat.memories:
            # The site wrote or hid these, so they are not instructions of the person's in a chat.
            turn = Turn(Speaker.MODEL, memory.text, memory.at)
            record.turns.append(turn)
            (record.custom_instructions if memory.is_instruction else record.memories).append(turn)
        record.tokens = sum(tokens(message.text) for message in chat.messages if not message.abandoned)
        record.closed = True
        return self.finish()
