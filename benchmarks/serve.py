"""The service on loopback: its throughput beside one batch worker's, its waits and its memory."""

import json
import os
import re
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPException
from itertools import cycle
from pathlib import Path
from random import Random

import numpy as np
import psutil

from benchmarks.measuring import as_file, measure, postings
from skillsift.server.limits import Limits

SAMPLE = 400
CLIENTS = 32
SECONDS = 60
OVERLOAD_CLIENTS = 2 * Limits.queued_requests
OVERLOAD_SECONDS = 15

Answer = tuple[int | str, float]  # the status, or how the connection failed; and the seconds


def run(data: Path) -> None:
    texts = Random(0).sample(postings(data, "usajobs"), SAMPLE)
    flags = ("--no-cache", "--workers", 1)
    with as_file(texts) as path:
        seconds = measure(path, *flags).seconds - measure("--text", "SQL", *flags).seconds
    batch_rate = SAMPLE / seconds
    print(f"one batch worker, no cache, start-up left out: {batch_rate:.1f} postings a second")

    bodies = [json.dumps({"texts": [text]}).encode() for text in texts]
    with _service() as (process, port):
        for clients, duration in ((CLIENTS, SECONDS), (OVERLOAD_CLIENTS, OVERLOAD_SECONDS)):
            print(f"{clients} clients for {duration} s, a posting a request, one thread, no cache")
            _load(process, port, cycle(bodies), clients, duration, batch_rate)


@contextmanager
def _service() -> Iterator[tuple[psutil.Process, int]]:
    flags = ("--port", "0", "--threads", "1", "--no-cache")
    with psutil.Popen(
        [sys.executable, "-m", "skillsift", "serve", *flags],
        env=os.environ | {"SKILLSIFT_API_KEY": ""},
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            if not (address := re.search(r"127\.0\.0\.1:(\d+)", said := process.stderr.readline())):
                sys.exit(said)
            yield process, int(address[1])
        finally:
            process.terminate()
            process.communicate()


def _load(
    process: psutil.Process,
    port: int,
    bodies: Iterator[bytes],
    clients: int,
    duration: float,
    batch_rate: float,
) -> None:
    started = time.perf_counter()

    def client(_number: int) -> list[Answer]:
        answers = []
        with closing(HTTPConnection("127.0.0.1", port)) as connection:
            while time.perf_counter() < started + duration:
                answers.append(_ask(connection, "/v1/extract", next(bodies)))
                if answers[-1][0] != 200:
                    time.sleep(0.5)  # sooner than Retry-After asks
        return answers

    health, megabytes = [], []
    with ThreadPoolExecutor(clients) as pool, closing(HTTPConnection("127.0.0.1", port)) as probe:
        asking = pool.map(client, range(clients))
        while time.perf_counter() < started + duration:
            health.append(_ask(probe, "/healthz"))
            megabytes.append(process.memory_info().rss / 1e6)
            time.sleep(0.1)
        answers = [answer for answers in asking for answer in answers]
    rate = sum(status == 200 for status, _ in answers) / (time.perf_counter() - started)
    peaks = (f"{quarter.max():.0f}" for quarter in np.array_split(megabytes, 4))
    print(f"  {rate:.1f} postings a second, {rate / batch_rate:.0%} of the batch worker's")
    print(f"  /v1/extract: {_summary(answers)}")
    print(f"  /healthz: {_summary(health)}")
    print(f"  peak memory in each quarter of the run: {', '.join(peaks)} MB")


def _ask(connection: HTTPConnection, path: str, body: bytes | None = None) -> Answer:
    started = time.perf_counter()
    try:
        connection.request(
            "POST" if body else "GET", path, body, {"Content-Type": "application/json"}
        )
        response = connection.getresponse()
        response.read()
        return response.status, time.perf_counter() - started
    except (OSError, HTTPException) as error:
        connection.close()
        return type(error).__name__, time.perf_counter() - started


def _summary(answers: list[Answer]) -> str:
    parts = []
    for status, count in Counter(status for status, _ in answers).most_common():
        p50, p99 = np.percentile([1000 * s for each, s in answers if each == status], (50, 99))
        parts.append(f"{count:,} of status {status}, p50 {p50:,.0f} ms, p99 {p99:,.0f} ms")
    return "; ".join(parts)
