BEGIN TRANSACTION;
CREATE TABLE changes (
    id INTEGER PRIMARY KEY AUTOINCREMENT, at REAL, project TEXT, origin TEXT, verb TEXT, summary TEXT,
    state TEXT, undoes INTEGER);
INSERT INTO "changes" VALUES(1,1.79907718443063664431e+09,'ledger','ledger','plan','“Read the old exporter”','done',0);
INSERT INTO "changes" VALUES(2,1.79907718447318315502e+09,'ledger','ledger','plan','“Retire the old exporter”','done',0);
INSERT INTO "changes" VALUES(3,1.79907718454566168788e+09,'ledger','ledger','block','“Read the old exporter” by reader','done',0);
INSERT INTO "changes" VALUES(4,1.79907718460926651952e+09,'ledger','ledger','finish','“Read the old exporter”','done',0);
INSERT INTO "changes" VALUES(5,1.79907718464999270436e+09,'ledger','ledger','block','“Retire the old exporter” by holder','done',0);
INSERT INTO "changes" VALUES(6,1.79907718482982349394e+09,'ledger','ledger','triage','monday: 2 kept, 1 folded, 1 discarded, 1 marker cleared','done',0);
INSERT INTO "changes" VALUES(7,1.79907718488614153866e+09,'ledger','ledger','save','saver: Move the last callers','done',0);
INSERT INTO "changes" VALUES(8,1.79907718499561142914e+09,'novel','novel','triage','evening: 2 folded, 1 marker cleared','done',0);
INSERT INTO "changes" VALUES(9,1.79907718505054569245e+09,'ledger','ledger','triage','monday: 1 kept, 1 folded','done',0);
CREATE TABLE files (change INTEGER, path BLOB, before TEXT, after TEXT);
INSERT INTO "files" VALUES(1,'/home/dev/ledger/Blocks.md',NULL,'# Blocks

## Read the old exporter

Nobody knows what it does.

Finished when:
- `echo read`
');
INSERT INTO "files" VALUES(2,'/home/dev/ledger/Blocks.md','# Blocks

## Read the old exporter

Nobody knows what it does.

Finished when:
- `echo read`
','# Blocks

## Read the old exporter

Nobody knows what it does.

Finished when:
- `echo read`

## Retire the old exporter

Two exporters are one too many.

Finished when:
- `echo retired`
');
INSERT INTO "files" VALUES(3,'/home/dev/.handoffs/ledger/blocks/Read the old exporter.md',NULL,'---
block: Read the old exporter
block_state: open
commit: fbc54c46b667a2ffcbd6f35fdc828b337afdd158
plan: ea26d21d
next_session: reader
---
');
INSERT INTO "files" VALUES(3,'/home/dev/.handoffs/ledger/2027-01-04-reader.md',NULL,'---
holdover: 1
session: reader
agent: manual
project: /home/dev/ledger
started: 2027-01-04T15:39:44+00:00
previous_session:
next_session:
updated: 2027-01-04T15:39:44.545437+00:00
block: Read the old exporter
---
');
INSERT INTO "files" VALUES(4,'/home/dev/.handoffs/ledger/blocks/Read the old exporter.md','---
block: Read the old exporter
block_state: open
commit: fbc54c46b667a2ffcbd6f35fdc828b337afdd158
plan: ea26d21d
next_session: reader
---
','---
block: Read the old exporter
block_state: finished
commit: fbc54c46b667a2ffcbd6f35fdc828b337afdd158
plan: ea26d21d
next_session: reader
worked_by: reader
branch: main
---

- Finished “Read the old exporter” at 2027-01-04 15:39 UTC, session reader, on main at fbc54c46b6
- Files changed: Blocks.md
- Check `echo read` exited 0

      read
');
INSERT INTO "files" VALUES(4,'/home/dev/.handoffs/ledger/2027-01-04-reader.md','---
holdover: 1
session: reader
agent: manual
project: /home/dev/ledger
started: 2027-01-04T15:39:44+00:00
previous_session:
next_session:
updated: 2027-01-04T15:39:44.545437+00:00
block: Read the old exporter
---
','---
holdover: 1
session: reader
agent: manual
project: /home/dev/ledger
started: 2027-01-04T15:39:44+00:00
previous_session:
next_session:
updated: 2027-01-04T15:39:44.608780+00:00
block: Read the old exporter
---

- 15:39 Proof: `echo read` exited 0 at fbc54c46b6
- 15:39 done: Read the old exporter
');
INSERT INTO "files" VALUES(5,'/home/dev/.handoffs/ledger/blocks/Retire the old exporter.md',NULL,'---
block: Retire the old exporter
block_state: open
commit: fbc54c46b667a2ffcbd6f35fdc828b337afdd158
plan: d59c4890
next_session: holder
---
');
INSERT INTO "files" VALUES(5,'/home/dev/.handoffs/ledger/2027-01-04-holder.md',NULL,'---
holdover: 1
session: holder
agent: manual
project: /home/dev/ledger
started: 2027-01-04T15:39:44+00:00
previous_session:
next_session:
updated: 2027-01-04T15:39:44.649758+00:00
block: Retire the old exporter
---
');
INSERT INTO "files" VALUES(6,'/home/dev/ledger/HandOver.md',NULL,'# ledger

## Traps

- The export job locks the table.
');
INSERT INTO "files" VALUES(6,'/home/dev/.handoffs/ledger/2027-01-04-monday.md','---
holdover: 1
session: monday
agent: manual
project: /home/dev/ledger
started: 2027-01-04T15:39:44+00:00
previous_session:
next_session:
updated: 2027-01-04T15:39:44.767487+00:00
---

- 15:39 trap: The export job locks the table.
- 15:39 Lunch is at one.
- 15:39 decision: Amounts are whole cents.
- 15:39 Ask Mira about rounding. ←current
','---
holdover: 1
session: monday
agent: manual
project: /home/dev/ledger
started: 2027-01-04T15:39:44+00:00
previous_session:
next_session:
updated: 2027-01-04T15:39:44.767487+00:00
triaged: 2027-01-04T15:39:44.829656+00:00
kept: f7039809 4cf13543
settled: b4988bd2 4700dc4e
---

- 15:39 decision: Amounts are whole cents.
- 15:39 Ask Mira about rounding.
');
INSERT INTO "files" VALUES(7,'/home/dev/.handoffs/ledger/2027-01-04-saver.md',NULL,'---
holdover: 1
session: saver
agent: manual
project: /home/dev/ledger
started: 2027-01-04T15:39:44+00:00
previous_session:
next_session:
updated: 2027-01-04T15:39:44.884732+00:00
drafted: 179f82c2 61108e17
started_from:
saved: 2027-01-04T15:39:44+00:00
branch: main
commit: fbc54c46b667a2ffcbd6f35fdc828b337afdd158
model:
goal: Move the last callers
---

- 15:39 next: Move the last callers
- 15:39 state: Half of the callers are moved.
');
INSERT INTO "files" VALUES(8,'/home/dev/.handoffs/novel/HandOver.md',NULL,'# novel

## About us

- Ida keeps the lighthouse.

## House rules

- No spoilers past chapter four.
');
INSERT INTO "files" VALUES(8,'/home/dev/.handoffs/novel/2027-01-04-evening.md','---
holdover: 1
session: evening
agent: manual
project: novel
started: 2027-01-04T15:39:44+00:00
previous_session:
next_session:
updated: 2027-01-04T15:39:44.946069+00:00
---

- 15:39 rule: No spoilers past chapter four.
- 15:39 about: Ida keeps the lighthouse. ←current
','---
holdover: 1
session: evening
agent: manual
project: novel
started: 2027-01-04T15:39:44+00:00
previous_session:
next_session:
updated: 2027-01-04T15:39:44.946069+00:00
triaged: 2027-01-04T15:39:44.995316+00:00
kept:
settled: 4f5e94e4 4549a9d7
---

');
INSERT INTO "files" VALUES(9,'/home/dev/ledger/HandOver.md','# ledger

## Traps

- The export job locks the table.
','# ledger

## Traps

- The export job locks the table.

## Decisions

- Amounts are whole cents.
');
INSERT INTO "files" VALUES(9,'/home/dev/.handoffs/ledger/2027-01-04-monday.md','---
holdover: 1
session: monday
agent: manual
project: /home/dev/ledger
started: 2027-01-04T15:39:44+00:00
previous_session:
next_session:
updated: 2027-01-04T15:39:44.767487+00:00
triaged: 2027-01-04T15:39:44.829656+00:00
kept: f7039809 4cf13543
settled: b4988bd2 4700dc4e
---

- 15:39 decision: Amounts are whole cents.
- 15:39 Ask Mira about rounding.
','---
holdover: 1
session: monday
agent: manual
project: /home/dev/ledger
started: 2027-01-04T15:39:44+00:00
previous_session:
next_session:
updated: 2027-01-04T15:39:44.767487+00:00
triaged: 2027-01-04T15:39:45.050367+00:00
kept: 4cf13543
settled: b4988bd2 4700dc4e ae734317
---

- 15:39 Ask Mira about rounding.
');
CREATE TABLE removed (change INTEGER, path BLOB, time TEXT, kind TEXT, text TEXT);
INSERT INTO "removed" VALUES(6,'/home/dev/.handoffs/ledger/2027-01-04-monday.md','15:39','','Lunch is at one.');
CREATE INDEX changes_by_state ON changes (state);
CREATE INDEX files_by_change ON files (change);
CREATE INDEX removed_by_change ON removed (change);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('changes',9);
COMMIT;
UPDATE files SET path = CAST(path AS BLOB);
UPDATE removed SET path = CAST(path AS BLOB);
PRAGMA user_version = 1;
