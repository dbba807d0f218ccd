"""What sets each value of the `--by` column apart from all the others."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from skillsift.report.demand import Skill
from skillsift.report.examples import Evidence
from skillsift.report.statistics import SMALL, difference, discoveries, sizes
from skillsift.report.store import Store

# A column of employers can have a hundred thousand values. All are listed; these are compared.
MOST_COMPARED = 200
_MOST_SKILLS = 25


@dataclass(frozen=True)
class Contrast:
    """`low` and `high` bound the difference. `clear` says that it is more than chance."""

    group: str
    small: bool
    skill: str
    uri: str
    postings: int
    share: float
    share_elsewhere: float
    difference: float
    low: float
    high: float
    clear: bool
    evidence: Evidence


@dataclass(frozen=True)
class Group:
    group: str
    postings: int
    different_postings: int
    small: bool
    code: int
    contrasts: list[Contrast]


def compare_groups(store: Store, ranked: Sequence[Skill]) -> list[Group]:
    """Largest first, each with the skills whose lead is surest first."""
    codes, postings, texts, effective = sizes(store, "grp")
    names = [store.groups[code] or "(no value)" for code in codes]
    order = sorted(range(len(codes)), key=lambda place: (-postings[place], names[place]))
    groups = [
        Group(names[p], int(postings[p]), int(texts[p]), bool(texts[p] < SMALL), int(codes[p]), [])
        for p in order
    ]
    if len(groups) < 2 or not ranked:
        return groups

    compared = np.array(order[:MOST_COMPARED])
    place, rank, count = store.columns(
        """SELECT place, rank, count(*) FROM hits JOIN counted USING (n)
        JOIN compared USING (grp) JOIN ranks USING (term) GROUP BY ALL ORDER BY ALL""",
        compared={"grp": codes[compared], "place": np.arange(len(compared))},
        ranks={"term": [skill.term for skill in ranked], "rank": np.arange(len(ranked))},
    )
    size, own = postings[compared][place], effective[compared][place]
    rest = store.size - size
    share = count / size
    elsewhere = (np.array([skill.postings for skill in ranked])[rank] - count) / rest
    # The rest is taken to repeat itself as much as the whole does.
    others = np.maximum(rest * sizes(store, "0 AS everything")[-1] / store.size, 1)
    low, high, chance = difference(elsewhere, others, share, own)
    # A skill that a group has five times is the least that the test can judge.
    chance[(share <= elsewhere) | (share * own < 4.5)] = 1
    clear = discoveries(chance)

    leading = np.flatnonzero((share > elsewhere) & (count > 1))
    for row in leading[np.lexsort((-low[leading], ~clear[leading]))].tolist():
        group, skill = groups[place[row]], ranked[rank[row]]
        if len(group.contrasts) < _MOST_SKILLS:
            group.contrasts.append(
                Contrast(
                    group=group.group,
                    small=group.small,
                    skill=skill.skill,
                    uri=skill.uri,
                    postings=int(count[row]),
                    share=share[row],
                    share_elsewhere=elsewhere[row],
                    difference=share[row] - elsewhere[row],
                    low=low[row],
                    high=high[row],
                    clear=bool(clear[row]),
                    evidence=Evidence((skill.term,), group=group.code),
                )
            )
    return groups
