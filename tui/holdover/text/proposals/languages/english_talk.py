"""The English of conversation: telling of one's life, courtesies, plans, and the model's replies."""

from holdover.text.proposals.languages.cue import Cue, Table

TABLE: Table = {
    Cue.SELF: (
        r"\b(?:i|my|myself|me|we|our)\b|\A(?:just |finally )?(?:been|gonna(?! be)|went|got|had|took|made"
        r"|(?:start|join|finish|visit|tri)ed)\b"
    ),
    Cue.EVENT: (
        r"\A(?:just |finally )?(?:been|gonna(?! be)|went|got|had|took|made|\w+ed)\b"
        r"|\b(?:i|we)(?:'ve| have| had)? (?:just |recently |finally |also |even |actually |already )?"
        r"(?:\w+[^e]ed|went|got|took|made|met|had|found|bought|began|won|lost|ran|saw|wrote|did|gave|left"
        r"|read|came|spent|built|been|gone|taken|sold|quit|broke|became)\b"
        r"|\b(?:i'?m|i am|we're|we are) (?:also |currently |now |still |really )?"
        r"(?!hoping|wondering|asking|feeling|looking forward|rooting)\w+ing\b"
        r"|\b(?:i|we) (?:have (?:an?(?! question)|two|three|\d+)|plan|want to|work|play|teach|volunteer"
        r"|own)\b"
    ),
    Cue.CIRCUMSTANCE: (
        r"\b(?:(?:last|next|this) (?:week|month|year|night|summer|winter|spring|fall|autumn|\w+day)\w*"
        r"|yesterday|ago|recently|lately|the other day|since|(?:for|in) (?:\w+ )?(?:years|months|weeks)"
        r"|when i was|as a (?:kid|child)|(?:my|our) (?:\w+ )?(?:wife|husband|partner|\w*friend|m[ou]m"
        r"|mother|dad|father|parent|son|daughter|kid|child|children|sister|brother|grand\w+|aunt|uncle"
        r"|cousin|family|dog|cat|pet|job|boss|team|business|home|house|doctor|birthday|novel|book"
        r"|thesis)s?)\b"
    ),
    Cue.TASTE: (
        r"\bi(?:'ve)? (?:\w+ly |also |always )?(?:love|enjoy|like|adore|hate)d? "
        r"(?!it|that|this|how|you|the way|to hear)|\bmy (?:\w+ )?(?:fav\w*|goal|dream|passion|hobby|plan)\b"
        r"|\bi'?m (?:\w+ )?(?:passionate|into|a (?:\w+ )?fan)\b"
        r"|\b(?:helps?|gives?|makes?|keeps?|brings?|reminds?|inspires?|motivates?|taught|helped"
        r"|inspired) me\b"
    ),
    Cue.REACTION: (
        r"\A(?:(?:yeah|yes|wow|and|but|so),? )?(?:it|that|they|this|those|these|he"
        r"|she)\b(?! (?:week|month|year))"
    ),
    Cue.ENCOURAGEMENT: (
        r"^(?:don'?t|do not|never) (?:quit|give up|lose (?:hope|heart|faith)|let (?:\w+ ){1,3}you"
        r"|stop \w+ing\W*$)"
        r"|\blet me know\W*$|^keep (?:\w+ing|at it|me posted)\b|\blet'?s keep\b"
    ),
    Cue.COURTESY: (
        r"\b(?:you|your|yourself|thanks|thank|sorry|congrat\w+|let's|we should|talk soon|gotta go)\b|^glad\b"
        r"|\bi (?:\S+ ){0,2}(?:agree|bet|imagine)\b|\bi'?m (?:good|fine|ok|okay)\W*$"
    ),
    Cue.PLAN: (
        r"\b(?:tomorrow|next (?:time|session|week)|on monday|in the morning|later)\b.*\b(?:we|i|let'?s)\b"
        r"|\b(?:we|i)(?:'ll| will| can| need to| should)\b.*\b(?:tomorrow|next (?:time|session)|on monday"
        r"|later)\b|\blet'?s .*\b(?:tomorrow|next (?:time|session))\b"
        r"|^(?:tomorrow|next time|next up|next steps?|todo|to do)\b"
        r"|\b(?:still (?:need|have) to|left to do|what remains)\b"
    ),
    Cue.TASK: (
        r"\b(?:(?:can|could|would|will) (?:you|we)|i(?: want|'d like| need) you to)\b"
        r"|^(?:let'?s|add|fix|make|write|rewrite|create|update|remove|delete|move|rename|change|run|check"
        r"|implement|refactor|build|draft|review|explain|give|show|tell|help|find|finish|translate"
        r"|summari[sz]e|suggest|list)\b"
    ),
    Cue.FAREWELL: (
        r"\b(?:good ?night|(?:good)?bye|see (?:you|ya)|take care(?! of| to)|(?:talk|speak|chat|catch up)"
        r"(?: to you)? (?:soon|later|tomorrow)|(?:that'?s|that is) (?:all|it|enough)(?=\W*$| for)"
        r"|call it a (?:day|night)|sleep well|(?:until|till) (?:tomorrow|next time)"
        r"|(?:off|going) to (?:bed|sleep)|gotta (?:go|run)|(?:done|enough|stop(?: here)?) for "
        r"(?:today|tonight|now|the)|signing off|have a (?:good|great|nice) (?:one|day|night|evening"
        r"|weekend))\b|^(?:night(?: night)?|nite|gn|g'?night|later|ttyl|cya|exit|quit)\W*$"
        r"|^(?:let'?s|we(?:'ll| can)) (?:stop|continue|pick (?:this|it) up|wrap up)\b"
    ),
    Cue.ASSENT: (
        r"^(?:(?:ok(?:ay)?|k|y|ye[sp]+|yeah|no|nope|sure|great|good|nice|cool|perfect|awesome|lovely"
        r"|excellent|brilliant|amazing|wonderful|work|well|never ?mind|fair enough|alright|right|agreed|lol"
        r"|haha|man|mate|everything|helpful|really|wow|fine|done|hi|hey|hello|thanks?|thx|ty|cheers|you|so"
        r"|very|much|a lot|for|all|the|your|help|please|go|on|ahead|continue|proceed|keep going|do|it|that"
        r"|this|that'?s|is|was|looks?|sounds?|works?|worked|helps|lgtm|now|try|again|commit|push|and"
        r"|merged?|changes|got|makes sense|i|love|job|let'?s|\d+)\b\W*)+$"
    ),
    Cue.APOLOGY: (
        r"\b(?:^(?:i'm )?sorry(?! to hear| for your| about your| you| that you"
        r"|, (?:but )?i (?:can't|don't))|sorry (?:about that|for the)|apolog|my (?:mistake|bad|fault)"
        r"|i should(?:n't| not)? have)"
    ),
    Cue.CONCESSION: r"\byou(?:'re| are) (?:\w+ )?(?:right|correct)|\bgood (?:catch|point)\b",
    Cue.FINISHED: (
        r"^(?:all )?(?:done|fixed|added|updated|removed|created|committed|pushed|merged|implemented"
        r"|finished)\b|\bi(?:'ve| have) (?:\w+ly )?\w+ed\b|\b(?:is|are) (?:now|done|complete)\b"
        r"|\btests pass"
    ),
}
