"""How much of a label a phrase leaves unsaid, which vectors hardly notice."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence

from skillsift.taxonomy.labels import without_qualifier

# A word's first five letters stand for it, so that `managing` meets `management`.
_STEM = re.compile(r"(\w{1,5})\w*")


class LabelWords:
    def __init__(self, labels: Sequence[str]) -> None:
        self._labels = labels
        self._counts = Counter(_stems(" ".join(labels)))

    def unsaid(self, phrase: str, rows: Iterable[int]) -> list[float]:
        """For each row, the share of its label that the phrase lacks. Rare words weigh most."""
        said = set(_stems(phrase))
        shares = []
        for row in rows:
            stems = _stems(without_qualifier(self._labels[row]))
            weights = {s: math.log1p(len(self._labels) / (self._counts[s] or 1)) for s in stems}
            lacking = sum(weight for stem, weight in weights.items() if stem not in said)
            shares.append(lacking / sum(weights.values()) if lacking else 0.0)
        return shares


def _stems(text: str) -> list[str]:
    return _STEM.findall(text.casefold())
