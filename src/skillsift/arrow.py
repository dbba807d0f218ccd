"""Mentions as a column of an Arrow batch, for Spark, pandas, Polars or any other engine."""

import pyarrow as pa

from skillsift.core.errors import SkillsiftError
from skillsift.formats.result_parquet import MENTIONS
from skillsift.pipeline.extractor import Extractor

__all__ = ["add_mentions"]


def added_fields(output: str) -> list[pa.Field]:
    return [
        pa.field(output, MENTIONS),
        pa.field(f"{output}_text", pa.string()),
        pa.field(f"{output}_error", pa.string()),
        pa.field(f"{output}_language", pa.string()),
        pa.field(f"{output}_warning", pa.string()),
    ]


def check_columns(schema: pa.Schema, text_column: str, output: str) -> None:
    if schema.names.count(text_column) != 1:
        raise SkillsiftError(
            f"There must be one column {text_column!r}. The columns are: {', '.join(schema.names)}."
        )
    kind = schema.field(text_column).type
    kind = kind.value_type if pa.types.is_dictionary(kind) else kind
    if kind not in (pa.string(), pa.large_string(), pa.string_view(), pa.null()):
        raise SkillsiftError(f"The column {text_column!r} holds {kind}, not text.")
    if taken := [field.name for field in added_fields(output) if field.name in schema.names]:
        raise SkillsiftError(f"There already is a column {taken[0]!r}. Choose another `output`.")


def add_mentions(
    batch: pa.RecordBatch | pa.Table,
    extractor: Extractor,
    text_column: str = "text",
    output: str = "mentions",
) -> pa.RecordBatch | pa.Table:
    """The batch or table with five more columns.

    `mentions` is null where the posting failed, and `mentions_error` then says why.
    `mentions_text` holds the text that the offsets refer to, where that is not the input.
    `mentions_language` and `mentions_warning` are the record's `language` and `warning`.
    """
    check_columns(batch.schema, text_column, output)
    texts = (text or "" for text in batch.column(text_column).to_pylist())
    results = list(extractor.extract_many(texts))
    columns = (
        [None if r.error else [mention.to_dict() for mention in r.mentions] for r in results],
        [result.text for result in results],
        [result.error for result in results],
        [result.language for result in results],
        [result.warning for result in results],
    )
    for field, values in zip(added_fields(output), columns, strict=True):
        batch = batch.append_column(field, pa.array(values, field.type))
    return batch
