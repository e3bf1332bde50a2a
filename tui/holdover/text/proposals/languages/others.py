"""Only the plainest marks of Spanish, Portuguese, French, German, Russian and Korean."""

from holdover.text.proposals.languages.cue import Cue, Table

TABLE: Table = {
    Cue.STANDING: (
        r"^(?:siempre|nunca|sempre|toujours|jamais|immer|niemals|всегда|никогда) "
        r"|\b(?:a partir de (?:ahora|agora)|de ahora en adelante|désormais|dorénavant|ab (?:jetzt|sofort)"
        r"|(?:bitte|verwende|benutze|nutze) (?:immer|nie)|(?:utilise[sz]?|usa|utilize) "
        r"(?:toujours|siempre|sempre)|впредь|отныне)\b|항상|절대|앞으로"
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
