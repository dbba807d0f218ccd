"""What a mention counts as: one concept, or one for each of its conjuncts."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from skillsift.core.records import Link
from skillsift.linking.conjuncts import ConjunctSplitter, is_coordinated
from skillsift.linking.linker import Linker
from skillsift.linking.lists import LANGUAGES, split_list

# A whole that fits a concept this well is that concept: `health and safety regulations`.
_WHOLE_SCORE = 0.9


class MentionLinker:
    def __init__(self, linker: Linker, split_conjuncts: bool, language: str = "en") -> None:
        self._language = language
        self._linker = linker
        self.split_conjuncts = split_conjuncts

    def accept(self, phrases: Sequence[str]) -> list[tuple[Link, ...]]:
        """If no part of a phrase fits a concept, the whole keeps its own link."""
        wholes = self._linker.accept(phrases)
        groups = [
            [] if whole and whole[0].score >= _WHOLE_SCORE else self.parts(phrase)
            for phrase, whole in zip(phrases, wholes, strict=True)
        ]
        parts = list(dict.fromkeys(part for group in groups for part in group))
        links = dict(zip(parts, self._linker.accept(parts), strict=True))
        return [
            _distinct(replace(link, part=part) for part in group for link in links[part]) or whole
            for group, whole in zip(groups, wholes, strict=True)
        ]

    def parts(self, phrase: str) -> list[str]:
        if not self.split_conjuncts:
            return []
        if self._language in LANGUAGES:
            return split_list(phrase, self._language)
        return self._splitter.split(phrase) if is_coordinated(phrase) else []

    @cached_property
    def _splitter(self) -> ConjunctSplitter:
        return ConjunctSplitter(self._linker.index.concepts)


def _distinct(links: Iterable[Link]) -> tuple[Link, ...]:
    """Parts that fit one concept count as it once, under the part that fits best."""
    best: dict[str, Link] = {}
    for link in links:
        if link.uri not in best or link.score > best[link.uri].score:
            best[link.uri] = link
    return tuple(best.values())
