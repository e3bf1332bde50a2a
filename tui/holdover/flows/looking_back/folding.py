"""Folds an entry of the timeline after all."""

from holdover.core.fates import Past, PastEntry
from holdover.core.place import Place
from holdover.flows.looking_back import restoring
from holdover.flows.triage import applying
from holdover.flows.triage.outcome import Outcome
from holdover.flows.triage.verdicts import FOLD, Adviser, Verdict
from holdover.problems import NeedsChoice, Problem
from holdover.store import departures
from holdover.store.departures import Fate
from holdover.store.draft import Draft
from holdover.store.journal import Verb
from holdover.text.sections import Kind


def fold_after_all(place: Place, path: str, wanted: PastEntry, kind: Kind | None = None) -> Outcome:
    """`kind` is the person's choice of section. The board's other entries stay as they were judged."""

    def build(draft: Draft) -> Outcome:
        board, handoff = place.open(path), place.handoff_to_edit(draft)
        past = Past(place, handoff)
        entry = restoring.find(past, board, wanted)
        if entry.item:
            raise Problem("that entry is in the handoff already")
        folded_as = Kind(entry.kind) if kind is None else kind
        obstacle = Adviser(place, board, handoff).obstacle(folded_as, entry.text)
        if obstacle and kind != Kind.NEXT:
            raise NeedsChoice(f"that entry needs a section: {obstacle}")
        # The handoff gains the text, so it is replaced before the board is.
        draft.write(place.handoff_path, draft.read(place.handoff_path))
        if entry.fate in (Fate.FOLDED, Fate.DISCARDED):
            restoring.put_back(draft, past, board, entry)
        board = board.holding(draft.read(path) or board.document)
        positions = departures.positions_of(board.entries, past.departures(board))
        keys = dict(zip(board.entries, board.document.entry_keys(), strict=True))
        key = next(keys[present] for present, position in positions.items() if position == entry.position)
        kept = [keys[present] for present in board.kept]
        return applying.stage(
            place, draft, path, {key: Verdict(FOLD, folded_as)}, seen=[key, *kept], clears_markers=False
        )

    if wanted.fate == Fate.FOLDED and not wanted.item:
        restoring.require_nowhere_else(place, wanted.text)
    return place.change(Verb.TRIAGE, build)
