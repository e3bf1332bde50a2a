"""The top line: the project, and what the next session would cost."""

from holdover.app.lines import Ink, Spans
from holdover.app.widgets.bars import TitleLine
from holdover.text.display import size, tokens


class TitleBar(TitleLine):
    def on_mount(self) -> None:
        self.watch(self.app.state, "opened", self._show)
        self.watch(self.app.state, "preview", self._show)

    def _show(self) -> None:
        opened = self.app.state.opened
        name = opened.place.project.name
        title: Spans = (("holdover  ", Ink.HEADING), (name, Ink.STRONG))
        if name != opened.style:
            title += ((f" · {opened.style}", Ink.MUTED),)
        self.show(title, *self._costs())

    def _costs(self) -> list[Spans]:
        """The fullest first."""
        brief, chat = self.app.state.preview.brief, self.app.state.opened.chat
        if not brief:
            return []
        cost: Spans = (("next session ≈ ", Ink.MUTED), (f"{size(tokens(brief))} tokens", Ink.SUCCESS))
        if chat and chat.tokens:
            return [(*cost, (" · resuming ≈ ", Ink.MUTED), (size(chat.tokens), Ink.NOTICE)), cost]
        return [cost]
