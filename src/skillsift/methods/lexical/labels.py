"""Mark the taxonomy's labels where a sentence holds them."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate
from typing import Any

from skillsift.core.spans import Marked, Span
from skillsift.text.phrases import PhraseMatcher, longest_first, word_keys
from skillsift.text.words import split_words, words_of

Keys = Callable[[Sequence[str]], list[str]]

_NOTHING = Marked()


class LabelMatcher:
    """Compares words by their `keys`. Of labels that overlap, the longest wins.

    With `substrings`, a label may begin or end inside a word, which is then marked whole.
    """

    def __init__(
        self,
        labels: Sequence[str],
        description: Mapping[str, Any],
        keys: Keys = word_keys,
        substrings: bool = False,
    ) -> None:
        self._description = description
        self._keys = keys
        self._substrings = substrings
        # An acronym counts only in capitals: LESS is a language, and "less" is not.
        acronyms_last = sorted(labels, key=str.isupper)
        self._matcher = PhraseMatcher(
            (self._sequence(keys(words_of(label))), label.isupper()) for label in acronyms_last
        )

    def describe(self) -> Mapping[str, Any]:
        return self._description

    def mark(self, sentences: Sequence[str]) -> list[Marked]:
        return [self._mark(sentence) for sentence in sentences]

    def _mark(self, sentence: str) -> Marked:
        words = words_of(sentence)
        keys = self._keys(words)
        found = list(self._matcher.find_all(self._sequence(keys)))
        if not found:
            return _NOTHING
        if self._substrings:
            ends = list(accumulate(len(key) + 1 for key in keys))
            found = [(bisect_right(ends, a), bisect_left(ends, b) + 1, v) for a, b, v in found]
        ranges = longest_first(
            (start, end)
            for start, end, is_acronym in found
            if not is_acronym or "".join(words[start:end]).isupper()
        )
        places = split_words(sentence)
        return Marked(tuple(Span(places[a][0], places[b - 1][1]) for a, b in sorted(ranges)))

    def _sequence(self, keys: list[str]) -> Sequence[str]:
        return " ".join(keys) if self._substrings else keys
