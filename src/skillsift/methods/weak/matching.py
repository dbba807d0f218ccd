"""Score each candidate by how much nearer it lies to the taxonomy than to the rest of a posting."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from functools import partial
from typing import Any

from skillsift.core.cache import BatchCache
from skillsift.core.concepts import Concept
from skillsift.core.spans import Marked, Span
from skillsift.index.concept_index import ConceptIndex
from skillsift.index.label_vectors import encode_labels, label_index, nearest_cosines
from skillsift.methods.selection import Selection
from skillsift.methods.weak import english
from skillsift.methods.weak.candidates import Candidate, find_candidates
from skillsift.methods.weak.lexicon import Lexicon
from skillsift.runtime.word_encoder import WordEncoder
from skillsift.taxonomy.labels import label_key
from skillsift.taxonomy.wordings import wordings
from skillsift.text.lemmas import LEMMATISER
from skillsift.text.phrases import word_keys
from skillsift.text.words import split_words, words_of

# Log-odds, in round numbers chosen on SkillSpan's dev split.
_BASE = -2.75
_PER_MARGIN = 3.0
_PER_CUE = 1.0
_VERB_OR_NAME = 1.0
_ADDRESSED = 1.0
_HAS_LEAD_IN = 0.5
_LIST_ITEM = 0.75
_HEADING = -4.0

_LONGEST_HEADING = 6
_SENTENCES_AT_ONCE = 1024
_CACHE_BYTES = 20_000_000


class WeakMatcher:
    def __init__(
        self,
        concepts: Sequence[Concept],
        encoder: WordEncoder,
        selection: Selection,
        description: Mapping[str, Any],
        cache: bool = True,
    ) -> None:
        self._encoder = encoder
        self._selection = selection
        self._description = {**description, "lemmatiser": LEMMATISER, **asdict(selection)}
        self._lexicon = Lexicon(concepts)
        # Aliases count by their wording. Their vectors would cost six times more and add nothing.
        self._known = set(map(label_key, wordings(concepts, aliases=True)))
        self._labels = self._index(wordings(concepts))
        self._other_topics = self._index(english.OTHER_TOPICS)
        self._phrase_margins = BatchCache(
            partial(self._margins, others=self._index(english.OTHER_PHRASES)),
            _CACHE_BYTES if cache else 0,
        )

    def describe(self) -> Mapping[str, Any]:
        return self._description

    def mark(self, sentences: Sequence[str]) -> list[Marked]:
        return [
            self._selection.choose(spans)
            for first in range(0, len(sentences), _SENTENCES_AT_ONCE)
            for spans in self._score(sentences[first : first + _SENTENCES_AT_ONCE])
        ]

    def _score(self, sentences: Sequence[str]) -> list[list[Span]]:
        found = [self._candidates(sentence) for sentence in sentences]
        worth_reading = [sentence for sentence, own in zip(sentences, found, strict=True) if own]
        sentence_margins = iter(self._margins(worth_reading, self._other_topics))
        phrases = [s[a:b] for s, own in zip(sentences, found, strict=True) for a, b, _ in own]
        phrase_margins = iter(self._phrase_margins(phrases))
        scored = []
        for sentence, own in zip(sentences, found, strict=True):
            shared = _PER_MARGIN * next(sentence_margins) + _register(sentence) if own else 0.0
            odds = [_BASE + shared + _PER_MARGIN * next(phrase_margins) + _form(c) for *_, c in own]
            scored.append(
                [
                    Span(start, end, score=round(1 / (1 + math.exp(-value)), 3))
                    for (start, end, _), value in zip(own, odds, strict=True)
                ]
            )
        return scored

    def _candidates(self, sentence: str) -> list[tuple[int, int, Candidate]]:
        places = split_words(sentence)
        found = find_candidates([sentence[start:end] for start, end in places], self._lexicon)
        return [(places[c.start][0], places[c.end - 1][1], c) for c in found]

    def _margins(self, texts: Sequence[str], others: ConceptIndex) -> list[float]:
        """Each text's cosine with the nearest label, less that with the nearest of `others`."""
        if not texts:
            return []
        vectors = self._encoder.encode(texts)
        cosines = nearest_cosines(self._labels, vectors), nearest_cosines(others, vectors)
        return [
            (1.0 if label_key(text) in self._known else label) - other
            for text, label, other in zip(texts, *cosines, strict=True)
        ]

    def _index(self, labels: Sequence[str]) -> ConceptIndex:
        recipe = {"representation": "sentence", "encoder": self._encoder.fingerprint}
        return label_index(labels, recipe, lambda: encode_labels(labels, self._encoder.encode))


def _form(candidate: Candidate) -> float:
    return _PER_CUE * candidate.cues + _VERB_OR_NAME * (candidate.shape != "noun")


def _register(sentence: str) -> float:
    """Requirements come as list items or address "you"; prose about "us" advertises."""
    keys = [key.partition("'")[0] for key in word_keys(words_of(sentence))]
    words = set(keys)
    return (
        _ADDRESSED * (bool(words & {"you", "your"}) - bool(words & {"we", "our", "us"}))
        + _HAS_LEAD_IN * bool(words & english.LEAD_INS)
        + _LIST_ITEM * (keys[-1] not in (".", "!", "?"))
        + _HEADING * (keys[-1] == ":" and len(keys) <= _LONGEST_HEADING)
    )
