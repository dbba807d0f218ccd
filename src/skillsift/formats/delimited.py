"""CSV and TSV, whatever the separator. A broken row costs that row alone."""

import csv
import io
import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from skillsift.core.errors import SkillsiftError
from skillsift.formats.sources import MAX_RECORD, Source, undecodable
from skillsift.formats.tables import (
    HEADER_SEARCH_ROWS,
    Cells,
    IsWanted,
    Table,
    find_header,
    names_wanted_column,
    table_from_grid,
)

_SEPARATORS = ",;\t|"
# For a file of one column: quotes still work, and commas are text.
_NO_SEPARATOR = "\x1f"
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\s*$', re.IGNORECASE)


def read_delimited(source: Source, is_wanted: IsWanted) -> Table:
    separator = find_separator(source, is_wanted)
    return table_from_grid(source.name, _grid(source.name, source.lines(), separator), is_wanted)


def find_separator(source: Source, is_wanted: IsWanted) -> str:
    """The one that shows a wanted column's name, or else gives rows as wide as the header."""
    head = source.head_text()

    def merit(separator: str) -> tuple[bool, bool, int]:
        rows = top_rows(head, separator)
        place = find_header(rows, is_wanted) if rows else 0
        header, body = rows[place] if rows else [], rows[place + 1 :]
        even = 2 * sum(len(row) == len(header) for row in body) >= len(body)
        return names_wanted_column(header, is_wanted), even and len(header) > 1, len(header)

    return max(_NO_SEPARATOR + _SEPARATORS, key=merit)


def top_rows(head: str, separator: str) -> list[list[str]]:
    grid = _grid("", io.StringIO(head, newline=""), separator)
    filled = (list(row.cells) for row in grid if "".join(row.cells).strip())
    return list(islice(filled, HEADER_SEARCH_ROWS))


def _grid(name: str, lines: Iterator[str], separator: str) -> Iterator[Cells]:
    csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_RECORD))
    again: deque[str] = deque()
    taken: list[str] = []

    def feed() -> Iterator[str]:
        size = 0
        while line := again.popleft() if again else next(lines, ""):
            size = size + len(line) if taken else len(line)
            taken.append(line)
            if size > MAX_RECORD or len(taken) > MAX_RECORD // 32:
                raise SkillsiftError(
                    f"{name}, line {number}: a row is too long. Is a closing quote missing?"
                )
            yield line

    def parse(text: Iterable[str], **style: bool) -> Iterator[list[str]]:
        return csv.reader(text, delimiter=separator, skipinitialspace=spaced, **style)  # type: ignore[arg-type]

    first = next(lines, "")
    hinted = _EXCEL_HINT.match(first) is not None
    number = 2 if hinted else 1
    # Typed by hand as `a, b`: there, and only there, a space after the separator is not data.
    spaced = first.count(separator + " ") == first.count(separator) > 0
    lines = lines if hinted else chain([first], lines)
    reader = parse(feed(), strict=True)
    while True:
        taken.clear()
        try:
            cells = next(reader)
            error = undecodable("".join(taken))
        except StopIteration:
            return
        except csv.Error:
            # A stray quote swallows the rows after it: give them back, and fail only its own.
            again.extendleft(reversed(taken[1:]))
            del taken[1:]
            reader = parse(feed(), strict=True)
            if separator == "\t":  # most TSV writers do not quote at all
                cells, error = taken[0].rstrip("\r\n").split("\t"), None
            else:
                cells, error = next(parse(taken[:1])), "its quotes do not match"
        yield Cells(f"line {number}", cells, error)
        number += len(taken)
