import os

from holdover.cli import console
from holdover.cli.commands import Options
from holdover.core.place import Place, locate
from holdover.flows import status
from holdover.flows.upkeep import checking as checking
from holdover.problems import Misuse, Problem, explain
from holdover.text.display import count
from holdover.text.handoff.check import ADVICE, Finding


def _target(options: Options) -> tuple[Place, str]:
    place = locate(options.project)
    path = os.path.abspath(options.file) if options.file else place.handoff_path
    return place, place.handoff_path if os.path.realpath(path) == os.path.realpath(
        place.handoff_path
    ) else path


def _fix(options: Options) -> int:
    from holdover.flows.upkeep import tidy

    if options.all:
        raise Misuse("--fix takes one file at a time, so that each change is looked at")
    place, path = _target(options)
    draft = place.draft()
    result = (
        tidy.stage_conform(place, draft, path, {}) if options.dry_run else tidy.apply_conform(place, path, {})
    )
    left = [(path, found) for found in checking.findings(place, path, result.document)]
    if not options.json:
        console.preview(draft)
        console.say(*(f"“{old}” → {new}" for old, new in result.moves))
        console.say(
            *(f"“{title}” is left as it is; C in the workspace places it" for title in result.unplaced)
        )
        left = [pair for pair in left if pair[1].code != "invented-heading"]
    _report(left, options.json)
    return 0


def _report(found: list[tuple[str, Finding]], as_json: bool) -> None:
    if as_json:
        return console.data([{**f._asdict(), "file": path, "advice": f.code in ADVICE} for path, f in found])
    for path, (line, code, message) in found:
        shown = os.path.relpath(path) if path.startswith(os.getcwd() + os.sep) else path
        console.say(f"{shown}:{line}: {code} {message}" + " (advice)" * (code in ADVICE))
    return None


def check(options: Options) -> int:
    if options.fix:
        return _fix(options)
    place, path = _target(options)
    status.notice(place)
    if options.all:
        from holdover.core import session_lookup

        found = []
        for other in session_lookup.all_places(place):
            try:
                if os.path.lexists(path := other.handoff_path):
                    found += [(path, each) for each in checking.findings(other, path)]
            except (Problem, OSError) as error:
                found.append((path, Finding(1, "unreadable", explain(error).removeprefix(f"{path}: "))))
    else:
        found = [(path, each) for each in checking.findings(place, path)]
    _report(found, options.json)
    if options.all and not options.json:
        console.remark(f"{count(len(found), 'finding')} in {count(len(dict(found)), 'handoff')}.")
    return int(any(each.code not in ADVICE for _, each in found))


def prune(options: Options) -> None:
    from holdover.flows.upkeep import tidy

    place, path = _target(options)
    draft = place.draft()
    result = tidy.stage_prune(place, draft, path) if options.dry_run else tidy.apply_prune(place, path)
    if options.json:
        return console.data({"removed": result.removed, "remains": result.remains})
    console.preview(draft)
    verb = "Would remove" if options.dry_run else "Removed"
    console.say(*(f"{verb} {line}" for line in result.removed), *[result.remains] * bool(result.remains))
    return None if result.removed or result.remains else console.say("Nothing to remove.")
