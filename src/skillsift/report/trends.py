"""Rising and falling skills: shares by month, and the change between two halves of the time."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

from skillsift.report.dates import Month
from skillsift.report.demand import Skill
from skillsift.report.examples import Evidence
from skillsift.report.fixed_mix import at_fixed_mix
from skillsift.report.groups import MOST_COMPARED, Group
from skillsift.report.statistics import Z, difference, discoveries, p_value, sizes, wilson
from skillsift.report.store import Store

MOST_SKILLS = 500

# "mix" is a clear change that mostly goes away at a fixed mix of groups.
Verdict = Literal["rising", "falling", "mix", "unclear"]


@dataclass(frozen=True)
class Period:
    first: Month
    last: Month
    postings: int


@dataclass(frozen=True)
class Change:
    """`low` and `high` bound the change."""

    earlier_share: float
    later_share: float
    change: float
    low: float
    high: float


@dataclass(frozen=True)
class Series:
    """Arrays with a value for each month."""

    share: Any
    low: Any
    high: Any


@dataclass(frozen=True)
class Trend:
    skill: str
    uri: str
    verdict: Verdict
    observed: Change
    fixed_mix: Change | None
    postings_by_month: Any
    by_month: Series
    fixed_mix_by_month: Series | None
    evidence: Evidence


@dataclass(frozen=True)
class Trends:
    """`periods` needs two months. `in_mix` counts the postings of the groups in the fixed mix."""

    months: list[Month]
    postings: list[int]
    periods: tuple[Period, Period] | None = None
    in_mix: int = 0
    skills: Sequence[Trend] = ()


def find_trends(store: Store, ranked: Sequence[Skill], groups: Sequence[Group]) -> Trends:
    """Largest change first."""
    months, postings, _, effective = sizes(store, "month", "month IS NOT NULL")
    trends = Trends(months.tolist(), postings.tolist())
    if len(months) < 2:
        return trends
    cut = 1 + int(np.abs(2 * postings.cumsum()[:-1] - postings.sum()).argmin())
    earlier, later = periods = (
        Period(trends.months[0], trends.months[cut - 1], sum(trends.postings[:cut])),
        Period(trends.months[cut], trends.months[-1], sum(trends.postings[cut:])),
    )
    trends = replace(trends, periods=periods)
    if not (top := ranked[:MOST_SKILLS]):
        return trends

    mix = _Mix(store, groups, months, cut)
    rank, place, month, count = store.columns(
        f"""SELECT rank, coalesce(place, {len(mix.codes)}), month, count(*)
        FROM hits JOIN ranks USING (term) JOIN counted USING (n) LEFT JOIN mix USING (grp)
        WHERE month IS NOT NULL GROUP BY ALL ORDER BY 1""",
        ranks={"term": [skill.term for skill in top], "rank": np.arange(len(top))},
        mix={"grp": mix.codes, "place": np.arange(len(mix.codes))},
    )
    halves = sizes(store, f"month >= {later.first} AS later", "month IS NOT NULL")[-1]
    starts = np.searchsorted(rank, np.arange(len(top) + 1))
    found, chances = [], []
    for number, skill in enumerate(top):
        rows = slice(starts[number], starts[number + 1])
        # The last row is for the groups outside the mix.
        cells = np.zeros((len(mix.codes) + 1, len(months)), np.int64)
        cells[place[rows], np.searchsorted(months, month[rows])] = count[rows]
        counts = cells.sum(axis=0)
        before, after = counts[:cut].sum() / earlier.postings, counts[cut:].sum() / later.postings
        low, high, chance = difference(before, halves[0], after, halves[1])
        fixed, fixed_chance = mix.change(cells[:-1]) if len(mix.codes) else (None, chance)
        quoted = later if (fixed.change if fixed else after - before) > 0 else earlier
        chances.append((chance, fixed_chance))
        found.append(
            Trend(
                skill=skill.skill,
                uri=skill.uri,
                verdict="unclear",
                observed=Change(before, after, after - before, low, high),
                fixed_mix=fixed,
                postings_by_month=counts,
                by_month=Series(counts / postings, *wilson(counts / postings, effective)),
                fixed_mix_by_month=mix.series(cells[:-1]) if fixed else None,
                evidence=Evidence((skill.term,), months=(quoted.first, quoted.last)),
            )
        )
    observed, held = map(discoveries, np.array(chances).T)
    found = [
        replace(trend, verdict=_verdict(trend, *clear))
        for trend, *clear in zip(found, observed, held, strict=True)
    ]
    found.sort(key=lambda trend: -round(abs((trend.fixed_mix or trend.observed).change), 9))
    return replace(trends, in_mix=int(mix.postings.sum()), skills=found)


def _verdict(trend: Trend, is_clear: bool, holds: bool) -> Verdict:
    change = (trend.fixed_mix or trend.observed).change
    if holds:
        return "rising" if change > 0 else "falling"
    return "mix" if is_clear and change / trend.observed.change < 0.5 else "unclear"


class _Mix:
    """The largest groups that posted in both periods: no other can show a change of its own."""

    def __init__(self, store: Store, groups: Sequence[Group], months: Any, cut: int) -> None:
        in_both = f"min(month) < {months[cut]} AND max(month) >= {months[cut]}"
        lasting = {
            row[0] for row in store.rows(f"SELECT grp FROM counted GROUP BY 1 HAVING {in_both}")
        }
        codes = [group.code for group in groups if group.code in lasting][:MOST_COMPARED]
        self.codes = np.array(sorted(codes), np.int32)
        self._cut = cut

        def table(key: str, values: Any) -> tuple[Any, Any]:
            where = "month IS NOT NULL AND grp IN (FROM lasting)"
            group, value, postings, _, effective = sizes(
                store, f"grp, {key}", where, lasting={"grp": self.codes}
            )
            cells = np.zeros((2, len(codes), len(values)))
            rows, columns = np.searchsorted(self.codes, group), np.searchsorted(values, value)
            cells[:, rows, columns] = postings, effective
            return cells[0], cells[1]

        self.postings, self._effective = table("month", months)
        self._halves = table(f"(month >= {months[cut]})::INT AS later", [0, 1])

    def change(self, counts: Any) -> tuple[Change, float]:
        halves = np.add.reduceat(counts, [0, self._cut], axis=1)
        (before, after), variances = at_fixed_mix(halves, *self._halves)
        change, margin = after - before, Z * np.sqrt(variances.sum())
        bounds = max(change - margin, -1), min(change + margin, 1)
        return Change(before, after, change, *bounds), p_value(change, variances.sum())

    def series(self, counts: Any) -> Series:
        share, variance = at_fixed_mix(counts, self.postings, self._effective)
        margin = Z * np.sqrt(variance)
        return Series(share, np.clip(share - margin, 0, 1), np.clip(share + margin, 0, 1))
