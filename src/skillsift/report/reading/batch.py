"""What the reader of each format hands over."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import pyarrow as pa

TEXTS = ("id", "status", "error", "warning", "language", "text_hash")
ADVICE = "A report needs the .jsonl, .jsonl.gz or .parquet output of `skillsift extract`."


@dataclass(frozen=True)
class Batch:
    """`records` has `format`, `mentions`, the `TEXTS`, and `place`: the line or row, from 1."""

    records: pa.Table
    # Called only for a report that uses kept columns.
    fields: Callable[[], list[dict[str, Any] | None]]


@dataclass
class BadRecord(Exception):
    place: int
    cause: str = f"this is not a result record. {ADVICE}"
