"""Finds the instructions that a person gives again and again, from one chat to the next."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from holdover.text.proposals.exchange import exchanges
from holdover.text.proposals.finding import Strength
from holdover.text.proposals.gist import Gist, gist
from holdover.text.proposals.judging import judge
from holdover.text.proposals.proposal import Proposal
from holdover.text.sections import Kind, Style
from holdover.text.turns import Turn

# In how many chats it must be said. "Use the other one" may well come up twice by chance.
_CHATS_FOR_A_STATED_RULE = 2
_CHATS_FOR_A_HINT = 3


class Instruction(NamedTuple):
    """A sentence that would be proposed as a rule if it were said again."""

    text: str  # masked
    at: float
    turn: int
    is_stated: bool  # its words alone make it a rule


def instructions(turns: Sequence[Turn]) -> list[Instruction]:
    """Each wording once, where it was first said."""
    by_sentence: dict[str, Instruction] = {}
    tried = set()
    for exchange in exchanges(turns):
        for sentence in exchange.sentences:
            if sentence in tried:
                continue
            tried.add(sentence)
            finding = judge(sentence, exchange, Style.WORK, repeat="said again")
            if finding and finding.kind is Kind.RULE:
                proposal = exchange.proposal(sentence, finding.kind, finding.why)
                is_stated = finding.strength is Strength.STATED
                by_sentence[sentence] = Instruction(proposal.text, proposal.at, proposal.turn, is_stated)
    return list(by_sentence.values())


class _Habit:
    """One instruction in all its wordings."""

    def __init__(self, first: Gist) -> None:
        self.gist = first
        self.by_chat: dict[int, Instruction] = {}

    def is_settled(self) -> bool:
        is_stated = any(said.is_stated for said in self.by_chat.values())
        return len(self.by_chat) >= (_CHATS_FOR_A_STATED_RULE if is_stated else _CHATS_FOR_A_HINT)

    def proposal(self) -> Proposal:
        uses = Counter(said.text for said in self.by_chat.values())
        usual = max(self.by_chat.values(), key=lambda said: (said.is_stated, uses[said.text], said.at))
        why = f"said in {len(self.by_chat)} chats"
        return Proposal(text=usual.text, kind=Kind.RULE, at=usual.at, why=why, turn=usual.turn)


class RepeatedRule(NamedTuple):
    proposal: Proposal
    chats: int


def _without_variants(rules: list[RepeatedRule]) -> list[RepeatedRule]:
    """A long rule is often typed with a slip or an addition. Only its most frequent form is given."""
    distinct: list[RepeatedRule] = []
    for rule in rules:
        if not any(gist(rule.proposal.text).is_variant_of(gist(other.proposal.text)) for other in distinct):
            distinct.append(rule)
    return distinct


def repeated(chats: Iterable[Sequence[Instruction]]) -> list[RepeatedRule]:
    """From each chat's instructions, those that come back; the most frequent first."""
    habits: list[_Habit] = []
    by_term: dict[str, list[_Habit]] = defaultdict(list)
    counted = set()
    for number, chat in enumerate(chats):
        for said in chat:
            if said.at and (said.text, said.at) in counted:
                continue  # A forked chat holds a copy of its parent's turns.
            counted.add((said.text, said.at))
            meaning = gist(said.text)
            # A like sentence shares most terms, and so one of any half of them: the rarer half is quicker.
            rarest_first = sorted(meaning.terms, key=lambda term: (len(by_term[term]), term))
            near = (habit for term in rarest_first[: len(rarest_first) // 2 + 1] for habit in by_term[term])
            habit = next((habit for habit in near if meaning.is_like(habit.gist)), None)
            if habit is None:
                habits.append(habit := _Habit(meaning))
                for term in meaning.terms:
                    by_term[term].append(habit)
            habit.by_chat[number] = said
    rules = [RepeatedRule(habit.proposal(), len(habit.by_chat)) for habit in habits if habit.is_settled()]
    return _without_variants(sorted(rules, key=lambda rule: (-rule.chats, -rule.proposal.at)))
