"""Run an extractor over labelled data, the way that users run it over postings."""

from collections.abc import Sequence

from skillsift.core.errors import SkillsiftError
from skillsift.core.progress import track
from skillsift.core.records import Link, Result
from skillsift.core.spans import Span
from skillsift.evaluation.links import CUTOFFS, MRR_DEPTH, LinkedSentence, LinkScores, score_links
from skillsift.pipeline.extractor import Extractor
from skillsift.taxonomy.labels import label_key


def extract_all(extractor: Extractor, texts: Sequence[str]) -> list[Result]:
    pairs = zip(track(texts, "Evaluating"), extractor.extract_many(texts), strict=True)
    results = [result for _, result in pairs]
    if any(result.text not in (None, text) for result, text in zip(results, texts, strict=True)):
        raise SkillsiftError(
            "Gold offsets refer to the text as it is: evaluate with markup 'none'."
        )
    return results


def spans_of(result: Result) -> list[Span]:
    return [Span(m.start, m.end, m.kind, m.score, m.need) for m in result.mentions]


def evaluate_links(
    extractor: Extractor, sentences: Sequence[LinkedSentence], cutoffs: Sequence[int] = CUTOFFS
) -> LinkScores:
    texts = [sentence.text for sentence in sentences]
    gold = [sentence.gold for sentence in sentences]
    named = set().union(*gold)

    def names(links: Sequence[Link]) -> list[str]:
        """Each link in the way that the gold data names it: by URI or by label."""
        return [
            uri if (uri := label_key(link.uri)) in named else label_key(link.label)
            for link in links
        ]

    accepted = [names(result.concepts) for result in extract_all(extractor, texts)]
    rankings = [names(links) for links in extractor.link(texts, top=max(MRR_DEPTH, *cutoffs))]
    return score_links(gold, rankings, accepted, cutoffs)
