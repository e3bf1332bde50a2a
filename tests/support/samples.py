WORK = """\
# ledger

## Next task

Move the report to the new exporter
1. Swap the import.

## Blocker

- Waiting for the sample CSV from accounts.

## State

- It builds.
- UNVERIFIED: the nightly job still runs.

## Key files

- `app.py`: the entry point.

## Decisions

- Amounts are integers in cents.
- Rule: Ask before merging.

## Open questions

- Which database do we ship with?

## Done (newest first)

- 2026-03-01 · model-8 · Wrote the new exporter.
"""

DRIFTED = """\
# Notes on the ledger

Some words up top.

## What was done

- Wrote the exporter.

## Architecture

```
## Traps
```

## Gotchas

* Fixtures are in Latin-1.

---

## 次のステップ

1. Move the report.

## Current status

It builds.
"""

PLAN = """\
# Blocks

## Retire the old exporter

Nobody can change the report while two exporters exist.

- [ ] Move the last callers: `count: ls *.py | wc -l` left

Finished when:
- `test -e moved.txt && echo all moved`

## Read the report

- [ ] Print it

Finished when:
- The client has read the new report
"""

TOKEN = "ghp_" + "a1B2" * 9


def draft(task, more=""):
    return f"## Next task\n\n{task}\n\n## State\n\n- It builds before: {task}\n\n{more}"


def gardened_chat(holdover, home, monkeypatch, clock):
    """A chat whose handoff has one stale item of each sort. Returns the handoff's path."""
    (folder := home / "evenings").mkdir()
    (folder / "HandOver.md").write_text("# evenings\n")
    monkeypatch.chdir(folder)
    notes = ["Ida and Jo are not speaking", "Dentist tomorrow", "Ida keeps bees", "Tea is at four"]
    holdover.notes("winter", "question: Is the roof sound?", *notes)
    holdover("triage", "winter", "--fold", "1-4", "--keep", "5")
    clock(24 * 60)
    holdover.notes("spring", "The roofer says that the roof is sound", "Ida's keeping bees")
    holdover("triage", "spring", "--fold", "all")
    return folder / "HandOver.md"
