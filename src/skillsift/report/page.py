"""The findings as one HTML file, with no script and nothing to fetch."""

import jinja2

from skillsift.core.version import __version__
from skillsift.report import charts
from skillsift.report.findings import SHOWN_CONTRASTS, SHOWN_GROUPS, Findings
from skillsift.report.statistics import SMALL
from skillsift.report.trends import MOST_SKILLS, Period


def render(findings: Findings, title: str) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "percent": charts.percent,
        "month": charts.month_name,
        "number": "{:,}".format,
        "counted": _counted,
        "points": _points,
        "span": _span,
    }
    environment.globals |= {
        "examples": findings.examples,
        "charts": charts,
        "small": SMALL,
    }
    return environment.get_template("page.html").render(
        **vars(findings),
        uses_esco=findings.uses_esco,
        title=title,
        version=__version__,
        shown_groups=SHOWN_GROUPS,
        shown_contrasts=SHOWN_CONTRASTS,
        tested_skills=min(MOST_SKILLS, len(findings.skills)),
    )


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _points(change: float) -> str:
    return f"{100 * change:+.1f}".replace("-", "−") if abs(change) >= 0.0005 else "0.0"


def _span(period: Period) -> str:
    return " – ".join(map(charts.month_name, dict.fromkeys((period.first, period.last))))
