"""Tell an input's format, and read it as tables if it is one."""

import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Literal

from skillsift.core.errors import SkillsiftError
from skillsift.formats.delimited import find_separator, read_delimited, top_rows
from skillsift.formats.json_records import read_json, read_json_lines
from skillsift.formats.sources import Source
from skillsift.formats.tables import IsWanted, Table, find_header, names_wanted_column

Format = Literal["csv", "json", "jsonl", "parquet", "xlsx", "html", "markdown", "text"]

SUFFIXES: dict[str, Format] = {
    ".csv": "csv",
    ".tsv": "csv",
    ".tab": "csv",
    ".json": "json",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".parquet": "parquet",
    ".pq": "parquet",
    ".xlsx": "xlsx",
    ".xlsm": "xlsx",
    ".html": "html",
    ".htm": "html",
    ".md": "markdown",
    ".txt": "text",
}
_SIGNATURES: dict[bytes, Format] = {b"PAR1": "parquet", b"PK\x03\x04": "xlsx"}
_UNSUPPORTED = {
    b"%PDF-": "a PDF: save it as text",
    b"\xd0\xcf\x11\xe0": "an old or encrypted Office file: save it as xlsx or CSV",
    b"\x28\xb5\x2f\xfd": "compressed with zstd: use gzip, or pipe it in",
    b"\xfd7zXZ": "compressed with xz: use gzip, or pipe it in",
    b"BZh9": "compressed with bzip2: use gzip, or pipe it in",
    b"\x89PNG": "an image",
    b"\xff\xd8\xff": "an image",
}
_JSON_LINE = re.compile(r'^\{ *"', re.MULTILINE)
_JSON_START = re.compile(r'\[\s*(?:[{"]|\]\s*$)|\{\s*"')
_PAGE_START = re.compile(r"<(?:!doctype html|html)\b", re.IGNORECASE)


def detect_format(source: Source, is_wanted: IsWanted) -> Format:
    """By signature, then by the file's ending, then by how the content starts."""
    for signature, binary_format in _SIGNATURES.items():
        if source.head.startswith(signature):
            return binary_format
    for signature, what in _UNSUPPORTED.items():
        if source.head.startswith(signature):
            raise SkillsiftError(f"{source.name} is {what}.")
    named = SUFFIXES.get(source.suffix)
    if named not in (None, "text", "json", "jsonl"):
        return named
    head = source.head_text().lstrip()
    if head.count("\0") > max(20, len(head) // 100):
        raise SkillsiftError(f"{source.name} is not a text file.")
    if named in ("json", "jsonl") or _JSON_START.match(head):
        return _json_flavour(head, named)
    if _PAGE_START.match(head):
        return "html"
    return "csv" if _looks_like_table(source, is_wanted) else "text"


def read_tables(source: Source, format: Format, is_wanted: IsWanted) -> Iterator[Table]:
    """`is_wanted` tells the names of the columns that the caller is after."""
    # openpyxl and pyarrow are imported late: either would add a third to a cold start.
    if format == "xlsx":
        from skillsift.formats.workbooks import read_workbook

        with seekable(source) as file:
            yield from read_workbook(file, source.name, is_wanted)
    elif format == "parquet":
        from skillsift.formats.parquet import read_parquet

        with seekable(source) as file:
            yield read_parquet(file, source.name)
    elif format == "jsonl":
        yield read_json_lines(source)
    elif format == "json":
        yield read_json(source, is_wanted)
    else:
        yield read_delimited(source, is_wanted)


@contextmanager
def seekable(source: Source) -> Iterator[IO[bytes]]:
    """Zip and Parquet files keep their directory at the end."""
    if not source.is_compressed and Path(source.name).is_file():
        with Path(source.name).open("rb") as file:
            yield file
    else:
        with tempfile.TemporaryFile() as copy:
            shutil.copyfileobj(source.binary(), copy)
            yield copy


def _json_flavour(head: str, named: Format | None) -> Format:
    """Users give either ending to either kind."""
    first, _, rest = head.partition("\n")
    if head.startswith("[") and (named != "jsonl" or _JSON_START.match(head)):
        return "json"
    if first.strip() == "{":
        return "json"
    return "jsonl" if named == "jsonl" or _JSON_LINE.search(rest) else "json"


def _looks_like_table(source: Source, is_wanted: IsWanted) -> bool:
    """Short cells that name a wanted column, over rows of the same width."""
    rows = top_rows(source.head_text(), find_separator(source, is_wanted))
    if not rows:
        return False
    place = find_header(rows, is_wanted)
    header, body = rows[place], rows[place + 1 :]
    return (
        len(header) > 1
        and names_wanted_column(header, is_wanted)
        and all(len(cell.split()) <= 6 for cell in header)
        and 2 * sum(len(row) == len(header) for row in body) > len(body)
    )
