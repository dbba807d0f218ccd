"""Which columns of a table hold the posting, its id, and the values to keep."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from skillsift.core.errors import SkillsiftError
from skillsift.formats.tables import Row, column_key, is_blank

log = logging.getLogger(__name__)

# Names for the body of a posting, the most telling first.
_BODY = (
    *("jobdescription", "descriptionplain", "descriptiontext", "fulldescription", "description"),
    *("descriptionhtml", "jobtext", "postingtext", "fulltext", "jobdesc", "content", "body"),
    *("text", "posting", "jobposting", "jobad", "adtext", "html"),
)
_IDS = ("id", "jobid", "postingid", "positionid", "vacancyid")
# Prose, but about the employer.
_NOT_THE_JOB = ("company", "employer", "organization", "organisation", "benefit")
# A column this many times as long as another is plainly the main text of the two.
_PLAINLY_LONGER = 3
_PROSE_WORDS = 4


@dataclass(frozen=True)
class ColumnChoice:
    """What the user said, or, from `choose_columns`, what a table really has."""

    text: tuple[str, ...] = ()
    id: str | None = None
    keep: tuple[str, ...] = ()

    def is_wanted(self, name: str) -> bool:
        """Whether a header cell or JSON field would be the posting's text."""
        if self.text:
            return any(
                f".{column_key(wanted)}".endswith(f".{column_key(name)}") for wanted in self.text
            )
        return _body_rank(name) is not None


def choose_columns(
    name: str, columns: Sequence[str], sample: Sequence[Row], asked: ColumnChoice
) -> ColumnChoice:
    """Without `columns`, rows name their own fields, and those in the sample are the known ones."""
    known = list(columns or dict.fromkeys(field for row in sample for field in row.values))
    by_key = {column_key(column): column for column in reversed(known)}

    def find(wanted: str, flag: str) -> str:
        if wanted in known:
            return wanted
        if column_key(wanted) not in by_key:
            raise SkillsiftError(f"{name} has no column {wanted!r} ({flag}). {_listing(known)}")
        return by_key[column_key(wanted)]

    text = tuple(find(column, "--text-column") for column in asked.text)
    if asked.id:
        id_column: str | None = find(asked.id, "--id-column")
    else:
        id_column = next((by_key[key] for key in _IDS if key in by_key), None)
    if not text:
        text = (_find_text(name, known, sample, id_column),)
    return ColumnChoice(text, id_column, tuple(find(column, "--keep") for column in asked.keep))


def _find_text(
    name: str, known: Sequence[str], sample: Sequence[Row], id_column: str | None
) -> str:
    words = {
        column: _mean_words([row.values for row in sample], column)
        for column in known
        if column != id_column and not any(word in column.casefold() for word in _NOT_THE_JOB)
    }
    ranks = {column: rank for column in words if (rank := _body_rank(column)) is not None}
    named = sorted((c for c in ranks if words[c] is not None), key=lambda column: ranks[column])
    length = {column: count or 0.0 for column, count in words.items()}
    if named:
        longest = max(length[column] for column in named)
        chosen = next(c for c in named if length[c] * _PLAINLY_LONGER >= longest)
    else:
        longest = max(length.values(), default=0.0)
        prose = [c for c in length if length[c] * _PLAINLY_LONGER >= longest >= _PROSE_WORDS]
        if len(prose) != 1:
            raise SkillsiftError(
                f"{name}: it is not plain which column holds the postings. {_listing(known)} "
                "Name it with --text-column; repeat the flag to join several."
            )
        chosen = prose[0]
        if len(chosen.split()) > max(_PROSE_WORDS, min(10, longest / 2)):
            raise SkillsiftError(f"{name} seems to have no header row. Add one, such as 'text'.")

    others = [c for c in length if c != chosen and length[c] >= max(20, length[chosen] / 5)]
    log.info(
        "%s: text from %r, ids from %s.",
        name,
        chosen,
        repr(id_column) if id_column else "row numbers",
    )
    if others:
        log.info(
            "Not read, but long: %s. Join them with --text-column.", ", ".join(map(repr, others))
        )
    return chosen


def _body_rank(column: str) -> tuple[int, int] | None:
    parts = column_key(column).split(".")
    return (len(parts), _BODY.index(parts[-1])) if parts[-1] in _BODY else None


def _mean_words(rows: Sequence[Mapping[str, Any]], column: str) -> float | None:
    """Over the cells that are filled. None if they hold something other than text."""
    cells = [cell for row in rows if not is_blank(cell := row.get(column))]
    texts = [text for cell in cells if (text := text_of(cell)) is not None]
    if cells and not texts:
        return None
    return fmean(len(text.split(maxsplit=5000)) for text in texts) if texts else 0.0


def text_of(cell: Any) -> str | None:
    """A cell's text, with a list of strings as lines. None if it is not text."""
    if isinstance(cell, list) and all(item is None or isinstance(item, str) for item in cell):
        return "\n".join(item for item in cell if item)
    return "" if cell is None else cell if isinstance(cell, str) else None


def _listing(columns: Sequence[str]) -> str:
    shown = ", ".join(repr(column[:60]) for column in columns[:100])
    return f"Its columns are: {shown}{', …' if len(columns) > 100 else ''}."
