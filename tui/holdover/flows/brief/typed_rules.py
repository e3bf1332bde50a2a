"""The rules and corrections that the person typed earlier in this same chat, which a compaction drops."""

from holdover.core import chats
from holdover.flows.brief.context import Context
from holdover.flows.brief.layout import Line


def lines(context: Context, rule_lines: list[Line]) -> list[Line]:
    """The newest first, without those that are in force anyway or that the person has turned down."""
    if not context.session or not chats.record_files(session=context.session, imported=False):
        return []
    # A new session has no record yet, and its brief does not pay for importing the proposer.
    from holdover.flows.proposals.offering import typed_rules

    typed = typed_rules(context.place, context.session, in_force=[line.words for line in rule_lines])
    return [
        Line(rule.text, after=f" (later: “{rule.later}”)" if rule.later else "") for rule in reversed(typed)
    ]
