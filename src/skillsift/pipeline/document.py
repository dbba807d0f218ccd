"""A text as the sentences that methods read, and the way back from their spans."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from skillsift.core.spans import Marked, Span
from skillsift.text.language import identify_language
from skillsift.text.needs import read_needs
from skillsift.text.repair import repair
from skillsift.text.sentences import follows_bullet, split_sentences


@dataclass(frozen=True, slots=True)
class Placed:
    """A span in the document's offsets, with its repaired wording and its sentence's offsets."""

    span: Span
    phrase: str
    sentence: tuple[int, int]


class Document:
    def __init__(self, text: str, language: str | None = None) -> None:
        self.text = text
        self._language = language
        self._repaired = repair(text)
        self._offsets = split_sentences(self._repaired.text)
        self.sentences = [self._repaired.text[start:end] for start, end in self._offsets]

    @cached_property
    def language(self) -> str:
        return self._language or identify_language(self._repaired.text)

    def place(self, marked: Sequence[Marked]) -> Iterator[Placed]:
        """The spans of each sentence, in text order, the outer before the nested."""
        spans = [sorted(found.spans, key=lambda span: (span.start, -span.end)) for found in marked]
        listed = [follows_bullet(self._repaired.text, start) for start, _ in self._offsets]
        needs = read_needs(self.sentences, spans, listed, self.language)
        for number, (first, last) in enumerate(self._offsets):
            sentence = self.sentences[number]
            for span, need in zip(spans[number], needs[number], strict=True):
                start, end = self._repaired.original(first + span.start, first + span.end)
                yield Placed(
                    replace(span, start=start, end=end, need=need),
                    sentence[span.start : span.end],
                    self._repaired.original(first, last),
                )

    def locate(self, sentence: int, start: int, end: int) -> tuple[int, int]:
        """Where a stretch of one sentence lies in the document."""
        first = self._offsets[sentence][0]
        return self._repaired.original(first + start, first + end)
