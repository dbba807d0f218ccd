"""The share of postings that ask for each concept, and for each set of concepts."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from skillsift.report.examples import Evidence
from skillsift.report.statistics import sizes, wilson
from skillsift.report.store import PREFERRED, REQUIRED, Store

_LEADING = 3


@dataclass(frozen=True)
class Skill:
    skill: str
    uri: str
    group: str
    postings: int
    share: float
    low: float
    high: float
    required: int
    preferred: int
    unspecified: int
    evidence: Evidence

    @property
    def term(self) -> int:
        return self.evidence.terms[0]


@dataclass(frozen=True)
class SkillSet:
    """`postings` ask for at least one of its concepts."""

    name: str
    postings: int
    share: float
    skills: int
    leading_skills: tuple[str, ...]
    evidence: Evidence


def skills(store: Store, group_of: Mapping[str, str]) -> list[Skill]:
    """Most demanded first."""
    rows = store.rows(
        f"""SELECT term, count(*), count(*) FILTER (need = {REQUIRED}),
                   count(*) FILTER (need = {PREFERRED})
        FROM hits JOIN counted USING (n) GROUP BY term"""
    )
    if not rows:
        return []
    shares = np.array([row[1] for row in rows]) / store.size
    lows, highs = wilson(shares, sizes(store, "0 AS everything")[-1])
    found = [
        Skill(
            skill=(concept := store.concepts[term]).label,
            uri=concept.uri,
            group=group_of.get(concept.uri, ""),
            postings=postings,
            share=postings / store.size,
            low=low,
            high=high,
            required=required,
            preferred=preferred,
            unspecified=postings - required - preferred,
            evidence=Evidence((term,)),
        )
        for (term, postings, required, preferred), low, high in zip(rows, lows, highs, strict=True)
    ]
    return sorted(found, key=lambda skill: (-skill.postings, skill.skill, skill.uri))


def skill_groups(store: Store, ranked: Sequence[Skill]) -> list[SkillSet]:
    members: dict[str, list[Skill]] = {}
    for skill in ranked:
        if skill.group:
            members.setdefault(skill.group, []).append(skill)
    return sorted(_skill_sets(store, members), key=lambda group: (-group.postings, group.name))


def collections(
    store: Store, ranked: Sequence[Skill], uris: Mapping[str, Collection[str]]
) -> list[SkillSet]:
    return _skill_sets(store, {name: [s for s in ranked if s.uri in uris[name]] for name in uris})


def _skill_sets(store: Store, sets: Mapping[str, Sequence[Skill]]) -> list[SkillSet]:
    pairs = [
        (place, skill.term) for place, members in enumerate(sets.values()) for skill in members
    ]
    places, terms = np.array(pairs, np.int32).reshape(-1, 2).T.copy()
    postings: Counter[int] = Counter()
    for part in store.slices() if pairs else ():
        rows = store.rows(
            f"""SELECT place, count(*) FROM (
                SELECT DISTINCT place, n FROM hits JOIN members USING (term) JOIN counted USING (n)
                WHERE {part}
            ) GROUP BY place""",
            members={"place": places, "term": terms},
        )
        postings.update(dict(rows))
    return [
        SkillSet(
            name=name,
            postings=postings[place],
            share=postings[place] / max(store.size, 1),
            skills=len(members),
            leading_skills=tuple(skill.skill for skill in members[:_LEADING]),
            evidence=Evidence(tuple(skill.term for skill in members[:_LEADING])),
        )
        for place, (name, members) in enumerate(sets.items())
    ]
