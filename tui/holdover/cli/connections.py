"""The commands that check on clients, or that clients and shells run: doctor, completion, hook and mcp."""

import gc

from holdover.cli import console
from holdover.cli.commands import Options
from holdover.problems import Problem


def doctor(options: Options) -> int:
    from holdover.connect.doctor import examine

    links = examine(options.project)
    if options.json:
        console.data([link._asdict() for link in links])
    else:
        signs = {True: "ok    ", False: "BROKEN", None: "-     "}
        console.say(*(f"{signs[works]}  {name}: {detail}" for name, works, detail in links))
    return int(any(link.works is False for link in links))


def completion(options: Options) -> None:
    import shtab

    from holdover.cli.parsers import whole

    print(shtab.complete(whole(), options.shell))


def hook(options: Options) -> int:
    from holdover.connect.hook import main

    return main([options.agent, "-p", options.project])


def mcp(options: Options) -> None:
    from importlib.util import find_spec

    if not find_spec("mcp"):
        raise Problem("the MCP server is an extra; reinstall from the checkout as '.[mcp]'")
    from holdover.connect.mcp_server import build

    gc.enable()
    build(options.project).run()
