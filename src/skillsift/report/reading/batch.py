"""What the reader of each format hands over."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import pyarrow as pa

TEXTS = ("id", "status", "error", "warning", "language", "text_hash")
ADVICE = "A report needs the .jsonl, .jsonl.gz or .parquet output of `skillsift extract`."


@dataclass(frozen=True)
class Wanted:
    """Every record without its sentences or, given sorted `places`, those records with them."""

    places: Sequence[int] | None = None
    fields: bool = False

    @property
    def mention_parts(self) -> tuple[str, ...]:
        return ("text", "need") if self.places is None else ("text", "need", "sentence")


@dataclass(frozen=True)
class Batch:
    """`records` has `format`, `mentions`, the `TEXTS`, and `place`: the line or row, from 1."""

    records: pa.Table
    fields: list[dict[str, Any] | None]


@dataclass
class BadRecord(Exception):
    place: int
    cause: str = f"this is not a result record. {ADVICE}"
