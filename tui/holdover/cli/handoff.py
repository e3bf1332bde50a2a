"""The `check` and `prune` commands."""

import os

from holdover.cli import console
from holdover.cli.commands import Options
from holdover.core.place import Place, locate
from holdover.flows import status
from holdover.flows.upkeep import checking
from holdover.flows.upkeep.checking import Checked
from holdover.problems import Misuse
from holdover.text.display import count
from holdover.text.handoff.check import ADVICE
from holdover.text.sections import Style


def _target(options: Options) -> tuple[Place, str]:
    place = locate(options.project)
    if not options.file or os.path.realpath(options.file) == os.path.realpath(place.handoff_path):
        return place, place.handoff_path
    return place, os.path.abspath(options.file)


def _report(checked: list[Checked], as_json: bool) -> None:
    if as_json:
        rows = [
            {**finding._asdict(), "file": path, "advice": finding.code in ADVICE}
            for path, findings in checked
            for finding in findings
        ]
        console.data(rows)
        return
    for path, findings in checked:
        shown = os.path.relpath(path) if path.startswith(os.getcwd() + os.sep) else path
        for line, code, message in findings:
            row = f"{shown}:{line}: {code} {message}"
            if code in ADVICE:
                row += " (advice)"
            console.say(row)


def _fix(options: Options) -> None:
    from holdover.cli import merging
    from holdover.flows.upkeep import tidy
    from holdover.flows.upkeep.merging import has_marks

    if options.all:
        raise Misuse("--fix takes one file at a time, so that each change is looked at")
    place, path = _target(options)
    draft = place.draft()
    paths = [path] if options.file else checking.own_files(place)
    if conflicted := [each for each in paths if has_marks(checking.required(draft, each))]:
        settled = {each: merging.settle(place, each, options) for each in conflicted}
        _report(
            [Checked(each, checking.findings(place, each, settled[each])) for each in conflicted],
            options.json,
        )
        return
    if os.path.realpath(path) == os.path.realpath(place.plan_path):
        raise Misuse("the plan has no conflict marks, and only a handoff can be conformed")
    if options.dry_run:
        result = tidy.stage_conform(place, draft, path, {})
    else:
        result = tidy.apply_conform(place, path, {})
    left = checking.findings(place, path, result.document)
    if not options.json:
        console.preview(draft)
        console.say(*(f"“{move.old_title}” → {move.new_title}" for move in result.moves))
        for title in result.unplaced:
            console.say(f"“{title}” is left as it is; C in the workspace places it")
        left = [finding for finding in left if finding.code != "invented-heading"]
    _report([Checked(path, left)], options.json)


def check(options: Options) -> int:
    if options.fix:
        _fix(options)
        return 0
    if options.next or options.state:
        raise Misuse("--next and --state settle a conflict, so they need --fix")
    place, path = _target(options)
    status.notice(place)
    if options.all:
        checked = checking.every_handoff(place)
    else:
        paths = [path] if options.file else checking.own_files(place)
        checked = [Checked(each, checking.findings(place, each)) for each in paths]
    _report(checked, options.json)
    findings = [finding for each in checked for finding in each.findings]
    if options.all and not options.json:
        console.remark(f"{count(len(findings), 'finding')} in {count(len(checked), 'handoff')}.")
    return int(any(finding.code not in ADVICE for finding in findings))


def prune(options: Options) -> None:
    from holdover.cli import noticed
    from holdover.flows.upkeep import tidy

    place, path = _target(options)
    draft = place.draft()
    document = checking.required(draft, path)
    if checking.style_of(place, path, document) == Style.CHAT:
        noticed.report(place, document, as_json=options.json)
        return
    if options.dry_run:
        result, verb = tidy.stage_prune(place, draft, path), "Would remove"
    else:
        result, verb = tidy.apply_prune(place, path), "Removed"
    if options.json:
        console.data({"removed": result.removed, "remains": result.remains, "noticed": []})
        return
    console.preview(draft)
    console.say(*(f"{verb} {line}" for line in result.removed))
    if result.remains or not result.removed:
        console.say(result.remains or "Nothing to remove.")
