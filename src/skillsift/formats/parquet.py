"""Parquet files, a few rows at a time."""

from collections.abc import Iterator
from typing import IO

import pyarrow as pa
import pyarrow.parquet as pq

from skillsift.core.errors import SkillsiftError
from skillsift.formats.json_records import flatten
from skillsift.formats.sources import MAX_RECORD
from skillsift.formats.tables import Row, Table

_BATCH_ROWS = 64


def read_parquet(file: IO[bytes], name: str) -> Table:
    try:
        parquet = pq.ParquetFile(file, buffer_size=1 << 20, pre_buffer=False)
    except pa.ArrowException as error:
        raise SkillsiftError(f"{name} is not a readable Parquet file: {error}") from error
    for group in map(parquet.metadata.row_group, range(parquet.num_row_groups)):
        if group.total_byte_size > MAX_RECORD * max(1, group.num_rows):
            raise SkillsiftError(f"{name} holds a row of over {MAX_RECORD:,} bytes.")

    def rows() -> Iterator[Row]:
        try:
            batches = parquet.iter_batches(_BATCH_ROWS, use_threads=False)
            records = (record for batch in batches for record in batch.to_pylist())
            for number, record in enumerate(records, 1):
                yield Row(f"row {number}", flatten(record))
        except (pa.ArrowException, ValueError, RecursionError) as error:
            raise SkillsiftError(f"{name} is damaged or too deeply nested: {error}") from error

    return Table(name, rows(), size=parquet.metadata.num_rows)
