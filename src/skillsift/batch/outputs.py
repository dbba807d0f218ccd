"""Results in the format that an output's name asks for."""

import gzip
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from skillsift.core.errors import SkillsiftError
from skillsift.core.records import Mention, Result
from skillsift.formats.results import json_line
from skillsift.formats.spreadsheets import write_csv, write_xlsx

OUTPUT_ENDINGS = (".jsonl", ".ndjson", ".jsonl.gz", ".parquet", ".csv", ".xlsx")

_MENTION_COLUMNS = (
    "mention",
    "kind",
    "need",
    "start",
    "end",
    "score",
    "label",
    "uri",
    "link_score",
    "part",
    "sentence",
)


def output_ending(path: Path) -> str:
    for ending in OUTPUT_ENDINGS:
        if path.name.lower().endswith(ending):
            return ending
    raise SkillsiftError(f"An output's name ends in {', '.join(OUTPUT_ENDINGS)}; {path} does not.")


def write_results(
    results: Callable[[], Iterable[Result]], path: Path, ending: str, keep: Sequence[str]
) -> None:
    """Any format but plain JSON Lines, which the journal of a run already is."""
    if ending == ".parquet":
        from skillsift.formats.result_parquet import write_parquet

        write_parquet(results, path)
    elif ending == ".jsonl.gz":
        with gzip.open(path, "wb", compresslevel=6) as file:
            file.writelines(json_line(result.to_dict()) for result in results())
    else:
        own = ["id", "status", *_MENTION_COLUMNS, "language", "warning", "error"]
        has_text = any(result.text is not None for result in results())
        header = [*own, *(f"fields.{name}" if name in (*own, "text") else name for name in keep)]
        rows = (row for result in results() for row in _rows(result, keep, has_text))
        write = write_csv if ending == ".csv" else write_xlsx
        write(path, [*header, "text"] if has_text else header, rows)


def _rows(result: Result, keep: Sequence[str], has_text: bool) -> Iterator[list[Any]]:
    """A row for each mention. A posting with none gets one row, so that it can be counted."""
    kept = [result.fields.get(name) for name in keep]
    mentions = [_cells(mention) for mention in result.mentions]
    for number, cells in enumerate(mentions or [[None] * len(_MENTION_COLUMNS)]):
        text = [None if number else result.text] if has_text else []
        notes = (result.language, result.warning, result.error)
        yield [result.id, result.status, *cells, *notes, *kept, *text]


def _cells(mention: Mention) -> list[Any]:
    links = mention.links
    return [
        *(mention.text, mention.kind, mention.need, mention.start, mention.end, mention.score),
        " | ".join(link.label for link in links),
        " | ".join(link.uri for link in links),
        min((link.score for link in links), default=None),
        " | ".join(link.part for link in links if link.part),
        mention.sentence,
    ]
