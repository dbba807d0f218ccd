"""One ranking for a text, from those of the whole text and of each mention in it."""

from collections.abc import Sequence
from dataclasses import replace

from skillsift.core.records import Link

# A text that fits a concept this well is one phrase: `write in Russian` is not first `Russian`.
_WHOLE_FIT = 0.8


def merge_rankings(rankings: Sequence[Sequence[Link]], top: int) -> list[Link]:
    """The first ranking is the whole text's. A concept keeps its best score."""
    if len(rankings) < 2:
        return [link for ranking in rankings for link in ranking][:top]
    whole, *pieces = rankings
    ceiling = whole[0].score if whole[0].score >= _WHOLE_FIT else 1.0
    links = _spread(whole, 1.0) + [link for piece in pieces for link in _spread(piece, ceiling)]
    best: dict[str, Link] = {}
    for link in sorted(links, key=lambda link: -link.score):
        best.setdefault(link.uri, link)
    return list(best.values())[:top]


def _spread(ranking: Sequence[Link], ceiling: float) -> list[Link]:
    """Runners-up sink, or the neighbours of one clear mention would crowd out the others."""
    first = ranking[0].score
    return [
        replace(link, score=round(ceiling * link.score * (link.score / first) ** 2, 3))
        if link.score > 0
        else link
        for link in ranking
    ]
