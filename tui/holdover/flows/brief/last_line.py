"""A brief's last line: how much more there is, and where."""

from holdover.flows.brief.audience import Channel
from holdover.flows.brief.context import Context
from holdover.flows.brief.layout import Line, Part
from holdover.store import paths
from holdover.store.traits import Trait
from holdover.text.display import count
from holdover.text.sections import Kind

_LONGEST_PATH = 160
_ENOUGH_TO_RECOGNISE = 40  # characters; a line may hold only the first sentence of its item


def left_out(context: Context, shown: list[Line]) -> int:
    """How many handoff items and kept entries are not among the lines. The rules all are."""
    beginnings = {line.words[:_ENOUGH_TO_RECOGNISE] for line in shown}
    items = [item.text for item in context.handoff.entries if item.kind != Kind.RULE]
    board_folder = context.place.board_folder
    newest_boards = board_folder.having(Trait.KEPT, limit=len(shown))
    kept = [entry.text for board in newest_boards for entry in board.kept if entry.kind != Kind.RULE]
    given = sum(text[:_ENOUGH_TO_RECOGNISE] in beginnings for text in items + kept)
    return len(items) + board_folder.total(Trait.KEPT) - given


def part(context: Context, more: int) -> Part:
    sentences = []
    if more:
        pointer = context.hints.pointer(": {} finds them", "recall", "WORDS")
        sentences.append(f"{count(more, 'more thing is', 'more things are')} remembered{pointer}.")
    if context.handoff.text and context.hints.channel is not Channel.PASTE:
        path = paths.short(context.place.handoff_path)
        if len(path) > _LONGEST_PATH:
            path = "…" + path[-_LONGEST_PATH:]
        sentences.append(context.voice.handoff.format(path))
    return Part(remarks=(" ".join(sentences),))
