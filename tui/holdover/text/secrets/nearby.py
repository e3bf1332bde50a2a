"""Secrets that stand a few words after any mention of one: `the password of the old router is …`.

No syntax is known here, so the value has to be one that cannot be taken for a word or a name.
"""

import re
from collections.abc import Iterator

from holdover.text.secrets import label_syntax, values
from holdover.text.secrets.label_meaning import is_harmless_kind
from holdover.text.secrets.scanning import Span

_OF_A_PASSWORD = (
    *("passw", "passphrase", "de passe", "requirepass", "pw", "creds", "credential"),
    *("server community", "openssl enc", "clave", "zugang", *label_syntax.PASSWORD_ABROAD),
)
_OF_A_LOGIN = ("login", "log in", "logon", "sign in", "connect", "wifi", "wi-fi")
_OF_A_TOKEN = ("token", "secret", "key", "cookie", "appid", "clé", "chave", "chiave", "schlüssel", "ключ")
STARTS = (*_OF_A_PASSWORD, *_OF_A_LOGIN, *_OF_A_TOKEN, *label_syntax.SECRET_ABROAD)

_REACH = 60  # characters between the mention and the value
_LOOK_BACK = 30
_SHORTEST_TOKEN = 16
_END_OF_SENTENCE = r"\n|[.!?;] |。"
_VALUE = r"(?a)(?<![\w!#$%&*+@.^~\\-])[\w!#$%&*+@.^~-]{8,200}+(?=[\s\"'`,;)\]<]|[^ -~]|$)"
# What hands a value over: a sign, a quote, a flag, or "is" in some language.
_PRESENTS = rf"""(?:[:=：→"'`“]| /|\s-\w|'s|{label_syntax.IS})\s*$"""
# In "login handler" and "key document", the mention only describes the next word.
_DESCRIBES_A_WORD = (
    r"\w* (?!(?:for|of|on|to|in|at|with|as|is|was|ist|lautet|für|von|zum?|van|voor|d[aeiou]s?|del|della|para|"
    r"pour|per|est?)\b)[a-z]+ "
)
_NAMES_SOMETHING_ELSE = (
    r"(?i)(?<![a-z])(?:ids?|name|user(?:name)?|ssid|file|hash|digest|fingerprint|commit|branch|version|build|"
    r"request|trace|nonce|serial|public|pub|host|csrf|state|etag|cursor|_ga)(?![a-z])|(?-i:[a-z]Id\b)"
)
_ID_OF_AN_OBJECT = r"[a-z]{2,8}_\w+|.*@.*\.[a-z]+|.*\.[a-z]{1,5}"  # or an e-mail address, or a file


def _is_secret(value: str, mention: str) -> bool:
    if re.fullmatch(_ID_OF_AN_OBJECT, value):
        return False
    if mention in _OF_A_PASSWORD:
        return values.is_jumble(value) or values.is_password_with_symbol(value)
    if mention in _OF_A_LOGIN and values.is_password_with_symbol(value):
        return True
    return len(value) >= _SHORTEST_TOKEN and values.is_jumble(value)


def secrets_after(text: str, mention: Span, word: str) -> Iterator[Span]:
    reach = text[mention.end : mention.end + _REACH + _SHORTEST_TOKEN]
    if not re.search(r"\d", reach) or is_harmless_kind(
        text[max(mention.start - _LOOK_BACK, 0) : mention.start]
    ):
        return
    pattern = re.compile(_VALUE)
    sentence = re.split(_END_OF_SENTENCE, reach[:_REACH], maxsplit=1)[0]
    for start in re.finditer(r"(?a)(?<!\w)[!-~]", sentence):
        between = sentence[: start.start()]
        is_presented = re.fullmatch(r"\w* ", between) or re.search(_PRESENTS, between)
        match = pattern.match(text, mention.end + start.start()) if is_presented else None
        if (
            match
            and not re.search(_NAMES_SOMETHING_ELSE, between)
            and not re.match(_DESCRIBES_A_WORD, between)
        ):
            value = match[0].rstrip(".")
            if _is_secret(value, word):
                yield Span(match.start(), match.start() + len(value))
                return
