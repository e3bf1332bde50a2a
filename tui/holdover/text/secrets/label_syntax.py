"""The ways in which a label and its value are written: in settings, code, commands, tables and prose."""

import re

from holdover.text.secrets.scanning import AFTER_QUOTE, Span

# Plain search finds these, and the pattern is tried only there.
PASSWORD_ABROAD = [
    "kennwort",
    "wachtwoord",
    "contraseña",
    "senha",
    "hasło",
    "lösenord",
    "пароль",
    "密码",
    "密碼",
    "口令",
    "パスワード",
    "비밀번호",
    "şifre",
    "parola",
    "heslo",
    "salasana",
    "jelszó",
    "adgangskode",
    "kata sandi",
    "mật khẩu",
]
SECRET_ABROAD = ["密钥", "密鑰", "秘钥", "令牌", "トークン", "シークレット", "토큰", "токен"]
STARTS = [
    *[
        "pass",
        "pw",
        "psk",
        "sessionid",
        "secret",
        "token",
        "key",
        "cred",
        "auth",
        "bearer",
        "sig=",
        "salt",
        "pepper",
        "pin",
        "cookie",
        "appid",
        "pat=",
    ],
    "identified by",
    *PASSWORD_ABROAD,
]
_LABEL = (
    "pass(?:word|wd|phrase|code|wort|(?<=de pass)e)?|pwd?|psk|sessionid|secret|token|key|credentials?|creds|"
    "auth(?:orization)?|bearer|sig|salt|pepper|cookie|appid|(?<=_)pat|pin(?: code)?|identified by|Пароль|"
    + "|".join(PASSWORD_ABROAD)
)
# SECRET_KEY_BASE and TOKEN_PROD still hold the secret, where TOKEN_URL and KEY_ID do not.
_VARIANT = (
    r"(?:[_-]?(?:base64|base|value|production|prod|dev|staging|test|live|old|new|b64|hex|data|v?\d\d?)){0,2}"
)
_OWNER = r"(?: (?:for|of|on|to)(?: [\w.@-]{1,30}){1,3}?| \([\w -]{1,30}\))?"  # the password for staging
_CLOSERS = r"""(?:\\?["'*`\]]){0,3}"""
_GAP = r"[ \t\xa0]{0,20}"
_SIGN = (
    r"""(?P<sign>(?:: &?(?:str|string) )?(?:=>|:=|=(?!=[= ])|:(?!:)|：|\||→|"""
    r"""[,(](?= ?['"])|value=|--(?:body|value)[ =]))"""
)
IS = r" (?:is|was|ist|lautet|est|es|é|è|är|er|[—–-])(?: now| still)?:?|[是为は는][:：]?"
_VERB = rf"(?:{IS}| to:?)(?:(?<=[是为は는：])| |(?<=[是为は는]:))"
# Lists of settings give the name and the value a field each: `name: DB_PASSWORD`, then `value: …`.
_VALUE_FIELD = r"""["']?,?\s{1,40}["']?value["']?:|",\s{0,40}"\w{0,12}value":|</key>\s{0,40}<string>"""
_END_OF_BOLD = r"(?:\*\*(?= ))?"
_ON_THE_NEXT_LINE = r"(?:(?: [|>]-?)?\r?\n(?= ))?"
_ASSIGNMENT = f"{_OWNER}{_CLOSERS}(?:{_GAP}{_SIGN}|{_VERB}){_END_OF_BOLD}{_ON_THE_NEXT_LINE}{_GAP}"
_SCHEME = r"(?:(?:basic|token|bearer) )?"
_TAG = rf"""(?P<tag>"?>(?:<!\[CDATA\[)?|(?:{_VALUE_FIELD}) ?)"""
_LINK = f"{_VARIANT}(?:{_TAG}|{_ASSIGNMENT}| ){_SCHEME}"
_QUOTED = r"""[\\@]?(?P<quote>["'`“])(?P<quoted>[^\n]{1,80}?)\\?(?:(?P=quote)|”)""" + AFTER_QUOTE
_NEXT_FIELD = r"\\n[A-Z_]{3}|[&;,](?:[A-Z]?[a-z_]{3}[A-Za-z_ ]{0,27}|[A-Z_]{3,30})=|&(?:[a-z]|id|s[a-z])="
# A bare value ends at a space, a closing quote or tag, or the next field of a query or connection string.
_BARE = (
    rf"""(?:\\?["'`])?(?P<bare>(?:(?!\\?["'`]{AFTER_QUOTE}|</\w+>|\]\]>|{_NEXT_FIELD})"""
    r"[!-~À-ž…]){4,4000}+)"
)
LABELLED = rf"(?a)(?i:(?P<label>{_LABEL}){_LINK})(?:{_QUOTED}|{_BARE})"


def value_span(match: re.Match[str]) -> Span:
    """Without the punctuation of the sentence around it."""
    if match["quoted"]:
        return Span(*match.span("quoted"))
    value = match["bare"]
    trimmed = value if value.endswith("...") else value.rstrip(".,;:?")
    for opener, closer in ("()", "[]", "{}"):
        if opener not in trimmed:
            trimmed = trimmed.rstrip(closer)
    return Span(match.start("bare"), match.start("bare") + len(trimmed))
