"""Time and memory of a report on a million records, with every option on.

The records are made up, since extracting a million would take days. Concepts and unlinked
wordings follow Zipf's law, sentences come from the NYC postings, and a tenth are duplicates.
The files take about 5 GB of the temporary folder.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from benchmarks.measuring import Usage, postings
from skillsift.core.folders import EMBEDDED
from skillsift.formats.result_parquet import MENTIONS
from skillsift.index.concept_index import ConceptIndex

RECORDS = 1_000_000
# Mentions a record. An NYC posting has about 40, which as JSON Lines would be 20 GB a million.
CASES = {"results.jsonl": 10, "results.parquet": 40}

_POOL = 200_000
_GROUP_MENTIONS = 20_000  # as in the files of `extract`
_NEEDS = ("required", "preferred", "unspecified", "negated")


def run(data: Path) -> None:
    pool = _mentions(data)
    esco = [f"--taxonomy={path}" for path in (data / "esco").glob("*v1.1.1*- en -*.zip")]
    for name, each in CASES.items():
        with tempfile.TemporaryDirectory() as scratch:
            path = Path(scratch) / name
            (_write_parquet if path.suffix == ".parquet" else _write_lines)(path, pool, each)
            usage = _measure(
                *(path, "-o", path.with_name("report.html"), "--csv", path.with_name("tables")),
                *("--by", "employer", "--date", "posted", *esco),
            )
            print(
                f"{RECORDS:,} records of {each} mentions, {path.stat().st_size / 1e9:.1f} GB of "
                f"{path.suffix[1:]}: {usage.seconds:.0f} s, {usage.cpu_seconds:.0f} CPU-s, "
                f"{usage.megabytes:,.0f} MB"
            )


def _measure(*arguments: object) -> Usage:
    started = time.perf_counter()
    process = subprocess.Popen([sys.executable, "-m", "skillsift", "report", *map(str, arguments)])
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("The report failed.")
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Usage(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, peak / 1e6, 0)


def _zipf(random: np.random.Generator, kinds: int, count: int) -> list[int]:
    weights = 1 / np.arange(10, kinds + 10)
    return random.choice(kinds, count, p=weights / weights.sum()).tolist()


def _mentions(data: Path) -> list[dict]:
    random = np.random.default_rng(0)
    concepts = ConceptIndex.load(EMBEDDED / "esco").concepts
    parts = {part.strip()[:300] for text in postings(data, "nyc") for part in text.split(". ")}
    sentences = sorted(part for part in parts if len(part) > 20)[::100]
    pool = []
    for number, (concept, wording, need) in enumerate(
        zip(
            _zipf(random, len(concepts), _POOL),
            _zipf(random, 1_000_000, _POOL),
            random.choice(_NEEDS, _POOL, p=(0.3, 0.15, 0.54, 0.01)).tolist(),
            strict=True,
        )
    ):
        link = {"uri": concepts[concept].uri, "label": concepts[concept].label, "score": 0.8}
        links = [link] if number % 3 else []
        text = link["label"] if links else f"tool number {wording}"
        sentence = sentences[number % len(sentences)]
        pool.append(
            {"text": text, "start": 0, "end": len(text), "kind": "skill", "score": 0.9}
            | {"need": need, "sentence": sentence, "links": links}
        )
    return pool


def _groups(each: int) -> Iterator[tuple[list[dict], np.ndarray]]:
    """Records without their mentions, and for each the places of those in the pool."""
    random, size = np.random.default_rng(1), _GROUP_MENTIONS // each
    days = [str(date(2022, 1, 1) + timedelta(days)) for days in range(3 * 365)]
    employers = _zipf(random, 5_000, RECORDS)
    for first in range(0, RECORDS, size):
        records = [
            {"format": 1, "id": str(n), "status": "ok", "language": "en"}
            | {"text_hash": f"{n - (n % 10 == 9):032x}"}
            | {"fields": {"employer": f"Employer {employers[n]}", "posted": days[n % len(days)]}}
            for n in range(first, first + size)
        ]
        yield records, random.integers(_POOL, size=(size, each))


def _write_lines(path: Path, pool: list[dict], each: int) -> None:
    encoded = [json.dumps(mention).encode() for mention in pool]
    with path.open("wb") as file:
        for records, picks in _groups(each):
            for record, places in zip(records, picks.tolist(), strict=True):
                mentions = b", ".join([encoded[place] for place in places])
                file.write(
                    b'%b, "mentions": [%b]}\n' % (json.dumps(record)[:-1].encode(), mentions)
                )


def _write_parquet(path: Path, pool: list[dict], each: int) -> None:
    mentions = pa.array(pool, MENTIONS.value_type)

    def table(records: list[dict], picks: np.ndarray) -> pa.Table:
        offsets = np.arange(0, picks.size + 1, each, dtype=np.int32)
        column = pa.ListArray.from_arrays(offsets, mentions.take(picks.ravel()))
        return pa.Table.from_pylist(records).append_column("mentions", column)

    with pq.ParquetWriter(path, table(*next(_groups(each))).schema, compression="zstd") as writer:
        for group in _groups(each):
            writer.write_table(table(*group))
