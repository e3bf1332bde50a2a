"""What a language's table can say about a sentence."""

from enum import Enum, auto


class Cue(Enum):
    # Enough for a proposal.
    STANDING = auto()  # always, never, from now on
    PROHIBITION = auto()
    PREFERENCE = auto()
    REPROACH = auto()  # I told you
    DECISION = auto()
    REJECTION = auto()  # we don't need it
    FACT = auto()  # about the project or its surroundings
    IDENTITY = auto()  # who the person is

    # Enough only with a second sign.
    NORM = auto()  # should, must
    CARE = auto()  # make sure
    METHOD = auto()  # how to work: use this, do that first
    CONTRAST = auto()  # this and not that

    # Second signs.
    GENERAL = auto()  # every, only, by default
    MEANS = auto()  # names what to do it with
    EMPHASIS = auto()
    OBJECTION = auto()  # the message opens with "no"

    # In a casual chat, the person telling of their own life.
    SELF = auto()
    EVENT = auto()
    CIRCUMSTANCE = auto()  # a time, a relative, a home, a job
    TASTE = auto()
    REACTION = auto()  # leans on what was just said: it was great
    ENCOURAGEMENT = auto()  # an order only in form: don't give up
    COURTESY = auto()  # about the listener, or about the talk itself

    # Reasons to leave a sentence out.
    QUESTION = auto()
    REQUEST = auto()  # a question only in form: can you
    PASSING = auto()  # yet, this time
    DOUBT = auto()
    POINTER = auto()  # means nothing away from its chat: option B, use that
    FAULT = auto()  # a bug report
    REPORTED = auto()  # someone else's words
    PERMISSION = auto()  # takes an earlier rule back

    # Where the work was left.
    PLAN = auto()
    TASK = auto()  # asks for some work
    FAREWELL = auto()
    ASSENT = auto()  # the whole clause is a yes, a thanks or a "go on"

    # In the model's reply.
    APOLOGY = auto()
    CONCESSION = auto()  # you're right
    FINISHED = auto()


# A pattern is tried on a sentence in lower case, with its quotations and code blanked out.
# `^` and `$` match at both ends of the sentence and of each of its clauses.
Table = dict[Cue, str]
