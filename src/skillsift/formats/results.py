"""Result records as JSON Lines, and back from any file that holds whole records."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from skillsift.core.errors import SkillsiftError
from skillsift.core.records import Result
from skillsift.formats.sources import open_source

# Legal inside a JSON string, but many readers split lines at them.
_LINE_BREAKS = {"\x85": "\\u0085", "\u2028": "\\u2028", "\u2029": "\\u2029"}


def json_line(record: Any) -> bytes:
    line = json.dumps(record, ensure_ascii=False)
    for character, escape in _LINE_BREAKS.items():
        line = line.replace(character, escape)
    # Half a surrogate pair has no UTF-8; its backslash form is also its JSON escape.
    return line.encode(errors="backslashreplace") + b"\n"


def read_results(path: Path) -> Iterator[Result]:
    """The records of a JSON Lines or Parquet output of `extract`."""
    number = 0
    with open_source(path) as source:
        if source.head.startswith(b"PAR1"):
            from skillsift.formats.result_parquet import read_records

            records = read_records(path)
        else:
            records = (json.loads(line) for line in source.binary() if line.strip())
        try:
            for record in records:
                yield Result.from_dict(record)
                number += 1
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
            raise SkillsiftError(
                f"{path}: record {number + 1} is not a result of `skillsift extract` "
                "in JSON Lines or Parquet."
            ) from error
