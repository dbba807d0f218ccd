"""The wording by which postings say that something is required, preferred or not needed."""

import re
from dataclasses import dataclass
from functools import cache


@dataclass(frozen=True)
class Cues:
    """Regular expressions over lower-case text, matched at word boundaries.

    A cue `before` governs the mentions that follow it, and a cue `after` those that precede it.
    """

    negated_before: str
    negated_after: str
    preferred_before: str
    preferred_after: str
    required_before: str
    required_after: str
    preferred_heading: str
    # What makes a heading, or a sentence under none, a description of the candidate.
    profile_heading: str
    profile_sentence: str
    other_heading: str
    # Words that start a clause with a need of its own.
    contrast: str
    # Words that hand the last cue on: "…is a plus, and so is Java".
    echo: str


_NOT = r"(?:not|\w+n't|never|neither|by no means)"
_NEEDED = (
    r"(?:required|requirement|necc?ess?ary|needed|essential|expected|mandatory|compulsory|"
    r"prerequisite|condition|must|called for)"
)
_ENGLISH = Cues(
    negated_before=(
        rf"{_NOT} (?:\w+ )?(?:need|require|expect|ask(?:ing)?|have to)"
        rf"|{_NOT} (?:be )?(?:necessary|required|expected) to(?! (?:apply|start))|doesn't matter"
        r"|needn't|need not|no (?:need|requirement)|(?:don't|do not) worry if"
        rf"|(?:no|neither)(?! (?:less|more|later|fewer)\b)(?=[^.;]{{0,120}} {_NEEDED}\b)"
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
        r"preferr?ed|preferable|desirables?|desired(?! (?:candidate|profile))|advantageous|optional"
        r"|beneficial|helpful|welcomed?|useful|valued|well regarded|(?:get|given) (?:pri|pref)\w+"
        r"|(?:an?|of|as|is) (?:\w+ ){0,2}(?:plus|bonus|advantage|assets?|merit\w*|benefit|edge)"
        r"|(?<=\()d(?=\))|pluses|sets? you apart"
        r"|(?<!you )(?<!we )(?<!who )would(?:n't)?(?! (?:like|suit|be ess))"
        r"|(?:nice|good)[ -]to[ -]haves?|(?:is|are|be) (?:\w+ )?(?:appreciated|ideal"
        r"|handy|great|nice|valuable)|(?:will|also) help|helps(?=\W*$)|favou?rably|stand out"
    ),
    required_before=(
        r"must|requires?|(?:you|will|'ll|we) (?:also )?need|needs? to|(?:a )?minimum of|at least"
        r"|should (?:have|be|hold|possess)|(?:essential|required) (?:that|to have)"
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
    contrast=r"but|whereas|although|though|however|while|if you're|if you are|as long as",
    echo=r"(?:so|as) (?:is|are|would|will)",
)
# English headings are common in postings of every language.
_BORROWED_PROFILE = r"\w*skills?|must[ -]haves?|need[ -]to[ -]haves?|background|toolkit|expertise"
_BORROWED_PREFERRED = r"nice[ -]to[ -]haves?"
_GERMAN = Cues(
    negated_before=(
        r"kein\w*(?=[^.;]{0,120} (?:erforderlich|nötig|notwendig|mitbringen|vorausgesetzt))"
        r"|(?:brauch|benötig|erwart|verlang)\w* (?:\w+ ){0,2}kein\w*"
    ),
    negated_after=(
        r"(?:nicht|keine?) (?:\w+ ){0,2}(?:erforderlich|nötig|notwendig|voraus\w*|bedingung"
        r"|muss|pflicht|verlangt|erwartet)"
        r"|(?:brauch|benötig|muss|müss|erwart|verlang|setz)\w* (?:\w+ ){1,4}nicht"
    ),
    preferred_before=(
        r"idealerweise|vorzugsweise|bestenfalls|gerne?(?! gesehen)|möglichst|im idealfall"
        r"|nach möglichkeit|am besten|optional\w*|pluspunkte|(?:gut|schön|toll),? wenn"
    ),
    preferred_after=(
        r"von (?:vorteil|nutzen)|vorteilhaft|wünschenswert|erwünscht|hilfreich|nützlich"
        r"|ein (?:\w+ )?(?:plus|pluspunkt|bonus|extra|vorteil)|willkommen\w*|bevorzugt|punkte\w+"
        rf"|gerne? gesehen|runde[nt]|wären?|würden?|freuen wir uns|{_BORROWED_PREFERRED}"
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
        rf"|\w*(?:werk|rüst)s?zeug\w*|über (?:sie|dich)|{_BORROWED_PROFILE}"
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
    contrast=r"aber|jedoch|während|sondern",
    echo=r"ebenso|gleiches gilt",
)
_FRENCH = Cues(
    negated_before=(
        r"aucune?(?=[^.;]{0,120} (?:requis|exigé|nécessaire|demandé))|pas besoin|nul besoin"
        r"|inutile d\w*|pas (?:nécessaire|obligatoire) d\w*|(?:exigeons|demandons) (?:pas|aucune?)"
    ),
    negated_after=(
        r"(?:pas|non) (?:\w+ ){0,2}(?:requis|exigé|nécessaire|obligatoire|indispensable|demandé"
        r"|prérequis|utile)\w*"
    ),
    preferred_before=(
        r"idéalement|de préférence|préférablement|si possible|dans l'idéal|éventuellement"
    ),
    preferred_after=(
        # "Vos atouts" and "profil souhaité" head the requirements themselves.
        r"une? (?:\w+ )?(?:plus|avantage)|(?<!vos )(?<!tes )atouts?|appréciée?s?|appréciable"
        r"|(?<!profil )souhait(?:ée?s?|ables?)|valorisée?s?|bienvenu\w*|serai(?:en)?t"
        rf"|{_BORROWED_PREFERRED}"
    ),
    required_before=r"devez|dois|doit|faut|au moins|minimum|impérativement|exige\w*",
    required_after=r"(?:requis|exigé|indispensable|obligatoire|nécessaire|impérati)\w*",
    preferred_heading=r"bonus|bonis?|(?:les|petits?|vos|tes) plus",
    profile_heading=(
        r"profil|exigences|qualifications?|compétences|prérequis|qualités|savoir-\w+|recherch\w+"
        r"|formation|expérience|aptitudes|habiletés|connaissances|atouts|bagage|apporte[sz]"
        r"|(?<!vous )(?<!t')attend\w*|demandons|possède\w*|conditions d'a\w+|reconnai\w+|êtes"
        r"|tu (?:es|as)|es-tu"
        rf"|vous avez|(?:de|et|chez|pour) (?:vous|toi)|^(?:vous|toi)$|{_BORROWED_PROFILE}"
    ),
    profile_sentence=(
        r"maîtrise\w*|justifiez|disposez|possédez|^(?:vous|tu) (?:avez|êtes|as|es|savez|sais"
        r"|parle[sz]|connais\w*|fai\w+ preuve)|^(?:\S+ ){0,5}(?:\w')?(?:expérience|connaissance"
        r"|diplôm|titulaire d|bac\b|capacité|aptitude|aisance|permis|sens d)\w*"
    ),
    other_heading=(
        r"missions?|tâches|responsabilités|poste|rôle|offrons|avantages|conditions|activités"
        r"|mandats?|attend|fonctions|quotidien|aurez à|auras à"
    ),
    contrast=r"mais|tandis qu\w*|toutefois|en revanche",
    echo=r"de même qu\w*|tout comme",
)
_DANISH = Cues(
    negated_before=(
        r"(?:behøver|kræver|forventer) (?:\w+ )?(?:ikke|ingen|hverken)|skal ikke"
        r"|ikke (?:et krav|nødvendigt),? at|ingen krav|ikke krav om"
    ),
    negated_after=(
        r"(?:ikke|intet) (?:\w+ ){0,2}(?:krav|nødvendig\w*|påkrævet|forudsætning|betingelse|must)"
        r"|(?:behøves|kræves|forventes) ikke"
    ),
    preferred_before=(
        r"gerne|helst|fortrinsvis|eventuelt|måske"
        r"|(?:fordel|plus|fint|dejligt|godt),? (?:hvis|at|med)"
    ),
    preferred_after=(
        r"en (?:\w+ )?(?:fordel|bonus)|et (?:\w+ )?plus|ønskelig\w*|foretrækkes|tæller"
        rf"|fordelagtig\w*|velkom\w+|vil være|er det kun godt|{_BORROWED_PREFERRED}"
    ),
    required_before=r"skal (?:have|kunne|være)|kræver|forventer|mindst|minimum",
    required_after=r"et krav|en forudsætning|påkrævet|et must|nødvendig\w*|kræves",
    preferred_heading=r"bonus|plus|ekstra",
    profile_heading=(
        r"profil\w*|kvalifikationer|kompetencer|forventer|forventninger|krav|dig|baggrund|søger"
        r"|forestiller|forudsætninger|(?:har|er|kan) du|du (?:har|er|kan|bringer)|vægt|have med"
        rf"|(?:at|hvis|fordi) du$|som$|{_BORROWED_PROFILE}"
    ),
    profile_sentence=(
        r"^(?:\w+ ){0,2}(?:du (?:har|er|kan|taler)|(?:har|er) du)|erfaring|kendskab|uddanne\w+"
    ),
    other_heading=(
        r"\w*opgaver\w*|tilbyder|om os|jobbet|stillingen|ansvar\w*|vilkår|ansøgning|kommer til"
        r"|\w*hverdag\w*"
    ),
    contrast=r"men|mens|dog",
    echo=r"ligesom|det samme",
)
_LANGUAGES = {"en": _ENGLISH, "de": _GERMAN, "fr": _FRENCH, "da": _DANISH}


@cache
def pattern(language: str, *names: str) -> re.Pattern[str]:
    """Matches any of these cues, and names it as `lastgroup`. At one place, the first wins."""
    cues = _LANGUAGES.get(language, _ENGLISH)
    groups = "|".join(f"(?P<{name}>{getattr(cues, name)})" for name in names)
    return re.compile(rf"\b(?:{groups})\b")
