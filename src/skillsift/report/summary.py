"""The sentences that open a report: what the numbers say, and how far they can be trusted."""

from collections.abc import Iterator, Sequence

from skillsift.report.demand import SkillDemand
from skillsift.report.figures import LEVEL_NAMES, counted, listed, rough_percent, span
from skillsift.report.findings import Findings
from skillsift.report.groups import Comparison
from skillsift.report.statistics import SMALL, Z, wilson
from skillsift.report.trends import Trend, Trends

# A topic, and what there is to say of it.
Statement = tuple[str, str]

_NAMED = 3
# Below this share of the postings, a flaw of the data is left to the table at the end.
_NOTABLE = 0.05


def main_findings(findings: Findings) -> list[Statement]:
    if not findings.skills:
        return []
    topics = [("What employers want", _wanted(findings))]
    for comparison in findings.comparisons:
        is_jobs = comparison is findings.occupations
        topic = "For which jobs" if is_jobs else f"By {comparison.grouping.noun}"
        topics.append((topic, _groups(comparison, findings.coverage.counted)))
    if findings.trends:
        topics.append(("What is changing", _changes(findings.trends)))
    topics.append(("Experience and education", _requirements(findings)))
    return [(topic, text) for topic, sentences in topics if (text := " ".join(sentences))]


def _shares(skills: Sequence[SkillDemand]) -> str:
    return listed(f"“{skill.skill}” ({rough_percent(skill.share)})" for skill in skills[:_NAMED])


def _wanted(findings: Findings) -> Iterator[str]:
    yield f"Postings ask most often for {_shares(findings.skills)}."
    if names := [skill for skill in findings.skills[_NAMED:] if skill.type and skill.postings > 1]:
        other = "other " if any(skill.type for skill in findings.skills[:_NAMED]) else ""
        yield f"Among {other}named tools and certificates, they ask most for {_shares(names)}."


def _groups(comparison: Comparison, total: int) -> Iterator[str]:
    groups = [group for group in comparison.groups if group.number != comparison.grouping.missing]
    if not groups:
        return
    sizes = (f"“{each.group}” ({rough_percent(each.postings / total)})" for each in groups[:_NAMED])
    yield f"The largest {'groups are' if groups[1:] else 'group is'} {listed(sizes)}."
    distinct = [each for each in groups[:_NAMED] if each.contrasts and each.contrasts[0].clear]
    for group in distinct[:2]:
        lead = group.contrasts[0]
        few = f"{lead.postings} of {group.postings} postings"
        yield (
            f"In “{group.group}”, {few if group.small else rough_percent(lead.share)} ask for "
            f"“{lead.skill}”, against {rough_percent(lead.share_elsewhere)} elsewhere."
        )


def _requirements(findings: Findings) -> Iterator[str]:
    asked, total = findings.requirements, findings.coverage.counted
    if (years := asked.median_years) is not None:
        share = rough_percent(asked.years.total() / total)
        yield f"{share} of postings give the experience needed: typically {counted(years, 'year')}."
    if level := asked.usual_level:
        share = rough_percent(asked.levels.total() / total)
        usual = f"“{LEVEL_NAMES[level]}”"
        yield f"{share} of postings name a level of education, most often {usual}."
    subjects = [f"“{each.mention}”" for each in findings.subjects[:_NAMED] if each.postings > 1]
    # Where hardly a posting names a degree, the commonest subjects are mostly mistakes.
    if subjects and asked.levels.total() >= _NOTABLE * total:
        yield f"Degrees are most often asked for in {listed(subjects)}."


def _moves(trends: Sequence[Trend]) -> str:
    """A plain share that runs against the verdict would puzzle, so the fixed mix stands in."""
    moves = []
    for trend in trends[:_NAMED]:
        change, note = trend.observed, ""
        fixed = trend.fixed_mix
        if fixed and trend.verdict != "mix" and change.change / fixed.change < 0.5:
            change, note = fixed, " at a fixed mix"
        before, after = rough_percent(change.earlier_share), rough_percent(change.later_share)
        moves.append(f"“{trend.skill}” ({before} to {after}{note})")
    return listed([*moves, *([f"{len(trends) - _NAMED} more"] if trends[_NAMED:] else [])])


def _changes(trends: Trends) -> Iterator[str]:
    if not trends.periods:
        yield "The postings are not dated in two months, so they show no trend."
        return
    rose, fell, mixed = (
        [trend for trend in trends.skills if trend.verdict == verdict]
        for verdict in ("rising", "falling", "mix")
    )
    between = f"Between {span(trends.periods[0])} and {span(trends.periods[1])},"
    moves = [
        f"{verb} for {_moves(each)}" for verb, each in (("rose", rose), ("fell", fell)) if each
    ]
    if moves:
        yield f"{between} demand {'. It '.join(moves)}."
    else:
        allowing = ", once the mix is allowed for" if mixed else ""
        yield f"{between} no skill rose or fell beyond chance{allowing}."
    if mixed:
        mixed.sort(key=lambda trend: -abs(trend.observed.change))
        nouns = " and ".join(sorted({trend.explained_by for trend in mixed}))
        yield f"The mix of postings, by {nouns}, could explain the change in {_moves(mixed)}."


def limits(findings: Findings) -> list[str]:
    """What the data can bear."""
    if not findings.coverage.counted:
        return []
    return [
        *_sample(findings),
        *(text for each in findings.comparisons for text in _group_sizes(each, findings)),
        *_trend_limits(findings),
        "Software read the postings, and it makes mistakes. Check a skill’s wordings before you "
        "quote it. The figures describe these postings, not the whole labour market.",
    ]


def _sample(findings: Findings) -> Iterator[str]:
    counts, size = findings.coverage, findings.effective_size
    margin = counted(
        round(100 * float(0.5 - wilson(0.5, size)[0]), 0 if size < 2000 else 1), "point"
    )
    caution = " That is too few to generalise from." if size < SMALL else ""
    yield (
        f"Shares rest on {counted(counts.counted, 'posting')}, so chance alone can move one by up "
        f"to {margin}.{caution}"
    )
    if not findings.options.dedupe and counts.duplicates >= _NOTABLE * counts.counted:
        share = rough_percent(counts.duplicates / counts.counted)
        yield f"{share} of the postings repeat another’s text, and each copy is counted."
    if (lost := counts.failed + counts.empty) >= _NOTABLE * counts.records:
        yield f"{rough_percent(lost / counts.records)} of the records failed or were empty."
    if counts.without_skills >= _NOTABLE * counts.counted:
        share = rough_percent(counts.without_skills / counts.counted)
        yield f"In {share} of the postings no skill was counted, which lowers every share."
    if counts.warned >= _NOTABLE * counts.records:
        yield f"{counted(counts.warned, 'posting')} had a warning that the result may be poor."


def _group_sizes(comparison: Comparison, findings: Findings) -> Iterator[str]:
    total, noun = findings.coverage.counted, comparison.grouping.noun
    small = sum(group.postings for group in comparison.groups if group.small)
    if small == total:
        yield f"No {noun} has {SMALL} different postings, so figures for one are only hints."
    elif small >= 0.25 * total:
        yield (
            f"By {noun}, {rough_percent(small / total)} of the postings are in groups of under "
            f"{SMALL}, whose figures are only hints."
        )
    unsure = findings.coverage.unsure_occupations
    if comparison is findings.occupations and unsure >= _NOTABLE * total:
        share = rough_percent(unsure / total)
        yield f"Software guessed each occupation, and was unsure of {share} of them."


def _trend_limits(findings: Findings) -> Iterator[str]:
    if not (trends := findings.trends) or not trends.periods or not trends.skills:
        return
    dated = sum(trends.postings)
    spread = sum(1 / period.postings for period in trends.periods)
    copies = findings.coverage.counted / findings.effective_size
    noise = 100 * Z * (0.1 * 0.9 * spread * copies) ** 0.5
    yield (
        f"For a skill in a tenth of the postings, a change of under "
        f"{counted(round(noise, 0 if noise > 2 else 1), 'point')} cannot be told from chance."
    )
    if trends.months[-1] - trends.months[0] < 23:
        yield "The postings span under two years, so a change may be seasonal."
    if shift := trends.shift:
        before, after = rough_percent(shift.earlier_share), rough_percent(shift.later_share)
        yield f"The mix changed: “{shift.group}” went from {before} to {after} of the postings."
    if not trends.allows_for_mix:
        yield "A change in who is hiring could explain any trend here: no group is held fixed."
    if dated <= (1 - _NOTABLE) * findings.coverage.counted:
        share = rough_percent(dated / findings.coverage.counted)
        yield f"The trends rest on the {share} of postings that have a date."
