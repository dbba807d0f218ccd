"""`skillsift train gate`"""

import logging
from pathlib import Path

import click

from skillsift.batch.corpus import read_corpus
from skillsift.cli.options import PATH, overwrite_option
from skillsift.cli.train.common import corpus_files, output_option, provenance, require_torch
from skillsift.core.folders import check_destination

log = logging.getLogger(__name__)


@click.command()
@click.argument("postings", type=PATH, nargs=-1, required=True)
@click.option("--model", type=PATH, required=True, metavar="DIR", help="The tagger to speed up.")
@click.option("--text-column", multiple=True, help="Where the text of postings is. Repeatable.")
@click.option(
    "--lose",
    type=click.FloatRange(0, 0.5, min_open=True),
    default=0.005,
    help="The share of the tagger's mentions that may be skipped.",
)
@output_option
@overwrite_option
def gate(
    postings: tuple[Path, ...],
    model: Path,
    text_column: tuple[str, ...],
    lose: float,
    output: Path,
    overwrite: bool,
) -> None:
    """Save a copy of a tagger that skips sentences with no skill. POSTINGS need no labels."""
    require_torch()
    check_destination(output, overwrite)
    texts = read_corpus(postings, text_column)

    from skillsift.training.gate import add_gate

    add_gate(model, texts, lose, output, provenance(postings=corpus_files(postings)))
    log.info("Saved %s.", output)
