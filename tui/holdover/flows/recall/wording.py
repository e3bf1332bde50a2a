"""Words memories for a model to read, within a number of characters."""

from holdover.flows.brief.layout import Line, widest_that_fits
from holdover.flows.recall.memory import Memory, Origin
from holdover.text import times
from holdover.text.display import clip, item
from holdover.text.sections import Kind

MOST_ANSWERS = 5
ANSWER_CHARACTERS = 1200  # about 300 tokens
NOTHING = "Nothing that was kept or folded fits. Try other words."
_NARROWEST = 100
_LONGEST_LABEL = 40


def _line(memory: Memory) -> Line:
    facts = [clip(memory.label, _LONGEST_LABEL), times.day(memory.at) if memory.at else ""]
    if memory.source is Origin.KEPT:
        # An old task must not read as the next one.
        facts.insert(0, f"kept {'earlier plan' if memory.kind == Kind.NEXT else memory.kind or 'note'}")
    return Line(memory.text, after=f" ({', '.join(filter(None, facts))})" if any(facts) else "")


def as_list(memories: list[Memory], characters: int) -> str:
    lines = [_line(memory) for memory in memories]
    width = widest_that_fits(lines, characters, _NARROWEST, characters)
    return "\n".join(item(line.within(width)) for line in lines)
