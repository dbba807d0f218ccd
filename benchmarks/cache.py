"""What the cache saves on NYC's postings, which repeat themselves as real exports do."""

from pathlib import Path

from benchmarks.measuring import as_file, measure, postings

FIRST = 200


def run(data: Path) -> None:
    with as_file(postings(data, "nyc")[:FIRST]) as path:
        cached, plain = measure(path), measure(path, "--no-cache")
    print(f"the first {FIRST} postings, all cores: {FIRST / plain.seconds:.2f} a second")
    print(f"with the cache: {plain.seconds / cached.seconds:.2f} times as fast")
