"""Tells an instruction from the small talk that a chatbot puts around a list of them."""

import re

_INSTRUCTION = (
    r"(?i)\b(?:never|always|avoid|must|don['’]t|do not|only|forbidden|banned)\b|^\W*(?:no|do)\b"
    r"|\b(?:nie|niemals|immer|vermeiden?|nunca|siempre|evitar?|jamais|toujours|éviter|sempre)\b"
    r"|\b(?:никогда|всегда|нельзя)\b|不要|禁止|必须|必ず|しない|절대|항상|금지"
)
_SMALL_TALK = (
    r"(?i)^\W*(?:(?:sure|certainly|of course|absolutely|okay|ok|great|got it|understood|hello|hi|thanks)"
    r"\s*[,.!—–]|here(?:['’]s| is| are)\b|below (?:is|are)\b|(?:just |please )?let me know if you\b"
    r"|(?:i )?hope (?:this|that|these|it)\b|feel free to (?:ask|reach|let|adjust|add|tweak)"
    r"|(?:always |i['’]m |i['’]d be )?(?:happy|glad) to\b|happy \w+ing\b|good luck\b|don['’]t hesitate\b"
    r"|(?:would you like|do you want|want) me to\b|is there anything\b|anything else\b.*\?"
    r"|if you (?:need|have|want|['’]d like).*let me know|that['’]s (?:all|it|everything)\b)"
)


def is_small_talk(text: str) -> bool:
    return bool(re.search(_SMALL_TALK, text))


def holds_an_instruction(text: str) -> bool:
    return bool(re.search(_INSTRUCTION, text))


def is_instruction(text: str) -> bool:
    """Whether the words themselves command or forbid something, wherever they stand."""
    return holds_an_instruction(text) and not is_small_talk(text)


def is_lead_in(text: str) -> bool:
    """Whether it is one line that opens a list, such as "Things to avoid:"."""
    return "\n" not in text and text.rstrip("*_").endswith((":", "："))
