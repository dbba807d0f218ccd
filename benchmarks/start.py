"""From a new process to its first result."""

from pathlib import Path
from statistics import median

from benchmarks.measuring import measure

TEXT = "You know Python and can manage budgets. You will train new staff on the shop floor."


def run(_data: Path) -> None:
    runs = [measure("--text", TEXT) for _ in range(7)]
    seconds = [usage.seconds for usage in runs]
    print(f"cold start: {median(seconds):.2f} s (from {min(seconds):.2f} to {max(seconds):.2f})")
    print(f"peak memory: {max(usage.megabytes for usage in runs):.0f} MB")
