"""Tells a value that a machine generated, or a password, from names, paths, code and placeholders."""

import re

# The letters that often follow each letter in English and in code. About half of all pairs are here.
_FOLLOWERS = (
    "abcdfgiklmnprstuvwxyz baeijlorsuy cacehiklortuy dadegilmorsuy eabcdefgijlmnpqrstuvwxy faefilortuy "
    "gaeghilnorsu haeimorstuy iabcdefgklmnoprstvxz jaeosu kaeilnosu labdefilostuwy mabeimopsuy "
    "nacdefgiklnopstuvy oabcdefgijklmnoprstuvwxy paehiloprstu qu rabcdefgiklmnorstuvy sacehiklmopqstuwy "
    "tacehiloprstuwy uabcdefgilmnprst vaeio waehinors xaceipt yelmnopstz zaeio"
)
_COMMON_PAIRS = frozenset(row[0] + follower for row in _FOLLOWERS.split() for follower in row[1:])
_UNPRONOUNCEABLE = (
    "api aws cfg csrf ctx env gcp html http https json jwk jwt key kms ldap oauth pkg pwd smtp sql src ssh "
    "ssl std str tls tmp url uuid xml xsrf yaml"
)
_ABBREVIATIONS = frozenset(_UNPRONOUNCEABLE.split())
_LETTERS_FOR_EACH_RARE_PAIR = 9
_RARE_PAIRS_SPOKEN = 2
_LONGEST_SPOKEN = 24
_SHORTEST_WORD = 3
_SHORTEST_JUMBLE = 12
_SHORTEST_STRONG = 8
_LONGEST_MEAN_PIECE = 3
_FEWEST_PIECES = 5
_SHARE_IN_WORDS = 0.75
_LONGEST_NAME = 200  # No more of a value than this is needed to judge it.

_PIECE = r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])"
_HEXADECIMAL = r"(?i)(?:0x)?[0-9a-f]{8}[0-9a-f-]*"
_QUANTITY = r"[v~<>]?\d[\d.,:/_TZ+-]*%?|\d{1,5}-?(?:[a-z]{1,2}|(?:bit|byte|char|min|hour|day)s?)"
_ALGORITHM = (
    r"(?i)(?:argon2|[bs]crypt|pbkdf2|sha|md5|aes|rsa|hmac|ecdsa|ed25519|x25519|[hre]s256|x\.?509|base64|"
    r"oauth|utf|scram|chacha20|pkcs|1password|2fa)(?:\d{0,4}(?:id|i|d|url)?)(?:[-_/+][a-z]{0,6}\d{0,4})*"
)
_VARIABLE = r"\$(?:env:)?(\w+)(?:/[\w./-]*)?|%(\w+)%|\{([\w.]+)\}"
_TEMPLATE = (
    r"\$\{(?:\{.*|[\w.]+(?:[}:].*)?)|\$\([a-z<].*|\{\{(?:[ .]?[\w.]*(?:\}\}.*)?| .*)|"
    r"%s|%\(\w+\)s|"  # filled in by a program
    r"<[\w -]+>?|<\|\w+\|>|\[[A-Za-z_ -]+\]|"  # filled in by the reader
    r"[*xX•._-]+|.{0,12}(?:\.\.\.|…|\*{3})\w{0,4}"  # hidden already
)
_STAND_IN = r"(?i)(?<![a-z])(?:your|example|placeholder|redacted|change_?-?me|here|todo|x{4,})(?![a-z])"
_KEYWORD = (
    r"(?i)true|false|null|none|nil|undefined|yes|off|string|str|required|optional|empty|unset|hidden|"
    r"pass(?:word|wd)?|pwd|secret|token|include|omit|same-origin|always|never|auto|"
    r"enabled|disabled|invalid|missing|expired|revoked|rotated|wrong|unknown|pending|blank"
)
_CALL = r"([A-Za-z_][\w.:]{2,})[(\[](?:[\w.,=$\"' -]*|.*[)\]])"
_ADDRESS = r"[a-z][a-z0-9+]{1,12}://.*|arn:.*|(?:id|name|src|type)=[a-z].*"


def _rare_pairs(letters: str) -> int:
    return sum(letters[index : index + 2] not in _COMMON_PAIRS for index in range(len(letters) - 1))


def _is_word(piece: str) -> bool:
    letters = piece.lower()
    if letters in _ABBREVIATIONS:
        return True
    if len(letters) < _SHORTEST_WORD or not any(vowel in letters for vowel in "aeiouy"):
        return False
    return _rare_pairs(letters) <= len(letters) // _LETTERS_FOR_EACH_RARE_PAIR


def is_spoken(value: str) -> bool:
    """A looser test for one word, which may be a rare one, a name, or in another language."""
    word = re.sub(r"'s$|[-*]", "", value)
    if not word.isalpha() or not word[1:].islower() or len(word) > _LONGEST_SPOKEN:
        return False
    letters = word.lower()
    if not letters.isascii():
        return True
    return _rare_pairs(letters) <= _RARE_PAIRS_SPOKEN and not re.search(r"[^aeiouy]{6}", letters)


def is_hexadecimal(value: str) -> bool:
    return bool(re.fullmatch(_HEXADECIMAL, value))


def reads_as_words(value: str) -> bool:
    """Whether a person made this up: `fk_orders2customers` or `refreshToken`, but not `Xk9mP2vLq8Rt`."""
    if len(value) > _LONGEST_NAME or is_hexadecimal(value):
        return False
    pieces = re.findall(_PIECE, value)
    words = [piece for piece in pieces if _is_word(piece)]
    if not words:
        return False
    parts = re.split(r"[-_./:\\ ]", value)
    if len(parts) > 1 and (value.islower() or value.isupper() or all(map(str.istitle, parts))):
        # In a slug, a path or a constant, abbreviations are usual. Only a long jumble is not.
        return all(len(part) < _SHORTEST_JUMBLE or part.isdigit() or reads_as_words(part) for part in parts)
    in_words = len("".join(words))
    # Generated text has pronounceable scraps too, but they are short and lie among digits and symbols.
    others = len("".join(pieces)) - in_words + len(re.findall(r"\d+|[^\w./:\\ -]", value))
    scraps = sum(
        len(word) == _SHORTEST_WORD or word.isupper() for word in words if word.lower() not in _ABBREVIATIONS
    )
    return in_words - scraps >= _SHARE_IN_WORDS * (in_words + others)


def _is_identifier(name: str) -> bool:
    return name.isupper() or name.islower() or reads_as_words(name)


def _points_elsewhere(value: str) -> bool:
    """A variable, a call, an address or a file that holds the secret, or a gap where it would go."""
    if variable := re.fullmatch(_VARIABLE, value):
        return _is_identifier(variable[variable.lastindex or 0])
    if call := re.fullmatch(_CALL, value):
        return reads_as_words(call[1]) or bool(re.fullmatch(_ALGORITHM, call[1]))
    if "xxxxxxxx" in value.lower() or "[masked]" in value:
        return True
    if value.startswith(("/", "~/", "./", "../")) or re.search(_STAND_IN, value):
        return reads_as_words(value)
    return any(re.fullmatch(pattern, value) for pattern in (_TEMPLATE, _ADDRESS, _KEYWORD, _ALGORITHM))


def is_literal(value: str) -> bool:
    """For a place where only a password can stand, so that even a plain word there is one."""
    return not _points_elsewhere(value[:_LONGEST_NAME])


def is_generated(value: str) -> bool:
    value = value[: _LONGEST_NAME + 1]
    if re.fullmatch(r"[0-9]{8,}", value):
        return True
    if re.fullmatch(_QUANTITY, value) or not is_literal(value):
        return False
    return not reads_as_words(value)


def is_password(value: str) -> bool:
    """Also what people choose: a word with digits or symbols, such as `Summer2024!`."""
    if is_generated(value):
        return True
    is_one_word = not re.search(r"[-_./:]", value) and not re.fullmatch(r"\d+[a-z]+", value)
    is_decorated = bool(re.search(r".[\d!@#$%^&*]|^\d", value))
    is_word_and_number = bool(re.fullmatch(r"[A-Z][a-z]+[-_.]\d{2,}\W?", value))
    return (is_word_and_number or (is_one_word and is_decorated)) and is_literal(value)


def is_jumble(value: str) -> bool:
    """Digits and letters of both cases change places more often than in any name, hash or version."""
    has_all_three = all(re.search(letters, value) for letters in ("[a-z]", "[A-Z]", "[0-9]"))
    pieces = re.findall(rf"{_PIECE}|\d+", value)
    is_cut_small = len(pieces) * _LONGEST_MEAN_PIECE >= len(value) and len(pieces) >= _FEWEST_PIECES
    return has_all_three and is_cut_small and is_generated(value)


def is_password_with_symbol(value: str) -> bool:
    """`Summer2024!` is one, but `Windows2019` may be a name."""
    has_a_symbol = bool(re.search(r"[!$%^&*#@]", value))
    is_a_reference = bool(
        re.fullmatch(r"[A-Za-z/-]+[#@]\d{1,3}|[a-z/-]+#\d+|\d+[a-z]+!", value)
    )  # to an issue or a version
    return has_a_symbol and not is_a_reference and is_strong_password(value)


def is_strong_password(value: str) -> bool:
    """For a place where a word of a sentence could stand as well: it must mix letters with digits."""
    if len(value) < _SHORTEST_STRONG or re.search(r"^[/~.]|\.[a-z]{1,5}$", value):  # or it is a path
        return False
    is_mixed = re.search(r"\d", value) and re.search(r"[a-z]", value) and re.search(r"[A-Z!@#$%^&*]", value)
    return bool(is_mixed) and is_password(value)
