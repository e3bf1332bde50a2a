"""How a paragraph of a chat is drawn, in the reader and beside a proposal."""

from collections import Counter

from holdover.app.lines import Ink, Line, Spans
from holdover.flows.reading.paragraphs import Paragraph
from holdover.text.display import count
from holdover.text.turns import Delivery, Speaker, Stop

SPEAKERS = {Speaker.PERSON: ("you", Ink.KIND), Speaker.MODEL: ("model", Ink.FAINT)}
_WORDS_INKS = {Speaker.PERSON: Ink.PLAIN, Speaker.MODEL: Ink.MUTED}
GUTTER_WIDTH = 7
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
    return _WORDS_INKS[turn.speaker]


def remark(paragraph: Paragraph) -> Spans:
    """What the record knows about how a turn was said."""
    turn = paragraph.turn
    if not paragraph.opens_turn:
        return ()
    if turn.abandoned:
        return (("↩ taken back", Ink.NOTICE),)
    if turn.after:
        return ((_STOPS[turn.after], Ink.FAINT),)
    if turn.delivery in _DELIVERIES:
        return ((_DELIVERIES[turn.delivery], Ink.FAINT),)
    return ()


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
