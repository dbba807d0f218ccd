"""An English phrase that names several skills, as one phrase for each.

There is no parser in the base install, so the rules rest on word order, function words, and the
verbs that the taxonomy's own skills begin with.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

from skillsift.core.concepts import Concept

_CONJUNCTIONS = frozenset(("and", "or", "&", "and/or"))
_SEPARATORS = _CONJUNCTIONS | {","}
_PREPOSITIONS = frozenset(
    "about across against among at by for from in into of on over through to under using via "
    "with within".split()
)
_DETERMINERS = frozenset("a all an any its our the their your".split())
# What follows these words is a pair, or a clause, and not a list of skills.
_UNSPLITTABLE = frozenset("between how that where whether which who".split())
_MOST_PARTS = 8
_MOST_WORDS = 30

Words = tuple[str, ...]


def is_coordinated(phrase: str) -> bool:
    return not _CONJUNCTIONS.isdisjoint(phrase.lower().split())


class ConjunctSplitter:
    def __init__(self, concepts: Iterable[Concept]) -> None:
        openers: Counter[str] = Counter()
        closers: Counter[str] = Counter()
        for concept in concepts:
            first, *rest = concept.label.lower().split() or [""]
            if rest and concept.kind != "knowledge":
                openers[first] += 1
            if rest:
                closers[rest[-1]] += 1
        self._verbs = frozenset(openers)
        # Inside a phrase, `design` or `process` is as likely a noun; `install` is not.
        self._sure_verbs = frozenset(word for word in openers if openers[word] > 2 * closers[word])

    def split(self, phrase: str) -> list[str]:
        """`install and repair boilers` is `install boilers` and `repair boilers`.

        A phrase that names one skill, or is too tangled to tell, has no parts.
        """
        words = tuple(phrase.rstrip(" .;:!?").replace(",", " , ").split())
        if len(words) > _MOST_WORDS or not is_coordinated(phrase):
            return []
        parts = list(dict.fromkeys(" ".join(part) for part in self._expand(words)))
        return parts if 1 < len(parts) <= _MOST_PARTS else []

    def _expand(self, words: Words) -> list[Words]:
        """Resolve the first coordination, then those that are left in each part."""
        items, rest = _first_list(words)
        if len(items) < 2:
            return [words]
        parts: list[Words] = []
        for part in self._distribute(items, rest):
            parts += self._expand(part)
            if len(set(parts)) > _MOST_PARTS:
                break
        return parts

    def _distribute(self, items: Sequence[Words], rest: Words) -> list[Words]:
        """Give each item the words that the first and the last hold for all of them."""
        first, *middle, last = items
        # `deliver and further develop applications`, `work with and support clients`
        verb = 1 if len(last) > 2 and self._is_sure_verb(last[1]) else 0
        verbal = _inflects(first[0], self._verbs) and _inflects(last[verb], self._verbs)
        if verbal and (len(first) == 1 or first[1:] in {(word,) for word in _PREPOSITIONS}):
            prefix, end = 0, verb + 1
            end += end < len(last) and last[end].lower() in _PREPOSITIONS
        elif verbal and len(last) > 1 and self._opens_clause(last[0], first[0]):
            return [*items[:-1], last + rest]  # `manage budgets and train staff`
        elif len(last) > 1 and _is_complete(first, last):
            # `prepare pricing calculations and cost analysis for tenders`
            prefix = self._lead_in(first)
            end = next(
                (n for n, w in enumerate(last) if n and w.lower() in _PREPOSITIONS), len(last)
            )
        else:
            prefix, end = len(first) - 1, 1  # `ensure timely and efficient delivery`
        conjuncts = [first[prefix:], *middle, last[:end]]
        return [
            (*first[:prefix], *conjunct, *_shared(conjunct, last, end), *rest)
            for conjunct in conjuncts
        ]

    def _lead_in(self, words: Words) -> int:
        """How many words come before a phrase's last noun phrase."""
        after = [n + 1 for n, word in enumerate(words[:-1]) if word.lower() in _PREPOSITIONS]
        return after[-1] if after else int(len(words) > 1 and _inflects(words[0], self._verbs))

    def _opens_clause(self, word: str, first_verb: str) -> bool:
        """`keeps` is a verb after `prepares reports and`, where `costs` alone might be a noun."""
        return self._is_sure_verb(word) or (_is_plural(word) and _is_plural(first_verb))

    def _is_sure_verb(self, word: str) -> bool:
        return _inflects(word, self._sure_verbs) and not _is_plural(word)


def _first_list(words: Words) -> tuple[list[Words], Words]:
    """The items up to and just after the first conjunction, and the words that remain."""
    items: list[Words] = []
    start = 0
    closing = False
    for place, word in enumerate(map(str.lower, words)):
        if not closing and (word in _UNSPLITTABLE or "(" in word):
            return [], ()
        if word in _SEPARATORS:
            if closing and place > start:
                return [*items, words[start:place]], words[place:]
            items += [words[start:place]] if place > start else []
            start, closing = place + 1, closing or word in _CONJUNCTIONS
    return ([*items, words[start:]] if closing and start < len(words) else []), ()


def _is_complete(first: Words, last: Words) -> bool:
    """Whether the first item ends in its own noun, and so shares none with the last."""
    is_name = first[-1][1:] != first[-1][1:].lower() or (len(first) > 1 and first[-1].istitle())
    return (
        (_is_plural(first[-1]) and len(first) > 1)
        or last[0].lower() in _DETERMINERS
        or (is_name and last[0].islower())
    )


def _shared(conjunct: Words, last: Words, end: int) -> Words:
    """What follows the last conjunct. One with a preposition of its own takes no second."""
    tail = last[end:]
    doubled = tail and {conjunct[-1].lower(), tail[0].lower()} <= _PREPOSITIONS
    return tail[1:] if doubled else tail


def _is_plural(word: str) -> bool:
    return word.endswith("s") and not word.endswith(("ss", "us", "is", "ics"))


def _inflects(word: str, verbs: frozenset[str]) -> bool:
    word = word.lower()
    stems = {word, word.removesuffix("s"), word.removesuffix("es")}
    if word.endswith("ing"):
        stems |= {word[:-3], word[:-3] + "e", word[:-4]}
    return not verbs.isdisjoint(stems)
