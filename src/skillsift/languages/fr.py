"""French."""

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
        r"aucune?(?=(?:[^.;,]{0,120}|[^.;]{0,120} (?:ou|ni) [^.;,]{0,60})"
        r" (?:requis|exigé|nécessaire|demandé))|pas besoin|nul besoin"
        r"|inutile d\w*|pas (?:nécessaire|obligatoire) d\w*|(?:exige|demand)\w* (?:pas|aucune?)"
    ),
    negated_after=(
        r"(?:(?:pas|non)(?! seulement)|n'est plus|ne sont plus) (?:\w+ ){0,2}"
        r"(?:requis|exigé|nécessaire|obligatoire|indispensable|demandé"
        r"|prérequis|condition|utile)\w*"
    ),
    preferred_before=(
        r"idéalement|de préférence|préférablement|si possible|dans l'idéal|éventuellement"
    ),
    preferred_after=(
        # "Vos atouts" and "profil souhaité" head the requirements themselves.
        r"une? (?:\w+ )?(?:plus|avantage|bonus)|optionnel\w*|facultati\w+"
        r"|(?<!vos )(?<!tes )atouts?|appréciée?s?|appréciable"
        r"|(?<!profil )souhait(?:ée?s?|ables?)|valorisée?s?|bienvenu\w*|serai(?:en)?t"
        rf"|{BORROWED_PREFERRED}"
    ),
    required_before=r"devez|dois|doit|faut|au moins|minimum|impérativement|exige\w*",
    required_after=r"(?:requis|exigé|indispensable|obligatoire|nécessaire|impérati)\w*",
    preferred_heading=r"bonus|bonis?|(?:les|petits?|vos|tes) plus",
    profile_heading=(
        r"profil|exigences|qualifications?|compétences|prérequis|qualités|savoir-\w+|recherch\w+"
        r"|formation|expérience|aptitudes|habiletés|connaissances|atouts|bagage|apporte[sz]"
        r"|(?<!vous )(?<!t')attend\w*|demandons|possède\w*|conditions d'a\w+|reconnai\w+|êtes"
        r"|tu (?:es|as)|es-tu"
        rf"|vous avez|(?:de|et|chez|pour) (?:vous|toi)|^(?:vous|toi)$|{BORROWED_PROFILE}"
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
    conjunction=r"et|ou|ni|etc|comme|ainsi que",
    contrast=r"mais|tandis qu\w*|toutefois|en revanche",
    not_only=r"(?:non|pas) (?:seulement|uniquement)",
    echo=r"de même qu\w*|tout comme",
)

_WORDINGS = Wordings(
    numbers=counted("un/une deux trois quatre cinq six sept huit neuf dix onze douze"),
    years=r"an\(s\)|ans?|années?",
    months=r"mois",
    up_to=r"à|a|ou|et",
    or_more=r"ou plus",
    no_experience=(
        r"débutante?s?|(?:sans|aucune|pas d'|pas besoin d') ?expérience(?! (?:en|dans|avec)\b)"
        r"|expérience (?:n'est pas|non) (?:requise|exigée|nécessaire|obligatoire)"
    ),
    other_time_before=(
        r"(?:depuis|après|il y a|tous les|par|âgée?s? de|cdd(?: de)?|contrat de|durée(?: de| :)?"
        r"|au bout de|dès|pendant)(?: (?:plus de|près de))?"
    ),
    other_time_after=r"renouvelables?|révolus|d'ancienneté|d'existence|d'études",
    own_years=(
        r"^(?:nous (?:sommes|avons)|notre \w+)\b.*§|^(?:avec|forte?s? de) .{0,12}§.*, (?:nous"
        r"|notre)\b"
    ),
    applicant=r"vous|tu|(?:re)?cherch\w+|recrut\w+|candidat\w*|profil|minimum|moins",
    work=(
        r"exp[ée]riences?|expérimenté\w*|justifi\w+|pratique|connaissances?|maîtris\w+"
        r"|compétences?"
    ),
    study=(
        r"formations?|dipl[ôo]m\w+|bac|cap|bep|bts|dut|licence|master|doctorat|école|études|cursus"
        r"|titulaire|baccalauréat|dec|dep|filière|étudiante?|titre professionnel"
    ),
    alternative=r"ou",
    secondary=r"bac(?! ?[+\d]| ?pro)|(?:études )?secondaires?|cess|brevet des collèges",
    vocational=(
        r"bac ?\+? ?[12]|bac(?:calauréat)? ?pro\w*|cap|bep|bts\w?|dut|deust|cqp|bp|bpjeps|dep|dec"
        r"|aec"
        r"|cfc|titre pro\w*|de(?:as|ap|aes|avs|amp)|diplôme d'[ée]tat d'a(?:ide|uxiliaire)"
    ),
    bachelor=r"bac ?\+? ?[34]|licence|bachelor|bachelier|baccalauréat en|de(?:es|eje|ass)|dcg|ide",
    master=(
        r"bac ?\+? ?[56]|mast[eè]re?|m2|msc|mba|dscg|maîtrise en|(?:grande )?écoles? (?:d'ingénieur"
        r"|de commerce)\w*|(?:diplôme|formation) (?:d' ?)?ingénieur\w*"
    ),
    doctorate=r"bac ?\+? ?8|doctorat|docteur en|ph\.? ?d",
    some_degree=(
        r"(?:formation|études|diplôme) (?:supérieure?|universitaire)s?|dipl[ôo]m\S+ d'[ée]tat"
    ),
    some_training=(
        r"diplôme|diplômée?|(?:de|d'une) formation(?! (?:sup|univ|(?:d' ?)?ing))|^formation en"
    ),
    employer=(
        r"^(?:[àa] propos d(?:e |')|pourquoi |qui est |bienvenue chez )§\W*$"
        r"|\b(?:rejoindre|rejoignez|rejoins) §|^chez §,? (?:nous|on|vous|tu)\b"
        r"|^§ (?:recrute|recherche|emploie)\b"
        r"|^§ est (?:une?|le|la|l'un)\b.*\b(?:entreprise|société|groupe|leader|éditeur|acteur)\b"
        rf"|{LEGAL_FORM}"
    ),
)

LANGUAGE = Language(
    code="fr",
    models=MULTILINGUAL,
    abbreviations="Mme",
    sections="Profil|Missions|Avantages|Compétences",
    cues=_CUES,
    wordings=_WORDINGS,
    lists=ListRules(
        "et/ou|et|ou|ainsi que|&",
        frozenset("à au aux avec de des du en la le les pour sur d l".split()),
    ),
)
