"""What a corpus's results would add to a taxonomy: new wordings, and new skills."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from skillsift.core.concepts import Concept
from skillsift.core.errors import SkillsiftError
from skillsift.core.records import Kind, Link, Mention, Result
from skillsift.runtime.encoder import Encoder
from skillsift.taxonomy.wordings import wordings
from skillsift.text.lemmas import lemma_keys
from skillsift.text.repair import repair
from skillsift.text.words import words_of

# The first four are what a taxonomy file's reader looks for; it ignores the rest.
COLUMNS = (
    *("id", "label", "aliases", "kind"),
    *("suggestion", "concept", "link_score", "postings", "mentions", "examples"),
)

_SAME_SKILL = 0.85
_EXAMPLES = 3
_MOST_GROUPED = 10_000


@dataclass
class Suggestion:
    """With `link`, a paraphrase of that concept; without, a candidate for a new one."""

    link: Link | None
    spellings: Counter[str] = field(default_factory=Counter)
    kinds: Counter[Kind] = field(default_factory=Counter)
    postings: set[int] = field(default_factory=set)
    examples: list[str] = field(default_factory=list)
    variants: list[str] = field(default_factory=list)

    @property
    def label(self) -> str:
        return self.spellings.most_common(1)[0][0]

    def add(self, phrase: str, mention: Mention, posting: int) -> None:
        self.spellings[phrase] += 1
        self.kinds[mention.kind] += 1
        self.postings.add(posting)
        if (
            len(self.examples) < _EXAMPLES
            and (quote := _tidy(mention.sentence)) not in self.examples
        ):
            self.examples.append(quote)

    def absorb(self, other: "Suggestion") -> None:
        self.variants += other.spellings
        self.kinds += other.kinds
        self.postings |= other.postings
        self.examples = list(dict.fromkeys(self.examples + other.examples))[:_EXAMPLES]

    def row(self) -> tuple[object, ...]:
        # A taxonomy file would cut an alias at one of these.
        spellings = {text.casefold(): text for text in (*self.spellings, *self.variants)}
        del spellings[self.label.casefold()]
        aliases = " | ".join(text for text in spellings.values() if not set(text) & set(",;|"))
        evidence = len(self.postings), self.kinds.total(), "\n".join(self.examples)
        if link := self.link:
            return (
                link.uri,
                self.label,
                aliases,
                "",
                "paraphrase",
                link.label,
                link.score,
                *evidence,
            )
        kind = self.kinds.most_common(1)[0][0]
        return "", self.label, aliases, kind, "new skill", "", "", *evidence


def suggest(
    results: Iterable[Result], concepts: Sequence[Concept], encoder: Encoder, min_postings: int
) -> tuple[list[Suggestion], list[Suggestion]]:
    """Paraphrases and new skills, the most frequent first. A repeated posting counts once."""
    known = set(map(_key, wordings(concepts, aliases=True)))
    uris = {concept.uri for concept in concepts}
    numbers: dict[str, int] = {}
    found: dict[tuple[str, str | None], Suggestion] = {}
    for result in results:
        if result.error or result.text_hash in numbers:
            continue
        posting = numbers[result.text_hash] = len(numbers)
        for mention, phrase, link in _phrases(result):
            if link and link.uri not in uris:
                raise SkillsiftError(
                    f"The results link to {link.uri}, which the taxonomy lacks. "
                    "Pass the --taxonomy that made them."
                )
            if (key := _key(phrase)) and key not in known:
                entry = found.setdefault((key, link.uri if link else None), Suggestion(link))
                entry.add(phrase, mention, posting)
    ranked = _frequent(found.values(), 1)
    unlinked = [each for each in ranked if not each.link][:_MOST_GROUPED]
    paraphrases = (each for each in ranked if each.link)
    return _frequent(paraphrases, min_postings), _frequent(_group(unlinked, encoder), min_postings)


def _phrases(result: Result) -> Iterator[tuple[Mention, str, Link | None]]:
    for mention in result.mentions:
        if not mention.links:
            yield mention, _tidy(mention.text), None
        for link in mention.links:
            yield mention, _tidy(link.part or mention.text), link


def _group(ranked: Sequence[Suggestion], encoder: Encoder) -> list[Suggestion]:
    """Each phrase joins the nearest more frequent one that means about the same."""
    if not ranked:
        return []
    vectors = encoder.encode([suggestion.label for suggestion in ranked])
    leaders: list[Suggestion] = []
    leader_vectors = np.empty_like(vectors)
    for suggestion, vector in zip(ranked, vectors, strict=True):
        cosines = leader_vectors[: len(leaders)] @ vector
        if leaders and cosines.max() >= _SAME_SKILL:
            leaders[int(cosines.argmax())].absorb(suggestion)
        else:
            leader_vectors[len(leaders)] = vector
            leaders.append(suggestion)
    return leaders


def _frequent(suggestions: Iterable[Suggestion], min_postings: int) -> list[Suggestion]:
    kept = (each for each in suggestions if len(each.postings) >= min_postings)
    return sorted(kept, key=lambda each: (-len(each.postings), each.label))


def _key(phrase: str) -> str:
    """Equal for phrases that differ only in case, hyphens or inflection."""
    return " ".join(lemma_keys(words_of(phrase.replace("-", " "))))


def _tidy(text: str) -> str:
    return " ".join(repair(text).text.split())
