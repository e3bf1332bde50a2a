"""Two quiet themes, and where the stylesheets are."""

import os
from pathlib import Path

from textual.theme import Theme

_LIGHT_BACKGROUNDS = ("7", "15")  # white and bright white, as terminals report them in COLORFGBG


def _theme(name: str, *, dark: bool, background: str, surface: str, foreground: str, **accents: str) -> Theme:
    return Theme(
        name,
        primary=accents["primary"],
        secondary=accents["secondary"],
        warning=accents["warning"],
        error=accents["error"],
        success=accents["success"],
        accent=accents["warning"],
        foreground=foreground,
        background=background,
        surface=surface,
        panel=surface,
        dark=dark,
        variables={f"text-{role}": colour for role, colour in accents.items()},
    )


DARK = _theme(
    "holdover-dark",
    dark=True,
    background="#16181d",
    surface="#1e2129",
    foreground="#d9dce3",
    primary="#82aaf0",
    secondary="#b9a0e8",
    success="#8fcb9b",
    warning="#e5bb74",
    error="#ec8a8a",
)
LIGHT = _theme(
    "holdover-light",
    dark=False,
    background="#faf8f4",
    surface="#f1eee7",
    foreground="#1d2027",
    primary="#2a5db0",
    secondary="#7449b5",
    success="#23753a",
    warning="#96600a",
    error="#b5333a",
)


def for_this_terminal() -> Theme:
    background = os.environ.get("COLORFGBG", "").rpartition(";")[2]
    return LIGHT if background in _LIGHT_BACKGROUNDS else DARK


def stylesheets() -> list[Path]:
    """Beside the package when it is installed, and at the top of a checkout.

    All are read at the start, since a screen that brought its own would have every one parsed again.
    """
    package = Path(__file__).parents[1]
    folder = package / "styles" if (package / "styles").is_dir() else package.parents[1] / "styles"
    return sorted(folder.glob("*.tcss"))
