"""A report's files: checked before the work, and put in place only when all are whole."""

import logging
import tempfile
from collections.abc import Sequence
from pathlib import Path

from skillsift.core.errors import SkillsiftError
from skillsift.report.findings import Findings
from skillsift.report.page import render
from skillsift.report.tables import TABLES, write_tables

log = logging.getLogger(__name__)


def check_outputs(page: Path, folder: Path | None, inputs: Sequence[Path], overwrite: bool) -> None:
    if page.suffix.lower() not in (".html", ".htm"):
        raise SkillsiftError(f"The name of {page} must end in .html. For tables, pass --csv DIR.")
    if folder and (folder.resolve() == page.resolve() or (folder.exists() and not folder.is_dir())):
        raise SkillsiftError(f"--csv takes a folder, and {folder} is a file.")
    for path in (page, *_table_paths(folder)):
        if path.is_dir():
            raise SkillsiftError(f"{path} is a folder.")
        if path.exists() and any(file.exists() and path.samefile(file) for file in inputs):
            raise SkillsiftError(f"{path} is an input, so it cannot be an output too.")
        if path.exists() and not overwrite:
            raise SkillsiftError(f"{path} exists. Pass --overwrite to replace it.")


def write_report(findings: Findings, title: str, page: Path, folder: Path | None) -> None:
    html = render(findings, title)
    with _scratch(page.parent) as scratch:
        draft = Path(scratch, page.name)
        draft.write_text(html, encoding="utf-8", errors="replace")
        if folder:
            _replace_tables(findings, folder)
        draft.replace(page)


def _replace_tables(findings: Findings, folder: Path) -> None:
    with _scratch(folder) as scratch:
        write_tables(findings, Path(scratch))
        for path in _table_paths(folder):
            if (draft := Path(scratch, path.name)).exists():
                draft.replace(path)
            elif path.exists():
                log.warning("%s is not part of this report, and was left as it was.", path)


def _table_paths(folder: Path | None) -> list[Path]:
    return [folder / f"{name}.csv" for name in TABLES] if folder else []


def _scratch(folder: Path) -> tempfile.TemporaryDirectory[str]:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        return tempfile.TemporaryDirectory(dir=folder, prefix=".skillsift-")
    except OSError as error:
        raise SkillsiftError(f"Cannot write in {folder}: {error.strerror}.") from error
