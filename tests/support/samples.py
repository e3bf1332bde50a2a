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
