"""95% intervals for scores that are functions of counts summed over sentences."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

RESAMPLES = 1000


@dataclass(frozen=True)
class Estimate:
    """A score from 0 to 100 and its interval."""

    value: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.value:.1f} ({self.low:.1f}–{self.high:.1f})"


def estimate(
    counts: NDArray[Any], scores: Callable[[Sequence[float]], Sequence[float]]
) -> list[Estimate]:
    """`counts` has a row a sentence; `scores` turns the columns' totals into fractions."""
    random = np.random.default_rng(0)
    resampled = [
        scores(counts[random.integers(len(counts), size=len(counts))].sum(axis=0))
        for _ in range(RESAMPLES)
    ]
    lows, highs = np.percentile(resampled, [2.5, 97.5], axis=0)
    return [
        Estimate(*(round(100 * float(number), 2) for number in numbers))
        for numbers in zip(scores(counts.sum(axis=0)), lows, highs, strict=True)
    ]


def precision_recall_f1(totals: Sequence[float]) -> tuple[float, float, float]:
    """From right predictions, all predictions, gold items found and all gold items."""
    right, predicted, found, gold = totals
    precision, recall = ratio(right, predicted), ratio(found, gold)
    return precision, recall, ratio(2 * precision * recall, precision + recall)


def ratio(part: float, whole: float) -> float:
    return part / whole if whole else 0.0
