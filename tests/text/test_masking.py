import random
import re
import string
from pathlib import Path

import pytest
from masking_samples import ALNUM, BASE64, HEX, ORDINARY, SECRETS, URL_SAFE

from holdover.text.secrets import mask, notices
from holdover.text.secrets.scanning import Needles
from support.commands import git
from support.samples import TOKEN, draft

LABELS = [
    "DB_PASS={}", "password: {}", "deploy --token {}", '"privateKey": "{}"', "API_KEY={}", "client_secret = '{}'",
    "Authorization: Bearer {}", "curl -u admin:{}", "api key: {}", "token={}",
]  # fmt: skip
ALPHABETS = [
    ALNUM,
    HEX,
    BASE64,
    URL_SAFE,
    string.ascii_lowercase + string.digits,
    string.ascii_letters,
    ALNUM + "!@#$%^&*",
]


def test_the_tables_are_as_large_as_the_manual_says():
    assert len(SECRETS) >= 60
    assert len(set(ORDINARY)) >= 200


def test_every_secret_is_masked_whole_and_nothing_around_it():
    results = [(mask(around.format(secret)), around.format("[masked]")) for around, secret in SECRETS]
    assert [result for result, wanted in results if result != wanted] == []


def test_masking_twice_changes_nothing_more():
    masked = [around.format("[masked]") for around, _ in SECRETS]
    assert [text for text in masked if notices(text)] == []


def test_every_ordinary_note_is_unchanged():
    assert [note for note in ORDINARY if mask(note) != note] == []


def lines_of(name):
    """⏎ stands for a line end inside a sample."""
    lines = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    return [line.replace("⏎", "\n") for line in lines]


def test_passwords_in_commands_code_and_other_languages_are_masked():
    """Each made-up secret stands between « and »."""
    marked = lines_of("masking_secrets.txt")
    results = [mask(re.sub("[«»]", "", line)) for line in marked]
    assert results == [re.sub("«.*»", "[masked]", line) for line in marked]


def test_what_only_looks_like_those_is_unchanged():
    assert [note for note in lines_of("masking_lookalikes.txt") if mask(note) != note] == []


def test_under_one_in_a_thousand_random_values_pass_a_label():
    dice = random.Random(10)
    passed = []
    for _ in range(10_000):
        value = "".join(dice.choices(dice.choice(ALPHABETS), k=dice.randint(12, 48)))
        if value in mask(note := dice.choice(LABELS).format(value)):
            passed.append(note)
    assert len(passed) < 10, passed


def test_a_long_text_is_masked_as_its_lines_are():
    notes = ["İ", *ORDINARY, *(around.format(secret) for around, secret in SECRETS)]
    assert mask("\n\n".join(notes)) == "\n\n".join(map(mask, notes))


@pytest.mark.parametrize(
    "piece",
    [
        "key=",
        "sk-",
        "eyJ",
        "token: '",
        "curl ",
        "://a:",
        "password ",
        "key 1 ",
        "echo a:",
        "@tcp(",
        "backup codes ",
        "-----BEGIN PRIVATE KEY-----",
    ],
)
def test_a_flood_of_beginnings_hides_no_secret_after_it(piece):
    around, secret = SECRETS[0]
    assert secret not in mask(piece * 5000 + "\n" + around.format(secret))


def test_the_writer_is_told_only_when_something_was_masked(holdover, repo):
    assert "masked" not in holdover("note", "Nothing to hide")
    assert "1 secret was stored as [masked]" in holdover("note", f"Use {TOKEN}")
    assert "2 secrets were" in holdover("note", "--split", "-", stdin=f"- {TOKEN}\n- or {TOKEN}x\n")
    assert "1 secret was" in holdover("save", stdin=draft("Ship it", f"## Traps\n\n- {TOKEN} leaked\n"))


def test_git_leaves_out_a_draft_although_nothing_was_set_up(holdover, repo, store):
    holdover("note", "hello")
    (store / "drafts/never-saved.md").write_text(draft(f"Use {TOKEN}"))
    git(store, "init")
    git(store, "add", "-A")
    assert "drafts" not in git(store, "ls-files")


def test_the_one_pass_search_finds_what_the_plain_search_finds():
    needles = Needles(["sk-", "k-l", "密码", "absent"])
    text = "\ud800 task-list 密码"
    assert needles.present_in(text) == needles.present_in(text * 100_000) == {"sk-", "k-l", "密码"}


@pytest.mark.parametrize(
    ("template", "secret"),
    [
        ("useradd -m -p {} dana", "Xk9mP2vLq8Rt"),
        ("the creds are dana:{} for staging", "Xk9mP2vLq8Rt"),
        ("login is admin and {}", "Xk9m!P2vLq8Rt"),
        ('wpa-psk "{}"', "purple kettle moon"),
        ("the map uses {} for now", "sk." + "eyJ1IjoiZGFuYSIsImEiOiJjbDEyMyJ9.Xk9mP2vLq8RtW4zNaB3dE5"),
    ],
)
def test_a_password_beside_its_user_or_network(template, secret):
    assert mask(template.format(secret)) == template.format("[masked]")


@pytest.mark.parametrize(
    "note",
    [
        "login is slow and flaky",
        "useradd -p $HASH dana",
        "credentials are in vault:secret/app",
        "login: auth.py:120",
    ],
)
def test_talk_about_logins_is_unchanged(note):
    assert mask(note) == note
