"""Tells an instruction from the small talk that a chatbot puts around a list of them."""

import re

_INSTRUCTION = (
    r"(?i)\b(?:never|always|avoid|must|don['’]t|do not|only|forbidden|banned)\b|^\W*(?:no|do)\b"
    r"|\b(?:nie|niemals|immer|vermeiden?|nunca|siempre|evitar?|jamais|toujours|évite[rz]|sempre)\b"
    r"|\b(?:никогда|всегда|нельзя)\b|不要|避免|禁止|必须|必ず|しない|절대|항상|금지"
)
_OPENING = (
    r"(?i)^\W*(?:(?:sure|certainly|of course|absolutely|got it|understood)\s*[,.!—–]"
    r"|here(?:['’]s| is| are| you go)\b)"
)
_SMALL_TALK = (
    r"(?i)^\W*(?:(?:okay|ok|great|hello|hi|thanks|good ?night|sleep well)\s*[,.!—–]"
    r"|if you(?: want| like|['’]d like| would like),? I (?:can|could)\b"
    r"|below (?:is|are)\b|(?:just |please )?let me know if you\b"
    r"|(?:i )?hope (?:this|that|these|it)\b|feel free to (?:ask|reach|let|adjust|add|tweak)"
    r"|(?:always |i['’]m |i['’]d be )?(?:happy|glad) to\b|happy \w+ing\b|good luck\b"
    r"|(?:don['’]t|never) hesitate\b"
    r"|(?:would you like|do you want|want) me to\b|is there anything\b|anything else\b.*\?"
    r"|if you (?:need|have|want|['’]d like).*let me know|that['’]s (?:all|it|everything)\b)"
)
# The same in German, Spanish, French, Portuguese, Italian, Russian, Chinese, Japanese and Korean.
_GREETING_ABROAD = (
    r"(?i)^\W*(?:(?:gerne?|klar|natürlich|claro|por supuesto|bien sûr|avec plaisir|com certeza|certo"
    r"|конечно|好的|当然(?:可以)?|もちろん(?:です)?|はい|承知しました|물론입니다|네)\s*[,.!，。、！]"
    r"|(?:hier (?:ist|sind)|aquí (?:tienes?|están?|van?)|voici|aqui (?:está|estão)|ecco|вот)\b"
    r"|以下[是はが]|다음은)"
)
_SIGN_OFF_ABROAD = (
    r"(?i)^\W*(?:sag(?:en sie)?(?: mir)?(?: einfach| gerne?)? bescheid|lass(?:en sie)? (?:es )?mich wissen"
    r"|viel (?:spaß|erfolg|freude)|ich hoffe, das"
    r"|av[ií]same si|h[aá]zmelo saber|no dudes en|espero que (?:te|esto|isso)"
    r"|(?:mucha|buena) suerte|n['’]hésitez? pas|j['’]espère que (?:cela|ça)"
    r"|bonne (?:chance|écriture|continuation)"
    r"|(?:me avise|avise-me) se|boa sorte|fammi sapere se|дайте знать|надеюсь, это|удачи)\b"
    r"|^如(?:果|有|需).*(?:告诉我|随时)|^希望.*(?:帮助|有用)|(?:あれば|ありましたら).*(?:教えて|お知らせ|お申し付け)"
    r"|お役に立て|(?:있으면|있으시면|필요하시면).*(?:알려|말씀해) ?주세요"
)


def opens_a_reply(text: str) -> bool:
    return any(re.search(pattern, text) for pattern in (_OPENING, _GREETING_ABROAD))


def is_small_talk(text: str) -> bool:
    return opens_a_reply(text) or any(re.search(pattern, text) for pattern in (_SMALL_TALK, _SIGN_OFF_ABROAD))


def holds_an_instruction(text: str) -> bool:
    return bool(re.search(_INSTRUCTION, text))


def is_instruction(text: str) -> bool:
    """Whether the words themselves command or forbid something, wherever they stand."""
    return holds_an_instruction(text) and not is_small_talk(text)


def is_lead_in(text: str) -> bool:
    """Whether it is one line that opens a list, such as "Things to avoid:"."""
    return "\n" not in text and text.rstrip("*_").endswith((":", "："))
