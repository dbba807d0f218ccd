"""Danish."""

from skillsift.languages.description import (
    BORROWED_PREFERRED,
    BORROWED_PROFILE,
    LEGAL_FORM,
    MULTILINGUAL,
    Cues,
    Language,
    ListRules,
    Wordings,
    counted,
)

_CUES = Cues(
    negated_before=(
        r"(?:behøver|kræver|forventer) (?:\w+ )?(?:ikke|ingen|hverken)|skal ikke"
        r"|ikke (?:et krav|nødvendigt),? at|ingen krav|ikke krav om"
    ),
    negated_after=(
        r"(?:ikke(?! kun| blot)|intet|ingen) (?:\w+ ){0,2}"
        r"(?:krav|nødvendig\w*|påkrævet|forudsætning|betingelse|must)"
        r"|(?:behøves|kræves|forventes) ikke"
    ),
    preferred_before=(
        r"gerne|helst|fortrinsvis|eventuelt|måske"
        r"|(?:fordel|plus|fint|dejligt|godt),? (?:hvis|at|med)"
    ),
    preferred_after=(
        r"en (?:\w+ )?(?:fordel|bonus)|et (?:\w+ )?(?:plus|fortrin)|nyttig\w*|ønskelig\w*"
        r"|foretrækkes|tæller"
        rf"|fordelagtig\w*|velkom\w+|vil være|er det kun godt|{BORROWED_PREFERRED}"
    ),
    required_before=r"skal (?:have|kunne|være)|kræver|forventer|mindst|minimum",
    required_after=r"et krav|en forudsætning|påkrævet|et must|nødvendig\w*|kræves",
    preferred_heading=r"bonus|plus|ekstra",
    profile_heading=(
        r"profil\w*|kvalifikationer|kompetencer|forventer|forventninger|krav|dig|baggrund|søger"
        r"|forestiller|forudsætninger|(?:har|er|kan) du|du (?:har|er|kan|bringer)|vægt|have med"
        rf"|(?:at|hvis|fordi) du$|som$|{BORROWED_PROFILE}"
    ),
    profile_sentence=(
        r"^(?:\w+ ){0,2}(?:du (?:har|er|kan|taler)|(?:har|er) du)|erfaring|kendskab|uddanne\w+"
    ),
    other_heading=(
        r"\w*opgaver\w*|tilbyder|om os|jobbet|stillingen|ansvar\w*|vilkår|ansøgning|kommer til"
        r"|\w*hverdag\w*"
    ),
    conjunction=r"og|eller|samt|mv|fx|som",
    contrast=r"men|mens|dog",
    not_only=r"ikke (?:kun|blot|bare|alene)",
    echo=r"ligesom|det samme",
)

_WORDINGS = Wordings(
    numbers=counted("et/ét/en to tre fire fem seks syv otte ni ti") | {"et par": 2},
    years=r"års?",
    months=r"måned(?:er)?s?|mdr",
    up_to=r"til|eller",
    or_more=r"eller flere",
    no_experience=(
        r"(?:ingen|uden|kræver ikke|behøver ikke(?: at)?(?: have)?) (?:\w+ )?\w*erfaring"
        r"(?! (?:med|inden|fra)\b)|erfaring er ikke (?:e[nt] )?(?:krav|nødvendig\w*)|nyuddannet"
    ),
    other_time_before=(
        r"(?:efter|hvert?|fyldt|alderen|gennem|sidste|seneste|første|næste|om)(?: (?:over"
        r"|mere end))?"
    ),
    other_time_after=r"gammel|gamle|siden|vikariat|barsel\w*|anciennitet",
    own_years=r"^(?:vi (?:er|har)|vores \w+)\b.*§|^med .{0,12}§.* vi\b",
    applicant=r"du|dig|søger|kandidat\w*|brug for|mindst|minimum",
    work=r"\w*erfar\w+|arbejdet|kendskab|viden",
    study=(
        r"\w*(?:uddanne|studie|studere|bachelor|kandidatgrad|eksamen)\w*|cand|ph\.? ?d|master\w*"
        r"|faglært|læser"
    ),
    alternative=r"eller|alternativt",
    secondary=r"studentereksamen|gymnasial\w*|stx|hhx|htx|afgangs(?:eksamen|prøve)",
    vocational=(
        r"faglært|udlært|svendebrev|(?:erhvervs|kontor|håndværker|akademi|handels)\w*uddanne\w+"
        r"|kort videregående|datamatiker|\w+økonom|multimediedesigner"
    ),
    bachelor=r"\w*bachelor\w*|diplomingeniør|mellemlang\w* videregående|b\.?sc|hd",
    master=(
        r"kandidat(?:grad|uddanne|niveau|eksamen)\w*|cand|master ?(?:grad|uddannelse|niveau)|m\.?sc"
        r"|civilingeniør|lang\w* videregående|akademisk (?:uddannelse|baggrund)"
    ),
    doctorate=r"ph\.? ?d",
    some_degree=r"videregående|universitets\w+|uddannet (?:pædagog|lærer|sygeplejerske|ingeniør)",
    some_training=r"uddannet|uddannelse",
    employer=(
        r"^(?:om|hvorfor|karriere hos|velkommen til) §\W*$"
        r"|^hos §,? \w+ (?:vi|du)\b|\b(?:vi|job) hos §|^§ (?:søger|beskæftiger)\b"
        r"|^§ er (?:en|et|den)\b.*(?:virksomhed|firma|leverandør|arbejdsplads)"
        rf"|{LEGAL_FORM}"
    ),
)

LANGUAGE = Language(
    code="da",
    models=MULTILINGUAL,
    abbreviations=r"(?i:f\.eks|fx|pr|jf|dvs|iht|ift|hhv|mht)",
    sections="Kvalifikationer|Arbejdsopgaver|Ansøgning",
    cues=_CUES,
    wordings=_WORDINGS,
    lists=ListRules("og/eller|og|eller|samt|&", frozenset("af for fra i med om på til".split())),
)
