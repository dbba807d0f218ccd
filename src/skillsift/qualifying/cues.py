"""The words of a sentence that demand, prefer or waive something, and how far each reaches."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple, cast

from skillsift.core.records import Need
from skillsift.languages.served import language_of
from skillsift.qualifying.wordings import wording

_CUES = (
    *("negated_before", "negated_after", "preferred_before", "preferred_after"),
    *("required_before", "required_after"),
)
_LONGEST_CLAUSE = 200
_OPENING = 12
_FIRST_WORDS = 60
_COMMA = re.compile(r",(?![^()]*\))")
_PUNCTUATION = re.compile(r";|\(|\)| [-–—] ")


class Cue(NamedTuple):
    start: int
    end: int
    need: Need
    governs_what_follows: bool
    words: str


def governing_cues(
    sentence: str, stretches: Sequence[tuple[int, int]], language: str
) -> list[Cue | None]:
    """The cue that reaches each stretch of the sentence, if one does."""
    # In `maintain required records`, the cue is a part of the skill.
    text = blanked(lower(sentence), stretches)
    if not (cues := find_cues(text, language)):
        return [None] * len(stretches)
    text = blanked(text, _pair_joints(text, cues, language))
    # In `a driving licence; no experience needed`, the cue has a subject of its own.
    unmarked = (word.start() for word in wording(language, "work").finditer(text))
    subjects = sorted([*(start for start, _ in stretches), *unmarked])
    clauses = _Clauses(text, _splices(text, cues, subjects, language), language)
    by_clause: dict[int, list[Cue]] = {}
    for cue in cues:
        by_clause.setdefault(clauses.speaking_for(cue.start, subjects), []).append(cue)
    return [
        next(filter(None, (_governing(by_clause.get(n, []), at) for n in clauses.around(at))), None)
        for at, _ in stretches
    ]


@lru_cache(4096)
def heading_need(heading: str, language: str) -> str:
    """The zone that these words would open, or nothing."""
    heading = lower(heading)
    said = {cue.need for cue in find_cues(heading, language)}
    if "negated" in said and _pattern(language, "contrast").search(heading):
        return "preferred"  # "Not essential, but…"
    for need in ("preferred", "negated", "required"):
        if need in said:
            return need
    if _pattern(language, "preferred_heading").search(heading) and not re.search(r"\d", heading):
        return "preferred"
    if _pattern(language, "profile_heading").search(heading):
        return "profile"
    return "unspecified" if _pattern(language, "other_heading").search(heading) else ""


def describes_candidate(sentence: str, language: str) -> bool:
    pattern = _pattern(language, "profile_sentence")
    return pattern.search(lower(sentence[:_FIRST_WORDS])) is not None


def _pair_joints(text: str, cues: Sequence[Cue], language: str) -> Iterator[tuple[int, int]]:
    """The `, but` of `not only Java, but also SQL`, unless the first half has a cue of its own."""
    for opening in _pattern(language, "not_only").finditer(text):
        first = opening.end()
        joint = _pattern(language, "contrast").search(text, first, first + _LONGEST_CLAUSE)
        later = bisect_left(cues, first, key=lambda cue: cue.start)
        if joint and (later == len(cues) or cues[later].start > joint.start()):
            yield first + len(text[first : joint.start()].rstrip(", ")), joint.end()


def _splices(
    text: str, cues: Sequence[Cue], subjects: Sequence[int], language: str
) -> Iterator[re.Match[str]]:
    """The commas that part two statements, as in `good Dutch, Polish is welcome`, and no list."""
    for earlier, cue in zip([None, *cues], cues, strict=False):
        first = max(earlier.end if earlier else 0, cue.start - _LONGEST_CLAUSE)
        commas = list(_COMMA.finditer(text, first, cue.start))
        if cue.governs_what_follows or not commas:
            continue
        joins = _pattern(language, "conjunction")
        last = commas[-1]
        has_subject = bisect_left(subjects, last.end()) < bisect_left(subjects, cue.start)
        if joins.search(text, last.end(), cue.start) or not has_subject:
            continue
        if len(commas) == 1 or joins.search(text, commas[-2].end(), last.start()):
            yield last


def _governing(cues: Sequence[Cue], start: int) -> Cue | None:
    place = bisect_left(cues, start, key=lambda cue: cue.start)
    before, after = cues[place - 1] if place else None, cues[place] if place < len(cues) else None
    ahead = before if before and before.governs_what_follows else None
    behind = after if after and not after.governs_what_follows else None
    if ahead and ahead.need in ("negated", "preferred"):
        return ahead
    # `Preferred: Java` and `Desirable is Java` put a closing cue first.
    opening = before if before and place == 1 and before.start < _OPENING else None
    # In "is not essential but would help", the second cue is the last word on it.
    second = cues[place + 1] if place + 1 < len(cues) else None
    if behind and behind.need == "negated" and second and second.need == "preferred":
        return second
    return behind or ahead or opening


class _Clauses:
    """A sentence's stretches between semicolons, dashes, contrasts and brackets."""

    def __init__(self, text: str, commas: Iterable[re.Match[str]], language: str) -> None:
        contrasts = _pattern(language, "contrast").finditer(text)
        breaks = [*commas, *_PUNCTUATION.finditer(text), *contrasts]
        self._starts, self._numbers = [0], [0]
        self._outer: dict[int, int] = {}
        for number, found in enumerate(sorted(breaks, key=re.Match.start), 1):
            current = self._numbers[-1]
            if found[0] == "(":
                self._outer[number] = current
            elif found[0] == ")":
                number = self._outer.get(current, current)
            elif current in self._outer:
                self._outer[number] = self._outer[current]
            self._starts.append(found.start())
            self._numbers.append(number)
        self._starts.append(len(text))

    def around(self, offset: int) -> list[int]:
        """The clause at this place, then the one that holds its brackets."""
        number = self._numbers[bisect_right(self._starts, offset) - 1]
        return [number, *([self._outer[number]] if number in self._outer else [])]

    def speaking_for(self, offset: int, mentions: Sequence[int]) -> int:
        """A clause with no mention, such as `(preferred)`, speaks of the mention before it."""
        place = bisect_right(self._starts, offset) - 1
        if self._numbers[place] != place:  # it goes on after a bracket
            return self._numbers[place]
        first, last = (bisect_left(mentions, edge) for edge in self._starts[place : place + 2])
        return self.around(mentions[first - 1] if first == last and first else offset)[0]


def find_cues(text: str, language: str) -> list[Cue]:
    cues: list[Cue] = []
    for found in _pattern(language, "echo", *_CUES).finditer(text):
        if found.lastgroup != "echo":
            need, side = str(found.lastgroup).split("_")
            cues.append(Cue(*found.span(), cast(Need, need), side == "before", found[0]))
        elif cues:
            cues.append(Cue(*found.span(), cues[-1].need, True, found[0]))
    return cues


def blanked(text: str, stretches: Iterable[tuple[int, int]]) -> str:
    """With each stretch as one meaningless word of the same length."""
    pieces: list[str] = []
    done = 0
    for start, end in sorted(stretches):
        if end > done:
            pieces += text[done:start], "_" * (end - max(start, done))
            done = end
    return "".join(pieces) + text[done:]


def lower(text: str) -> str:
    """With the same offsets: `İ` is the one letter whose lower case is longer."""
    return text.replace("İ", "I").replace("’", "'").lower()


@cache
def _pattern(language: str, *names: str) -> re.Pattern[str]:
    """Matches any of these cues, and names it as `lastgroup`. At one place, the first wins."""
    cues = language_of(language).cues
    groups = "|".join(f"(?P<{name}>{getattr(cues, name)})" for name in names)
    return re.compile(rf"\b(?=[^\W_])(?:{groups})\b")
