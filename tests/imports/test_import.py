import json

import pytest

from holdover.agents.browser import streaming
from holdover.core import chats
from holdover.core.place import locate
from holdover.flows.boards import board_for
from holdover.flows.proposals import deciding, offering
from support.commands import is_private
from support.exports import ROOT, ChatGptChat, ClaudeChat, as_json, zipped

TOKEN = "ghp_" + "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"
BOTH_SITES = pytest.mark.parametrize("site", [ChatGptChat, ClaudeChat])


@pytest.fixture
def bring(holdover, home):
    def bring(data, project="novel"):
        (home / "download").write_bytes(data)
        return holdover.json("import", home / "download", "-p", project)

    return bring


def said(holdover, session):
    return [(each["text"], each["abandoned"]) for each in holdover.json("recover", session)["instructions"]]


def sessions(holdover, project="novel"):
    return sorted(row["session"] for row in holdover.json("list", "-p", project))


def stored_bytes(store):
    return b"".join(path.read_bytes() for path in store.rglob("*") if path.is_file())


@BOTH_SITES
def test_an_imported_chat_is_listed_searched_and_recovered_but_reaches_no_brief(holdover, bring, site):
    before = holdover("brief", "-p", "novel"), holdover("brief")
    bring(as_json(site("one", "The keeper").exchange("Who tends the lamp?", "Maren does.")))
    (row,) = holdover.json("list", "-p", "novel")
    assert (row["title"], row["group"], row["state"]) == ("The keeper", "No board", "ended")
    assert sessions(holdover, "chat") == []
    assert [hit["session"] for hit in holdover.json("search", "Maren", "-p", "novel")] == ["one"]
    assert said(holdover, "one") == [("Who tends the lamp?", False)]
    assert (holdover("brief", "-p", "novel"), holdover("brief")) == before


def test_shards_nested_zips_and_folders_are_told_by_shape(holdover, bring, home):
    inner = zipped({"conversations-000.json": b"\xef\xbb\xbf" + as_json(ClaudeChat("a").exchange("One"))})
    others = {"user.json": b'{"id": "u"}', "notes.json": b"{broken", "photo.dat": b"\x89PNG"}
    export = zipped({"part.dat": inner, "x/y.txt": as_json(ChatGptChat("b").exchange("Two")), **others})
    assert bring(export)["damaged"] == []
    (folder := home / "unpacked/deep").mkdir(parents=True)
    (folder / "chat").write_text(json.dumps(ClaudeChat("c").exchange("Three").data))
    holdover("import", folder.parent, "-p", "novel")
    assert sessions(holdover) == ["a", "b", "c"]


@pytest.mark.parametrize(("site", "root"), [(ChatGptChat, "root"), (ClaudeChat, ROOT)])
def test_an_edited_branch_is_abandoned(holdover, bring, site, root):
    bring(
        as_json(
            site("one").exchange("Call her Ann").exchange("Go on").exchange("Call her Maren", parent=root)
        )
    )
    assert said(holdover, "one") == [("Call her Ann", True), ("Go on", True), ("Call her Maren", False)]


def test_a_broken_chain_or_a_shuffled_export_drops_nothing(holdover, bring):
    shuffled = ClaudeChat("shuffled").exchange("One").exchange("Two")
    for message in shuffled.messages:
        del message["parent_message_uuid"], message["content"]
    shuffled.messages.reverse()
    bring(as_json(shuffled, ChatGptChat("broken").exchange("One").exchange("Two", parent="lost")))
    assert said(holdover, "shuffled") == said(holdover, "broken") == [("One", False), ("Two", False)]


def test_thinking_tool_output_and_hidden_messages_are_left_out(holdover, bring, store):
    chatgpt = (
        ChatGptChat("a").add("user", "unseen", is_visually_hidden_from_conversation=True).add("user", "Hi")
    )
    chatgpt.add("assistant", content={"content_type": "thoughts", "thoughts": [{"content": "unseen"}]})
    chatgpt.add("assistant", "unseen", recipient="python").add("tool", "unseen")
    chatgpt.add("assistant", "Hello\ue200cite\ue202unseen\ue201")
    claude = ClaudeChat("b").add("human", "Hi", [{"type": "tool_result", "text": "unseen"}])
    claude.add(
        "assistant", "<antThinking>unseen</antThinking>Hello", [{"type": "thinking", "thinking": "unseen"}]
    )
    bring(as_json(chatgpt, claude))
    assert said(holdover, "a") == said(holdover, "b") == [("Hi", False)]
    assert {holdover.json("recover", session)["last_said"] for session in "ab"} == {"Hello"}
    assert b"unseen" not in stored_bytes(store)


@BOTH_SITES
def test_a_second_import_doubles_nothing_and_only_a_newer_export_updates(holdover, bring, site):
    chat = site("one").exchange("First")
    older, newer = as_json(chat), as_json(chat.exchange("Second"))
    assert (bring(older)["added"], bring(older)["unchanged"]) == (1, 1)
    assert holdover.json("search", "Second", "-p", "novel") == []
    assert (bring(newer)["updated"], bring(older)["unchanged"]) == (1, 1)
    assert len(holdover.json("search", "Second", "-p", "novel")) == 1
    assert bring(newer, "diary")["moved"] == 1
    assert (sessions(holdover), sessions(holdover, "diary")) == ([], ["one"])


def test_imports_are_masked_private_and_forgotten(holdover, bring, store):
    bring(
        as_json(
            ClaudeChat("one", TOKEN).exchange(f"Zanzibar {TOKEN}"), ClaudeChat("two").exchange("Timbuktu")
        )
    )
    bring(as_json(ClaudeChat("three").exchange("Oslo")), "diary")
    holdover("search", "Zanzibar", "--all")
    assert TOKEN.encode() not in stored_bytes(store)
    assert is_private(store / ".holdover/browser-chats.sqlite")
    assert "1 imported or pasted chat" in holdover("forget", "one", status=2)
    holdover("forget", "one", "--yes")
    assert b"zanzibar" not in stored_bytes(store).lower()
    assert sessions(holdover) == ["two"]
    assert "1 imported or pasted chat, which `--chats` erases" in holdover("forget", "-p", "novel", "--yes")
    holdover("forget", "--all", "--yes")
    assert sessions(holdover) == ["two"]
    holdover("forget", "-p", "novel", "--chats", "--yes")
    assert b"timbuktu" not in stored_bytes(store).lower()
    assert sessions(holdover, "diary") == ["three"]


def test_a_damaged_chat_is_named_and_the_rest_come_in(holdover, bring):
    circle = ChatGptChat("circle", "Round").exchange("Hi", parent="node-2")
    bad = {"uuid": "bad", "name": "Torn", "chat_messages": 7}
    whole = as_json(None, bad, circle, ClaudeChat("good").exchange("Hi"), ClaudeChat("cut").exchange("Hi"))
    names = [fault["name"] for fault in bring(whole[:-30])["damaged"]]
    assert sorted(names[:3]) == ["chat 1", "chat 2 “Torn” (bad)", "chat 3 “Round” (circle)"]
    assert names[3].endswith("download")
    assert sessions(holdover) == ["good"]


def test_half_an_emoji_stops_nothing_wherever_a_chunk_ends(holdover, bring, monkeypatch):
    monkeypatch.setattr(streaming, "_CHUNK", 997)
    text = "😀 \\udc00 \ude00 \ud83dé " * 4000 + "end"
    bring(as_json(ClaudeChat("one").exchange(text)))
    assert said(holdover, "one") == [(text.replace("\ude00", "\ufffd").replace("\ud83d", "\ufffd"), False)]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"Dear diary", "not a claude.ai or ChatGPT export"),
        (lambda: b'[{"name": "package"}]', "not a claude.ai or ChatGPT export"),
        (lambda: b"[" * 100_000, "not a claude.ai or ChatGPT export"),
        (lambda: "[]".encode("utf-16"), "not UTF-8"),
        (lambda: zipped({"a": as_json(ClaudeChat("a").exchange("Hi"))})[:-40], "damaged or cut short"),
        (lambda: zipped({"a": b"[" + b" " * 60_000_000}), "zip bomb"),
        (lambda: zipped({"a": zipped({"b": zipped({"c": zipped({"d": b"[]"})})})}), "nested"),
    ],
)
def test_the_wrong_file_is_refused(holdover, home, store, make, cause):
    (home / "download").write_bytes(make())
    assert cause in holdover("import", home / "download", "-p", "novel", status=1)
    assert not (store / "novel").exists()


def test_memories_and_custom_instructions_are_proposals_and_nothing_more(holdover, bring):
    context = {
        "content_type": "user_editable_context",
        "user_instructions": "They wish:\n```Be brief. No emoji.```",
    }
    chat = ChatGptChat("one").add("user", content=context, is_visually_hidden_from_conversation=True)
    chat.add("user", "Hi").add("assistant", "Has a cat called Moss.", recipient="bio")
    memories = {"conversations_memory": "**Work context**\n\nIda teaches chemistry.", "project_memories": {}}
    export = zipped({"a": as_json(chat), "b": as_json(memories)})
    session = bring(export)["memories"]
    assert bring(export)["memories"] == session
    assert [(each["kind"], each["text"]) for each in holdover.json("propose", session)] == [
        ("rule", "Be brief."),
        ("rule", "No emoji."),
        ("about", "Has a cat called Moss."),
        ("about", "Ida teaches chemistry."),
    ]
    assert said(holdover, "one") == [("Hi", False)]
    assert "Be brief" not in holdover("brief", "-p", "novel")
    holdover("propose", session, "--take", "1")
    assert "Be brief" in holdover("brief", "-p", "novel")


def test_a_secret_is_masked_in_any_field_and_in_the_name_of_what_is_damaged(bring, store):
    whole = ClaudeChat("one").exchange("Hello").data | {"model": TOKEN}
    export = json.dumps([whole, {"uuid": TOKEN, "chat_messages": 5}]).encode()
    report = bring(zipped({"a": export, TOKEN: export[:-9]}))
    assert len(report["damaged"]) == 2
    assert TOKEN not in json.dumps(report)
    assert TOKEN.encode() not in stored_bytes(store)


def test_memories_that_are_passed_over_make_room_for_the_rest(holdover, bring):
    facts = [f"Ida keeps {number} owls." for number in range(10, 22)]
    session = bring(as_json({"conversations_memory": " ".join(facts)}))["memories"]
    place, chat = locate("novel"), chats.of_session(session)
    offer = offering.offer(place, chat)
    decision = deciding.Decision(board_for(place, chat), {}, proposals=offer.proposals, turns_read=1)
    deciding.apply(place, decision)
    assert [each["text"] for each in holdover.json("propose", session)] == facts[10:]
    assert [each["text"] for each in holdover.json("propose", session, "--again")] == facts[:10]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ({"prompt_template": "Answer {question}."}, "not a claude.ai or ChatGPT export"),
        ({"files": [{"name": "conversations-000.zip", "url": "…"}]}, "download them"),
    ],
)
def test_json_that_only_resembles_an_export_is_refused(holdover, home, content, cause):
    (home / "download").write_text(json.dumps(content))
    assert cause in holdover("import", home / "download", status=1)
