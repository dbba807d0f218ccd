"""What a linker learns from: the ways in which each concept is worded."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random

from skillsift.core.concepts import Concept
from skillsift.core.records import Result
from skillsift.taxonomy.labels import label_key, without_qualifier
from skillsift.taxonomy.phrases import Phrases

# In one epoch, for one concept. Aliases come by the dozen and differ by a word.
_ALIASES = 2
_MINED = 2
_PHRASES = 12
_DESCRIPTION_SHARE = 0.3
_DESCRIPTION_WORDS = 20
_UNLINKED_SHARE = 0.04
_SURE_LINK = 0.8


@dataclass(frozen=True)
class Wordings:
    concepts: Sequence[Concept]
    phrases: Phrases
    mined: Phrases
    unlinked: Sequence[str]

    def anchors(self) -> list[tuple[str, int]]:
        """A few texts for each concept's row, whose mean is where the concept starts out."""
        return [
            (text, row)
            for row, concept in enumerate(self.concepts)
            for text in (
                concept.label,
                *concept.aliases[:1],
                *self.phrases.get(concept.uri, ())[:2],
            )
        ]

    def sample(self, random: Random) -> list[tuple[str, int]]:
        """An epoch's texts with their concept's row. The row after the last means no concept."""

        def some(texts: Sequence[str], most: int) -> list[str]:
            return random.sample(texts, min(most, len(texts)))

        pairs = []
        for row, concept in enumerate(self.concepts):
            texts = [
                random.choice((concept.label, without_qualifier(concept.label))),
                *some(concept.aliases, _ALIASES),
                *some(self.mined.get(concept.uri, ()), _MINED),
                *some(self.phrases.get(concept.uri, ()), _PHRASES),
            ]
            if concept.description and random.random() < _DESCRIPTION_SHARE:
                texts.append(" ".join(concept.description.split()[:_DESCRIPTION_WORDS]))
            pairs += [(text, row) for text in texts]
        unlinked = some(self.unlinked, round(_UNLINKED_SHARE * len(pairs)))
        return pairs + [(name, len(self.concepts)) for name in unlinked]


def mine_phrases(results: Iterable[Result]) -> dict[str, list[str]]:
    """The mentions in real postings whose link is sure."""
    mined: dict[str, dict[str, None]] = defaultdict(dict)
    for mention in (mention for result in results for mention in result.mentions):
        for link in mention.links:
            if _SURE_LINK <= link.score < 1:
                mined[link.uri][label_key(link.part or mention.text)] = None
    return {uri: list(texts) for uri, texts in mined.items()}


def unknown_names(names: Iterable[str], concepts: Sequence[Concept], phrases: Phrases) -> list[str]:
    """The proper names that hold no wording of a concept: `Oracle Java` holds `Java`."""
    texts = (t for c in concepts for t in (c.label, *c.aliases, *phrases.get(c.uri, ())))
    known = {label_key(without_qualifier(text)) for text in texts}
    unknown: list[str] = []
    for name in names:
        words = label_key(name).split()
        runs = (words[a:b] for a in range(len(words)) for b in range(a + 1, len(words) + 1))
        is_proper = not any(word.islower() for word in name.split())
        if is_proper and known.isdisjoint(map(" ".join, runs)):
            # Lists name a product with its maker first, and postings leave the maker out.
            unknown += name, *(w for w in name.split()[1:][-1:] if w[1:] != w[1:].lower())
    return list(dict.fromkeys(unknown))
