import time

import pytest

from holdover.store.passage_index import Contents, PassageIndex
from holdover.text.ranking import need, passages, periods, query
from holdover.text.ranking.passages import Passage

ITEMS = [
    "Ida is my sister, and lives in Besançon.",
    "We adopted a puppy from the shelter.",
    "The authentication service went down on Friday.",
    "Never run foo-bar.py against production.",
    "The foo and the bar are py files.",
    "Written in C++, not in C.",
    "See § 12 of the lease.",
    "小明对花生过敏。",
    "灯塔守护人叫玛伦。",
    "マレンの兄は嵐の夜に亡くなった。",
    "デプロイは金曜日にしない。",
    "The lighthouse has one lamp.",
]


@pytest.fixture
def index():
    opened = PassageIndex(lambda: ":memory:", 0)
    opened.update([Contents("items", "1", [Passage(text) for text in ITEMS])])
    yield opened
    opened.close()


def ranked(index, question, terms):
    ranking = index.rank(question, terms, index.sources().values())
    texts = {number: passage.text for number, passage in index.passages(ranking.candidates(50)).items()}
    return ranking, dict(sorted(texts.items(), key=lambda pair: -ranking.score(*pair)))


@pytest.mark.parametrize(
    ("question", "best"),
    [
        ("Where does my sister live?", 0),
        ("besancon", 0),
        ("BESANÇON", 0),
        ("which dog did we adopt", 1),
        ("what kind of dogs?", 1),
        ("when did it go down", 2),
        ("authenticat", 2),
        ("foo-bar.py", 3),
        ("scripts/foo-bar.py", 3),
        ("C++", 5),
        ("§", 6),
        ("小明对什么过敏？", 7),
        ("灯", 8),
        ("マレンのお兄さんはどうなった？", 9),
        ("金曜日", 10),
        ("ligh", 11),
        ("li lamp", 11),
        ('"the bar are"', 4),
    ],
)
def test_the_best_passage_comes_first(index, question, best):
    _, texts = ranked(index, question, query.search_terms(question))
    assert next(iter(texts.values())) == ITEMS[best]


@pytest.mark.parametrize(
    "text", ['"', 'a" OR "b', "NEAR(a b)", "text:*", "^x", "-", "\0", "'; DROP TABLE words"]
)
def test_query_syntax_is_only_text(index, text):
    ranked(index, text, query.search_terms(text))
    assert len(ranked(index, "lamp", query.search_terms("lamp"))[1]) == 1


@pytest.mark.parametrize(
    ("prompt", "needed"),
    [
        ("How would Ida take it?", [0]),
        (
            "Tidy the imports, add a flag for dry runs, then try `tools/foo-bar.py` and tell me what it prints",
            [3],
        ),
        ("Long day. I mostly read. Is the authentication service down again? Anyway, dinner.", [2]),
        ("给小明做晚饭，放点花生可以吗", [7]),
        ("金曜日にデプロイしてもいい？", [10]),
        ("yes, go on", []),
        ("Rename the lamp variable in the chart widget and update its tests", []),
        ("今天天气怎么样", []),
    ],
)
def test_a_prompt_needs_only_what_it_is_about(index, prompt, needed):
    ranking, texts = ranked(index, prompt, query.terms_of(prompt))
    assert [ITEMS.index(text) for number, text in texts.items() if need.is_needed(number, ranking)] == needed


def test_a_source_that_is_replaced_leaves_no_words_behind(index):
    index.update([Contents("items", "2", [Passage("A new lamp.")])])
    assert list(ranked(index, "lamp 花生", query.search_terms("lamp 花生"))[1].values()) == ["A new lamp."]


@pytest.mark.parametrize("text", ["word " * 500, "長" * 1000, "A sentence. " * 99, "x\n" * 700])
def test_pieces_are_short_and_lose_no_letter(text):
    pieces = passages.pieces_of(text)
    assert max(map(len, pieces)) <= 400
    assert "".join("".join(pieces).split()) == "".join(text.split())


@pytest.mark.parametrize(
    ("question", "period"),
    [
        ("what did we plan in may", (0, 5, 0)),
        ("May I ask about the lamp?", None),
        ("on 7 July, 2026", (2026, 7, 7)),
        ("on October 13th", (0, 10, 13)),
        ("2026-03-09", (2026, 3, 9)),
        ("2026年5月に話したこと", (2026, 5, 0)),
        ("part 2026-77", None),
    ],
)
def test_a_date_in_a_question(question, period):
    assert periods.period_in(question) == period


def test_a_chat_on_the_day_is_nearer_than_one_later_in_the_month():
    period = periods.Period(2026, 7, 7)
    moments = [
        time.mktime((2026, month, day, 12, 0, 0, 0, 0, -1))
        for month, day in ((7, 7), (7, 10), (7, 30), (9, 7))
    ]
    nearness = [period.nearness(moment) for moment in moments]
    assert nearness == sorted(set(nearness), reverse=True)
