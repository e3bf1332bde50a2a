"""A brief's own words. A chat's reads like a note between friends."""

from typing import NamedTuple

from holdover.text.sections import Style


class Voice(NamedTuple):
    session: str  # what one session is called
    rules: str
    typed_rules: str
    left_off: str
    live: str
    silent: str
    waiting: str
    own_board: str
    kept: str
    handoff: str


VOICES = {
    Style.CHAT: Voice(
        session="chat",
        rules="Our house rules:",
        typed_rules="What I asked of you earlier in this chat, in my own words:",
        left_off="Where we left off {} (that chat is closed, so this is history until we bring it up):",
        live="We also have {} going right now.",
        silent="We had {} with no notes",
        waiting="We have not yet sorted the notes of {}",
        own_board="Our notes from this chat so far:",
        kept="Things we wanted to hold on to:",
        handoff="The longer story is in {}.",
    ),
    Style.WORK: Voice(
        session="session",
        rules="Rules in force:",
        typed_rules="Rules and corrections that the person typed earlier in this chat:",
        left_off="Previous session, {} (closed history, not work in progress):",
        live="Live in this project now: {}.",
        silent="{} left no notes",
        waiting="Waiting for triage: the notes of {}",
        own_board="This session's board:",
        kept="Kept notes:",
        handoff="The whole handoff is {}.",
    ),
}
