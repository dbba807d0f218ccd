"""Replies on disk, so that no request is paid for twice."""

import hashlib
import json
import sqlite3
import threading
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from skillsift.core.errors import SkillsiftError

# In the file's name, so that releases with different formats can share a cache folder.
CACHE_FORMAT = 1

_BUSY_SECONDS = 60


@dataclass(frozen=True, slots=True)
class Reply:
    """`ending` is `stop`, `length`, `content_filter` or `refusal`."""

    text: str
    ending: str


class ReplyCache:
    """Safe for threads and for several runs at once. Of a request it keeps only a hash."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / f"llm-replies-v{CACHE_FORMAT}.sqlite"
        self._lock = threading.Lock()
        with self._using():
            folder.mkdir(parents=True, exist_ok=True)
            if not self._path.exists():
                self._path.touch(mode=0o600)  # replies quote the postings
            self._database = sqlite3.connect(
                self._path, _BUSY_SECONDS, isolation_level=None, check_same_thread=False
            )
            weakref.finalize(self, self._database.close)
            self._database.execute(
                "CREATE TABLE IF NOT EXISTS replies"
                " (request BLOB PRIMARY KEY, text TEXT NOT NULL, ending TEXT NOT NULL)"
            )

    def get(self, request: Any) -> Reply | None:
        with self._using():
            query = "SELECT text, ending FROM replies WHERE request = ?"
            row = self._database.execute(query, [_digest(request)]).fetchone()
        return None if row is None else Reply(*row)

    def put(self, request: Any, reply: Reply) -> None:
        with self._using():
            row = _digest(request), reply.text, reply.ending
            self._database.execute("INSERT OR REPLACE INTO replies VALUES (?, ?, ?)", row)

    @contextmanager
    def _using(self) -> Iterator[None]:
        try:
            with self._lock:
                yield
        except (sqlite3.Error, OSError) as error:
            raise SkillsiftError(
                f"Cannot use the reply cache {self._path}: {error}. "
                "Delete it, set SKILLSIFT_CACHE to another folder, or pass --no-cache."
            ) from error


def _digest(request: Any) -> bytes:
    return hashlib.sha256(json.dumps(request, sort_keys=True).encode()).digest()
