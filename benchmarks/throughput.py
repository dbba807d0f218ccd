"""Postings per CPU-second on USAJOBS, and what a second worker adds."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

from benchmarks.measuring import as_file, measure, postings

SAMPLE = 400


def run(data: Path) -> None:
    texts = Random(0).sample(postings(data, "usajobs"), SAMPLE)
    words = sum(len(text.split()) for text in texts) / SAMPLE
    with as_file(texts) as path:
        one, two = (measure(path, "--no-cache", "--workers", count) for count in (1, 2))
    print(f"{SAMPLE} postings of {words:.0f} words, no cache, start-up included")
    print(f"one worker: {SAMPLE / one.cpu_seconds:.2f} a CPU-second, {one.megabytes:.0f} MB")
    print(f"two workers: {one.seconds / two.seconds:.2f} times as fast, {two.megabytes:.0f} MB")

    # Two virtual cores can be one real one. This is the most that any program could gain.
    with as_file(texts[::2]) as even, as_file(texts[1::2]) as odd, ThreadPoolExecutor() as pool:
        halves = list(
            pool.map(lambda half: measure(half, "--no-cache", "--workers", 1), (even, odd))
        )
    apart = sum(half.seconds for half in halves) / 2
    print(f"two separate runs, on half each: {one.seconds / apart:.2f} times as fast")
