"""English."""

from skillsift.core.folders import EMBEDDED
from skillsift.languages.description import (
    LEGAL_FORM,
    Cues,
    Language,
    ModelFolders,
    Wordings,
    counted,
)

_NOT = r"(?:not(?! (?:only|just)\b)|\w+n't|never|neither|by no means|no longer)"
_NEEDED = (
    r"(?:required|requirement|necc?ess?ary|needed|essential|expected|mandatory|compulsory|"
    r"prerequisite|condition|must|called for)"
)
_CUES = Cues(
    negated_before=(
        rf"{_NOT} (?:\w+ )?(?:need|require|expect|ask(?:ing)?|have to)"
        rf"|{_NOT} (?:be )?(?:necessary|required|expected) to(?! (?:apply|start))|doesn't matter"
        r"|needn't|need not|no (?:need|requirement)|(?:don't|do not) worry if"
        rf"|(?:no|neither)(?! (?:less|more|later|fewer|longer)\b)"
        rf"(?=(?:[^.;,]{{0,120}}|[^.;]{{0,120}} n?or [^.;,]{{0,60}}) {_NEEDED}\b)"
        r"|no (?:prior|previous|formal)"
    ),
    negated_after=rf"{_NOT} (?:\w+ ){{0,2}}{_NEEDED}|none of \w+ (?:is|are) {_NEEDED}|unnecessary",
    preferred_before=(
        r"ideally|preferably|preferabl[ey] (?:in|with)|prefers?|optionally|even better|desirably"
        r"|(?:bonus|extra|brownie) (?:points|credit)|(?:preference|priority) (?:\w+ ){0,3}(?:to"
        r"|for)"
        r"|(?:a plus|bonus|advantage|asset|great|nice|better|helps?|helpful|useful|beneficial"
        r"|advantageous|desirable|preferred) (?:if|to|that|for you)|(?:may|might) (?:also )?have"
        r"|(?:it|we)(?: would|'d) (?:also |particularly )?(?:be|welcome|help)"
        r"|if you(?:'ve| have| know| can| also)(?!\W*$)"
        rf"|(?:(?:al)?though|while|whilst) not (?:\w+ )?{_NEEDED}(?=,)"
    ),
    preferred_after=(
        r"preferr?ed|preferable|desirables?|desired(?! (?:candidate|profile|result|outcome))"
        r"|advantageous|optional"
        r"|beneficial|helpful|welcomed?|useful|valued|well regarded|(?:get|given|receive) (?:pri"
        r"|pref)\w+"
        r"|(?:an?|of|as|is) (?:\w+ ){0,2}(?:plus|bonus|advantage|assets?|merit\w*|benefit|edge)"
        r"|(?<=\()d(?=\))|pluses|sets? you apart"
        r"|(?<!you )(?<!we )(?<!who )would(?:n't)?(?! (?:like|suit|be ess))"
        r"|(?:nice|good)[ -]to[ -]haves?|(?:is|are|be) (?:\w+ )?(?:appreciated|ideal"
        r"|handy|great|nice|valuable)|(?:will|also) help|helps(?=\W*$)|favou?rably|stand out"
    ),
    required_before=(
        r"must|requires?|(?:you|will|'ll|we) (?:also )?need|needs? to|(?:a )?minimum of|at least"
        r"|should (?:have|be|hold|possess)|(?:essential|required) (?:that|to have)"
        rf"|(?:{_NOT}|cannot) (?:\w+ ){{1,3}}(?:without|unless)"
    ),
    required_after=(
        r"(?<!as )(?<!when )(?<!where )(?<!if )(?<!the )(?:required|mandatory|compulsory)"
        r"(?! (?:to|by)\b)|(?:is|are|be) (?!not |neither )(?:\w+ )?(?:essential|necessary|needed"
        r"|vital"
        r"|crucial|key|critical|important)|essential(?=\W*$)"
        r"|(?<=\()e(?=\))|a (?:must|requirement|prerequisite)"
    ),
    preferred_heading=r"bonus|plus|extras?",
    profile_heading=(
        r"require\w*|qualifications?|essential(?! (?:job )?(?:dut|func|task|resp))|must|needs?"
        r"|skills?|skillset|experience|knowledge|competenc\w+|abilit\w+|education|criteria|profile"
        r"|specification|eligibility|attributes|qualities|background|about you|who you are|bring"
        r"|look(?:ing)? for|candidates?|(?:you|you'll|you will|should) (?:also )?(?:have|be$)"
        r"|(?:you are|you're|are you)(?!.* do(?:ing)?$)"
        r"|if you|if$|we (?:expect|imagine|ask|want|hope)|fit|person|^you$"
        r"|you've|this you|be you|expectations|qualify|ideal|succe\w+|non-negotiables?|it takes"
    ),
    profile_sentence=(
        r"^(?:you|applicants|candidates|the \w+ candidate)(?: will|'ll)? (?:also )?"
        r"(?:have|has|hold|bring|possess|know|speak)|^you(?:'ve|'re| are)(?! (?:\w+ing"
        r"|responsible))"
        r"|(?:looking for|seeking|need|want) (?:someone|somebody|people|a person)(?! to )"
        r"|ideal candidate"
        r"|^(?:\S+ ){0,5}(?:experience|knowledge|ability|able|proficien\w+|familiar\w*|degree"
        r"|fluen\w+|skills|understanding|licen[cs]e|proven|track record|years)"
    ),
    other_heading=(
        r"responsibilit\w+|responsible|duties|tasks|functions|accountabilit\w+|role|job|position"
        r"|do|doing|day|week|work|working|mission|purpose|summary|overview|description|offer"
        r"|benefits|perks|package|salary|pay|apply|about|return|get|stack|you will|you'll"
    ),
    conjunction=r"and|or|nor|etc|such as|like|including|e\.g",
    contrast=r"but|whereas|although|though|however|while|if you're|if you are|as long as",
    not_only=r"not (?:only|just|merely)",
    echo=r"(?:so|as) (?:is|are|would|will)",
)

_WORDINGS = Wordings(
    numbers=counted(
        "one/a two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
    )
    | {"zero": 0, "half a": 0.5, "eighteen": 18, "twenty": 20},
    years=r"(?:(?:full|consecutive|continuous|progressive|additional|total) )?(?:years?|yrs?)",
    months=r"months?|mos",
    up_to=r"to|or|and",
    or_more=r"or more|plus",
    no_experience=(
        r"no (?:(?:prior|previous|past|work|relevant|formal|professional|or|little) )*experience"
        r"(?! (?:in|with|of)\b)|no (?:prior |previous )?[\w-]+ experience"
        r"|experience(?: is|:)? (?:not (?:\w+ )?(?:required|necessary|needed|essential)|none)"
        r"|^(?:prior |previous )?experience (?:is |would be )?\w+,? but (?:is )?not (?:required"
        r"|necessary|needed|essential)"
        r"|(?:don't|do not|won't) need (?:to have )?(?:any )?(?:prior |previous |work )?experience"
        r"|(?:with or )?without (?:any )?(?:prior |previous )?experience"
    ),
    other_time_before=(
        r"(?:after|within|every|per|once|twice|times|aged?|ages|age of|last|past|next|first"
        r"|older than|(?:must|to) be(?: at least| over)?|(?:children|kids)(?: of"
        r"| from)?)(?: (?:just|only))?"
    ),
    other_time_after=(
        r"old|olds|of age|ago|(?:or|and) (?:older|over)|contract|fixed|degree|college|university"
        r"|(?<=year )program\w*"
        r"|course|diploma|ftc|term|warranty|anniversary|of service"
    ),
    own_years=(
        r"^(?:we(?: are| have|'re|'ve| bring)|our \w+)\b.*§|^with .{0,12}§.*, (?:we|our|\w+ (?:is"
        r"|has))\b"
    ),
    applicant=(
        r"you|your|someone|somebody|candidates?|applicants?|looking|seek\w*|hiring|recruit\w+"
        r"|need\w*|require\w*|wants?|vacanc\w+|opening|opportunity|ideal|minimum|least"
    ),
    work=(
        r"experienced?|exp|expertise|background|track record|working|worked|pqe|know\w*|skills?"
        r"|proficien\w+|familiar\w*|ability|understanding"
    ),
    study=(
        r"degrees?|diplomas?|bachelor\w*|baccalaureate|master'?s?|doctora\w+|ph\.? ?d|[bm]\.?(?:a"
        r"|sc?)"
        r"|[bm]\.?eng|mba|(?:under|post-?)?graduat\w+|major\w*(?= in\b|\W*$)|studies|study\w*"
        r"|educat\w+|hn[cd]"
        r"|nvq\w*|qcf|btec|gcses?|a[ -]levels?|apprenticeship|qualification|coursework|college"
    ),
    alternative=r"or|alternatively",
    secondary=(
        r"(?<!post.)(?:(?:high|secondary)[ -]?school(?! (?:students|pupils|teach))"
        r"|secondary education)"
        r"|h\.?s\.? (?:diploma|degree|grad\w*)"
        r"|g\.?e\.?d|gcse'?s?|[ao]'?[ -]levels?|(?:grade|year) 12|12th grade|matric"
        r"|leaving cert\w*"
    ),
    vocational=(
        r"associate'?s?'? (?:degree|of|in|or)|associate's|associates(?=/)|a\.?a\.?s"
        r"|a\.?[as]\.? degree"
        r"|(?:two|2)[ -]year (?:\w+ )?(?:degree|diploma)|foundation degree|hn[cd]|onc|s?nvq ?\d?"
        r"|qcf"
        r"|btec|city (?:and|&) guilds|apprenticeship|time[ -]served|apprentice[ -]trained|adn"
        r"|(?:trade|technical|vocational) (?:school|training|college|certificate|qualification)"
        r"|level [2-5] (?:diploma|qualification|certificate|in)|certificate i(?:ii|v)"
    ),
    bachelor=(
        r"bachelor\w*|(?<!international )baccalaureate"
        r"|undergraduate(?= (?:degree|or|in|qualif)\w*)"
        r"|b\.?(?:a|sc?)|b\.?(?:eng|tech|sn|ba|com|sw|see"
        r"|fa)"
        r"|(?:four|4)[ -]year (?:\w+ )?(?:degree|college|university)|ll\.?b"
        r"|first[ -]level university"
    ),
    master=(
        r"master'?s|master (?:of|degree|in)|m\.?sc|m\.[as]|m[as](?= ?[/,]| (?:in|or|degree)\b)"
        r"|(?<=/)m[as]|m\.?(?:ba|eng|tech|sn|sw|ph|pharm)|ll\.?m"
        r"|(?:advanced|terminal|graduate|post[ -]?graduate) (?:\w+ )?degree"
    ),
    doctorate=(
        r"ph\.? ?d'?s?|doctorate|doctoral|doctor of|juris doctor\w*|j\.?d|pharm\.?d|dvm|m\.?d"
    ),
    some_degree=(
        r"(?<!high )(?<!some )(?<!\d )degrees?(?! of\b)|(?:college|university) (?:graduate"
        r"|education)"
        r"|graduate(?= (?:in|with|from|or|calibre)\b)"
    ),
    some_training=r"diploma|graduate of",
    employer=(
        r"^(?:about|why|life at|working at|careers at|welcome to|who is) §\W*$"
        r"|\b(?:join|joining|why work (?:at|for)|here at|career (?:at|with)) §(?!\s[a-z]+s\b)"
        r"|^at §,? (?:we|you|our|people|every\w*)\b"
        r"|^§ (?:is|are) (?:\w+ly |now )?(?:hiring|looking|seeking|recruiting|committed|proud"
        r"|an equal)|^§ (?:seeks|employs|was founded|has an? (?:\w+ )?(?:opening|vacancy"
        r"|opportunity))"
        r"|^§ is (?:an?|the|one of)\b.*\b(?:company|companies|employer|firm|leader|provider)\b"
        rf"|{LEGAL_FORM}"
    ),
)

LANGUAGE = Language(
    code="en",
    models=ModelFolders(
        tagger=EMBEDDED / "tagger",
        fast_tagger=EMBEDDED / "tagger-fast",
        doubt=0.06,
        encoder=EMBEDDED / "encoder",
        index=EMBEDDED / "esco",
        fast_encoder=EMBEDDED / "encoder-fast",
    ),
    abbreviations="(?i:eg|ie|vs|approx|incl|esp|min|max|dept|mr|mrs|dr|prof|st|sr|jr|no|ref|ca|cf|ex)",
    sections="Requirements|Qualifications|Responsibilities|Duties|Benefits|Perks|Salary",
    cues=_CUES,
    wordings=_WORDINGS,
)
