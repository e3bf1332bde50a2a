"""A screen as text that a diff can show: its characters, then a letter for each cell's style."""

import os
import zlib
from collections import Counter
from string import ascii_letters, digits

from support.commands import ROOT

FOLDER = ROOT / "tests/workspace/snapshots"
UPDATING = bool(os.environ.get("HOLDOVER_UPDATE_SNAPSHOTS"))  # Read before the environment is cleared.
_LETTERS = ascii_letters + digits
_EFFECTS = ("bold", "dim", "strike", "underline", "reverse")


def _look(character, style):
    """What an eye can tell of a cell's style. A space shows only its background."""
    background = f"on {style.bgcolor.get_truecolor().hex}" if style and style.bgcolor else "on none"
    if character == " " and not (style and style.reverse):
        return background
    effects = [effect for effect in _EFFECTS if getattr(style, effect)]
    return " ".join([style.color.get_truecolor().hex, background, *effects])


def _letters(cells):
    """A look's letter comes from its own name, so that a new look seldom changes the others' letters."""
    ((commonest, _),) = cells.most_common(1)
    letters = {commonest: "."}
    for look in sorted(cells.keys() - {commonest}):
        start = zlib.crc32(look.encode()) % len(_LETTERS)
        letters[look] = next(c for c in _LETTERS[start:] + _LETTERS if c not in letters.values())
    return letters


def snapshot(app):
    strips = app.screen._compositor.render_strips()
    rows = [[_look(character, part.style) for part in strip for character in part.text] for strip in strips]
    letters = _letters(Counter(look for row in rows for look in row))
    style_rows = ["".join(letters[look] for look in row) for row in rows]
    legend = [f"{letter} {look}" for look, letter in letters.items()]
    return "\n".join([*(strip.text.rstrip() for strip in strips), "", *style_rows, "", *legend, ""])
