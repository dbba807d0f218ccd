"""How soon a file past the limits is refused, in a process that may not take over 1 GB."""

import gzip
import shutil
import tempfile
import zipfile
from pathlib import Path

from benchmarks.measuring import measure

MEGABYTE = 1 << 20


def run(_data: Path) -> None:
    if not shutil.which("prlimit"):
        print("skipped: the memory cap needs Linux's prlimit")
        return
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "4 GB line.jsonl.gz").write_bytes(gzip.compress(b"a" * MEGABYTE) * 4096)
        (folder / "4 GB of spaces.json.gz").write_bytes(gzip.compress(b" " * MEGABYTE) * 4096)
        (folder / "4 GB of empty rows.csv.gz").write_bytes(gzip.compress(b"\n" * MEGABYTE) * 4096)
        (folder / "a million lists deep.json").write_text("[" * 1_000_000)
        (folder / "a million elements deep.html").write_text("<div>" * 1_000_000)
        with (
            zipfile.ZipFile(folder / "256 MB sheet.xlsx", "w", zipfile.ZIP_DEFLATED) as book,
            book.open("xl/worksheets/sheet1.xml", "w") as sheet,
        ):
            for _ in range(256):
                sheet.write(b" " * MEGABYTE)
        for path in sorted(folder.iterdir()):
            cap = ("prlimit", f"--data={1024 * MEGABYTE}")
            usage = measure(path, prefix=cap, expect=None)
            print(
                f"{path.name}: exit status {usage.status} after {usage.seconds:.1f} s, "
                f"{usage.megabytes:.0f} MB"
            )
