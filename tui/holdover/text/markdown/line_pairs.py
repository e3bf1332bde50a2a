"""Pairs the lines that two versions of a file share, in close to linear time.

This is patience diff. difflib alone is quadratic in a file's blank lines, so it gets only short stretches.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

_SHORT = 50  # lines


class Hunk(NamedTuple):
    """Line numbers of the first version, and of what stands in their place in the second."""

    first: range
    second: range


def _longest_rising(pairs: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """The longest run of pairs whose second numbers rise, as their first ones do."""
    run_ends: list[int] = []
    run_lengths = []
    for _, second in pairs:
        length = bisect_left(run_ends, second)
        run_ends[length : length + 1] = [second]
        run_lengths.append(length + 1)
    run: list[tuple[int, int]] = []
    for pair, length in zip(reversed(pairs), reversed(run_lengths), strict=True):
        if length == len(run_ends) - len(run):
            run.append(pair)
    return run[::-1]


def _numbered(rows: list[str], span: range) -> tuple[dict[tuple[str, int], int], Counter[str]]:
    """Each line's number, by its text and which occurrence of that text it is; and each text's count."""
    numbers, counts = {}, Counter[str]()
    for number in span:
        counts[rows[number]] += 1
        numbers[rows[number], counts[rows[number]]] = number
    return numbers, counts


def _anchors(first: list[str], second: list[str], hunk: Hunk) -> list[tuple[int, int]]:
    """Pairs the lines that stand once on each side or, failing those, each line's occurrences in turn."""
    in_first, first_counts = _numbered(first, hunk.first)
    in_second, second_counts = _numbered(second, hunk.second)
    shared = [(number, in_second[key]) for key, number in in_first.items() if key in in_second]
    once = [
        (one, other) for one, other in shared if first_counts[first[one]] == second_counts[second[other]] == 1
    ]
    return _longest_rising(once or shared)


def _between(pairs: list[tuple[int, int]], whole: Hunk) -> Iterator[Hunk]:
    first_start, second_start = whole.first.start, whole.second.start
    for first_end, second_end in [*pairs, (whole.first.stop, whole.second.stop)]:
        if first_start < first_end or second_start < second_end:
            yield Hunk(range(first_start, first_end), range(second_start, second_end))
        first_start, second_start = first_end + 1, second_end + 1


def paired(first: list[str], second: list[str]) -> dict[int, int]:
    """For each line of `first` that `second` still has, its number there."""
    pairs: dict[int, int] = {}
    unpaired = [Hunk(range(len(first)), range(len(second)))]
    while unpaired:
        hunk = unpaired.pop()
        if max(map(len, hunk)) > _SHORT:
            anchors = _anchors(first, second, hunk)
            pairs.update(anchors)
            unpaired += _between(anchors, hunk) if anchors else ()
            continue
        rows = [first[number] for number in hunk.first], [second[number] for number in hunk.second]
        for one, other, size in SequenceMatcher(None, *rows, autojunk=False).get_matching_blocks():
            pairs.update(zip(hunk.first[one : one + size], hunk.second[other : other + size], strict=True))
    return pairs


def hunks(first: list[str], second: list[str]) -> Iterator[Hunk]:
    """The stretches in which the two versions differ."""
    return _between(sorted(paired(first, second).items()), Hunk(range(len(first)), range(len(second))))
