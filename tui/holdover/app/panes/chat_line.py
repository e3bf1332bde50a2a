"""How a paragraph of a chat is drawn, in the reader and beside a proposal."""

from collections import Counter

from holdover.app.lines import Ink, Line, Spans
from holdover.flows.reading.paragraphs import Paragraph
from holdover.text.display import clip, count
from holdover.text.secrets import mask
from holdover.text.turns import Delivery, Speaker, Stop

SPEAKERS = {Speaker.PERSON: ("you", Ink.KIND), Speaker.MODEL: ("model", Ink.FAINT)}
GUTTER_WIDTH = 7
_LONGEST_QUESTION = 120
_DELIVERIES = {
    Delivery.MID_TURN: "typed meanwhile",
    Delivery.UNANSWERED: "not answered",
    Delivery.NEVER_SEEN: "never reached the model",
}
_STOPS = {Stop.INTERRUPTION: "after interrupting", Stop.REFUSED_TOOL: "after refusing a tool"}


def words_ink(paragraph: Paragraph) -> Ink:
    turn = paragraph.turn
    if turn.abandoned or turn.housekeeping:
        return Ink.FAINT
    return Ink.PLAIN if turn.speaker == Speaker.PERSON else Ink.MUTED


def remark(paragraph: Paragraph) -> Spans:
    """What the record knows about how a turn was said."""
    turn = paragraph.turn
    if not paragraph.opens_turn:
        return ()
    if turn.abandoned:
        return (("↩ taken back", Ink.NOTICE),)
    if turn.question:
        return ((f"asked: {clip(mask(turn.question), _LONGEST_QUESTION)}", Ink.FAINT),)
    words = _STOPS[turn.after] if turn.after else _DELIVERIES.get(turn.delivery)
    return ((words, Ink.FAINT),) if words else ()


def spoken_line(paragraph: Paragraph, body: Spans) -> Line:
    name, ink = SPEAKERS[paragraph.turn.speaker] if paragraph.opens_turn else ("", Ink.PLAIN)
    return Line(body, gutter=((f"{name:<{GUTTER_WIDTH}}", ink),), tail=remark(paragraph))


def aside_line(paragraph: Paragraph, *, is_unfolded: bool) -> Line:
    """A run of tool calls, or a compaction."""
    indent = " " * GUTTER_WIDTH
    if not paragraph.calls:
        words = "── the client replaced what is above with a summary ──"
        return Line(((words, Ink.FAINT),), gutter=((indent, Ink.FAINT),))
    tools = Counter(call.summary.partition(":")[0] for call in paragraph.calls)
    body: Spans = ((f"{count(len(paragraph.calls), 'tool call')}: {', '.join(tools)}", Ink.FAINT),)
    failures = sum(call.failed for call in paragraph.calls)
    tail: Spans = ((f"{failures} failed", Ink.FAINT),) if failures else ()
    if not is_unfolded:
        return Line(body, gutter=((f"{indent}▸ ", Ink.FAINT),), tail=tail, clipped=True)
    calls = tuple(((call.summary, Ink.ERROR if call.failed else Ink.MUTED),) for call in paragraph.calls)
    return Line(body, gutter=((f"{indent}▾ ", Ink.FAINT),), tail=tail, below=calls)
