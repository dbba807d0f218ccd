"""Mark whatever has the parts of speech that the taxonomy's labels have most often."""

from collections import Counter
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from skillsift.core.spans import Marked, Span
from skillsift.text.parts_of_speech import PosTagger
from skillsift.text.phrases import PhraseMatcher, longest_first
from skillsift.text.words import split_words, words_of

# Enough to rank the frequent sequences, few enough to tag at every start.
_SAMPLED_LABELS = 3000


def count_sequences(phrases: Sequence[str], tagger: PosTagger) -> Counter[str]:
    return Counter(" ".join(tagger.tag(words_of(phrase))) for phrase in phrases)


class PosMatcher:
    """With `one_span`, only the first match of the most frequent sequence that occurs."""

    def __init__(self, labels: Sequence[str], sequences: int, one_span: bool) -> None:
        self._tagger = PosTagger()
        self._one_span = one_span
        sample = Random(0).sample(labels, min(len(labels), _SAMPLED_LABELS))
        counts = count_sequences(sample, self._tagger)
        self._sequences = [sequence for sequence, _ in counts.most_common(sequences)]
        self._matcher = PhraseMatcher(
            (sequence.split(), rank) for rank, sequence in enumerate(self._sequences)
        )

    def describe(self) -> Mapping[str, Any]:
        return {
            "tagger": self._tagger.name,
            "sequences": self._sequences,
            "one_span": self._one_span,
        }

    def mark(self, sentences: Sequence[str]) -> list[Marked]:
        return [self._mark(sentence) for sentence in sentences]

    def _mark(self, sentence: str) -> Marked:
        places = split_words(sentence)
        found = self._matcher.find_all(self._tagger.tag([sentence[a:b] for a, b in places]))
        ranked = [(start, end) for start, end, _ in sorted(found, key=lambda match: match[2])]
        ranges = ranked[:1] if self._one_span else sorted(longest_first(ranked))
        return Marked(tuple(Span(places[a][0], places[b - 1][1]) for a, b in ranges))
