"""Extraction spread over processes, in order and with a bounded backlog."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Mapping
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from itertools import chain, islice
from typing import Any

from threadpoolctl import threadpool_limits

from skillsift.core.errors import SkillsiftError
from skillsift.core.records import Posting, Result
from skillsift.pipeline.extractor import Extractor
from skillsift.pipeline.postings import batches
from skillsift.pipeline.registry import METHODS

_BACKLOG_PER_WORKER = 3

_extractor: Extractor


class Workers:
    """`settings` are an Extractor's arguments. They are checked here, before any process starts."""

    def __init__(self, settings: Mapping[str, Any], count: int) -> None:
        threadpool_limits(1)  # BLAS would start a busy thread for every core, in every worker
        self._settings = settings
        self.extractor = Extractor(**settings, threads=count)
        self._count = count if METHODS[settings.get("method", "tagger")].forks else 1

    def extract(self, postings: Iterable[Posting]) -> Generator[list[Result], None, None]:
        """Results a batch at a time. If the input breaks off, what came before still arrives."""
        broken: list[SkillsiftError] = []
        work = _until_error(batches(postings), broken)
        first = list(islice(work, 2 if self._count > 1 else 0))
        if len(first) < 2:  # threads finish one batch sooner than processes would start
            yield from (list(self.extractor.extract_many(batch)) for batch in chain(first, work))
        else:
            yield from self._in_processes(chain(first, work))
        if broken:
            raise broken[0]

    def _in_processes(self, work: Iterable[list[Posting]]) -> Iterator[list[Result]]:
        pool = ProcessPoolExecutor(
            self._count, multiprocessing.get_context("spawn"), _start, (self._settings,)
        )
        earlier_children = set(multiprocessing.active_children())
        pending: deque[Future[list[Result]]] = deque()
        try:
            for batch in work:
                pending.append(pool.submit(_extract, batch))
                if len(pending) >= _BACKLOG_PER_WORKER * self._count:
                    yield pending.popleft().result()
            while pending:
                yield pending[0].result()
                pending.popleft()
        except BrokenProcessPool as error:
            raise SkillsiftError("A worker died, perhaps for lack of memory.") from error
        finally:
            if pending:
                for worker in set(multiprocessing.active_children()) - earlier_children:
                    worker.kill()
            pool.shutdown(cancel_futures=True)


def _until_error(
    work: Iterator[list[Posting]], errors: list[SkillsiftError]
) -> Iterator[list[Posting]]:
    try:
        yield from work
    except SkillsiftError as error:
        errors.append(error)


def _start(settings: Mapping[str, Any]) -> None:
    global _extractor
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    threadpool_limits(1)
    _extractor = Extractor(**settings, threads=1)


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _extract(batch: list[Posting]) -> list[Result]:
    return list(_extractor.extract_many(batch))
