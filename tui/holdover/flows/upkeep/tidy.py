"""Conforms and prunes a handoff, and edits its items."""

import os
from collections.abc import Callable, Mapping

from holdover.core.place import Place
from holdover.flows.triage.applying import model_of
from holdover.flows.upkeep.checking import STAYS, required, stays, style_of
from holdover.problems import Problem
from holdover.store.board import MANUAL
from holdover.store.draft import Draft
from holdover.text import times
from holdover.text.display import clip, count
from holdover.text.handoff import check, conform, fold, placing, prune
from holdover.text.markdown import edits
from holdover.text.markdown.document import Document, Entry, EntryKey, edited


def stage_conform(place: Place, draft: Draft, path: str, answers: Mapping[str, str]) -> conform.Conformed:
    document, known = required(draft, path), stays(place)
    placed = dict.fromkeys(known, conform.STAYS) | dict(answers)
    try:
        result = conform.conform(document, style_of(place, path, document), placed)
    except Problem as problem:
        raise Problem(f"{path}: {problem}") from None
    draft.write(path, result.document)
    if new := [
        ("", STAYS + title)
        for title, answer in answers.items()
        if answer == conform.STAYS and title not in known
    ]:
        draft.write(place.project.record, edits.appended(draft.read(place.project.record) or Document(), new))
    draft.summary = f"{os.path.basename(path)}: {count(len(result.moves), 'heading')} mapped"
    return result


def stage_prune(place: Place, draft: Draft, path: str) -> prune.Pruned:
    document = required(draft, path)
    if style_of(place, path, document) == "chat":
        return prune.Pruned(
            document, [], "A chat's handoff is not pruned; close its threads in the workspace."
        )
    result = prune.prune(document)
    draft.write(path, result.document)
    draft.summary = (
        f"{os.path.basename(path)}: {check.length(document)} to {check.length(result.document)} lines"
    )
    return result


def apply_conform(place: Place, path: str, answers: Mapping[str, str]) -> conform.Conformed:
    return place.change("conform", lambda draft: stage_conform(place, draft, path, answers))


def apply_prune(place: Place, path: str) -> prune.Pruned:
    return place.change("prune", lambda draft: stage_prune(place, draft, path))


def _on_item(
    place: Place, verb: str, key: EntryKey, change: Callable[[Document, Entry, str], Document]
) -> None:
    def build(draft: Draft) -> None:
        document = place.handoff_to_edit(draft)
        if not (found := dict(zip(document.entry_keys(), document.entries, strict=True)).get(key)):
            raise Problem(f"{place.handoff_path}: that item has changed on disk; nothing was changed")
        draft.write(place.handoff_path, change(document, found, place.style(document)))
        draft.summary = f"“{clip(found.text, 40)}”"

    place.change(verb, build)


def reword(place: Place, key: EntryKey, words: str) -> None:
    _on_item(
        place, "edit", key, lambda document, found, _: edited(document, [edits.rewording(found, words, "")])
    )


def remove(place: Place, key: EntryKey) -> None:
    _on_item(place, "remove", key, lambda document, found, style: placing.remove(document, [found], style))


def close(place: Place, key: EntryKey, answer: str = "") -> None:
    last = place.board_folder.first("board")
    stamp = f"{times.day(times.now())} · {(model_of(last) or last.agent) if last else MANUAL}"
    _on_item(
        place, "close", key, lambda document, found, style: fold.close(document, found, answer, style, stamp)
    )
