"""Scores that only whole postings allow: needs, and mentions that fall in boilerplate."""

from collections.abc import Sequence

import numpy as np

from skillsift.core.spans import Example, Span
from skillsift.evaluation.bootstrap import Estimate, estimate, ratio


def score_postings(
    examples: Sequence[Example], predictions: Sequence[Sequence[Span]]
) -> dict[str, Estimate]:
    """Only what the data labels. A need is scored on each mention that overlaps a gold span."""
    needs, strays = [], []
    for example, spans in zip(examples, predictions, strict=True):
        pairs = [(span.need, gold.need) for span in spans if (gold := _closest(span, example))]
        needs.append((sum(said == right for said, right in pairs), len(pairs)))
        inside = sum(any(a <= span.start < b for a, b in example.boilerplate) for span in spans)
        strays.append((inside, len(spans)))
    counts = {}
    if any(span.need for example in examples for span in example.spans):
        counts["right_need"] = needs
    if any(example.boilerplate for example in examples):
        counts["in_boilerplate"] = strays
    return {
        name: estimate(np.array(rows), lambda totals: [ratio(totals[0], totals[1])])[0]
        for name, rows in counts.items()
    }


def _closest(span: Span, example: Example) -> Span | None:
    touched = (g for g in example.spans if g.need and g.start < span.end and span.start < g.end)
    return min(
        touched, key=lambda g: abs(g.start - span.start) + abs(g.end - span.end), default=None
    )
