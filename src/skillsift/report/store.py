"""Results boiled down to numbers in DuckDB, which spills to disk what memory cannot hold.

postings(n, status, error, warning, language, text_hash, negated, grp, day)  every record
counted(n, text, grp, month)  those that shares are taken of; copies have the same `text`
hits(n, term, need)           a concept that a posting asks for, once, at its strongest need
phrases(n, term, need)        the same for unlinked wordings, whose need is not told apart
spellings(term, text, uses)   how those were written

Values reach DuckDB as Arrow data only, so no SQL is ever built from a user's text.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa

from skillsift.core.concepts import Concept
from skillsift.report.dates import DateOrder

REQUIRED, PREFERRED, UNSPECIFIED, NEGATED = range(4)

_SLICE = 50_000
_SCHEMA = """
CREATE TABLE postings (n INT, status TEXT, error TEXT, warning TEXT, language TEXT,
                       text_hash TEXT, negated INT, grp INT, day INT);
CREATE TABLE hits (n INT, term INT, need TINYINT);
CREATE TABLE phrases (n INT, term UBIGINT, need TINYINT);
CREATE TABLE spellings (term UBIGINT, text TEXT, uses INT);
"""


@dataclass(frozen=True)
class Options:
    by: str | None = None
    date: str | None = None
    date_order: DateOrder | None = None
    dedupe: bool = False


@dataclass(frozen=True)
class File:
    """A record's `n` is its line or row plus `offset`."""

    name: str
    path: Path
    offset: int


class Store:
    """`concepts` is indexed by `hits.term`, and `groups` by `counted.grp`.

    `size` is the number of counted postings, and `last` the highest `n`.
    """

    def __init__(self, database: duckdb.DuckDBPyConnection, options: Options) -> None:
        self.options = options
        self.files: list[File] = []
        self.concepts: list[Concept] = []
        self.groups: list[str] = []
        self.size = 0
        self._database = database
        self.last = 0
        database.execute(_SCHEMA)

    def rows(self, query: str, **tables: Mapping[str, Any]) -> list[tuple[Any, ...]]:
        """Each keyword names a table, given as columns, for the query to use."""
        return self._run(query, tables).fetchall()

    def columns(self, query: str, **tables: Mapping[str, Any]) -> list[Any]:
        return list(self._run(query, tables).fetchnumpy().values())

    def slices(self) -> Iterator[str]:
        """Conditions that take the postings in order, for work that grows with their number."""
        for first in range(0, self.last + 1, _SLICE):
            yield f"n BETWEEN {first} AND {first + _SLICE - 1}"

    def _run(self, query: str, tables: Mapping[str, Any]) -> duckdb.DuckDBPyConnection:
        for name, columns in tables.items():
            self._database.register(name, pa.table(columns))
        return self._database.execute(query)
