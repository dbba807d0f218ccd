"""The figures of the papers' data tables."""

from collections.abc import Sequence
from dataclasses import dataclass

from skillsift.core.spans import Example
from skillsift.evaluation.bootstrap import ratio
from skillsift.text.words import split_words


@dataclass(frozen=True)
class Statistics:
    """Lengths are in the data set's tokens, or in our words if it has none."""

    sentences: int
    tokens: int
    spans: int
    unique_spans: int
    sentences_without_spans: int
    tokens_per_sentence: float
    spans_per_sentence: float
    tokens_per_span: float


def describe_examples(examples: Sequence[Example]) -> Statistics:
    tokens = span_tokens = 0
    phrases = []
    for example in examples:
        places = example.tokens or split_words(example.text)
        tokens += len(places)
        for span in example.spans:
            span_tokens += sum(a < span.end and span.start < b for a, b in places)
            phrases.append(example.text[span.start : span.end].casefold())
    return Statistics(
        sentences=len(examples),
        tokens=tokens,
        spans=len(phrases),
        unique_spans=len(set(phrases)),
        sentences_without_spans=sum(not example.spans for example in examples),
        tokens_per_sentence=round(ratio(tokens, len(examples)), 2),
        spans_per_sentence=round(ratio(len(phrases), len(examples)), 2),
        tokens_per_span=round(ratio(span_tokens, len(phrases)), 2),
    )
