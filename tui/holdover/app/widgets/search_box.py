"""A one-line box whose text narrows a list as it is typed."""

from textual.geometry import Size
from textual.message import Message
from textual.reactive import Reactive
from textual.widgets import Input

from holdover.app import keys
from holdover.app.widgets.row_list import RowList


class SearchBox(Input):
    """The list's cursor can be moved without leaving the box. Enter posts `Input.Submitted`."""

    # Textual lays the whole screen out whenever the text grows, though the box never changes its size.
    virtual_size = Reactive(Size(0, 0))

    class Cancelled(Message):
        pass

    def __init__(self, results: RowList, placeholder: str) -> None:
        super().__init__(placeholder=placeholder, select_on_focus=False, compact=True)
        self.results = results

    def action_result_up(self) -> None:
        self.results.action_cursor_up()

    def action_result_down(self) -> None:
        self.results.action_cursor_down()

    def action_results_page_up(self) -> None:
        self.results.action_page_up()

    def action_results_page_down(self) -> None:
        self.results.action_page_down()

    def action_cancel(self) -> None:
        self.post_message(self.Cancelled())

    # These are not remapped: a letter that moves in a list must still be typed here.
    BINDINGS = [
        keys.Key("up").runs(action_result_up),
        keys.Key("down").runs(action_result_down),
        keys.Key("pageup").runs(action_results_page_up),
        keys.Key("pagedown").runs(action_results_page_down),
        keys.ESCAPE.runs(action_cancel),
    ]
