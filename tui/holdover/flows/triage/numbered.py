"""Reads verdicts that are given by number, such as `2,3:trap`, `4-6`, `5@14` or `all`."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from holdover.flows.triage.verdicts import FOLD, Action, Adviser, Verdict, Verdicts
from holdover.problems import Misuse, NeedsChoice
from holdover.text.display import clip
from holdover.text.markdown.document import Entry
from holdover.text.sections import KINDS, TITLES, Kind

_ALL = "all"
_QUOTED = 80


class _Part(NamedTuple):
    action: Action
    span: str
    kind: Kind
    line: int | None  # of the handoff item to close


def _part(action: Action, text: str) -> _Part:
    text, picks, line = text.strip().partition("@")
    span, _, kind = text.partition(":")
    if kind and (kind not in KINDS or action != FOLD):
        raise Misuse(f"only --fold takes a kind, one of: {', '.join(KINDS)}")
    if not picks:
        return _Part(action, span, Kind(kind), None)
    if action != FOLD or not span.isdecimal() or not line.isdecimal() or kind not in ("", Kind.RESOLVED):
        raise Misuse("only --fold N@LINE picks an item: entry N closes the item on that line of the handoff")
    return _Part(action, span, Kind.RESOLVED, int(line))


def _numbers(adviser: Adviser, span: str) -> range:
    total = len(adviser.board.entries)
    if match := re.fullmatch(r"(\d+)(?:-(\d*))?", span):
        first, last = int(match[1]), int(match[2] or match[1])
        if 1 <= first <= last <= total:
            return range(first, last + 1)
    raise Misuse(f"{adviser.board.path}: there is no entry “{span}”; it has {total}")


def _choices(adviser: Adviser, number: int, entry: Entry, kind: Kind) -> str:
    sections = "|".join(section for section in TITLES[adviser.style] if section in KINDS)
    rows = [f"choose with --fold {number}:{Kind.NEXT if kind == Kind.NEXT else sections}"]
    if kind == Kind.RESOLVED and (candidates := adviser.candidates(entry.text)):
        rows.append("or pick the item that it closes:")
        rows += [f"  --fold {number}@{each.line}  {clip(each.entry.words, _QUOTED)}" for each in candidates]
    return "\n".join(rows)


def _verdict(adviser: Adviser, number: int, part: _Part) -> Verdict:
    if part.action != FOLD:
        return Verdict(part.action)
    if part.line is not None:
        for candidate in adviser.closable.values():
            if candidate.line == part.line:
                return Verdict(FOLD, Kind.RESOLVED, closes=candidate.key)
        raise Misuse(f"no item that can be closed starts on line {part.line} of the handoff")
    entry = adviser.board.entries[number - 1]
    kind = part.kind or entry.kind
    obstacle = adviser.obstacle(kind, entry.text)
    if obstacle and part.kind != Kind.NEXT:  # To name `next` outright is to choose it over a newer task.
        choices = _choices(adviser, number, entry, kind)
        raise NeedsChoice(f"entry {number} (“{clip(entry.text, _QUOTED)}”): {obstacle}; {choices}")
    return Verdict(FOLD, kind)


def verdicts_from(adviser: Adviser, lists: Mapping[Action, str]) -> Verdicts:
    """`lists` has what was typed for each action. `all` takes the entries that no other list names."""
    parts = [_part(action, text) for action, typed in lists.items() for text in typed.split(",")]
    if sum(part.span == _ALL for part in parts) > 1:
        raise Misuse("only one verdict can take `all`")
    keys = adviser.board.document.entry_keys()
    verdicts: Verdicts = {}
    for part in sorted(parts, key=lambda part: part.span == _ALL):
        if part.span == _ALL:
            numbers = [number for number, key in enumerate(keys, 1) if key not in verdicts]
        else:
            numbers = list(_numbers(adviser, part.span))
        for number in numbers:
            key = keys[number - 1]
            if key in verdicts and verdicts[key].action != part.action:
                raise Misuse(f"entry {number} has two verdicts")
            verdicts[key] = _verdict(adviser, number, part)
    return verdicts
