"""The `recall` command."""

from holdover.cli import console
from holdover.cli.commands import Options
from holdover.core.place import locate
from holdover.flows.recall import memory, wording
from holdover.text import times
from holdover.text.ranking.query import checked


def recall(options: Options) -> None:
    question = checked(" ".join(options.words))
    memories = memory.recall(locate(options.project), question)[: wording.MOST_ANSWERS]
    if options.json:
        console.data(
            [
                {
                    "text": each.text,
                    "source": each.source,
                    "at": times.iso(each.at) if each.at else None,
                    "label": each.label,
                    "kind": each.kind,
                }
                for each in memories
            ]
        )
    elif memories:
        console.say(wording.as_list(memories, wording.ANSWER_CHARACTERS))
    else:
        console.say(wording.NOTHING)
