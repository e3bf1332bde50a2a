"""What differs between Linux, macOS and Windows: shells, starting programs, and the spelling of paths."""

import sys

IS_WINDOWS = sys.platform == "win32"
