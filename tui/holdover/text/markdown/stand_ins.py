"""Finds the lines that Markdown reads one way and people mean another."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from holdover.text.headings.meaning import meaning_of_title
from holdover.text.markdown.entry import FENCES
from holdover.text.sections import Section
from holdover.text.small_talk import is_instruction, is_lead_in

SECTION_LEVEL = 2
BELOW_EVERY_LEVEL = 7
_TAG = r"<(?P<closes>/?)(?P<name>[A-Za-z][\w-]*)>\s*$"
_HTML_TAGS = ("details", "summary", "div", "p", "pre", "table")
_BOLD_LINE = r"(\*\*|__)(?P<title>[^*]{1,80}?)\1[:：]?\s*$"
_HASHES = r"(?P<hashes>#{1,6})(?P<gap> ?)(?P<title>[^#\s].*)"


class StandIn(NamedTuple):
    """A heading that is not written as one. With no title, the line only parts what is above and below."""

    title: str = ""
    level: int = SECTION_LEVEL
    ends_a_list: bool = False  # its entries do not take the kind of the section that it stands in


DIVIDER = StandIn()
_LINES_TO_THE_TITLE = 4


def _is_underlined_name(rows: list[str], underline: int) -> bool:
    if underline == 0 or (underline > 1 and rows[underline - 2].strip()):
        return False
    title = rows[underline - 1]
    return title[:1] not in "#-*+>| \t" and meaning_of_title(title).is_plain


def _underlines_all_headings(rows: list[str]) -> bool:
    """It opens with a title above `===`, and has no heading with `#`."""
    opening = [row.rstrip() for row in rows[:_LINES_TO_THE_TITLE] if row.strip()]
    has_title = len(opening) > 1 and set(opening[1]) == {"="}
    return has_title and not any(row.startswith("#") for row in rows)


def _separators(rows: list[str]) -> Iterator[int]:
    """`---` under a line is a separator, unless the file underlines its title or a section's name."""
    dashes = [number for number, row in enumerate(rows) if row.rstrip() == "---"]
    if not any(_is_underlined_name(rows, number) for number in dashes):
        may_be_headings = bool(dashes) and _underlines_all_headings(rows)
        for number in dashes:
            follows_a_title = (
                number > 1 and not rows[number - 2].strip() and rows[number - 1].rstrip()[-1:].isalnum()
            )
            if not (may_be_headings and follows_a_title):
                yield number
    for number, row in enumerate(rows):
        if row.rstrip() == "-" and not "".join(rows[number + 1 : number + 2]).startswith((" ", "\t")):
            yield number  # An empty bullet underlines nothing.


def _enclosed(rows: list[str], opening: str, closing: str) -> Iterator[range]:
    """The runs of lines from an opening to its closing, where no fence lies between the two."""
    start = None
    for number, row in enumerate(rows):
        if start is None and row.startswith(opening):
            start = number
        if start is None:
            continue
        if row.rstrip().endswith(closing):
            yield range(start, number + 1)
        if closing in row or row.lstrip().startswith(FENCES):
            start = None


def preformatted(rows: list[str]) -> list[int]:
    """The lines after each `<pre>`, up to its end. They are code, whatever they look like."""
    return [number for run in _enclosed(rows, "<pre", "</pre>") for number in run[1:]]


def put_away(rows: list[str]) -> set[int]:
    """The lines of each `<details>` whose summary says that what it holds is over."""
    numbers: set[int] = set()
    for run in _enclosed(rows, "<details", "</details>"):
        summary = re.search(r"<summary>(.{1,200}?)</summary>", " ".join(rows[run.start : run.stop]))
        if summary and meaning_of_title(re.sub(r"</?\w+>", "", summary[1])).is_over:
            numbers.update(run)
    return numbers


def _tags(rows: list[str]) -> Iterator[tuple[int, StandIn]]:
    tags = {
        number: tag for number, row in enumerate(rows) if row.startswith("<") and (tag := re.match(_TAG, row))
    }
    closed = {tag["name"] for tag in tags.values() if tag["closes"]}
    for number, tag in tags.items():
        if tag["closes"]:
            yield number, DIVIDER
        elif tag["name"] in closed and tag["name"] not in _HTML_TAGS:
            yield number, StandIn(tag["name"])


def _unspaced_headings(rows: list[str]) -> Iterator[tuple[int, StandIn]]:
    """`##Traps` is a heading. With one `#` it may be a hashtag, so it must name a section."""
    for number, row in enumerate(rows):
        match = row.startswith("#") and re.match(_HASHES, row)
        if match and not match["gap"] and match["title"][0].isalpha():
            level = len(match["hashes"])
            if level > 1 or meaning_of_title(match["title"]).is_plain:
                yield number, StandIn(match["title"].rstrip("# "), level)


def _bold_title(row: str) -> str:
    match = row.startswith(("**", "__")) and re.match(_BOLD_LINE, row)
    if not match:
        return ""
    return match["title"].rstrip(":：")


def _names_a_section(title: str) -> bool:
    meaning = meaning_of_title(title)
    return meaning.is_plain or (meaning.is_over and meaning.names_a_section)


def _bold_sections(rows: list[str]) -> Iterator[tuple[int, StandIn]]:
    """Where one bold line names a section, so do the others, but for a sentence or a section's first line."""
    if not any(_names_a_section(title) for title in map(_bold_title, rows) if title):
        return
    filled = [number for number, row in enumerate(rows) if row.strip()]
    follows_a_heading = False
    for number in filled:
        title = _bold_title(rows[number])
        is_text = follows_a_heading or number == filled[-1] or title.endswith((".", "!", "。"))
        is_rule_lead_in = is_lead_in(rows[number].strip()) and title and is_instruction(title)
        follows_a_heading = bool(title) and (_names_a_section(title) or not (is_text or is_rule_lead_in))
        if follows_a_heading:
            yield number, StandIn(title)


def _bold_subheadings(rows: list[str]) -> Iterator[tuple[int, StandIn]]:
    """Inside a known section, a bold line is a heading if it names a section or ends a list of rules."""
    section = Section.NONE
    first_row = ""  # of the section
    for number, row in enumerate(rows):
        if row.startswith("#") and (heading := re.match(_HASHES, row)):
            meaning = meaning_of_title(heading["title"])
            section = meaning.section if meaning.is_plain else Section.NONE
            first_row = ""
            continue
        first_row = first_row or row.strip()
        title = section and _bold_title(row)
        if not title:
            continue
        is_grouped_by_bold = bool(_bold_title(first_row))
        is_text = (
            is_grouped_by_bold or is_lead_in(row.strip()) or is_instruction(title) or title.endswith(".")
        )
        if _names_a_section(title) or (section == Section.RULE and not is_text):
            yield number, StandIn(title, BELOW_EVERY_LEVEL, ends_a_list=True)


def find(rows: list[str]) -> dict[int, StandIn]:
    """By line. Those inside a fence are found too, and the parser then passes over them."""
    stand_ins = dict.fromkeys(_separators(rows), DIVIDER)
    stand_ins.update(_tags(rows))
    stand_ins.update(_unspaced_headings(rows))
    has_sections = any(row.startswith("##") for row in rows)
    bold_sections = [] if has_sections else list(_bold_sections(rows))
    stand_ins.update(bold_sections or _bold_subheadings(rows))
    for comment in _enclosed(rows, "<!--", "-->"):
        stand_ins.update(dict.fromkeys(comment, DIVIDER))
    return stand_ins
