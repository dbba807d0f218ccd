"""What goes into an extractor and what comes out."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from skillsift.core.errors import SkillsiftError

RECORD_FORMAT = 1

Kind = Literal["skill", "knowledge"]
KINDS: tuple[Kind, ...] = ("skill", "knowledge")
Need = Literal["required", "preferred", "negated", "unspecified"]


def hash_text(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:32]


EMPTY_TEXT_HASH = hash_text("")


@dataclass(frozen=True, slots=True)
class Posting:
    """A job posting. Several texts, such as a title and a body, are read as one."""

    text: str | tuple[str, ...]
    id: str | None = None
    fields: Mapping[str, Any] = field(default_factory=dict)
    # Set by a reader for a row that it could not parse, so that the row fails in its place.
    error: str | None = None
    # Set by a reader that has stripped the markup, so that what looks like more of it stays text.
    is_plain: bool = False


@dataclass(frozen=True, slots=True)
class Link:
    """A concept of the taxonomy, and how well it fits the mention or the conjunct in `part`."""

    uri: str
    label: str
    score: float
    part: str | None = None

    def to_dict(self) -> dict[str, Any]:
        record = {"uri": self.uri, "label": self.label, "score": self.score}
        return record if self.part is None else record | {"part": self.part}


@dataclass(frozen=True, slots=True)
class Mention:
    """One occurrence of a skill or piece of knowledge. Offsets count code points."""

    text: str
    start: int
    end: int
    kind: Kind
    score: float | None
    sentence: str
    links: tuple[Link, ...] = ()
    need: Need = "unspecified"

    def to_dict(self) -> dict[str, Any]:
        return {
            "text": self.text,
            "start": self.start,
            "end": self.end,
            "kind": self.kind,
            "score": self.score,
            "need": self.need,
            "sentence": self.sentence,
            "links": [link.to_dict() for link in self.links],
        }

    @classmethod
    def from_dict(cls, record: Mapping[str, Any]) -> "Mention":
        return cls(**{**record, "links": tuple(Link(**link) for link in record["links"])})


@dataclass(frozen=True, slots=True)
class Result:
    """The outcome for one posting. `text` is set where offsets do not refer to the input."""

    id: str
    text_hash: str
    mentions: tuple[Mention, ...] = ()
    error: str | None = None
    text: str | None = None
    fields: Mapping[str, Any] = field(default_factory=dict)
    language: str = "en"
    warning: str | None = None

    @property
    def status(self) -> Literal["ok", "failed"]:
        return "ok" if self.error is None else "failed"

    @property
    def concepts(self) -> tuple[Link, ...]:
        """Each linked concept once, in order of first mention, with its best score.

        A negated mention ("no Java needed") counts for nothing.
        """
        best: dict[str, Link] = {}
        for mention in self.mentions:
            for link in () if mention.need == "negated" else mention.links:
                if link.uri not in best or link.score > best[link.uri].score:
                    best[link.uri] = link
        return tuple(best.values())

    def to_dict(self) -> dict[str, Any]:
        record: dict[str, Any] = {"format": RECORD_FORMAT, "id": self.id, "status": self.status}
        if self.error is not None:
            record["error"] = self.error
        if self.warning is not None:
            record["warning"] = self.warning
        record["language"] = self.language
        record["text_hash"] = self.text_hash
        if self.text is not None:
            record["text"] = self.text
        if self.fields:
            record["fields"] = dict(self.fields)
        record["mentions"] = [mention.to_dict() for mention in self.mentions]
        return record

    @classmethod
    def from_dict(cls, record: Mapping[str, Any]) -> "Result":
        if record.get("format") != RECORD_FORMAT:
            raise SkillsiftError(
                f"This version of skillsift reads result records of format {RECORD_FORMAT}, "
                f"not {record.get('format')!r}."
            )
        return cls(
            id=record["id"],
            text_hash=record["text_hash"],
            mentions=tuple(Mention.from_dict(mention) for mention in record["mentions"]),
            error=record.get("error"),
            text=record.get("text"),
            fields=record.get("fields") or {},
            language=record.get("language", "en"),
            warning=record.get("warning"),
        )
