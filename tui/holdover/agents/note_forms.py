"""How a model is told to quote a note, so that its shell passes the words on whole."""

from typing import NamedTuple


class NoteForm(NamedTuple):
    example: str
    quoting: str


POSIX = NoteForm("'…'", """Keep the single quotes; write an apostrophe as '"'"'.""")
# PowerShell takes a curly apostrophe for a quote, and its version 5 drops straight double quotes.
POWERSHELL = NoteForm(
    "'…'", "Keep the single quotes; double each ' or ’ inside, and write “ ” for double quotes."
)
POSIX_OR_POWERSHELL = NoteForm(
    "'…'", f"""In PowerShell: {POWERSHELL.quoting} In Bash, write an apostrophe as '"'"'."""
)
# cmd knows no single quotes and no second line.
ANY_SHELL = NoteForm(
    '"…"', 'Keep the double quotes, and write one line with none of " “ ” $ ` % ! or \\ inside.'
)
