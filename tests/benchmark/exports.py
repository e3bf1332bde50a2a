"""Times `import` on large generated exports, beside `json` merely loading them."""

import json
import shutil
import sys

from benchmark import inputs
from benchmark.timing import compare, process
from support.commands import PROGRAM
from support.exports import ChatGptChat, ClaudeChat

LOAD = "import json, sys; json.load(open(sys.argv[1], 'rb'))"


def write_export(path, site, size):
    """Chats of 1 to 20 exchanges, with prompts of about 40 words and replies of about 250."""
    prompts = [inputs.words(inputs.dice.randint(5, 75)) for _ in range(500)]
    replies = [inputs.words(inputs.dice.randint(50, 450)) for _ in range(500)]
    with path.open("w") as file:
        separator = "["
        while file.tell() < size:
            chat = site(f"chat-{file.tell()}", inputs.words(4))
            for _ in range(inputs.dice.randint(1, 20)):
                chat.exchange(inputs.dice.choice(prompts), inputs.dice.choice(replies))
            file.write(separator + json.dumps(chat.data))
            separator = ", "
        file.write("]")


def imports(folder, options):
    export = folder / "export.json"

    def empty_the_store():
        shutil.rmtree(folder / ".handoffs", ignore_errors=True)

    for name, site in (("ChatGPT", ChatGptChat), ("claude.ai", ClaudeChat)):
        write_export(export, site, 10**9)
        compare(
            f"`import`, 1 GB from {name}",
            process([PROGRAM, "import", export, "-p", "old"], folder, before=empty_the_store),
            process([sys.executable, "-c", LOAD, export], folder),
            "`json.load`",
            goal=3,
            rounds=1,
        )
