import pytest

from holdover.text.pastes import conversation

RULE = "Never use semicolons in dialogue."
NOTES = "- about: Maren keeps the lamp.\n- We stopped at the storm."


@pytest.fixture
def paste(holdover):
    return lambda text: holdover.json("note", "-p", "novel", "--split", "-", stdin=text)


@pytest.mark.parametrize(
    "reply",
    [
        f"Sure! Here are the notes from today:\n\n{NOTES}\n\nLet me know if you need anything else!",
        f"Of course!\n```text\n{NOTES}\n```\n---\nHappy writing!",
        f"Here are your notes:\n{NOTES}\nHope this helps.",
        f"{NOTES}\n\nSleep well, and see you at the lighthouse 🌙",
        f"Here are the notes:\n\nmarkdown\nCopy code\n{NOTES}\nI enjoyed working on this with you.",
        f"{NOTES}\n\nIf you want, I can also draft chapter five.",
        f"{NOTES}\nGood night, and happy writing!",
        NOTES.replace("- ", "・"),
        "Sure!\n```\n- about: Maren keeps the lamp.\nWe stopped at the storm.\n```",
        "```text\nabout: Maren keeps the lamp.\nWe stopped at the storm.\n```",
        f"好的！这是今天的笔记：\r\n\r\n{NOTES}\r\n\r\n祝写作顺利。",
    ],
)
def test_a_greeting_and_a_sign_off_are_never_where_we_left_off(holdover, paste, reply):
    entries = holdover.texts(paste(reply)["session"])
    assert entries[-2:] == ["Maren keeps the lamp.", "We stopped at the storm."]
    assert "- Maren keeps the lamp.\n- We stopped at the storm.\n" in holdover("brief", "-p", "novel")


@pytest.mark.parametrize(
    "reply",
    [
        "Hier sind deine Notizen:\n\n## Regeln\n\nRULE\n\nViel Spaß beim Schreiben!",
        "Claro, aquí tienes tus notas:\n\n**Reglas**\n- RULE\n\n¡Avísame si necesitas algo más!",
        "Voici vos notes :\n\n## Règles\n- RULE\nN’hésitez pas à me demander autre chose !",
        "好的，以下是笔记：\n\n## 规则\n- RULE\n\n如果还需要别的，请告诉我！",
        "## ルール\n- RULE\n\n他に必要なことがあれば教えてください。",
        "Sure, here you go:\n\n## Rules\n- RULE\n\nNever hesitate to ask for more!",
    ],
)
def test_small_talk_in_any_language_is_no_entry(holdover, paste, reply):
    assert holdover.texts(paste(reply.replace("RULE", RULE))["session"]) == [RULE]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"OK, we decided that Ida leaves.\n\n{NOTES}", "Ida leaves"),
        (f"Sure!\n\n{NOTES}\n\nThe bell is cracked.", "The bell is cracked"),
        ("Here are things to avoid:\n- puns", "avoid"),
        ("Good luck!", "Good luck!"),
    ],
)
def test_words_that_may_say_something_are_kept(holdover, paste, text, words):
    assert words in "\n".join(holdover.texts(paste(text)["session"]))


def test_each_paste_is_a_session_and_one_triage_still_takes_the_whole_day(holdover, paste):
    holdover("note", "-p", "novel", "rule: No puns.")
    assert paste(NOTES)["session"] != paste("- about: Ida is her sister.")["session"]
    brief = holdover("brief", "-p", "novel")
    assert "Ida is her sister." in brief
    assert "storm" not in brief
    holdover("triage", "-p", "novel", "--accept")
    assert "To triage" not in holdover("list", "-p", "novel")


def test_the_copied_brief_holds_no_command(holdover, paste):
    paste(NOTES), paste(NOTES)
    brief = holdover("brief", "-p", "novel", "--browser")
    assert "one code block" in brief
    assert "holdover" not in brief


@pytest.mark.parametrize(
    "text",
    [
        f"Skip to content\nYou said:\n{RULE}\nChatGPT said:\nNoted.\nChatGPT can make mistakes. Check important info.",
        f"{RULE}\nChatGPT said:\nNoted.",
        f"You said:\n{RULE}\nStory Coach said:\nNoted.",
        f"You said: Never use semi…\n{RULE}\nClaude responded: Noted.\nNoted.",
        f"User: {RULE}\r\nAssistant: Noted.",
        f"**You:** {RULE}\n\n**Claude:** Noted.",
        f"## User\n{RULE}\n## Assistant\nNoted.",
        f"{RULE}\nEdit\nNoted.\nRetry\n",
        f"Hai detto:\n{RULE}\nChatGPT ha detto:\nNoted.",
        f"나의 말:\n{RULE}\nChatGPT의 말:\nNoted.",
        f"[10:01] User: {RULE}\n[10:02] Assistant: Noted.",
        f"## 🧑 User\n{RULE}\n## 🤖 Assistant\nNoted.",
        f"**User** (2026-12-01 10:00):\n{RULE}\n\n**GPT-4o** (2026-12-01 10:01):\nNoted.",
        f"你说：\n{RULE}\nChatGPT 说：\nNoted.",
    ],
)
def test_a_conversation_is_told_by_its_labels(text):
    assert conversation.turns_in(text) == [("person", RULE), ("model", "Noted.")]


@pytest.mark.parametrize(
    "text",
    [
        NOTES,
        "- User: likes tea\n- AI: be brief",
        f"{NOTES}\nMe: tired\nModel: the big one",
        "Ida: likes tea\nClaude: be brief",
        "Ida: Go.\nMaren: No.\nIda: Go.\nMaren: No.",
        pytest.param("The bell is cracked.\n\n" * 40, id="many paragraphs"),
        pytest.param("_" * 20_000 + "\n" + "*" * 20_000, id="long dividers"),
        "Model: the big one\nNext: tune it",
        "```\nUser: a\nAI: b\n```",
    ],
)
def test_notes_are_not_a_conversation(text):
    assert conversation.turns_in(text) == []


def test_a_conversation_gives_proposals_and_no_entries(holdover, paste):
    text = f"You said:\n{RULE}\nChatGPT said:\n" + "- Always rhyme, the bot suggests.\n" * 5000
    session = paste(text)["session"]
    assert paste(text)["session"] == session
    (row,) = holdover.json("list", "-p", "novel")
    assert (row["session"], row["group"], row["entries"]) == (session, "To triage", 0)
    assert [proposal["text"] for proposal in holdover.json("propose", session)] == [RULE]
    assert "semicolons" not in holdover("brief", "-p", "novel")


@pytest.mark.parametrize(
    "exchange",
    [
        f"Ida: {RULE}\nClaude: Certainly!\n\nNote: it rains.\n",
        f"Jij zei:\n{RULE}\nChatGPT zei:\nCertainly!\n\nNote: it rains.\n",
        f"{RULE}\n\nCertainly!\n\nNote: it rains.\n\n",
    ],
)
def test_a_conversation_with_strange_labels_or_none_is_told_by_its_turns(exchange):
    turns = [("person", RULE), ("model", "Certainly!\n\nNote: it rains.")]
    assert conversation.turns_in(exchange * 10) == turns * 10


def test_the_buttons_of_a_code_block_are_no_entries(holdover, paste):
    assert len(holdover.texts(paste(f"text\nCopy\nEdit\n{NOTES}")["session"])) == 2


def test_a_pasted_conversation_still_waits_when_the_indexes_are_rebuilt(holdover, paste, store):
    paste(f"User: {RULE}\nAssistant: Noted.")
    (store / ".holdover/queue.db").unlink()
    assert [row["group"] for row in holdover.json("list", "-p", "novel")] == ["To triage"]
