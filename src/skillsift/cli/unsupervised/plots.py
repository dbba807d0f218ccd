"""The plots of `evaluate sweep` and `taxonomy stats`. Needs the `report` extra."""

from collections.abc import Mapping
from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from skillsift.evaluation.spans import SpanScores
from skillsift.evaluation.surface import LENGTHS, Surface

_MEASURES = {"Precision": "precision", "Recall": "recall", "F1": "f1"}


def plot_sweep(swept: Mapping[float, SpanScores], title: str, path: Path) -> None:
    figure = Figure(figsize=(9, 3.8), layout="constrained")
    strict, overlap = figure.subplots(1, 2, sharey=True)
    for axes, match in ((strict, "strict"), (overlap, "overlap")):
        for label, measure in _MEASURES.items():
            values = [getattr(getattr(row, match), measure).value for row in swept.values()]
            axes.plot(list(swept), values, marker=".", label=label, clip_on=False)
        axes.set(title=match.title(), xlabel="Threshold", ylim=(0, 100))
        axes.grid(alpha=0.3)
    strict.legend(frameon=False)
    figure.suptitle(title, parse_math=False)
    figure.savefig(path)


def plot_surfaces(surfaces: Mapping[str, Surface], path: Path) -> None:
    """A row of panels for each source, and a panel for each statistic."""
    lists = [values for each in surfaces.values() for key, values in each.items() if key != LENGTHS]
    height = max(3.0, 1 + 0.22 * max(map(len, lists)))
    width = 4 * max(map(len, surfaces.values()))
    figure = Figure(figsize=(width, height * len(surfaces)), layout="constrained")
    rows = figure.subfigures(len(surfaces), squeeze=False)[:, 0]
    for row, (source, surface) in zip(rows, surfaces.items(), strict=True):
        row.suptitle(source, fontweight="bold", parse_math=False)
        panels = row.subplots(1, len(surface), squeeze=False)[0]
        for axes, (statistic, counts) in zip(panels, surface.items(), strict=True):
            axes.set_title(statistic)
            axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True))
            if statistic == LENGTHS:
                axes.bar([int(length) for length in counts], list(counts.values()))
            else:
                axes.barh(range(len(counts)), list(counts.values()))
                axes.set_yticks(range(len(counts)), list(counts), parse_math=False)
                axes.invert_yaxis()
    figure.savefig(path)
