"""Which of a sentence's scored candidates become mentions."""

from collections.abc import Iterable
from dataclasses import dataclass

from skillsift.core.spans import Marked, Span
from skillsift.text.phrases import without_overlaps


@dataclass(frozen=True)
class Selection:
    """The best go first, so a higher threshold only ever removes mentions. Sweeps rely on it."""

    threshold: float
    one_span: bool = False

    def choose(self, candidates: Iterable[Span]) -> Marked:
        passing = [span for span in candidates if reaches(span, self.threshold)]
        passing.sort(key=lambda span: (-(span.score or 0), span.start - span.end))
        by_range = {(span.start, span.end): span for span in passing}
        kept = without_overlaps(by_range)[: 1 if self.one_span else None]
        return Marked(tuple(by_range[found] for found in sorted(kept)))


def reaches(span: Span, threshold: float) -> bool:
    """A threshold of 0 is none: even a negative cosine passes."""
    return not threshold or (span.score or 0) >= threshold
