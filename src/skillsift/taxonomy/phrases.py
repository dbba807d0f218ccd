"""Further wordings of concepts, which shape vectors but are not matched as labels."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from skillsift.core.concepts import Concept
from skillsift.core.records import hash_text

# For each concept's id, texts that mean it.
Phrases = Mapping[str, Sequence[str]]


def phrases_of(taxonomies: Iterable[Sequence[Concept]]) -> dict[str, list[str]]:
    phrases: dict[str, list[str]] = defaultdict(list)
    for concept in (concept for taxonomy in taxonomies for concept in taxonomy):
        phrases[concept.uri] += concept.label, *concept.aliases
    return dict(phrases)


def held_out_ids(concepts: Iterable[Concept], count: int) -> set[str]:
    """An arbitrary choice that the ids alone decide, so training and evaluation agree on it."""
    return set(sorted((concept.uri for concept in concepts), key=hash_text)[:count])
