"""What became of the records: which of them the shares rest on, and which not."""

from dataclasses import dataclass

from skillsift.core.records import EMPTY_TEXT_HASH
from skillsift.report.store import Store

_LISTED = 5


@dataclass(frozen=True)
class Coverage:
    """`duplicates` repeat the text of another posting. The lists pair a text with its count."""

    records: int
    failed: int
    empty: int
    duplicates: int
    warned: int
    counted: int
    without_skills: int
    negated_mentions: int
    errors: list[tuple[str, int]]
    warnings: list[tuple[str, int]]
    languages: list[tuple[str, int]]


def coverage(store: Store) -> Coverage:
    [(records, failed, empty, texts, warned, negated)] = store.rows(
        f"""SELECT count(*), count(*) FILTER (status = 'failed'),
            count(*) FILTER (status = 'ok' AND text_hash = '{EMPTY_TEXT_HASH}'),
            (SELECT count(DISTINCT text) FROM counted), count(*) FILTER (warning <> ''),
            (SELECT coalesce(sum(negated), 0) FROM postings JOIN counted USING (n))
        FROM postings"""
    )
    [(without_skills,)] = store.rows(
        """SELECT count(*) FROM counted
        ANTI JOIN (SELECT n FROM hits UNION SELECT n FROM phrases) USING (n)"""
    )

    def commonest(column: str, among: str = "postings") -> list[tuple[str, int]]:
        return store.rows(
            f"""SELECT {column}, count(*) FROM {among} WHERE {column} <> ''
            GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT {_LISTED}"""
        )

    return Coverage(
        records=records,
        failed=failed,
        empty=empty,
        duplicates=records - failed - empty - texts,
        warned=warned,
        counted=store.size,
        without_skills=without_skills,
        negated_mentions=negated,
        errors=commonest("error"),
        warnings=commonest("warning"),
        languages=commonest("language", "postings JOIN counted USING (n)"),
    )
