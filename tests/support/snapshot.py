"""A screen as text that a diff can show: its characters, then a letter for each cell's style."""

import os
from string import ascii_letters, digits

from support.commands import ROOT

FOLDER = ROOT / "tests/workspace/snapshots"
UPDATING = bool(os.environ.get("HOLDOVER_UPDATE_SNAPSHOTS"))  # Read before the environment is cleared.
_EFFECTS = ("bold", "dim", "strike", "underline", "reverse")


def _look(character, style):
    """What an eye can tell of a cell's style. A space shows only its background."""
    background = f"on {style.bgcolor.get_truecolor().hex}" if style and style.bgcolor else "on none"
    if character == " " and not (style and style.reverse):
        return background
    effects = [effect for effect in _EFFECTS if getattr(style, effect)]
    return " ".join([style.color.get_truecolor().hex, background, *effects])


def snapshot(app):
    strips = app.screen._compositor.render_strips()
    letters = {}
    unused = iter("." + ascii_letters + digits)
    style_rows = []
    for strip in strips:
        looks = [_look(character, segment.style) for segment in strip for character in segment.text]
        for look in looks:
            if look not in letters:
                letters[look] = next(unused)
        style_rows.append("".join(letters[look] for look in looks))
    legend = [f"{letter} {look}" for look, letter in letters.items()]
    return "\n".join([*(strip.text.rstrip() for strip in strips), "", *style_rows, "", *legend, ""])
