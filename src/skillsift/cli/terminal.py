"""Messages, progress and tables for the person at the terminal."""

import io
import logging
import re
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from typing import TYPE_CHECKING, Any

from skillsift.core.progress import show_progress_with
from skillsift.formats.results import json_line

if TYPE_CHECKING:
    from rich.console import Console

log = logging.getLogger(__name__)

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_LOGGED_PROGRESS_SECONDS = 30


def printable(text: str) -> str:
    """Of equal length, without the characters that would steer a terminal."""
    return _CONTROL.sub(" ", text)


def console(stderr: bool = False) -> "Console":
    from rich.console import Console  # only a terminal needs it, and it is slow to import

    stream = sys.stderr if stderr else sys.stdout
    width = None if stream.isatty() else 200
    return Console(stderr=stderr, markup=False, highlight=False, emoji=False, width=width)


def print_json(records: Iterable[Any]) -> None:
    sys.stdout.buffer.write(b"".join(map(json_line, records)))
    sys.stdout.buffer.flush()


def print_table(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    from rich import box
    from rich.table import Column, Table

    table = Table(*(Column(name, overflow="fold") for name in header), box=box.SIMPLE_HEAD)
    for row in rows:
        table.add_row(*(printable(str(cell)) for cell in row))
    console().print(table)


class _Stderr(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        prefix = f"{record.levelname.capitalize()}: " if record.levelno > logging.INFO else ""
        # Looked up each time: a progress bar replaces the stream while it is shown.
        print(prefix + printable(record.getMessage()), file=sys.stderr)


def report_on_stderr() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a terminal may lack a posting's characters
    logger = logging.getLogger("skillsift")
    logger.handlers = [_Stderr()]
    logger.setLevel(logging.INFO)
    logger.propagate = False
    show_progress_with(_track)


def _track(items: Sequence[Any], description: str) -> Iterable[Any]:
    if not sys.stderr.isatty():
        log.info("%s…", description)
        return items
    from rich.progress import track

    return track(
        items, printable(description).replace("[", r"\["), console=console(True), transient=True
    )


@contextmanager
def posting_progress(bar: bool) -> Iterator[Callable[[int, float | None], None]]:
    """A bar with rate and time left or, for a log file, a line now and then."""
    pace = _Pace()
    if not bar:
        logged = time.monotonic()

        def log_line(done: int, share: float | None) -> None:
            nonlocal logged
            status = pace.status(done, share)
            if time.monotonic() - logged > _LOGGED_PROGRESS_SECONDS:
                log.info("%s", status)
                logged = time.monotonic()

        yield log_line
        return

    from rich.progress import BarColumn, Progress

    with Progress(
        BarColumn(),
        "{task.description}",
        console=console(True),
        transient=True,
        redirect_stdout=False,
    ) as progress:
        task = progress.add_task("Starting", total=None)
        yield lambda done, share: progress.update(
            task, description=pace.status(done, share), completed=share, total=share and 1.0
        )


class _Pace:
    """Measured from the first report, so that start-up and resumed work do not count."""

    def __init__(self) -> None:
        self._first: tuple[float, int, float] | None = None

    def status(self, done: int, share: float | None) -> str:
        now = time.monotonic()
        self._first = began, done_then, share_then = self._first or (now, done, share or 0.0)
        parts = [f"{done:,} postings"]
        if now > began:
            parts.append(f"{(done - done_then) / (now - began):,.1f} a second")
        if share and share > share_then:
            left = (now - began) * (1 - share) / (share - share_then)
            parts.append(f"{share:.0%}, {timedelta(seconds=round(left))} left")
        return ", ".join(parts)
