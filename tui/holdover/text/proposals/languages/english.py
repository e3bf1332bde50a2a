"""English, as people type it: often without apostrophes or question marks."""

from holdover.text.proposals.languages import english_talk
from holdover.text.proposals.languages.cue import Cue, Table

# After these verbs, "don't" and "never" describe the speaker or wave something off.
_NOT_AN_ORDER = (
    r"(?!(?:know|think|see|understand|get|have|worry|mind|care|bother|remember|recall|seem|work|need"
    r"|want|feel|like|hesitate|give up|be afraid|been|seen|heard|had|thought|really|even|quite|you|we|i|they"
    r"|it|the|a|here|there|good|great|nice|happy|glad|(?!embed)\w+[^e]ed|\w+[^sua]s)\b)\w"
)

TABLE: Table = {
    **english_talk.TABLE,
    Cue.STANDING: (
        # Said to hold from now on.
        rf"^(?:always|never(?: ever)?) {_NOT_AN_ORDER}|^(?:always|ever)\W*$|\balways (?:before|after|first)\b"
        rf"|\b(?:(?:you|we) (?:should|must|can|will)|can you|should|must|to|we) (?:always|never) "
        rf"{_NOT_AN_ORDER}"
        r"|\b(?:from (?:now|here) on|going forward|henceforth|as a (?:general )?rule|rule of thumb"
        r"|in all cases|at all times|under no circumstances|off.limits)\b|^in (?:the )?future\b"
        r"|\b(?:our|the|my|house|team) (?:convention|policy|rule) is\b|^(?:new )?rule:"
        # Tied to something that happens again and again.
        r"|\b(?:(?:every|each|any|next) ?time|whenever) you\b|^(?:(?:every|each) ?time|whenever) we\b"
        r"|^next time,? (?:please |just )?(?:ask|use|run|check|do|don'?t|make|tell|let me)\b"
        r"|^when you (?!say|said|do that|did|can|have a)\w+ .{1,60},|^(?:before|after) (?:each|every|any) "
        r"|^(?:run|test|check|lint|commit|push|update|ask) .{0,50}"
        r"(?:(?:before|after) (?:each|every|any)|before (?:you )?(?:commit|push|merg))"
        r"|^(?:add|write|update|commit|test)\b.{0,30} as you (?:go|work)\b"
        # Said of all things of a kind.
        r"|^(?:all|every|each|nothing) .{0,40}\b(?:must|should|has to|have to|needs? to|its own)\b"
        r"|\A(?!the |this |these |those |its |my )(?:\w+ )?\w+[^si]s (?:must|should)\b"
        r"|\bi want (?:all|every)\b|^one \w+ per \w|\buse .{1,30} (?:for everything|everywhere)\b"
        r"|^keep (?:\w+ ){1,2}(?:under|below|short|small|minimal|simple)\b"
        r"|^follow (?:the|our) (?:\w+ ){0,2}(?:convention|style|standard)"
        # A limit on what may be done.
        r"|\bunless (?:i (?:\w+ly )?(?:ask|say|tell)|asked|told)\b|^ask (?:me )?(?:first|before)\b"
        r"|\bwithout (?:asking|my (?:permission|approval|ok))|\buse (?:\S+ ){0,3}only\b"
        r"|^only (?:ever |use\b|(?:\w+ ){1,2}(?:if|when|after|once)\b)"
    ),
    Cue.PROHIBITION: (
        rf"^(?:don'?t|do not) {_NOT_AN_ORDER}|^(?:stop|quit) \w+ing\b(?! it\W*$)"
        rf"|\b(?:so|(?:important|sure) (?:that )?you) (?:don'?t|do not) {_NOT_AN_ORDER}"
        r"|^(?:avoid|refrain|no more(?! errors| issues| problems| questions)) \w"
        r"|^(?:leave|keep) (?!it|th[ia]).{1,40} (?:alone|as.is|unchanged|untouched)\b"
        r"|\b(?:you|we) (?:must|should)(?: not|n'?t) (?!have|see|get)\w|\bmust(?: not|n'?t)\b"
        r"|\b(?:you|we) (?:may|can)(?: ?not|'?t) (?:ever|use|touch|edit|change|commit|push|add)\b"
        r"|\b(?:you're|you are) not (?:allowed|supposed)|\b(?:careful|sure|try) (?:not to|to not)\b"
        r"|\bwe (?:don'?t|do not) (?:use|allow|support|commit|do)\b"
        r"|^let'?s (?:not|never|avoid) (?!worry|bother|do th)|\Ano .{2,40} allowed\b"
        r"|^no (?:\w+ )?(?:emoji\w*|spoilers|comments|jargon|lists|bullets|dashes|mocks|fallbacks?"
        r"|dependencies|hard.?cod\w+)\b"
    ),
    Cue.PREFERENCE: (
        r"\b(?:i|we)(?:'d| would)? (?:\w+ly |much |always )?(?:prefer|rather)\b|^prefer\b|\bmy preference\b"
        r"|\bi (?:usually|normally|generally|always) (?:use|want|like|work|run|keep|write)\b"
        r"|\b(?:i|we) (?:really )?(?:don'?t|do not|never) (?:\w+ )?(?:want|like) "
        r"(?!to (?:lose|wait)|it\b|(?:the|this|that) \w+\W*$|th(?:is|at)\W*$)"
        r"|\bi (?:hate|dislike|can'?t stand|like it when)\b|^call me\b"
        r"|\b(?:use|in) (?:the )?(?:british|american|uk|us|metric|plain) (?:english|spellings?|units)\b"
        r"|^(?:answer|reply|respond|speak|talk)(?: to me)?(?: only)? in \w+"
        r"|^(?:\w+ ){0,3}(?:messages|comments|docs) in (?:english|chinese|japanese|spanish|german|french)\b"
        r"|^let me (?!know|see|check|try|think)\w+ (?:\w+ ){0,3}myself\b"
        r"|^be (?:more )?(?:brief|concise|blunt|direct)"
        r"|^keep (?:your |the |all )?(?:answers|replies|responses|comments|commits?|messages) \w"
        r"|\byou (?:don'?t|do not) (?:need|have) to (?:ask|explain|apologi|confirm|summari)"
    ),
    Cue.REPROACH: (
        r"\bi(?:'ve| have)? (?:already |just )?(?:told you(?! to\W*$)|asked you (?:not )?to .*\bnot\b"
        r"|said (?:not|no|to|never|don))|\bhow many times\b|\byou keep \w+ing\b"
        r"|\byou (?:forgot to|should(?:n't| not) have)\b|\bwho told you\b|^you \w+ed .{1,60}, not \w"
        r"|\bi (?:never|didn'?t|did not) (?:ask|tell)(?:ed)? (?:you|for)\b|\bnot how we\b"
        r"|^(?:as|like) i (?:already )?said, \w"
    ),
    Cue.DECISION: (
        r"\b(?:let'?s|we(?:'ll| will| should|(?:'re| are)? (?:going to|gonna))|(?:i|we)(?: want|'d like) to) "
        r"(?:just |only )?(?:use|go with|stick (?:with|to)|switch (?:to|from)|stay (?:with|on|within)"
        r"|keep(?! \w+ing| it)|standardi[sz]e|adopt|settle on|call (?:it|her|him)(?! a ))\b"
        r"|\b(?:we|i)(?:'ve| have)? (?:decided|agreed|chose|settled on|opted)\b|^decision\b"
        r"|^(?:can we )?stick (?:with|to)\b|\b(?:we're|we are|i'm) (?:going|sticking) with\b"
        r"|^use \S+(?: \S+){0,5},? (?:instead of|rather than|not) "
        r"|\b(?:let'?s|we(?:'ll| will)|(?:i|we)(?: want|'d like) to)\b.*\b(?:instead|rather than)\b"
        r"|\binstead of\b.*\b(?:i want|let'?s|we(?:'ll| will| should)? use)\b"
        r"|^use (?!it|th[ie]s|that|@)(?:\S+ ){1,2}as (?:the|our)\b|\bwe only (?:\w+ly )?(?:care|need|want)\b"
        r"|^(?:i(?:'ll| will) )?go with \w|^(?:switch|migrate) to \S+ (?:for|as)\b"
        # What holds unless someone says otherwise.
        r"|\bdefault (?:\w+ )?(?:should|must|will) be\b|\bshould default to\b"
        # What will do.
        r"|\b(?:i'?m|i am|we're|we are) (?:fine|ok|okay|happy) (?:with |\w+ing )(?!that|this|it\b)"
        r"|\b(?:is|are) (?:\w+ly )?(?:enough|sufficient|acceptable) for\b"
        r"|\b(?!th)\w+ \w+s are (?:fine|ok|okay|acceptable)\W*\Z"
        # Where the project is heading.
        r"|\b(?:eventually|long.term|in the long run),? (?:we|i)\b|\b(?:we|i)(?:'ll| will) eventually\b"
        r"|\b(?:the|our|my) (?:intention|intent|plan|goal) is to\b"
    ),
    Cue.REJECTION: (
        r"\b(?:we (?:don'?t|do not|no longer|won'?t)|don'?t think we) (?:\w+ly )?(?:need|care about) "
        r"(?!it\b|th(?:is|at|ese|ose)\b|them\b|to\b|the\b|any of\b)"
        r"|\bno (?:need (?:for|of)|point(?: in)?) (?!th(?:is|at)\b|it\b)\w"
        r"|\b(?:no|don'?t|do not) need to (?:support|maintain|preserve)\b"
        r"|\bi (?:don'?t|do not) care about (?!th|it)"
        r"|\b(?:i'?m|i am|we're|we are) not (?:planning|going) (?:on|to) (?:use|using|support)"
        r"|\bwe (?:won'?t|will not|will never) (?:be )?(?:us|support|ship)(?:e|ing|ping)?\b|\bdrop support\b"
        r"|\b(?:is|are|it's) (?:\w+ )?(?:an? )?(?:bad|poor|wrong) (?:design|solution|approach|practice)"
        r"|\b(?:is|are)(?: not|n'?t) (?:the |an? )?(?:right|appropriate|good) (?:\w+ ){1,2}(?:for|since"
        r"|because)\b"
        r"|\b(?:is|are) (?:overkill|out of scope|not a (?:concern|goal|priority|requirement))\b"
    ),
    Cue.FACT: (
        # Announced as such.
        r"^(?:note|nb|fyi|reminder|context|heads.up|remember)(?::| that\b|,)|^fyi\b|\b(?:keep|bear) in mind\b"
        r"|^remember (?:we|our|this is)\b"
        r"|^(?:for (?:your information|context|the record)|as you know|so you know)\b"
        # What is in use.
        r"|(?<!can )(?<!ould )(?<!if )(?<!do )\bwe (?:only |also )?(?:use|deploy|run on"
        r"|only support|target|host)\b|\bwe (?:usually|normally|typically|generally) \w|\bwe can only\b"
        r"|(?<!when )(?<!if )\b(?:i'?m|i am|we're|we are) (?:just |only |also |not |no longer )?"
        r"(?:using (?!it|th[ia])"
        r"|running .{1,30} on\b|(?:on|running) (?:an? )?(?:windows|mac|linux|ubuntu|wsl|arch|nix))"
        r"|\bi (?:don'?t|do not) have .{1,30} installed\b|\bi(?: can'?t| cannot|'m unable to) use \S+ on\b"
        r"|^(?:prod|production|staging|ci) (?:runs|uses|deploys|is hosted)\b|\bis rate.limited\b"
        # What the project is.
        r"|\b(?:this|our|the|my) (?:project|repo|repository|codebase|team|company|server|machine"
        r"|environment) "
        r"(?:uses|runs|targets|only|is (?:an?|on|for|only|public|private))\b"
        r"|^(?:since |because )?our (?:\w+ ){1,3}(?:is|are|runs?|lives?)\b|\bdeadline is\b"
        r"|\bthis is (?:just |only )?an? (?:[\w-]+ ){0,3}(?:monorepo|repo|project|library|prototype|fork|tool"
        r"|app|game|demo|mvp)\b|\b(?:is|are) (?:\w+ly )?(?:not )?(?:meant|intended) (?:for|to)\b"
        # Where things are.
        r"|\b(?:lives?|belongs?|go(?:es)?) (?:in|under) (?:@|\S+[/.]\w|\S*/)|\bsource of truth\b"
        r"|\b(?:is|are) (?:located|stored|kept|hosted) (?:in|at|on|under)\b"
        r"|\A(?:the|my|our) (?:\w+ ){1,2}is (?:in |at |named |called )(?:\S*[@/\\]\S+|_)\W*\Z"
        # What a thing can do, and what has gone.
        r"|\b(?:is|are) (?:deprecated|read-only|auto-?generated|frozen|only available)\b"
        r"|\bonly (?:works|runs|supports)\b"
        r"|(?<!it )(?<!that )(?<!this )\bdoes(?: not|n'?t) (?:support|provide|require|need(?! to))\b"
        r"|\bno longer (?:used?|supported|exists?)\b|(?:\bis|\bare|'s) replaced by\b"
        r"|\b(?:we|i)(?:'ve| have)? (?:\w+ )?(?:dropped|retired|migrated (?:to|from))\b"
        r"|\bwe(?:'ve| have)? (?:\w+ )?(?:moved|switched) to\b(?! the \w+ branch)"
    ),
    Cue.IDENTITY: (
        r"\bmy name(?: is|'s)\b|\bi (?:live|work|teach|study|grew up) (?:in|at|as|for)\b"
        r"|\bi(?:'?m| am) (?:allergic|vegan|vegetarian|colou?r.?blind|dyslexic|new to"
        r"|an? (?:\w+ )?(?:beginner|student))|\b(?:her|his|their|'s) name is\b|\bis allergic\b"
    ),
    Cue.NORM: (
        r"\b(?:should(?:n'?t)?|must|ought to|(?:is|are)(?: not|n'?t)? (?:meant|supposed) to"
        r"|(?:has|have|needs?) to be|we (?:need|want|expect)(?! to)|enforce"
        r"|(?:doesn'?t|don'?t|no) (?:always )?need)\b"
    ),
    Cue.CARE: r"\b(?:make sure|ensure|be sure|be (?:more )?careful|take care to|remember to)\b",
    Cue.METHOD: (
        r"^(?:use|keep(?! going| it up| up)|follow|stick|ask|wait|only|write|put|prefix|name|treat)\b"
        r"|\b(?:before|after|without) (?:you |each |every |any )?(?:\w+ing|commit|push|edit|change)\b"
        r"|^(?:run|install|build|test|deploy|start) .{1,40} (?:with|via|through|using)\b"
        r"|\b(?:step by step|one at a time|as you (?:go|work))\b"
    ),
    Cue.CONTRAST: (
        r"\b(?:instead|rather than)\b|, not (?!just|only|sure)\w"
        r"|\bshould(?:(?: not|n'?t) .* should| .* and not)\b"
    ),
    Cue.GENERAL: (
        r"\b(?:always|never|every|each|only|generally|in general|by default|default to|whenever|everywhere"
        r"|anywhere|strict(?:ly)?|consistent(?:ly)?)\b"
    ),
    Cue.MEANS: r"\buse (?!it\b|them\b|th[ie]se?\b|that\b|case)\S",
    Cue.EMPHASIS: r"\b(?:important|critical|crucial|mandatory|i said)\b",
    Cue.OBJECTION: (
        r"\A(?:no+|wrong|stop|wait|actually|that'?s (?:not|wrong))\b(?! (?:need|worries|problem))"
    ),
    Cue.QUESTION: (
        r"\?\W*\Z|\b(?:do you think|should(?:n'?t)? (?:we|i|it))\b"
        r"|\A(?:\w+, |so |and |but |ok |okay |wait |also |question )?"
        r"(?:why|how|what|which|where|who|is|are|does|did"
        r"|(?:do|should|shall|can|could|would|will) (?:i|we|you|it|this|that|the)"
        r"|(?:is|does|did|would|should)n'?t)\b(?! many times)"
    ),
    Cue.REQUEST: (r"\b(?:can|could|would|will) (?:you|we)\b|\b(?:ok|okay|please)\?+$|\Awhy do you keep\b"),
    Cue.PASSING: (
        r"\b(?:yet|for now|right now|right here|this time|for the moment|for this (?:one|run|task|step)"
        r"|just this once|today)\b|^(?:don'?t|do not) (?:\w+ (?:it|that|this|them)(?: now)?|stop"
        r"|(?:change|do|edit|implement|modify|write) (?:anything|(?:any )?code))\W*$"
        r"|^(?:don'?t|do not) .*\b(?:any other|anything else|now)\b"
    ),
    Cue.POINTER: (
        r"\b(?:with|use) (?:(?:option|approach|plan) [a-d\d]\b|#\d|(?:[a-d\d]|it|that|this)\W*$)"
        r"|\b(?:the (?:first|second|third|last|other)|this|that) (?:one|option|approach)\W*$"
        r"|^don'?t forget\W*$|\brather not(?: say)?\W*$"
    ),
    Cue.DOUBT: (
        r"\b(?:maybe|perhaps|not sure|i wonder|wondering|what if|i guess"
        r"|(?<!that )(?<!which )might|i thought|i think\W*$)\b"
    ),
    Cue.FAULT: (
        r"\b(?:still|(?:doesn'?t|didn'?t|not|isn'?t) work\w*"
        r"|(?:i|we)(?:'m|'re| am| are)? (?:see|seeing|get|getting)"
        r"|should(?:'ve| have)|should (?:now|work|be (?:fine|ok|good|working)))\b"
    ),
    Cue.REPORTED: (
        r"\b(?:it|he|she|they|error|warning|message|log|docs?|readme|linter|reviewer) (?:says?|said|wrote)\b"
        r"|\w*(?:error|warning|exception)\]?: "
    ),
    Cue.PERMISSION: (
        r"\b(?:you (?:can|may)(?!'|not| not| never)|feel free|(?:is|it'?s|are) (?:fine|ok|okay|allowed)"
        r"|never ?mind|forget (?:what|that|about)|scratch that|changed my mind|after all)\b"
    ),
}
