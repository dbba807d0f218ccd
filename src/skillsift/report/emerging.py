"""Wordings that many postings use and that the taxonomy has no concept for."""

from dataclasses import dataclass

import pyarrow as pa

from skillsift.report.examples import Evidence, readable
from skillsift.report.store import Store
from skillsift.report.trends import Period

_MOST = 1000


@dataclass(frozen=True)
class Emerging:
    mention: str
    postings: int
    share: float
    earlier_share: float | None
    later_share: float | None
    evidence: Evidence


def find_emerging(store: Store, periods: tuple[Period, Period] | None) -> list[Emerging]:
    """Each under its commonest spelling. Bare numbers, and copies of one posting, are left out."""
    split = periods[1].first if periods else 0
    rows = store.rows(
        f"""WITH frequent AS (
            SELECT term FROM phrases JOIN counted USING (n) GROUP BY term
            HAVING min(text) < max(text) ORDER BY count(*) DESC, term LIMIT {_MOST}
        )
        SELECT term, count(*), count(*) FILTER (month < {split}), count(*) FILTER (month >= {split})
        FROM phrases JOIN frequent USING (term) JOIN counted USING (n) GROUP BY term"""
    )
    spellings = dict(
        store.rows(
            """SELECT term, list(text ORDER BY uses DESC, text) FROM (
                SELECT term, text, sum(uses) AS uses FROM spellings JOIN found USING (term)
                GROUP BY ALL
            ) GROUP BY term""",
            found={"term": pa.array([row[0] for row in rows], pa.uint64())},
        )
    )
    found = [
        Emerging(
            mention=readable(spellings[term][0]),
            postings=postings,
            share=postings / store.size,
            earlier_share=earlier / periods[0].postings if periods else None,
            later_share=later / periods[1].postings if periods else None,
            evidence=Evidence((term,), spellings=tuple(spellings[term])),
        )
        for term, postings, earlier, later in rows
        if any(map(str.isalpha, spellings[term][0]))
    ]
    return sorted(found, key=lambda row: (-row.postings, row.mention))
