"""German."""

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
        r"kein\w*(?=(?:[^.;,]{0,120}|[^.;]{0,120} oder [^.;,]{0,60})"
        r" (?:erforderlich|nötig|notwendig|mitbringen|vorausgesetzt))"
        r"|(?:brauch|benötig|erwart|verlang)\w* (?:\w+ ){0,2}kein\w*"
    ),
    negated_after=(
        r"(?:nicht(?! nur)|keine?) (?:\w+ ){0,2}(?:erforderlich|nötig|notwendig|\w*voraus\w*"
        r"|\w*bedingung"
        r"|muss|pflicht|verlangt|erwartet)"
        r"|(?:brauch|benötig|muss|müss|erwart|verlang|setz)\w* (?:\w+ ){1,4}nicht"
    ),
    preferred_before=(
        r"idealerweise|vorzugsweise|bestenfalls|gerne?(?! gesehen)|möglichst|im idealfall"
        r"|nach möglichkeit|am besten|optional\w*|pluspunkte|(?:gut|schön|toll),? wenn"
    ),
    preferred_after=(
        r"von (?:vorteil|nutzen)|im vorteil|vorteilhaft|wünschenswert|erwünscht|hilfreich|nützlich"
        r"|ein (?:\w+ )?(?:plus|pluspunkt|bonus|extra|vorteil)|willkommen\w*|bevorzugt|punkte\w+"
        rf"|gerne? gesehen|runde[nt]|wären?|würden?|freuen wir uns|{BORROWED_PREFERRED}"
    ),
    required_before=r"m[uü]ss(?:en|t)?|mindestens|setzen|erwarten|benötig\w+",
    required_after=r"erforderlich|voraussetzung|vorausgesetzt|zwingend|unerlässlich|ein muss",
    preferred_heading=r"bonus|plus|extras?|zusätzlich",
    profile_heading=(
        r"\w*profil|\w*anforderung\w*|qualifikation\w*|\w*voraussetz\w+|(?:mit)?bring\w+"
        r"|\w*kenntnisse|\w*kompetenz\w*|erfahrung\w*|fähigkeit\w*|hintergrund|talent\w*|stärken"
        r"|erwarten|erwartungen|(?:aus)?zeichnet|wünschen|vorstellen|suchen|wichtig|ausmacht"
        r"|macht \w+ aus|kommt es|ankommt|(?:ge)?brauch\w+|sollte\w*|(?:können|kannst)$|\w*hast"
        r"|bist|(?:haben|sind) sie|sie (?:haben|sind)|pass(?:t|en)|überzeug\w+|gepäck"
        rf"|\w*(?:werk|rüst)s?zeug\w*|über (?:sie|dich)|{BORROWED_PROFILE}"
    ),
    profile_sentence=(
        r"verfüg\w+|bring\w+|beherrsch\w+|besitz\w+|^(?:sie|du) (?:haben|hast|sind|bist|können"
        r"|kannst|kenn\w+|sprechen|sprichst)|^(?:\S+ ){0,5}\w*(?:kenntnis|erfahrung|ausbildung"
        r"|studium|abschluss|abgeschlossen|fähigkeit|bereitschaft|kompetenz|führerschein"
        r"|vertraut)\w*"
    ),
    other_heading=(
        r"\w*aufgabe\w*|\w*tätigkeit\w*|verantwort\w+|\w*alltag|rolle|mission|machst|bieten"
        r"|angebot|benefits|erwartet|über uns|vorteile"
    ),
    conjunction=r"und|oder|sowie|bzw|etc|wie|z\. ?b",
    contrast=r"aber|jedoch|während|sondern",
    not_only=r"nicht (?:nur|allein|bloß)",
    echo=r"ebenso|gleiches gilt",
)

_WORDINGS = Wordings(
    numbers=counted(
        "ein/eine/einem/eines zwei drei vier fünf sechs sieben acht neun zehn elf zwölf"
    ),
    years=r"jahr(?:en?|es)?|jährige[mnrs]?",
    months=r"monat(?:en?|ige[mnrs]?)?",
    up_to=r"bis|oder|und",
    or_more=r"oder mehr",
    no_experience=(
        r"(?:keine|ohne) (?:\w+ )?(?:(?:berufs|vor)?erfahrung(?:en)?|vorkenntnisse)(?! (?:in|im"
        r"|mit)\b)"
        r"|(?:(?:berufs|vor)?erfahrung|vorkenntnisse) (?:ist |sind )?nicht (?:\w+ )?(?:erforderlich"
        r"|nötig|notwendig)|berufs(?:einsteiger|anfänger)\w*"
    ),
    other_time_before=(
        r"(?:seit|vor|nach|alle|pro|innerhalb(?: von)?|alter(?: von)?|mindestalter:?|letzten|ersten"
        r"|nächsten|befristet (?:auf|für))(?: (?:über|mehr als|fast|rund))?"
    ),
    other_time_after=r"alt|befristet\w*|(?:\w+ )?\w*ausbildung|\w*studium|\w*vertrag",
    own_years=r"^(?:wir (?:sind|haben|verfügen|blicken)|unsere? \w+)\b.*§|^mit .{0,12}§.* wir\b",
    applicant=r"sie|du|such\w+|bewerber\w*|kandidat\w*|erwarten|mindestens",
    work=r"\w*erfahr\w+|\w*praxis|tätig\w*|\w*kenntnis\w*|know-how",
    study=(
        r"\w*(?:studium|studien|ausbildung|abschluss|schul|diplom|fachrichtung)\w*|bachelor\w*"
        r"|master\w*|promotion|lehre|studier\w+|student\w*|htl|hak|fh|uni|universität|absolvent\w*"
    ),
    alternative=r"oder|bzw|alternativ",
    secondary=(
        r"(?:fach)?abitur|matura|(?:haupt|real|pflicht)?schulabschluss|mittlere[nr]? reife"
        r"|(?:fach)?hochschulreife|reifeprüfung|ahs"
    ),
    vocational=(
        r"berufsausbildung|lehre|lehrabschluss\w*|lap|htl|hak|has|hlw|efz|fachschul\w+"
        r"|gesellenbrief"
        r"|meister(?:brief|prüfung)|(?:geprüfter?|zum) (?:techniker|meister)\w*|\w*fachwirt\w*"
        r"|gelernte\w*"
    ),
    bachelor=r"bachelor\w*|b\.? ?(?:sc|eng)",
    master=(
        r"master(?:s|studium|abschluss\w*)?(?! data)|m\.? ?(?:sc|eng)|mba|magister|\w*staatsexamen"
        r"|wissenschaftliche[sn] hochschul\w+|volljurist\w*"
    ),
    doctorate=r"promotion|promoviert\w*|doktorat\w*|ph\.? ?d",
    some_degree=r"\w*studiums?|\w*(?:hochschul|studien|universitäts|uni)abschluss\w*|fh|uni|degree",
    some_training=r"\w*ausbildung|ausgebildete\w*|examinierte\w*",
    employer=(
        r"^(?:über|warum|karriere bei|arbeiten bei|willkommen bei) §\W*$"
        r"|\bwir (?:bei|von) §|^bei § \w+ wir\b|^§ (?:sucht|beschäftigt|wurde \d+)"
        r"|^§ ist (?:eine?[rs]?|der|das)\b.*(?:unternehmen|arbeitgeber|anbieter|marktführer)"
        rf"|{LEGAL_FORM}"
    ),
)

LANGUAGE = Language(
    code="de",
    models=MULTILINGUAL,
    abbreviations=r"(?i:bzw|inkl|ggf|evtl?|mind|bspw|insb|zzgl|nr|dipl|ing)"
    r"|[dosuvzi]\. ?[A-Za-z]|[dpsuvz]",
    sections="Anforderungen|Aufgaben|Profil|Qualifikationen",
    cues=_CUES,
    wordings=_WORDINGS,
    lists=ListRules(
        r"und/oder|und|oder|sowie|bzw\.|&",
        frozenset("an auf bei der des für im in mit von zu zum zur".split()),
        capitalises_nouns=True,
    ),
)
