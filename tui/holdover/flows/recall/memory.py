"""A project's memory: its handoff and kept entries, and nothing else. It has an index file of its own."""

import zlib
from collections.abc import Container
from enum import StrEnum
from typing import NamedTuple

from holdover.core.place import Place
from holdover.store.index import file_signature
from holdover.store.passage_index import Contents, PassageIndex, Source
from holdover.store.traits import Trait
from holdover.text.ranking import need, query, vocabulary
from holdover.text.ranking.passages import Passage
from holdover.text.ranking.scoring import Ranking, source_of
from holdover.text.sections import Kind

_CANDIDATES = 60
_PROMPT_ENDS_READ = 1500  # characters; what lies between them in a longer prompt is mostly pasted
_MOST_PROMPT_TERMS = 60
# A question of nothing but these words asks for a section, whose items seldom hold its name.
_WORDS_FOR_A_KIND = {
    Kind.NEXT: "next task step todo",
    Kind.BLOCKER: "blocker block",
    Kind.STATE: "current state status",
    Kind.UNVERIFIED: "unverified",
    Kind.FILE: "key file",
    Kind.TRAP: "known trap gotcha pitfall",
    Kind.DECISION: "decision decide",
    Kind.QUESTION: "open question thread",
    Kind.RULE: "house rule",
}


class Origin(StrEnum):
    HANDOFF = "handoff"
    KEPT = "kept"


class Memory(NamedTuple):
    text: str
    source: Origin
    label: str  # a handoff item's section; for a kept entry, its worktree if that is another
    kind: str
    at: float  # 0 if that is not known


def _keeping_boards(place: Place) -> dict[str, str]:
    """Signatures by path. The trait for kept entries leaves out rules, so boards with rules are added."""
    return place.board_folder.signatures(Trait.KEPT) | place.board_folder.signatures(Trait.RULES)


def _passages(place: Place, origin: Origin) -> list[Passage]:
    from holdover.core import note_passages  # Most prompts find the index up to date.

    if origin is Origin.HANDOFF:
        return note_passages.of_handoff(place, place.handoff(), only_what_holds=True)
    boards = filter(None, map(place.board_folder.open, sorted(_keeping_boards(place))))
    return [passage for board in boards for passage in note_passages.of_kept_entries(place, board)]


def _up_to_date(place: Place, index: PassageIndex) -> dict[Origin, Source]:
    project = f"{place.project.folder}\n".encode(errors="replace").decode()
    handoff_path = place.handoff_path
    names = {
        Origin.HANDOFF: f"{project}{handoff_path!a}",
        Origin.KEPT: f"{project}kept {place.linked_worktree!a}",
    }
    boards = sorted(_keeping_boards(place).values())
    signatures = {
        Origin.HANDOFF: file_signature(handoff_path),
        Origin.KEPT: f"{zlib.crc32(' '.join(boards).encode())} {len(boards)}",
    }
    known = {name: source.signature for name, source in index.sources(project).items()}
    stale = [origin for origin in Origin if known.get(names[origin]) != signatures[origin]]
    index.update(Contents(names[origin], signatures[origin], _passages(place, origin)) for origin in stale)
    sources = index.sources(project)
    return {origin: sources[name] for origin, name in names.items() if name in sources}


def _kind_asked_for(terms: list[query.Term]) -> Kind:
    forms = [set(vocabulary.with_plain_forms([term.text])) for term in terms]
    for kind, words in _WORDS_FOR_A_KIND.items():
        if forms and all(each.intersection(words.split()) for each in forms):
            return kind
    return Kind.NONE


def _ranked(
    place: Place, question: str, terms: list[query.Term], kind: Kind = Kind.NONE
) -> tuple[Ranking, dict[int, Memory]]:
    """The memories of that kind and then those that share anything with the question, by passage id."""
    index = PassageIndex(lambda: place.store.local("recall.db"), place.store.index.patience)

    def ask() -> tuple[Ranking, dict[int, Memory]]:
        sources = _up_to_date(place, index)
        origins = {source.id: origin for origin, source in sources.items()}
        ranking = index.rank(question, terms, sources.values())
        of_kind = [number for source in sources.values() if kind for number in index.of_kind(kind, source)]
        passages = index.passages({*of_kind, *ranking.candidates(_CANDIDATES)})

        def merit(number: int) -> tuple[float, ...]:
            passage = passages[number]
            if kind and passage.kind == kind:  # The handoff's word comes before an older one that was kept.
                return float("inf"), origins[source_of(number)] is Origin.HANDOFF, passage.at, -number
            return ranking.score(number, passage.text), passage.at, number

        def memory(number: int) -> Memory:
            passage = passages[number]
            return Memory(passage.text, origins[source_of(number)], passage.label, passage.kind, passage.at)

        by_text: dict[str, int] = {}
        for number in sorted(passages, key=merit, reverse=True):
            by_text.setdefault(passages[number].text, number)
        return ranking, {number: memory(number) for number in by_text.values()}

    try:
        return index.unbroken(ask)
    finally:
        index.close()


def recall(place: Place, question: str) -> list[Memory]:
    """What best answers a question, best first."""
    terms = query.search_terms(question)
    _, memories = _ranked(place, question, terms, _kind_asked_for(terms))
    return list(memories.values())


def needed_by(place: Place, prompt: str, told: Container[str]) -> list[Memory]:
    """What a prompt needs although it did not ask, best first, but for the texts that were `told`."""
    if len(prompt) > 2 * _PROMPT_ENDS_READ:
        prompt = f"{prompt[:_PROMPT_ENDS_READ]}\n{prompt[-_PROMPT_ENDS_READ:]}"
    terms = query.terms_of(prompt.encode(errors="replace").decode())
    if len(terms) > _MOST_PROMPT_TERMS:
        middle = terms[_MOST_PROMPT_TERMS // 2 : -_MOST_PROMPT_TERMS // 2]
        dropped = {term for term in middle if term.shape is not query.Shape.CODE}
        terms = [term for term in terms if term not in dropped][: 2 * _MOST_PROMPT_TERMS]
    if not terms:
        return []
    ranking, memories = _ranked(place, prompt, terms + query.folders_in(terms))
    best = list(memories)[: need.MOST_ITEMS]
    # A trap, or an item about a file that the prompt names, may rank low and is needed all the same.
    traps = [number for number, memory in memories.items() if memory.kind == Kind.TRAP][: need.MOST_ITEMS]
    others = [number for number in list(memories)[need.MOST_ITEMS :] if need.names_its_code(number, ranking)]
    needed = [
        memories[number]
        for number in dict.fromkeys(traps + best + others)
        if need.is_needed(number, ranking, memories[number].kind, memories[number].text)
    ]
    return [memory for memory in needed if memory.text not in told][: need.MOST_ITEMS]
