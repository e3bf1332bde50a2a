import pytest
from hypothesis import given
from hypothesis import strategies as st

from holdover.problems import Problem
from holdover.store.board_header import BoardHeader
from holdover.text import blocks
from holdover.text.handoff import check, conform, prune
from holdover.text.headings.meaning import meaning_of
from holdover.text.markdown import edits, header
from holdover.text.markdown.document import parse
from holdover.text.secrets import mask
from support.samples import TOKEN

CLEAN = "---\nholdover: 1\n---\n\n- 9:05 one\n- 19:31 rule: two\n- three ←current\n"
ENTRIES = [("9:05", "", "one", False), ("19:31", "rule", "two", False), ("", "", "three", True)]
PIECES = st.sampled_from([
    "- a", "* b ←current", "1. c", "2) d", "- [x] e", "text", "", "", "  indented", "    code", "\tTab", "```", "~~~", "---", "===",
    "# Title", "## Traps", "## Next task", "## Done", "## Gotchas", "### Sub", "**Next steps**", "<traps>", "</traps>", "| a | b |", "|---|---|", "> quote",
    "key: value", "<!--", "-->", "a\u2028b\x0cc", "日本語 é", "-", "←current", "19:06 rule: f", "Finished when:", "- `true`",
    " ```", "  ```", "   ~~~", "  - f", "##Traps", "**Today**", "## Rules", "<pre>", "</pre>",
])  # fmt: skip
FILES = st.builds(
    lambda bom, rows, end, last: bom + end.join(rows) + end * last,
    st.sampled_from(["", "\ufeff"]), st.lists(PIECES, max_size=14), st.sampled_from(["\n", "\r\n"]), st.booleans(),
)  # fmt: skip


def entries(text):
    return [(found.time, found.kind, found.text, found.current) for found in parse(text).entries]


@pytest.mark.parametrize("text", [
    CLEAN, CLEAN.replace("\n", "\r\n"), "\ufeff" + CLEAN, CLEAN.rstrip(), CLEAN.replace("\n", "  \n"), CLEAN.replace("- ", "-\t"), CLEAN.replace("- ", "-\xa0").replace("e: t", "e:\xa0t"),
    *(CLEAN.replace("\n- ", f"\n{bullet} ") for bullet in ("*", "+", "1.", "- [ ]", "- [x]")),
    CLEAN.replace("\n- ", "\n\n"), CLEAN.replace("\n- ", "\n\n\n- "), CLEAN.replace("\n\n", "\n# A title\n"), CLEAN.replace("rule:", "**Rule:**"),
])  # fmt: skip
def test_a_board_reads_the_same_however_it_was_saved(text):
    assert entries(text) == ENTRIES


@pytest.mark.parametrize(
    "mark",
    [
        "←current",
        "← current",
        "<-current",
        "<- current",
        "<-- Current",
        "⬅️ current",
        "←current " * 3000,
        "←Current",
        "(←current)",
        "**←current**",
    ],
)
def test_every_marker_is_cleared(mark):
    document = parse(f"## Topic {mark}\r\n\r\n- one {mark}\r\n- two\r\n  more {mark}  \r\n")
    assert [found.current for found in document.entries] == [True, True]
    assert edits.without_markers(document).text == "## Topic\r\n\r\n- one\r\n- two\r\n  more\r\n"


@pytest.mark.parametrize(
    "text", ["- we tag it ←current by hand\n", "- see `←current`\n", "- a\n  ```\n  b ←current\n  ```\n"]
)
def test_the_word_elsewhere_is_only_text(text):
    assert not parse(text).markers
    assert "←current" in parse(text).entries[0].text


def test_an_entry_takes_what_is_under_it_and_its_heading_s_kind():
    text = "## Rules\n\nAsk first.\n\n```\n## Traps\n```\n\n| a |\n|---|\n\n- Next\n  - nested\n"
    assert entries(text) == [
        ("", "rule", "Ask first.\n\n```\n## Traps\n```\n\n| a |\n|---|", False),
        ("", "rule", "Next\n- nested", False),
    ]


@pytest.mark.parametrize(
    "title",
    ["## Gotchas", "Gotchas\n-------", "## 3. Traps", "## ⚠️ Pitfalls", "**Traps:**", "<traps>", "# Traps"],
)
def test_headings_of_every_form_count(title):
    assert entries(f"{title}\n- one\n</traps>\n".removesuffix("" if "<" in title else "</traps>\n")) == [
        ("", "trap", "one", False)
    ]


@pytest.mark.parametrize(
    "title",
    [
        "Next steps",
        "下一步",
        "次のステップ",
        "다음 단계",
        "Nächste Schritte",
        "Próximos pasos",
        "Prochaines étapes",
        "Próximos passos",
        "Следующие шаги",
    ],
)
def test_one_table_knows_nine_languages(title):
    assert meaning_of(title) == ("next", True)


@pytest.mark.parametrize(
    "first",
    [
        "```\ncode\n```\t",
        "```\n" + ">" * 500 + "\n```",
        "<div>",
        "[a]: b",
        "日本語 🙂 `a|b` \\",
        "> " * 28 + "a",
    ],
)
def test_a_block_ends_where_it_ends_and_keeps_its_words(first):
    document = parse(f"{first}\n## Traps ##\n- one\n")
    assert [(found.kind, found.text) for found in document.entries] == [("", first.rstrip()), ("trap", "one")]
    assert [heading.title for heading in document.headings] == ["Traps"]


@pytest.mark.parametrize("last", ["code", "    ````", " \t````", "```"])
def test_an_open_fence_is_known(last):
    assert parse(f"````py\n{last}\n").open_fence == "````"


def test_a_leading_rule_is_no_header():
    assert entries("---\nJust words.\n\n---\n\n- one\n") == [
        ("", "", "Just words.", False),
        ("", "", "one", False),
    ]


def test_a_header_changes_by_one_line():
    text = "---\r\n# mine\r\nzip: 0123\r\nat: 12:30\r\nnext_session: # filled later\r\nempty:\r\n---\r\n- one"
    document = header.with_fields(parse(text), next_session="a: b")
    assert document.text == text.replace("next_session: #", "next_session: 'a: b' #")
    assert parse(document.text).fields == {"zip": "0123", "at": "12:30", "next_session": "a: b", "empty": ""}


@pytest.mark.parametrize("head", ["---\ntitle: a: b\nsession: s\n---\n", "---\nsession: s\n\n"])
def test_a_broken_header_is_reported_and_hides_nothing(head):
    document = parse(head + "- one\n\n---\n\n- two\n")
    assert document.fault
    assert document.fields["session"] == "s"
    assert [found.text for found in document.entries] == ["one", "two"]


@pytest.mark.parametrize(
    "text",
    [
        "---\na: &x [1]\nb: *x\n---\n",
        "---\na: " + "[" * 500 + "]" * 500 + "\n---\n",
        "> " * 5000 + "a",
        "- " * 5000 + "a",
        "- " * 29 + "a",
    ],
)
def test_excess_is_refused_with_the_limit(text):
    with pytest.raises(Problem, match="limit"):
        parse(text)


@pytest.mark.parametrize("secret", [
    TOKEN, "sk-ant-api03-" + "Ab1-" * 10, "AKIA" + "A1B2" * 4, "xoxb-1234-5678-abcdEFGH", "eyJhbGciOiJI.eyJzdWIiOiIx.c2lnbmF0dXJl",
    "-----BEGIN RSA PRIVATE KEY-----\nMIIEow\n-----END RSA PRIVATE KEY-----",
])  # fmt: skip
def test_only_the_token_is_masked(secret):
    around = "a risk-based-approach-to-everything at 3f786850e387550fdab836ed7e6dc881de23001b, {}, token = next_token_2026(x)"
    assert mask(around.format(secret)) == around.format("[masked]")


def test_a_named_secret_keeps_its_name():
    assert (
        mask("API_KEY=a8f3k2m9x7q1w5e4r6 db://me:hunter22@host") == "API_KEY=[masked] db://me:[masked]@host"
    )


@given(FILES)
def test_an_untouched_file_round_trips(text):
    assert parse(text).text == text


@given(
    FILES,
    st.lists(PIECES, min_size=1, max_size=4).map("\n".join).filter(edits.cleaned),
    st.sampled_from(["", "trap"]),
)
def test_a_note_is_one_more_entry_and_its_parse_is_foreseen(text, note, kind):
    before = parse(text)
    after = edits.appended(before, [(kind, note)], "10:00", mark=True)
    assert after == parse(after.text)
    if not before.markers and "-->" not in note and "</" not in note:
        assert len(after.entries) == len(before.entries) + 1
        assert after.text.startswith(text)


@given(FILES, st.data())
def test_removing_an_entry_loses_no_other_s_words(text, data):
    before = parse(text)
    if before.entries:
        gone = data.draw(st.sampled_from(before.entries))
        left = "".join(edits.without(before, [gone]).text.split())
        assert all("".join(e.text.split()[:1]) in left for e in before.entries if e is not gone)


@given(st.one_of(FILES, st.text(st.characters(exclude_characters="\0", codec="utf-8"), max_size=80)))
def test_no_text_crashes_a_parser(text):
    document = parse(text)
    assert all(finding.line >= 1 for finding in check.check(document, "work", lambda _: True))
    assert all(block.title is not None for block in blocks.read(document))
    assert prune.prune(conform.conform(document, "work", {}).document).document.head == document.head


@pytest.mark.parametrize("text", [
    "branch sk-1234-fix-the-login-redirect", "Secret: chapter-4-the-storm-scene", "token: src/auth/token_v2_parser",
    "the bearer src/auth/middleware/v2/handler.py", "api_key = OPENAI_API_KEY_V2_PRODUCTION", "password: $DB_PASSWORD_2",
    "http://localhost:3000?email=bob@example.com", "In R write prev <- current",
])  # fmt: skip
def test_ordinary_text_is_stored_as_it_is(text):
    assert edits.cleaned(text) == text


@pytest.mark.parametrize(("around", "secret"), [
    *((label, "abcd1234abcd1234abcd") for label in ("api_key: `{}`", "**API key:** {}.", "OPENAI_KEY={}", "Authorization: Token {}")),
    ("DB_PASSWORD={}", "S3cr3t!Pass#2024"), ("postgres://u:{}@host/db", "Pa$$w@rd123"), ("SECRET_KEY = '{}'", "insecure-a8f3k2m9x7q1w5$%^z"),
])  # fmt: skip
def test_a_labelled_secret_is_masked_whole(around, secret):
    assert mask(around.format(secret)) == around.format("[masked]")


def test_a_long_text_is_masked_like_a_short_one():
    text = "İ the key to it all\n" * 300 + "{} and\n" + "more words\n" * 300
    assert mask(text.format(TOKEN)) == text.format("[masked]")


def test_a_mistyped_key_is_not_written_to_a_board():
    board = parse("---\nholdover: 1\n---\n")
    assert BoardHeader(BoardHeader.changed(board, title="Storm")).title == "Storm"
    with pytest.raises(TypeError, match="no key titel"):
        BoardHeader.changed(board, titel="Storm")
