"""What the ranking knows about words: which say nothing, and which stand for one another."""

from functools import cache

_ENGLISH_FILLER = """
    a about above after again all also am an and any are aren as at be because been before being between both
    but by can could d did didn do does doesn doing don done down during each few for from get got had has
    have having he her here hers herself him himself his how i if in into is isn it its itself just let lets
    ll m many me might more most much must my myself no nor not now of off ok okay on once one only or other
    our ours out over own please re s same shall she should so some such t than thanks that the their theirs
    them themselves then there these they this those through to too under until up us ve very was wasn we
    were what when where which while who whom whose why will with would yeah yes you your yours yourself
"""
# The frame of a question, as in "what kind of thing did I mention?"
_ENGLISH_FRAME = "kind kinds sort thing things way ways say said mention mentioned describe remember remind"
_OTHER_FILLER = """
    der die das und ist ein eine nicht ich wir wie wer mit von zu  el la los las y de del en que un una es
    por con como  le les et est des du je nous qui pour  os da do um uma nao  и в на не что как это я мы
"""
FILLER = frozenset(f"{_ENGLISH_FILLER} {_ENGLISH_FRAME} {_OTHER_FILLER}".split())

# What people say to a coding agent all day, whatever the project. These are looked for like any word,
# but are no sign that a prompt is about one remembered thing.
_EVERYDAY = """
    add address ahead api app branch bug build bump change check ci clean code comment commit committed
    continue create doc documentation edit error fail failure feature file fine finish fix function go good
    great help hint implement issue keep latest line lint linter look make merge method need new next nice
    open pass pr problem pull push ran read readme refactor remove rename repo request review right run
    running see show start step still sure switch task test think try type update use version want work write
    今天 明天 昨天 最近 现在 現在 今日 明日 昨日 继续 测试 问题 代码
"""
EVERYDAY = frozenset(_EVERYDAY.split())

CHINESE_FILLER = (
    "为什么|什么|怎么样|怎么|怎样|哪里|哪个|哪些|时候|我们|你们|他们|可以|一下|一个|这个|那个|还是|"
    "為什麼|什麼|怎麼|[的了吗呢吧啊是在我你他她它和也就都把请给谁哪嗎何私]"
)

# The stemmer takes off endings, and cannot tell that these are one word.
_IRREGULAR = """
    begin began begun, break broke broken, bring brought, build built, buy bought, catch caught,
    choose chose chosen, come came, draw drew drawn, drink drank, drive drove driven, eat ate eaten,
    fall fell fallen, feel felt, fight fought, find found, fly flew flown, forget forgot forgotten,
    freeze froze frozen, give gave given, go went gone goes, grow grew grown, hear heard, hide hid hidden,
    hold held, keep kept, know knew known, lead led, leave left, lose lost, make made, mean meant, meet met,
    pay paid, ride rode ridden, run ran, see saw seen, sell sold, send sent, sing sang sung, sleep slept,
    speak spoke spoken, spend spent, stand stood, steal stole stolen, swim swam, take took taken,
    teach taught, tell told, think thought, throw threw thrown, wake woke, wear wore worn, win won,
    write wrote written, child children, person people, man men, woman women, foot feet, tooth teeth,
    colour color, favourite favorite, neighbour neighbor, centre center, grey gray, licence license
"""

# A question seldom uses the words of its answer. These count for less than the word itself.
_RELATED = """
    mother mom mum parent, father dad parent, grandmother grandma granny, grandfather grandpa granddad,
    husband wife spouse partner, boyfriend girlfriend partner, child children kid son daughter baby,
    sibling brother sister, family relative, friend buddy pal, colleague coworker teammate, boss manager,
    dog puppy pup, cat kitten, job career profession occupation, company business firm, shop store,
    school college university, class course lesson workshop, exam test, teacher tutor mentor coach,
    degree diploma graduate, house home apartment, car vehicle, bike bicycle, city town,
    trip travel journey vacation holiday visit, flight plane, film movie, book novel, song tune,
    concert gig, photo picture pic photograph photography, painting drawing artwork art,
    competition contest tournament, award prize medal trophy, party celebration, gift present,
    hobby pastime, wedding marry marriage, food meal dish, recipe cook bake, restaurant cafe, dinner supper,
    exercise workout gym, run jog, walk hike, doctor physician, ill sick illness, injury injured hurt,
    medicine medication pill, allergy allergic, death dead died funeral, money cash, cost price,
    buy purchase, salary wage, start begin launch, finish complete, stop quit, help support assist,
    suggest recommend advice tip, plan intend, goal aim dream ambition, enjoy like love favorite,
    hate dislike, happy glad joy, sad upset, afraid scared fear, worry anxious anxiety stress,
    relax unwind calm, big large huge, small little tiny, problem issue trouble challenge difficulty,
    attend join participate, make create build, inspire motivate, choose pick decide decision,
    speech presentation talk, bug defect fault, error exception failure crash, fix repair mend,
    delete remove drop erase, deploy deployment release ship publish, database db, repository repo,
    configuration config settings, documentation docs, dependency package library, directory folder,
    authentication auth login, production prod, environment env, slow latency performance, upgrade update
"""
_ENDINGS = (("ies", "y"), ("ing", ""), ("ing", "e"), ("ed", ""), ("ed", "e"), ("es", ""), ("s", ""))


@cache
def _groups_by_word(table: str) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for group in table.split(","):
        members = group.split()
        for word in members:
            groups[word] = groups.get(word, []) + members
    return groups


def with_plain_forms(words: list[str]) -> list[str]:
    """The words, and what each may be without its ending."""
    plain_forms = [
        word.removesuffix(ending) + plain
        for word in words
        for ending, plain in _ENDINGS
        if word.endswith(ending)
    ]
    return [*words, *plain_forms]


def _grouped_with(words: list[str], table: str) -> list[str]:
    groups = _groups_by_word(table)
    return [member for word in with_plain_forms(words) for member in groups.get(word, ())]


def is_everyday(word: str) -> bool:
    return not EVERYDAY.isdisjoint(with_plain_forms([word]))


def forms_of(word: str) -> list[str]:
    """The word, and its irregular forms and other spellings."""
    return list(dict.fromkeys([word, *_grouped_with([word], _IRREGULAR)]))


def related_to(forms: list[str]) -> list[str]:
    return [word for word in dict.fromkeys(_grouped_with(forms, _RELATED)) if word not in forms]
