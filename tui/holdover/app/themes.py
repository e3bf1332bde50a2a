"""Two quiet themes, and where the stylesheets are."""

from pathlib import Path

from textual.theme import Theme


def _theme(name: str, dark: bool, background: str, surface: str, foreground: str, **colours: str) -> Theme:
    text = {f"text-{role}": colour for role, colour in colours.items()}
    return Theme(
        name,
        colours["primary"],
        colours["secondary"],
        colours["warning"],
        colours["error"],
        colours["success"],
        colours["warning"],
        foreground,
        background,
        surface,
        surface,
        dark=dark,
        variables=text,
    )


THEMES = (
    _theme(
        "holdover-dark",
        True,
        "#16181d",
        "#1e2129",
        "#d9dce3",
        primary="#82aaf0",
        secondary="#b9a0e8",
        success="#8fcb9b",
        warning="#e5bb74",
        error="#ec8a8a",
    ),
    _theme(
        "holdover-light",
        False,
        "#faf8f4",
        "#f1eee7",
        "#1d2027",
        primary="#2a5db0",
        secondary="#7449b5",
        success="#23753a",
        warning="#96600a",
        error="#b5333a",
    ),
)


def stylesheets() -> list[Path]:
    """Beside the package when it is installed, and at the top of a checkout."""
    package = Path(__file__).parents[1]
    folder = package / "styles" if (package / "styles").is_dir() else package.parents[1] / "styles"
    return sorted(folder.glob("*.tcss"))
