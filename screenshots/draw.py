"""Draws the pictures in this folder from the real app, on the demo's projects.

Needs the `screenshots` extra, and the Fira Code and Noto fonts.
"""

import asyncio
from collections.abc import Callable
from pathlib import Path

from picture import picture
from PIL.Image import Image

from holdover.app.app import Holdover
from holdover.core.place import Place, locate
from holdover.flows.demo.projects import samples

HERE = Path(__file__).parent
WIDE = (132, 32)
TO_THE_CHAT_WITH_NO_NOTES = "a enter"
SCENES = {
    "proposals": (WIDE, "dark", f"{TO_THE_CHAT_WITH_NO_NOTES} f f"),
    "reader": (WIDE, "light", f"{TO_THE_CHAT_WITH_NO_NOTES} l down right k down"),
    "triage": (WIDE, "dark", "f f d f f"),
    "next-session": (WIDE, "light", "f f d f f k k t"),
    "work": (WIDE, "dark", "p down enter a"),
    "takeover": (WIDE, "dark", "1 end"),
    "blocks": (WIDE, "dark", "p down enter B"),
    "timeline": (WIDE, "dark", "a enter enter d f enter T down down"),
    "review": (WIDE, "light", "V k d f"),
}


OUR_TASK = "Move the monthly report to export_v2\n"
CONFLICT = f"""\
<<<<<<< HEAD
{OUR_TASK}1. Swap the import in report.py.
2. Compare December's totals.
=======
Find out why refunds are exported twice
1. Start from the fixture for March.
>>>>>>> origin/main
"""


def pull_a_conflict(place: Place) -> None:
    handoff = Path(locate("ledger", store=place.store).handoff_path)
    handoff.write_text(handoff.read_text().replace(OUR_TASK, CONFLICT))


async def frames(
    size: tuple[int, int],
    theme: str,
    keys: str,
    each_key: bool = False,
    prepare: Callable[[Place], None] | None = None,
) -> list[Image]:
    with samples() as place:
        if prepare:
            prepare(place)
        app = Holdover(place)
        app.theme = app.saved_theme = f"holdover-{theme}"
        async with app.run_test(size=size) as pilot:
            found = []
            for key in ["", *keys.split()]:
                await pilot.press(*key.split())
                await pilot.pause(0.4)
                if each_key:
                    found.append(picture(app, 1))
            return found or [picture(app)]


async def main() -> None:
    for name, scene in SCENES.items():
        (await frames(*scene))[0].quantize(255).save(HERE / f"{name}.png", optimize=True)
    (merge,) = await frames(WIDE, "dark", "p down enter C", prepare=pull_a_conflict)
    merge.quantize(255).save(HERE / "merge.png", optimize=True)
    loop = await frames((120, 28), "dark", f"{TO_THE_CHAT_WITH_NO_NOTES} up f f f k t", each_key=True)
    first, *rest = loop[-6:]
    pauses = [2500, *[1300] * (len(rest) - 1), 4000]
    first.save(HERE / "triage.gif", save_all=True, append_images=rest, duration=pauses, loop=0, optimize=True)


if __name__ == "__main__":
    asyncio.run(main())
