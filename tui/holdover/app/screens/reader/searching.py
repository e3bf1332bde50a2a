"""The box that searches one conversation. Its arrows go from match to match."""

from dataclasses import dataclass

from textual.message import Message

from holdover.app.widgets.search_box import SearchBox


class ChatSearchBox(SearchBox):
    @dataclass
    class Stepped(Message):
        direction: int

    def action_result_up(self) -> None:
        self.post_message(self.Stepped(-1))

    def action_result_down(self) -> None:
        self.post_message(self.Stepped(1))
