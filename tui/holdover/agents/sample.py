"""A made-up chat, which the demo has the default client write as one of its records."""

from typing import NamedTuple


class SampleChat(NamedTuple):
    session: str
    cwd: str
    turns: list[tuple[str, str]]  # the person's and the model's in turn, each with its time in ISO 8601
    tokens: int
    died: bool  # the last turn is an outage's message
