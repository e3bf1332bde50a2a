"""Only the plainest marks of Spanish, Portuguese, French, Italian, German, Polish, Russian and Korean."""

from holdover.text.proposals.languages.cue import Cue, Table

# A sentence in plain ASCII is looked up here only if it holds one of these.
_COMMON = """
    el la los las de que para por con uses siempre nunca toques cambies hagas usa vamos prefiero evita gracias
    buenas hasta si sim nao sempre utilize utiliza prefiro antes boa tchau obrigado obrigada
    le les ne pas toujours jamais je utilise utilisez bonne au merci oui
    der das und nicht bitte immer nie niemals ab ich wir
    verwende benutze vermeide gute bis danke ja
    zawsze nigdy teraz recuerda necesitamos poi
"""
COMMON_WORDS = frozenset(_COMMON.split())

TABLE: Table = {
    Cue.STANDING: (
        r"^(?:siempre|nunca|sempre|toujours|jamais|immer|niemals|zawsze|nigdy|всегда|никогда) "
        r"|\b(?:a partir de (?:ahora|agora)|de ahora en adelante|désormais|dorénavant|ab (?:jetzt|sofort)"
        r"|d'ora in poi|od teraz|(?:bitte|verwende|benutze|nutze) (?:immer|nie)|(?:utilise[sz]?|usa|utilize) "
        r"(?:toujours|siempre|sempre)|recuerda que|lembre-se|(?:za)?pamiętaj|запомни|впредь|отныне)\b|항상"
        r"|절대|앞으로"
    ),
    Cue.PROHIBITION: (
        r"^(?:no (?:uses|toques|cambies|hagas|agregues|modifiques)|n[aã]o (?:use|utilize|altere|mexa"
        r"|fa[cç]a|crie)|n(?:e |')\w+ez? (?:pas|jamais|plus)|bitte (?:nicht|keine?)|evit[ae]|évitez?"
        r"|vermeide|нельзя|не (?:надо|нужно|\w+(?:ай|яй|уй|йте)))\b|지 ?마|금지"
    ),
    Cue.PREFERENCE: r"\b(?:prefiero|prefiro|je préfère|ich bevorzuge|предпочитаю)\b",
    Cue.DECISION: (
        r"\b(?:vamos (?:a )?usar|decidimos|on va utiliser|wir (?:nehmen|verwenden)|будем использовать)\b"
        r"|기로 했"
    ),
    Cue.REJECTION: (
        r"\b(?:no necesitamos|n[aã]o precisamos|on n'a pas besoin|wir brauchen kein\w*|nie potrzebujemy"
        r"|нам не нуж\w+)\b"
    ),
    Cue.METHOD: (
        r"^(?:usa|utiliza|utilize|utilise[sz]?|verwende|benutze|используй)\b"
        r"|\b(?:antes de|avant de|bevor du)\b"
    ),
    Cue.FAREWELL: (
        r"\b(?:buenas noches|adiós|hasta (?:mañana|luego)|boa noite|tchau|bonne nuit|au revoir|à demain"
        r"|gute nacht|tschüss|bis morgen|спокойной ночи|до завтра)\b|잘 ?자"
    ),
    Cue.ASSENT: r"^(?:(?:s[ií]m?|oui|ja|да|gracias|obrigad[oa]|merci|danke|спасибо|네|감사합니다)\b\W*)+$",
    Cue.APOLOGY: r"lo siento|disculp|desculp|désolé|entschuldig|извини|죄송",
}
