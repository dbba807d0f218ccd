"""`skillsift train shrink`"""

import logging
from pathlib import Path

import click

from skillsift.batch.corpus import read_corpus
from skillsift.cli.options import PATH
from skillsift.cli.train.common import base_option, output_option, require_torch
from skillsift.core.errors import SkillsiftError

log = logging.getLogger(__name__)


@click.command()
@click.argument("texts", type=PATH, nargs=-1)
@output_option
@base_option
@click.option("--keep-layers", type=click.IntRange(1), help="Keep only the lowest layers.")
@click.option("--subwords", type=click.IntRange(1), default=30_000, help="The most to keep.")
def shrink(
    texts: tuple[Path, ...], output: Path, base: str, keep_layers: int | None, subwords: int
) -> None:
    """Save a smaller copy of an encoder, to pass as --base.

    With TEXTS, one file for each language, it keeps only the subwords that they use most.
    """
    require_torch()
    if output.exists():
        raise SkillsiftError(f"{output} exists. Choose another name.")
    corpora = [read_corpus([file]) for file in texts]

    from skillsift.training.shrinking import shrink_encoder

    shrink_encoder(base, output, keep_layers, corpora, subwords)
    log.info("Saved %s.", output)
