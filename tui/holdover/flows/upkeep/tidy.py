"""Conforms and prunes a handoff, and edits its items."""

import os
from collections.abc import Callable, Mapping

from holdover.core import sources
from holdover.core.place import Place
from holdover.flows.triage.applying import model_of
from holdover.flows.upkeep.checking import naming, required, style_of
from holdover.problems import Problem
from holdover.store import placed_headings
from holdover.store.board import MANUAL
from holdover.store.draft import Draft
from holdover.store.journal import Verb
from holdover.store.traits import Trait
from holdover.text import times
from holdover.text.display import clip, count
from holdover.text.handoff import check, conform, fold, prune
from holdover.text.markdown import edits
from holdover.text.markdown.document import Document, Entry, EntryKey, edited
from holdover.text.sections import Style

_QUOTED = 40


def stage_answers(place: Place, draft: Draft, answers: Mapping[str, str]) -> None:
    if answers:
        record = draft.read(place.project.record) or Document()
        draft.write(place.project.record, placed_headings.with_answers(record, answers))


def stage_conform(place: Place, draft: Draft, path: str, answers: Mapping[str, str]) -> conform.Conformed:
    document = required(draft, path)
    placed = placed_headings.answers_in(place.record()) | dict(answers)
    with naming(path):
        result = conform.conform(document, style_of(place, path, document), placed)
    draft.write(path, result.document)
    stage_answers(place, draft, answers)
    draft.summary = f"{os.path.basename(path)}: {count(len(result.moves), 'heading')} mapped"
    return result


def stage_prune(place: Place, draft: Draft, path: str) -> prune.Pruned:
    document = required(draft, path)
    if style_of(place, path, document) == Style.CHAT:
        why_not = "Only a person removes anything from a chat's handoff."
        return prune.Pruned(document, [], why_not)
    with naming(path):
        result = prune.prune(document)
    draft.write(path, result.document)
    before, after = check.length(document), check.length(result.document)
    draft.summary = f"{os.path.basename(path)}: {before} to {after} lines"
    return result


def apply_conform(place: Place, path: str, answers: Mapping[str, str]) -> conform.Conformed:
    return place.change(Verb.CONFORM, lambda draft: stage_conform(place, draft, path, answers))


def apply_prune(place: Place, path: str) -> prune.Pruned:
    return place.change(Verb.PRUNE, lambda draft: stage_prune(place, draft, path))


def _on_item(
    place: Place, verb: Verb, key: EntryKey, change: Callable[[Document, Entry, Style], Document]
) -> None:
    def build(draft: Draft) -> None:
        document = place.handoff_to_edit(draft)
        item = dict(zip(document.entry_keys(), document.entries, strict=True)).get(key)
        with naming(place.handoff_path):
            if not item:
                raise Problem("that item has changed on disk; nothing was changed")
            changed = change(document, item, place.style(document))
        draft.write(place.handoff_path, changed)
        sources.follow(place, draft)
        draft.summary = f"“{clip(item.text, _QUOTED)}”"

    place.change(verb, build)


def reword(place: Place, key: EntryKey, words: str) -> None:
    _on_item(
        place, Verb.EDIT, key, lambda document, item, _: edited(document, [edits.rewording(item, words, "")])
    )


def close(place: Place, key: EntryKey, answer: str = "") -> None:
    last = place.board_folder.first(Trait.BOARD)
    model = (model_of(last) or last.agent) if last else MANUAL
    stamp = f"{times.day(times.now())} · {model}"
    _on_item(
        place, Verb.CLOSE, key, lambda document, item, style: fold.close(document, item, answer, style, stamp)
    )
