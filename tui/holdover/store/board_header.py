"""The keys of a board's header as attributes, so that a mistyped key is an error."""

from holdover.text.markdown.document import Document
from holdover.text.markdown.header import with_fields

_EMPTY_IN_YAML = ("~", "null", "None", "none")


def value_of(document: Document, key: str) -> str:
    value = document.fields.get(key, "")
    return "" if value in _EMPTY_IN_YAML else value


class Header:
    """A subclass lists its keys as `Text()` and `Words()` attributes of the same names."""

    def __init__(self, document: Document) -> None:
        self.document = document

    @classmethod
    def changed(cls, document: Document, **values: str | None) -> Document:
        """Sets keys, or removes those given as None. A key that this class does not list is a mistake."""
        if unknown := values.keys() - vars(cls).keys():
            raise TypeError(f"{cls.__name__} has no key {', '.join(sorted(unknown))}")
        return with_fields(document, **values)


class _Key:
    def __set_name__(self, owner: type[Header], name: str) -> None:
        self.name = name


class Text(_Key):
    """A key's value; empty if the key is absent."""

    def __get__(self, header: Header, owner: type[Header]) -> str:
        return value_of(header.document, self.name)


class Words(_Key):
    """A key whose value is a list, separated by spaces."""

    def __get__(self, header: Header, owner: type[Header]) -> list[str]:
        return value_of(header.document, self.name).split()


class BoardHeader(Header):
    """docs/formats.md says what each key means."""

    # How the file is written.
    holdover = Text()
    stamps = Text()

    # Whose board it is.
    session = Text()
    agent = Text()
    model = Text()
    title = Text()
    project = Text()
    repo = Text()
    cwd = Text()
    worktree = Text()
    machine = Text()

    # When its session ran, and how that ended.
    started = Text()
    updated = Text()
    ended = Text()
    ended_on = Text()
    process = Text()
    died = Text()
    recovered = Text()
    dismissed = Text()

    # What triage has decided.
    triaged = Text()
    kept = Words()
    rests = Words()
    reviewed = Text()
    settled = Words()
    departed = Words()
    task = Text()
    state_folded = Text()
    declined = Words()
    lifted = Words()
    passed_over = Text()

    # Its save.
    saved = Text()
    goal = Text()
    branch = Text()
    commit = Text()
    task_seen = Text()
    drafted = Words()
    retired = Text()
    next_session = Text()  # read it as `Board.owner`, which also knows its other name
    claimed_in = Text()

    # What its session has claimed.
    previous_session = Text()
    started_from = Text()
    continues = Text()
    holds = Text()
    block = Text()
