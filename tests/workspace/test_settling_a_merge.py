from support.samples import WORK
from support.screen import story, workspace

TASK = "Move the report to the new exporter\n1. Swap the import.\n"
DECISION = "- Amounts are integers in cents.\n"
CONFLICTED = WORK.replace(TASK, f"<<<<<<< HEAD\n{TASK}=======\nRedo [/] the login\n>>>>>>> side\n").replace(
    DECISION, f"<<<<<<< HEAD\n{DECISION}=======\n- Dates are UTC.\n>>>>>>> side\n"
)


@story
async def test_the_person_picks_sees_a_preview_and_can_undo(holdover, repo):
    (handoff := repo / "HandOver.md").write_text(CONFLICTED)
    async with workspace() as person:
        await person.sees("both sides of a merge", "handoff")
        await person.press("C")
        await person.sees("Redo [/] the login")
        await person.press("t")
        await person.sees("The other task goes onto today's board")
        assert handoff.read_text() == CONFLICTED
        await person.press("enter")
        await person.sees("Settled.")
        settled = WORK.replace(TASK, "Redo [/] the login\n").replace(
            DECISION, DECISION + "- Dates are UTC.\n"
        )
        assert handoff.read_text() == settled
        await person.press("u")
        await person.until(lambda: handoff.read_text() == CONFLICTED)


@story
async def test_a_pick_is_not_applied_to_a_file_that_has_changed(holdover, repo):
    (handoff := repo / "HandOver.md").write_text(CONFLICTED)
    async with workspace() as person:
        await person.sees("both sides of a merge", "handoff")
        await person.press("C o")
        await person.sees("The other task")
        handoff.write_text(changed := CONFLICTED.replace("login", "signup"))
        await person.press("enter")
        await person.sees("changed on disk")
    assert handoff.read_text() == changed
