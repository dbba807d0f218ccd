"""The places where a posting may say how many years of experience it asks for."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from skillsift.languages.served import language_of
from skillsift.qualifying.cues import lower
from skillsift.qualifying.demands import Demand, add_context, matches
from skillsift.qualifying.features import Floats
from skillsift.qualifying.wordings import wording

_MOST_YEARS = 25
_NEARBY = 60
_LONGEST_GAP = 300
# `No Java experience` says nothing of experience as a whole.
_NAMES_ONE_THING = re.compile(r" (?!Exp)[A-Z]\S* [a-z]")


def experience_demands(sentences: Sequence[str], zones: Floats, language: str) -> list[Demand]:
    texts = list(map(lower, sentences))
    demands = []
    for number, match in matches(_pattern(language), texts, zones):
        text = texts[number]
        years = 0.0 if match["none"] else _years(match, language)
        around = text[max(0, match.start() - _NEARBY) : match.end() + _NEARBY]
        is_work = wording(language, "work").search(around) is not None
        above = texts[number - 1][-_NEARBY:] if number else ""
        is_headed = wording(language, "work").search(above) is not None
        if years > _MOST_YEARS or _is_other_time(match, language):
            continue
        if match["none"] and _NAMES_ONE_THING.search(sentences[number], *match.span()):
            continue
        form = "none" if match["none"] else "months" if match["months"] else "years"
        features = [
            f"#{form}",
            f"#{form} work {is_work}",
            f"#work {is_work} above {is_headed}",
            f"#size {int(years).bit_length()}",
            f"#range {bool(match['high'])} {bool(match['more'])}",
            f"={match['none'] or ''}"[:16],
        ]
        is_plausible = bool(is_work or is_headed or match["more"] or match["high"])
        demands.append(Demand(number, *match.span(), years, features, is_plausible))
    add_context(demands, sentences, zones, language)
    _compare([demand for demand in demands if demand.is_plausible], texts, language)
    return demands


def _is_other_time(match: re.Match[str], language: str) -> bool:
    """An age, a date, the length of a contract or course, or the employer's own years."""
    if match["none"]:
        return False
    words = language_of(language).wordings
    before = match.string[max(0, match.start() - _LONGEST_GAP) : match.start()]
    after = match.string[match.end() : match.end() + _LONGEST_GAP]
    if re.search(rf"\b(?:{words.other_time_before}) ?:? $", before[-_NEARBY:]):
        return True
    if re.match(rf"\W{{0,2}}(?:{words.other_time_after})\b", after):
        return True
    is_boast = re.search(words.own_years, f"{before}§{after}")
    return bool(is_boast) and not wording(language, "applicant").search(before + after[:_NEARBY])


def _compare(demands: Sequence[Demand], texts: Sequence[str], language: str) -> None:
    """Marks the one that the definition picks: the least of alternatives, the most of the rest."""
    groups = [[demand] for demand in demands[:1]]
    for earlier, demand in pairwise(demands):
        if _are_alternatives(earlier, demand, texts, language):
            groups[-1].append(demand)
        else:
            groups.append([demand])
    picked = max((min(demand.value for demand in group) for group in groups), default=0)
    values = [demand.value for demand in demands]
    least, most = min(values, default=0), max(values, default=0)
    for demand in demands:
        demand.features += (
            f"#picked {demand.value == picked}",
            f"#least {demand.value == least} most {demand.value == most}",
            f"#first {demand is demands[0]}",
        )


def _are_alternatives(first: Demand, second: Demand, texts: Sequence[str], language: str) -> bool:
    """Each goes with a degree of its own, or an `or` opens the second one's clause."""
    if second.sentence - first.sentence > 3:
        return False
    study, either = wording(language, "study"), wording(language, "alternative")
    if first.sentence == second.sentence:
        gap = texts[first.sentence][first.end : second.start]
        return bool(either.search(gap[-25:]) or (either.search(gap) and study.search(gap)))
    edges = (texts[first.sentence][-6:], texts[second.sentence][:14])
    between = [text for text in texts[first.sentence + 1 : second.sentence] if len(text) < 6]
    return any(map(either.search, (*edges, *between))) or all(
        study.search(texts[d.sentence], max(0, d.start - _LONGEST_GAP), d.end + _LONGEST_GAP)
        for d in (first, second)
    )


def _years(match: re.Match[str], language: str) -> float:
    low = match["low"]
    numbers = language_of(language).wordings.numbers
    count = numbers[low] if low in numbers else float(low.replace(",", "."))
    in_months = match["low_months"] or (match["months"] and not match["low_years"])
    return round(count / 12, 2) if in_months else float(count)


@cache
def _pattern(language: str) -> re.Pattern[str]:
    words = language_of(language).wordings
    spelled = "|".join(sorted(words.numbers, key=len, reverse=True))
    number = rf"\d{{1,2}}(?:[.,]\d)?(?!\d)|{spelled}"
    # As in `five (5)`.
    again = rf"(?:\)|\s?\((?:{number})\+?\))?"
    return re.compile(
        rf"(?:\b(?=\w)|(?=\d)(?<=[a-z]{{3}}))(?:(?P<none>{words.no_experience})"
        rf"|(?<!\d[.,])(?P<low>{number}){again}"
        rf"(?:\+?\s?(?:(?P<low_months>{words.months})|(?P<low_years>{words.years}))?"
        rf"\s?(?:[-–—/~]|{words.up_to})\s?(?P<high>{number}){again})?"
        rf"\s{{0,2}}(?P<more>\+|{words.or_more})?[\s-]{{0,2}}"
        rf"(?:(?P<months>{words.months})|{words.years}))(?!\w)"
    )
