"""An English phrase that names several skills, as one phrase for each.

There is no parser in the base install, so the rules rest on word order, function words, and where
each word stands in the taxonomy's own labels.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from skillsift.core.concepts import Concept

_CONJUNCTIONS = frozenset(("and", "or", "&", "and/or"))
_SEPARATORS = _CONJUNCTIONS | {","}
_PREPOSITIONS = frozenset(
    "about across against among as at by during for from in into of on over regarding through "
    "throughout to under using via with within".split()
)
_PARTICLES = _PREPOSITIONS | {"up", "down", "out", "off"}
_DETERMINERS = frozenset("a all an any its other our the their these this your".split())
# With these words a phrase holds a pair, or a clause, and not a list of skills.
_UNSPLITTABLE = frozenset("between how that when where whether which who".split())
_COPULAS = frozenset(("is", "are"))
# `three or more` is one quantity.
_BOUNDS = frozenset("better fewer greater higher less more".split())
# ESCO writes `analyse` and `organise`.
_AMERICAN = re.compile(r"(?<=[iy])z(?=e$)")
_MOST_PARTS = 8
_MOST_WORDS = 30

Words = tuple[str, ...]


class _Bounds(NamedTuple):
    """The first item's words before `start`, and the last's from `end`, belong to every item."""

    start: int
    end: int


def is_coordinated(phrase: str) -> bool:
    return not _CONJUNCTIONS.isdisjoint(phrase.lower().split())


class ConjunctSplitter:
    def __init__(self, concepts: Iterable[Concept]) -> None:
        self._lexicon = _Lexicon(concepts)

    def split(self, phrase: str) -> list[str]:
        """`install and repair boilers` is `install boilers` and `repair boilers`.

        A phrase that names one skill, or is too tangled to tell, has no parts.
        """
        spaced = phrase.rstrip(" .;:!?").replace("and / or", "and/or").replace(",", " , ")
        words = tuple(spaced.split())
        if len(words) > _MOST_WORDS or not is_coordinated(phrase) or _COPULAS.intersection(words):
            return []
        parts = list(dict.fromkeys(" ".join(part) for part in self._expand(words)))
        return parts if 1 < len(parts) <= _MOST_PARTS else []

    def _expand(self, words: Words) -> list[Words]:
        """Resolve the first coordination, then those that are left in each part."""
        items, rest = _first_list(words)
        if len(items) < 2:
            return [words]
        parts: list[Words] = []
        for part in _distribute(items, rest, self._bounds(items)):
            parts += self._expand(part)
            if len(set(parts)) > _MOST_PARTS:
                break
        return parts

    def _bounds(self, items: Sequence[Words]) -> _Bounds:
        first, last = (tuple(map(str.lower, item)) for item in (items[0], items[-1]))
        is_name = _is_name(items[0]) and items[-1][0].islower()
        return (
            self._of_verbs(first, last)
            or self._of_clauses(first, last)
            or _of_prepositions(first, last)
            or self._of_nouns(first, last, is_name)
        )

    def _of_verbs(self, first: Words, last: Words) -> _Bounds | None:
        """`work with and support clients`, `assist in planning and further developing courses`"""
        start = len(first) - 1 - (len(first) > 1 and first[-1] in _PARTICLES)
        verb = int(len(last) > 2 and _is_adverb(last[0]))
        ours, theirs = first[start], last[verb]
        if start and not _is_adverb(first[start - 1]):
            # Inside a phrase, a verb stands only in `to plan` and `in planning`.
            before = first[start - 1]
            if before != "to" and not (before in _PREPOSITIONS and _form(ours) == "ing"):
                return None
        if _form(ours) != _form(theirs) or not all(map(self._lexicon.may_be_verb, (ours, theirs))):
            return None
        end = verb + 1
        # In `support and work with clients`, `with` is the second verb's alone.
        return _Bounds(start, end + (end < len(last) and last[end] in _PARTICLES))

    def _of_clauses(self, first: Words, last: Words) -> _Bounds | None:
        """`manage budgets and train staff`, but not `prepare tender and design documents`."""
        ours, theirs = (item[len(item) > 1 and _is_adverb(item[0]) :] for item in (first, last))
        if len(ours) < 2 or len(theirs) < 2 or _form(ours[0]) != _form(theirs[0]):
            return None
        if not self._lexicon.may_be_verb(ours[0]) and not _form(ours[0]):
            return None
        if theirs[0] in _PREPOSITIONS:
            return None
        goes_on_as_verb = theirs[1] in _DETERMINERS or _is_adverb(theirs[1])
        # After a plural the first verb has its object, so less evidence of a second will do.
        odds = 1 if _is_plural(first[-1]) else 2
        is_verb = self._lexicon.is_verb(theirs[0], odds) or (
            _form(theirs[0]) == "s" and theirs[1] not in _PREPOSITIONS
        )
        return _Bounds(0, len(last)) if goes_on_as_verb or is_verb else None

    def _of_nouns(self, first: Words, last: Words, is_name: bool) -> _Bounds:
        lead_in = self._lead_in(first)
        head = next((n for n, word in enumerate(last) if n and word in _PREPOSITIONS), len(last))
        # A word that both have is not one that they share.
        repeats = not set(first[lead_in:]).isdisjoint(last[:head])
        stands_alone = is_name or repeats or last[0] in _DETERMINERS
        if stands_alone or (head > 1 and len(first) > 1 and _is_plural(first[-1])):
            return _Bounds(lead_in, head)  # `prepare price lists and cost reports for tenders`
        if head > 2 and self._lexicon.is_noun(first[-1]):
            # `water distribution and sewer collection systems`
            return _Bounds(max(lead_in, len(first) - head + 1), head - 1)
        return _Bounds(len(first) - 1, 1)  # `ensure timely and efficient delivery`

    def _lead_in(self, words: Words) -> int:
        """How many words come before a phrase's last noun phrase."""
        after = [n + 1 for n, word in enumerate(words[:-1]) if word in _PREPOSITIONS]
        if after:
            return after[-1]
        verb = int(len(words) > 2 and _is_adverb(words[0]))
        return verb + 1 if len(words) > 1 and self._lexicon.may_be_verb(words[verb]) else 0


class _Lexicon:
    """A skill's label begins with a verb, and most labels end in a noun."""

    def __init__(self, concepts: Iterable[Concept]) -> None:
        self._as_verb: Counter[str] = Counter()
        self._otherwise: Counter[str] = Counter()
        self._as_last: Counter[str] = Counter()
        for concept in concepts:
            words = concept.label.lower().split()
            if len(words) > 1:
                opens = concept.kind != "knowledge"
                self._as_verb[words[0]] += opens
                self._otherwise.update(words[opens:])
                self._as_last[words[-1]] += 1

    def may_be_verb(self, word: str) -> bool:
        return self._verb_uses(word) > 0

    def is_verb(self, word: str, odds: int) -> bool:
        """`design` and `closing` are as often part of a noun phrase; `install` is not."""
        return self._verb_uses(word) > odds * self._otherwise[word]

    def is_noun(self, word: str) -> bool:
        """`public` ends a few labels, but far more often comes before a noun."""
        return 3 * self._as_last[word] > self._otherwise[word]

    def _verb_uses(self, word: str) -> int:
        stems = {word}
        if _form(word) == "s":
            stems |= {word[:-1], word.removesuffix("es"), word.removesuffix("ies") + "y"}
        elif _form(word) == "ing":
            stems |= {word[:-3], word[:-3] + "e", word[:-4]}
        stems |= {_AMERICAN.sub("s", stem) for stem in stems}
        return max(self._as_verb[stem] for stem in stems)


def _first_list(words: Words) -> tuple[list[Words], Words]:
    """The items up to and just after the first conjunction, and the words that remain."""
    lowered = [word.lower() for word in words]
    items: list[Words] = []
    start = 0
    closing = False
    for place, word in enumerate(lowered):
        if not closing and (word in _UNSPLITTABLE or "(" in word):
            return [], ()
        is_bound = word == "or" and not _BOUNDS.isdisjoint(lowered[place + 1 : place + 2])
        if word in _SEPARATORS and not is_bound:
            if closing and place > start:
                return [*items, words[start:place]], words[place:]
            items += [words[start:place]] if place > start else []
            start, closing = place + 1, closing or word in _CONJUNCTIONS
    return ([*items, words[start:]] if closing and start < len(words) else []), ()


def _of_prepositions(first: Words, last: Words) -> _Bounds | None:
    """`travel on foot or by car`, `assist in review of plans and issuance of permits`"""
    places = [n for n, word in enumerate(first) if word in _PREPOSITIONS]
    place = places[-1] if places else 0
    if last[0] in _PREPOSITIONS:
        return _Bounds(place, 1 if first[-1] in _PREPOSITIONS else len(last))
    # In `inform users of the status and progress of requests`, the second `of` serves both.
    if place and first[place] in last[1:3] and _DETERMINERS.isdisjoint(first[place:]):
        return _Bounds(place - 1, len(last))
    return None


def _distribute(items: Sequence[Words], rest: Words, bounds: _Bounds) -> list[Words]:
    """Give each item the words that the first and the last hold for all of them."""
    first, *middle, last = items
    lead_in, tail = first[: bounds.start], last[bounds.end :]
    # A further coordination goes on from the last words, so it is shared only if they are.
    shared, closing = (tail + rest, last[: bounds.end]) if tail else ((), last + rest)
    return [
        (*lead_in, *conjunct, *_after(conjunct, shared))
        for conjunct in (first[bounds.start :], *middle, closing)
    ]


def _after(conjunct: Words, shared: Words) -> Words:
    """A conjunct with a preposition of its own takes no second."""
    doubled = shared and {conjunct[-1].lower(), shared[0].lower()} <= _PREPOSITIONS
    return shared[1:] if doubled else shared


def _is_name(words: Words) -> bool:
    """Whether they end in one. A capital at the start of the phrase says nothing."""
    return words[-1][1:] != words[-1][1:].lower() or (len(words) > 1 and words[-1].istitle())


def _is_adverb(word: str) -> bool:
    """`apply` and `supply` are verbs."""
    return word in ("also", "further") or (word.endswith("ly") and not word.endswith("pply"))


def _is_plural(word: str) -> bool:
    return word.endswith("s") and not word.endswith(("ss", "us", "is", "ics"))


def _form(word: str) -> str:
    """The ending that a word would have as a verb. Conjoined verbs agree in it."""
    return "ing" if word.endswith("ing") else "s" if _is_plural(word) else ""
