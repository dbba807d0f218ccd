"""What a taxonomy's labels tell about single words: which are verbs, and which are names."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from skillsift.core.concepts import Concept
from skillsift.taxonomy.labels import without_qualifier
from skillsift.taxonomy.wordings import wordings
from skillsift.text.lemmas import is_english, lemma
from skillsift.text.phrases import PhraseMatcher, longest_first

# A verb opens at least this many skills, and this share of the labels that hold it.
_FEWEST_OPENINGS = 2
_OPENING_SHARE = 0.12


class Lexicon:
    def __init__(self, concepts: Sequence[Concept]) -> None:
        openings: Counter[str] = Counter()
        uses: Counter[str] = Counter()
        self._pairs: set[tuple[str, str]] = set()
        self._names: set[str] = set()
        for concept in concepts:
            for label in map(without_qualifier, (concept.label, *concept.aliases)):
                words = label.casefold().split()
                uses.update(words)
                self._pairs.update(pairwise(words))
                if len(words) > 1 and concept.kind != "knowledge":
                    openings[words[0]] += 1
                elif len(words) == 1 and not label.islower():
                    self._names.add(words[0])
        labels = wordings(concepts, aliases=True)
        self._labels = PhraseMatcher((label.casefold().split(), None) for label in labels)
        self._verbs = {
            word
            for word, count in openings.items()
            if count >= max(_FEWEST_OPENINGS, _OPENING_SHARE * uses[word]) and _inflects(word)
        }

    def can_be_verb(self, word: str) -> bool:
        return not self._verbs.isdisjoint(_stems(word.casefold()))

    def is_name(self, word: str) -> bool:
        """A one-word proper name of the taxonomy, or a word that no dictionary has."""
        parts = word.replace("’", "'").removesuffix("'s").split("-")
        unusual = not all(map(is_english, parts)) or (len(word) <= 4 and word.isupper())
        return word.casefold() in self._names or (unusual and any(map(str.isalpha, word)))

    def labels_in(self, keys: Sequence[str]) -> list[tuple[int, int]]:
        """Where labels and alternative labels occur, without overlap."""
        return longest_first((start, end) for start, end, _ in self._labels.find_all(keys))

    def go_together(self, left: str, right: str) -> bool:
        return (left.casefold(), right.casefold()) in self._pairs


def _inflects(word: str) -> bool:
    """Tells a verb from the adjective or noun that also opens labels."""
    forms = (word + "ing", word[:-1] + "ing", word + word[-1] + "ing")
    return any(map(is_english, forms))


def _stems(word: str) -> set[str]:
    if word.endswith("ing"):  # a lemmatiser takes "planning" for a noun
        return {word[:-3], word[:-3] + "e", word[:-4] if word[-4:-3] == word[-5:-4] else word}
    return {word, lemma(word)} if word.endswith("s") else {word}
