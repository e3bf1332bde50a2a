"""What a label says of the value after it, going by the words and signs around it."""

import re
from enum import Enum, auto
from typing import NamedTuple

_WORD_BEFORE = r"([A-Z]?[a-z0-9]+|[A-Z0-9]+)[ _.-]?$"
_SECRET_KEYS = (
    "api secret private priv access account signing encryption master license licence auth app client "
    "shared deploy subscription service admin hmac jwt webhook role write"
)
_HARMLESS = (
    "idempotency cache foreign primary s3 object sort partition public pub publishable routing dedupe dedup "
    "lookup row unique composite surrogate natural shard index map redis storage issue translation i18n "
    "message lock query host site gpg page next continuation cursor pagination sync cancellation cancel "
    "design resume fencing pad eos bos unk sep cls mask stop start end special"
)
_HAS_A_PASSWORD = (
    "db database admin root user smtp mail ftp ssh sudo ldap proxy mysql postgres redis wifi wpa"
)


def _last_word(text: str) -> str:
    word = re.search(_WORD_BEFORE, text)
    return word[1].lower() if word else ""


def is_harmless_kind(before: str) -> bool:
    """Whether the word before `key` or `token` says that it is no secret."""
    return _last_word(before) in _HARMLESS.split()


class Claim(Enum):
    """What a label says of its value."""

    NOTHING = auto()
    PERHAPS = auto()  # `key:` with no word that says what kind
    SECRET = auto()
    PASSWORD = auto()
    PIN = auto()
    LOGIN = auto()  # a secret, or a user's name and a password


class Labelled(NamedTuple):
    """In `DB_PASS = "x"`, `DB_` is before the label `PASS`, and ` = "` is the link."""

    before: str
    label: str
    link: str
    sign: str
    value: str

    @property
    def qualifier(self) -> str:
        return _last_word(self.before)

    @property
    def names_a_secret_kind(self) -> bool:
        return self.qualifier in _SECRET_KEYS.split()

    @property
    def is_flag(self) -> bool:
        return "--" in self.before and bool(re.search(r"--[a-z-]*$", self.before))

    @property
    def is_short_flag(self) -> bool:
        """Java's tools write `-storepass` and `-keypass`."""
        return bool(re.search(r"\s-[a-z]*(?:store|key)$", self.before))

    @property
    def is_inside_a_word(self) -> bool:
        return self.before[-1:].isalpha()

    @property
    def is_variable(self) -> bool:
        return self.label.isupper() and bool(re.search(r"[A-Z_]$", self.before))

    @property
    def is_setting(self) -> bool:
        """Written as a program reads it, and not as a word of a sentence."""
        return bool(self.sign) and (
            self.sign == "=" or bool(re.search(r'[\w."-]$|-pass(?:in|out)? $', self.before))
        )

    @property
    def is_next_word(self) -> bool:
        is_announced = (
            self.is_flag or self.is_short_flag or self.is_variable or self.label.lower() == "bearer"
        )
        return self.link == " " and not is_announced

    @property
    def is_assigned(self) -> bool:
        """The value is the thing itself, and neither a remark on it nor the name of a variable."""
        if self.label.endswith(("IDENTIFIED BY", "PASSWORD")) and self.link == " '":  # SQL
            return True
        if "value" in self.sign.lower() and self.is_variable:
            return True
        if not self.sign.endswith(("=", ":", ">", "(")) or "\n" in self.link:
            return False
        if self.sign == "(":  # setPassword("…") is given the thing itself, and getSecret("…") its name.
            return self.qualifier in ("set", "with")
        is_field = self.link == "=" and self.before.endswith((";", "&", "?", "."))
        if self.link == "=" and self.before.endswith(
            "_"
        ):  # In code, `db_password=password` names a variable.
            is_field = self.qualifier in _HAS_A_PASSWORD.split() and self.label.lower() not in self.value
        is_quoted = self.link.endswith(("'", '"', "= `"))
        is_for_openssl = self.link == ":" and "-pass" in self.before
        return is_quoted or self.is_variable or self.is_flag or is_field or is_for_openssl


def _claim_of_key(labelled: Labelled) -> Claim:
    if labelled.names_a_secret_kind or labelled.is_variable:
        return Claim.SECRET
    return Claim.PERHAPS if labelled.sign else Claim.NOTHING


def _pass_means_password(labelled: Labelled) -> bool:
    """Tests pass too."""
    if labelled.qualifier in ("by", "com", "sur", "low", "high", "band"):
        return False
    follows_a_user = bool(labelled.sign and re.search(r"(?i)\b(?:user(?:name)?|login):", labelled.before))
    return labelled.is_setting or labelled.is_flag or labelled.is_short_flag or follows_a_user


def _is_meant(labelled: Labelled) -> bool:
    """Whether a label that has other meanings too has that of a secret here."""
    match labelled.label.lower():
        case "key" | "token":
            return not is_harmless_kind(labelled.before)
        case "sessionid":  # A chat's id is no secret.
            return "cookie" in labelled.before.lower()
        case "cookie" | "appid":
            return labelled.is_variable
        case "pwd":  # also the working directory
            return not re.fullmatch(r"(?:/[a-z]+)+/[\w.-]+", labelled.value)
        case "auth" | "sig":
            return labelled.is_setting
        case "pass":
            return _pass_means_password(labelled)
        case "pw" | "psk":
            return bool(labelled.sign) and not labelled.is_inside_a_word
        case "salt" | "pepper":
            return bool(labelled.sign) and not (labelled.label.islower() and labelled.is_inside_a_word)
        case "pin" | "pin code":
            return not labelled.is_inside_a_word and not labelled.is_next_word
        case "identified by":  # In SQL, and not in a sentence.
            return labelled.label.isupper()
    return True


def claim_of(labelled: Labelled) -> Claim:
    if labelled.link == ":" and re.search(r"://[^\s/]*$", labelled.before):
        return Claim.NOTHING  # The user's name in an address, whose password has a shape of its own.
    if labelled.sign == '">' and not re.search(r'(?:name|key)="[^"]*$|\.$', labelled.before):
        return Claim.NOTHING  # The kind of a form's field, and not the name of a setting.
    if not _is_meant(labelled):
        return Claim.NOTHING
    match labelled.label.lower():
        case "key":
            return _claim_of_key(labelled)
        case "secret" | "token" | "bearer" | "authorization" | "sessionid" | "salt" | "pepper":
            return Claim.SECRET
        case "credential" | "credentials" | "creds":
            return Claim.LOGIN
        case "pin" | "pin code":
            return Claim.PIN
        case "auth" | "sig" | "cookie" | "appid" | "pat":
            return Claim.PERHAPS
    return Claim.PASSWORD
