"""What a model may do unasked, as patterns, for clients whose own rules cannot say it safely.

Python and JavaScript read these patterns alike. Each must match the whole of its text.
"""

import re

from holdover.system import IS_WINDOWS

# None of these runs a command of the caller's choosing, reads any file, gives a verdict or takes over.
PRE_ALLOWED = ("note", "brief", "recall", "save", "load", "block next")

# The parts of an argument, none of which a POSIX shell expands or obeys.
_BARE = r"[A-Za-z0-9_.,:/=+@-]"
_SINGLE_QUOTED = r"'[^']*(?<!\\)'"  # fish would take a backslash at the end to escape the quote
_DOUBLE_QUOTED = r'"[^"$`\\!]*"'

# The same for PowerShell, which also takes curly quotes for quotes, and reads @ and a comma as code.
_BARE_ON_WINDOWS = r"[A-Za-z0-9_.:/=+-]"
_QUOTED_IN_POWERSHELL = "['‘’‚‛][^'‘’‚‛]*['‘’‚‛]"
# What is text in sh, PowerShell and cmd alike. cmd knows no single quotes, and expands % in double ones.
_QUOTED_IN_ANY_SHELL = r'"[^"“”„$`\\!%\r\n]*"'


def _command_of(*parts: str) -> str:
    """One pre-allowed command and plain arguments: no redirection, pipe, chain, variable or substitution."""
    return rf"holdover (?:{'|'.join(PRE_ALLOWED)})(?: (?: |{'|'.join(parts)})*)?"


PLAIN_COMMAND = _command_of(_BARE, _SINGLE_QUOTED, _DOUBLE_QUOTED)
PLAIN_IN_POWERSHELL = _command_of(_BARE_ON_WINDOWS, r"\\", _QUOTED_IN_POWERSHELL)
PLAIN_IN_ANY_SHELL = _command_of(_BARE_ON_WINDOWS, _QUOTED_IN_ANY_SHELL)
DRAFT_NAME = r"[A-Za-z0-9_-]+\.md"


def plain_command(*, windows: bool = IS_WINDOWS) -> str:
    """For a client that does not say which shell it uses."""
    return PLAIN_IN_ANY_SHELL if windows else PLAIN_COMMAND


def is_plain_command(command: object) -> bool:
    return isinstance(command, str) and bool(re.fullmatch(plain_command(), command))
