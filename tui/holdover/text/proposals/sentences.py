"""Splits text into sentences, each of which is a piece of that text, letter for letter."""

import re
from collections.abc import Iterator

from holdover.text.markdown.entry import FENCES

BULLET = r"\s*(?:[-*+•]\s+(?:\[[ xX]\]\s+)?|・|\d{1,2}(?:[.)]\s+|[、）]))"
_CLOSERS = r"""["'”’)\]*_」』）]*"""
_END_OR_SPAN = (
    # A full stop in a code span or a quotation ends nothing.
    r"(?P<span>`[^`]{1,200}`|“[^“”]{1,200}”|「[^「」]{1,200}」|(?<!\w)\"[^\"]{1,200}\")"
    rf"|(?<![.!?])[.!?]+{_CLOSERS}(?=\s)|[。！？]+{_CLOSERS}|\u3000"
)
_ABBREVIATION = r"(?i)(?:\b(?:e\.g|i\.e|eg|ie|etc|vs|cf|mrs?|ms|dr|st|prof|approx|fig|[ap]\.m|u\.s)|\.)\.$"
_LONGEST_ABBREVIATION = 8
_WRAPPED_FROM = 60  # A line this long that stops in mid-sentence was probably broken by an editor.


def _ends_a_sentence(paragraph: str, mark: re.Match[str]) -> bool:
    if mark["span"]:
        return False
    before = paragraph[max(mark.end() - _LONGEST_ABBREVIATION, 0) : mark.end()]
    return not re.search(_ABBREVIATION, before)


def of_paragraph(paragraph: str) -> list[str]:
    ends = [mark.end() for mark in re.finditer(_END_OR_SPAN, paragraph) if _ends_a_sentence(paragraph, mark)]
    pieces = (paragraph[start:end] for start, end in zip([0, *ends], [*ends, None], strict=True))
    return [piece.strip() for piece in pieces if piece.strip()]


def _continues(line: str, next_line: str) -> bool:
    stops_short = line.rstrip()[-1:].isalnum() or line.rstrip().endswith(",")
    return stops_short and len(line) >= _WRAPPED_FROM and next_line.lstrip()[:1].islower()


def paragraphs(lines: list[str]) -> Iterator[str]:
    """Each line without its bullet, joined to the next where a sentence was wrapped."""
    held: list[str] = []
    for line in lines:
        if held and not _continues(held[-1], line):
            yield "\n".join(held)
            held = []
        bullet = re.match(BULLET, line)
        held.append(line[bullet.end() :] if bullet else line)
    yield "\n".join(held)


def fenced_apart(text: str) -> Iterator[tuple[bool, list[str]]]:
    """The text's lines in runs, each with whether it is a code block."""
    run: list[str] = []
    in_fence = False
    for line in text.splitlines():
        if not line.lstrip().startswith(FENCES) or line.count("```") > 1:
            run.append(line)
            continue
        if in_fence:
            yield True, [*run, line]
            run = []
        else:
            yield False, run
            run = [line]
        in_fence = not in_fence
    yield in_fence, run


def split(text: str) -> list[str]:
    """Every sentence, whoever wrote it. A code block counts as one."""
    sentences = []
    for is_code, lines in fenced_apart(text):
        if is_code:
            sentences.append("\n".join(lines))
        else:
            sentences += [sentence for paragraph in paragraphs(lines) for sentence in of_paragraph(paragraph)]
    return sentences
