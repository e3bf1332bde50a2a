"""What a model may do unasked, as patterns, for clients whose own rules cannot say it safely.

Python and JavaScript read these patterns alike. Each must match the whole of its text.
"""

import re
import sys

# None of these runs a command of the caller's choosing, reads any file, gives a verdict or takes over.
PRE_ALLOWED = ("note", "brief", "recall", "save", "load", "block next")

# The parts of an argument, none of which a POSIX shell expands or obeys.
_BARE = r"[A-Za-z0-9_.,:/=+@-]"
_SINGLE_QUOTED = r"'[^']*(?<!\\)'"  # fish would take a backslash at the end to escape the quote
_DOUBLE_QUOTED = r'"[^"$`\\!]*"'

# One pre-allowed command and plain arguments: no redirection, pipe, chain, variable or substitution.
PLAIN_COMMAND = rf"holdover (?:{'|'.join(PRE_ALLOWED)})(?: (?: |{_BARE}|{_SINGLE_QUOTED}|{_DOUBLE_QUOTED})*)?"
DRAFT_NAME = r"[A-Za-z0-9_-]+\.md"


def is_plain_command(command: object) -> bool:
    """Never on Windows, where the shell may be one that reads quotes in another way."""
    return sys.platform != "win32" and isinstance(command, str) and bool(re.fullmatch(PLAIN_COMMAND, command))
