"""Tells a person's words from what Codex and its apps put around them."""

import re

from holdover.agents import jsonl
from holdover.agents.codex.shapes import Reply

_INJECTED = (
    "<environment_context>", "<user_instructions>", "# AGENTS.md instructions", "<turn_aborted>",
    "<subagent_notification>", "<skill>", "<user_shell_command>",
)  # fmt: skip
_REQUEST_HEADING = r"(?m)^## My request(?: for Codex)?:"
_IMAGE_TAGS = r"\A(?:\s*<image(?: name=[^>\n]*)?>\s*</image>\s*)+"
_REPLY_TAG = "send_user_message_question_reply>"
_REPLIES, _ONE_REPLY = jsonl.Decoder(list[Reply]), jsonl.Decoder(Reply)
_PREAMBLES = ("# Context from my IDE", "# Files mentioned by the user")


def typed(text: str) -> str:
    """Empty if no person typed it."""
    text = re.sub(_IMAGE_TAGS, "", text)
    start = text.lstrip()
    if not start or start.startswith(_INJECTED):
        return ""
    # The apps put open tabs, attachments and the like first, each under a heading.
    if start.startswith(("#", "<")) and (heading := re.search(_REQUEST_HEADING, start)):
        return start[heading.end() :].strip()
    return "" if start.startswith(_PREAMBLES) else text


def replies_in(words: str) -> list[Reply]:
    """The apps send the answers to a multiple-choice question as a prompt that holds JSON."""
    if not words.startswith("<" + _REPLY_TAG):
        return []
    body = words.strip().removeprefix("<" + _REPLY_TAG).removesuffix("</" + _REPLY_TAG)
    if reply := _ONE_REPLY.part(body):
        return [reply]
    return _REPLIES.part(body) or []


def folder_in(context: str) -> str:
    """The first rollouts name their folder only in the context that they give to the model."""
    match = re.search(r"<cwd>(.+?)</cwd>|Current working directory: (.+)", context)
    return (match[1] or match[2]) if match else ""
