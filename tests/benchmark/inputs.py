"""Seeded inputs: stores, handoffs and chat histories."""

import itertools
import random
import uuid
from datetime import UTC, datetime, timedelta

from support.clients import Chat
from support.commands import git
from support.samples import PLAN, WORK

dice = random.Random(7)
WORDS = ["".join(dice.choices("etaoinshrdlucmfwyp", k=dice.randint(2, 9))) for _ in range(20_000)]
WORDS[300] = "timeline"  # What the searches look for.
ITEMS_IN_SECTION = {"Traps": 500, "Decisions": 1000, "Done (newest first)": 500}
_numbers = itertools.count()


def fresh_name():
    return f"n{next(_numbers)}"


def words(number):
    return " ".join(WORDS[int(len(WORDS) ** dice.random()) - 1] for _ in range(number))


def handoff(size):
    text = WORK
    while len(text) < size:
        text += f"- 2025-{dice.randint(1, 12):02}-{dice.randint(1, 28):02} · model-8 · {words(14)}\n  - {words(20)}\n"
    return text


def long_handoff():
    text = "## Next task\n\nShip the exporter\n\n## State\n\n- It builds.\n"
    for title, items in ITEMS_IN_SECTION.items():
        text += f"\n## {title}\n\n" + "".join(f"- {words(14)}\n" for _ in range(items))
    return text


def repository(home, name="proj"):
    (folder := home / name).mkdir(parents=True)
    (folder / "HandOver.md").write_text(WORK)
    (folder / "Blocks.md").write_text(PLAN)
    (folder / "app.py").touch()
    git(folder, "init")
    git(folder, "add", ".")
    git(folder, "commit", "-m", "Begin")
    return folder


def boards(home, project, number, entries=6):
    """Every third is kept and every second is a save, of which most are still on offer."""
    (folder := home / ".handoffs" / project.name).mkdir(parents=True, exist_ok=True)
    for n in range(number):
        at = datetime(2025, 1, 1, tzinfo=UTC) + timedelta(minutes=30 * n)
        more = f"triaged: {at.isoformat()}\n" * (n % 3 == 2) + f"saved: {at.isoformat()}\n" * (n % 2)
        head = (
            f"holdover: 1\nsession: s{n:05}\nagent: claude\nproject: {project}\nstarted: {at.isoformat()}\n"
        )
        body = "".join(f"- 09:{e % 60:02} trap: Entry{e:04} {words(12)}\n" for e in range(entries))
        (folder / f"{at.date()}-s{n:05}.md").write_text(
            f"---\n{head}next_session: {'x' * (n % 10 == 9)}\n{more}---\n\n{body}"
        )


def chat(home, cwd, size, turns):
    """One record of about `size` bytes, most of it tool output, as real ones are."""
    record = Chat(cwd, str(uuid.UUID(int=dice.getrandbits(128), version=4)))
    outputs = [words(min(size // 100, 700)) for _ in range(5)]
    with record.save(b"", home).open("wb") as file:
        for turn in range(turns):
            record.user(f"Instruction {turn}: {words(25)}")
            while file.tell() < size * (turn + 1) / turns:
                output = dice.choice(outputs)
                record.call("Read", file_path=f"{cwd}/a.py").result(output, toolUseResult={"file": output})
                record.call("Bash", command=words(6)).result(output, toolUseResult={"stdout": output})
                record.call(
                    "Edit",
                    file_path=f"{cwd}/f{dice.randrange(40)}.py",
                    old_string=words(9),
                    new_string=words(9),
                ).result()
                file.write(record.reply(words(30)).data())
                record.lines.clear()
        return file.name


def history(home, sessions, size, projects=40):
    for n in range(sessions):
        chat(home, home / f"p{n % projects}", int(size * dice.uniform(0.1, 1.9)), 4)
    (home / "p0").mkdir(exist_ok=True)
