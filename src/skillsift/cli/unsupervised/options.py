"""The flags of the methods that need no labelled data."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from skillsift.methods import settings

_COLUMNS = "skillsift.contexts_columns"


def _remember_columns(context: click.Context, _flag: click.Parameter, names: Sequence[str]) -> None:
    context.meta[_COLUMNS] = names


def _read_contexts(
    context: click.Context, _flag: click.Parameter, paths: Sequence[Path]
) -> tuple[str, ...] | None:
    if not paths:
        if context.meta.get(_COLUMNS):
            raise click.UsageError("--contexts-column needs --contexts.")
        return None
    from skillsift.batch.corpus import read_corpus

    return tuple(read_corpus(paths, context.meta.get(_COLUMNS, ())))


def _switch(name: str, help: str) -> Any:
    return click.option(name, is_flag=True, default=None, help=help)


contexts_option = click.option(
    "--contexts",
    type=click.Path(path_type=Path),
    multiple=True,
    callback=_read_contexts,
    help="aoc, wse: postings in which to find each label's contexts. Repeatable.",
)
contexts_column_option = click.option(
    "--contexts-column",
    multiple=True,
    is_eager=True,  # reading --contexts needs it
    expose_value=False,
    callback=_remember_columns,
    help="Where the text of --contexts is. Repeatable.",
)

UNSUPERVISED_OPTIONS: list[Any] = [
    _switch("--aliases", "exact, lemma: match alternative labels too."),
    _switch("--substrings", "exact, lemma: match inside words too."),
    click.option("--lemma-language", metavar="CODE", help="lemma: [default: the taxonomy's]"),
    click.option(
        "--pos-sequences",
        type=click.IntRange(1),
        help=f"pos: how many sequences to match. [default: {settings.POS_SEQUENCES}]",
    ),
    click.option(
        "--encoder",
        metavar="NAME",
        help="iso, aoc, wse, weak: a Hugging Face name or folder. "
        f"[default: {settings.PAPER_ENCODER}; for weak, {settings.WEAK_ENCODER}]",
    ),
    click.option(
        "--threshold",
        type=click.FloatRange(0, 1),
        help="iso, aoc, wse, weak: the score that makes a mention; 0 for none. "
        f"[default: {settings.PAPER_THRESHOLD}; for weak, {settings.WEAK_THRESHOLD}]",
    ),
    _switch("--one-span", "pos, iso, aoc, wse, weak: keep only a sentence's best mention."),
    click.option(
        "--ngrams",
        type=click.Choice(settings.NGRAM_MODES),
        help="iso, aoc, wse: how to encode n-grams. [default: sentence; for iso, isolated]",
    ),
    contexts_option,
    contexts_column_option,
    click.option(
        "--max-contexts",
        type=click.IntRange(1),
        help=f"aoc, wse: the most contexts of one label. [default: {settings.MAX_CONTEXTS}]",
    ),
]
