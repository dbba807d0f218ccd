"""Run the installed command on the example postings, through every reader and writer."""

import csv
import importlib.util
import json
import subprocess
import sys
import tempfile
from pathlib import Path


def extract(*arguments: object) -> str:
    command = [Path(sys.executable).with_name("skillsift"), "extract", *map(str, arguments)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def labels(output: str) -> set[str]:
    mentions = [mention for line in output.splitlines() for mention in json.loads(line)["mentions"]]
    return {link["label"] for mention in mentions for link in mention["links"]}


assert importlib.util.find_spec("torch") is None, "the base install must not pull in torch"
examples = sys.argv[1]
assert "SQL" in labels(extract(examples))
assert "C++" in labels(extract("--text", r"**You know** C\+\+."))
with tempfile.TemporaryDirectory() as scratch:
    for ending in ("parquet", "xlsx", "csv"):
        output = Path(scratch) / f"out.{ending}"
        extract(examples, "--with-text", "-o", output)
        assert "SQL" in labels(extract(output, "--text-column", "text"))
    with output.open(encoding="utf-8-sig") as file:
        assert "PostgreSQL" in {row["mention"] for row in csv.DictReader(file)}
print(f"The install in {sys.prefix} works.")
