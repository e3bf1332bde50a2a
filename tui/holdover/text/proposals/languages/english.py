"""English, as people type it: often without apostrophes or question marks."""

from holdover.text.proposals.languages.cue import Cue, Table

# After these verbs, "don't" and "never" describe the speaker or wave something off.
_NOT_AN_ORDER = (
    r"(?!(?:know|think|see|understand|get|have|worry|mind|care|bother|remember|recall|seem|work|need|want|feel"
    r"|like|hesitate|give up|be afraid|been|seen|heard|had|thought|really|even|quite|you|we|i|they|it|the|a"
    r"|here|there|good|great|nice|happy|glad|(?!embed)\w+[^e]ed|\w+[^sua]s)\b)\w"
)

TABLE: Table = {
    Cue.STANDING: (
        rf"^(?:always|never(?: ever)?) {_NOT_AN_ORDER}|^(?:always|ever)\W*$"
        rf"|\b(?:(?:you|we) (?:should|must|can|will)|should|must|to|we) (?:always|never) {_NOT_AN_ORDER}"
        r"|\b(?:from (?:now|here) on|going forward|henceforth|as a (?:general )?rule|rule of thumb"
        r"|in all cases|at all times|under no circumstances|(?:every|each|any|next) ?time you|whenever you"
        r"|remember to|(?:our|the|my|house|team) (?:convention|policy|rule) is|off.limits)\b"
        r"|^(?:new )?rule:|^in (?:the )?future\b|\bunless (?:i|asked|told)\b"
        r"|\bwithout (?:asking|my (?:permission|approval|ok))|^ask (?:me )?(?:first|before)\b"
        r"|^(?:before|after) (?:each|every|any) |^only (?:ever |\w+ (?:if|when|after|once)\b)"
        r"|^(?:all|every|each|nothing) .{0,40}\b(?:must|should|has to|have to|needs? to)\b"
        r"|\A(?!the |this |these |those |its |my )(?:\w+ )?\w+[^si]s (?:must|should)\b|^only use\b"
        r"|^when you (?!say|said|do that|did|can|have a)\w+ .{1,60},|\bi want (?:all|every)\b"
        r"|^keep (?:\w+ ){1,2}(?:under|below|short|small|minimal)\b"
    ),
    Cue.PROHIBITION: (
        rf"^(?:don'?t|do not) {_NOT_AN_ORDER}|^(?:stop|quit) \w+ing\b(?! it\W*$)"
        r"|^(?:avoid|refrain|no more(?! errors| issues| problems| questions)) \w"
        r"|\b(?:you|we) (?:must|should|may|can)(?: ?not|n'?t) (?:ever|use|touch|edit|change|commit|push|add"
        r"|be)\b|\b(?:you're|you are) not (?:allowed|supposed)|\bmust(?: not|n'?t)\b"
        r"|\b(?:careful|sure) (?:not to|to not)\b|\bwe (?:don'?t|do not) (?:use|allow|support|commit|do)\b"
        r"|^leave .{1,40} alone\b|^no (?:\w+ )?(?:emojis?|spoilers|comments|jargon|lists|bullets|mocks"
        r"|fallbacks?|dependencies)\b|^let'?s (?:not|never|avoid) (?!worry|bother|do th)"
        r"|(?:\bno|not|n'?t) (?:need|care) (?:\w+ ){0,3}(?:backwards?.compat|legacy)"
    ),
    Cue.PREFERENCE: (
        r"\b(?:i|we)(?:'d| would)? (?:\w+ly |much |always )?(?:prefer|rather)\b|^prefer\b|\bmy preference\b"
        r"|\b(?:i|we) (?:really )?(?:don'?t|do not|never) (?:\w+ )?(?:want|like) "
        r"(?!to (?:lose|wait)|it\b|(?:the|this|that) \w+\W*$|th(?:is|at)\W*$)"
        r"|\bi (?:hate|dislike|can'?t stand|like it when)\b|^call me\b"
        r"|\b(?:use|in) (?:the )?(?:british|american|uk|us|metric|plain) (?:english|spellings?|units)\b"
        r"|^(?:answer|reply|respond|speak|talk)(?: to me)?(?: only)? in \w+"
        r"|^be (?:more )?(?:brief|concise|blunt|direct)"
        r"|^keep (?:your |the |all )?(?:answers|replies|responses|comments|commits?|messages)\b"
    ),
    Cue.REPROACH: (
        r"\bi(?:'ve| have)? (?:already |just )?(?:told you(?! to\W*$)|asked you (?:not )?to .*\bnot\b"
        r"|said (?:not|no|to|never|don))|\bhow many times\b|\byou keep \w+ing\b|\bbe more careful\W*$"
        r"|\byou (?:forgot to|should(?:n't| not) have)\b|\bwho told you\b"
        r"|\bi (?:never|didn'?t|did not) (?:ask|tell)(?:ed)? (?:you|for)\b"
    ),
    Cue.DECISION: (
        r"\b(?:let'?s|we(?:'ll| will|'re going to| are going to)|(?:i|we)(?: want|'d like) to) "
        r"(?:just |only )?(?:use|go with|stick (?:with|to)|switch to|stay (?:with|on)|keep (?:the|using)"
        r"|standardi[sz]e|adopt|settle on|call (?:it|her|him) (?!a ))"
        r"|\b(?:we|i)(?:'ve| have)? (?:decided|agreed|chose|settled on|opted)\b|^decision\b"
        r"|^stick (?:with|to)\b|\b(?:we're|we are|i'm) (?:going|sticking) with\b"
        r"|^use \S+(?: \S+){0,5},? (?:instead of|rather than|not) "
    ),
    Cue.FACT: (
        r"^(?:note|nb|fyi|reminder|context|heads.up|remember)(?::| that\b|,)|^fyi\b"
        r"|\b(?:keep|bear) in mind\b"
        r"|^(?:for (?:your information|context|the record)|as you know|so you know|afaik)\b"
        r"|\bwe (?:only |also )?(?:use|deploy|run on|only support|target|host)\b(?<!can we use)"
        r"(?<!ld we use)|\b(?:this|our|the|my) (?:project|repo|repository|codebase|team|company|server"
        r"|machine|environment) (?:uses|runs|targets|only|is (?:an?|on|for|only))\b"
        r"|^(?:since |because )?our (?:\w+ ){1,3}(?:is|are|runs?|lives?)\b"
        r"|\b(?:i'?m|i am|we're|we are) (?:on|using|running) (?:an? )?(?:windows|mac|linux|ubuntu|wsl|arch"
        r"|nix)|\b(?:is|are) (?:deprecated|read-only|auto-?generated|frozen|only available)\b"
        r"|\bno longer (?:used?|supported|exists?)\b"
        r"|\b(?:we|i)(?:'ve| have)? (?:\w+ ){0,4}(?:dropped|retired|migrated to|moved to|switched to)\b"
        r"(?! the \w+ branch)|\bwe can only\b|\bonly (?:works|runs|supports)\b|\bsource of truth\b"
        r"|\bthis is an? (?:\w+ )?(?:monorepo|repo|project|library|prototype|fork)\b"
        r"|\b(?:lives?|belongs?) (?:in|under) \S*/|\bdeadline is\b"
    ),
    Cue.IDENTITY: (
        r"\bmy name(?: is|'s)\b|\bi (?:live|work|teach|study|grew up) (?:in|at|as|for)\b"
        r"|\bi(?:'?m| am) (?:allergic|vegan|vegetarian|colou?r.?blind|dyslexic|new to"
        r"|an? (?:\w+ )?(?:beginner|student))|\b(?:her|his|their|'s) name is\b|\bis allergic\b"
    ),
    Cue.NORM: (
        r"\b(?:should(?:n'?t)?|must|ought to|(?:is|are)(?: not|n'?t)? (?:meant|supposed) to"
        r"|(?:has|have|needs?) to be|we (?:need|want|expect)(?! to)|enforce|(?:doesn'?t|don'?t|no) need)\b"
    ),
    Cue.CARE: r"\b(?:make sure|ensure|be sure|be (?:more )?careful|take care to)\b",
    Cue.METHOD: (
        r"^(?:use|keep(?! going| it up| up)|follow|stick|ask|wait|only|write|put|prefix|name|treat"
        r"|go back to)\b|\b(?:before|after|without) (?:you |each |every |any )?"
        r"(?:\w+ing|commit|push|edit|change)\b"
        r"|^(?:run|install|build|test|deploy|start) .{1,40} (?:with|via|through|using)\b"
        r"|\b(?:step by step|one (?:at a time|by one)|yourself)\b"
    ),
    Cue.CONTRAST: r"\b(?:instead|rather than)\b|, not \w",
    Cue.GENERAL: (
        r"\b(?:always|never|every|each|only|generally|in general|by default|default to|whenever|everywhere"
        r"|anywhere|strict(?:ly)?|consistent(?:ly)?)\b"
    ),
    Cue.EMPHASIS: r"\b(?:important|critical|crucial|mandatory|top priority|i said)\b",
    Cue.OBJECTION: (
        r"\A(?:no+|wrong|stop|wait|actually|that'?s (?:not|wrong))\b(?! (?:need|worries|problem))"
    ),
    Cue.SELF: (
        r"\b(?:i|my|me|we|our)\b|\A(?:just |finally )?(?:been|went|got|had|took|made"
        r"|(?:start|join|finish|visit|tri)ed)\b"
    ),
    Cue.EVENT: (
        r"\A(?:just |finally )?(?:been|went|got|had|took|made|\w+ed)\b"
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
    Cue.COURTESY: r"\b(?:you|your|thanks|thank|sorry|congrat\w+|let's|i agree|i bet|talk soon|gotta go)\b",
    Cue.QUESTION: (
        r"\?\W*\Z|\A(?:\w+, |so |and |but |ok |okay |question )?(?:why|how|what|which|where|who|is|are|does"
        r"|did|(?:do|should|shall|can|could|would|will) (?:i|we|you|it|this|that|the)"
        r"|(?:is|does|did|would|should)n'?t)\b(?! many times)"
    ),
    Cue.REQUEST: r"\b(?:can|could|would|will) (?:you|we)\b",
    Cue.PASSING: (
        r"\b(?:yet|for now|right now|this time|for the moment|for this (?:one|run|task|step)|just this once"
        r"|today)\b|^(?:don'?t|do not) (?:\w+ (?:it|that|this|them)(?: now)?|stop"
        r"|(?:change|do|edit|implement) anything)\W*$"
    ),
    Cue.POINTER: (
        r"\b(?:with|use) (?:(?:option|approach|plan) [a-d\d]\b|#\d|(?:[a-d\d]|it|that|this)\W*$)"
        r"|\b(?:the (?:first|second|third|last|other)|this|that) (?:one|option|approach)\W*$"
        r"|^don'?t forget\W*$|\brather not(?: say)?\W*$"
    ),
    Cue.DOUBT: r"\b(?:maybe|perhaps|not sure|i wonder|wondering|what if|i guess|might|i thought)\b",
    Cue.FAULT: (
        r"\b(?:still|(?:doesn'?t|didn'?t|not|isn'?t) work\w*|i(?:'m| am)? (?:see|seeing|get|getting)"
        r"|should(?:'ve| have)|should (?:now|work|be (?:fine|ok|good|working)))\b"
    ),
    Cue.REPORTED: (
        r"\b(?:it|he|she|they|error|warning|message|log|docs?|readme|linter|reviewer) "
        r"(?:says?|said|wrote)\b"
    ),
    Cue.PERMISSION: (
        r"\b(?:you (?:can|may)(?!'|not| not| never)|feel free|(?:is|it'?s|are) (?:fine|ok|okay|allowed)"
        r"|never ?mind|forget (?:what|that|about)|scratch that|changed my mind|after all)\b"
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
