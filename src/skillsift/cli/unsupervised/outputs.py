"""Checks on an output file, made before the work that fills it."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from skillsift.core.errors import SkillsiftError, require_extra


def check_file(
    path: Path, suffixes: Sequence[str], overwrite: bool, inputs: Iterable[Path | None]
) -> None:
    if path.suffix.lower() not in suffixes:
        raise SkillsiftError(f"The name of {path} must end in one of: {', '.join(suffixes)}.")
    if not path.parent.is_dir():
        raise SkillsiftError(f"The folder {path.parent} does not exist.")
    if not path.exists():
        return
    if any(file and file.exists() and path.samefile(file) for file in inputs):
        raise SkillsiftError(f"{path} is an input, so it cannot be the output too.")
    if not overwrite:
        raise SkillsiftError(f"{path} exists. Pass --overwrite to replace it.")


def check_plot(path: Path, overwrite: bool) -> None:
    require_extra("report", "matplotlib")
    check_file(path, (".png", ".svg", ".pdf"), overwrite, ())
