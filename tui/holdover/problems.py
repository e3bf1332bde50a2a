"""Faults that a person can act on. Each is shown as one line, never as a traceback."""


class Problem(Exception):
    status = 1


class Misuse(Problem):
    status = 2


class NeedsChoice(Problem):
    status = 3


def explain(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return str(error)
