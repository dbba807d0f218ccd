"""`skillsift taxonomy`"""

import logging
from dataclasses import replace
from pathlib import Path

import click

from skillsift.cli.options import PATH, overwrite_option
from skillsift.cli.unsupervised.taxonomy import stats, suggest
from skillsift.core.folders import check_destination
from skillsift.index.building import build_index, open_index
from skillsift.index.taxonomy_files import read_taxonomy
from skillsift.runtime.encoder import OnnxEncoder

log = logging.getLogger(__name__)


@click.group(commands=[stats, suggest])
def taxonomy() -> None:
    """Work with ESCO, O*NET or your own list of skills."""


@taxonomy.command()
@click.argument("file", type=PATH)
@click.option("-o", "--output", type=PATH, required=True, metavar="DIR")
@click.option("--name", help="What runs record it as. [default: the file's name]")
@click.option("--licence", help="The taxonomy's licence and attribution, for the manifest.")
@click.option("--extend-esco", is_flag=True, help="Save it together with the embedded ESCO.")
@click.option("--labels-only", is_flag=True, help="Neither encode nor store descriptions.")
@overwrite_option
def build(
    file: Path,
    output: Path,
    name: str | None,
    licence: str | None,
    extend_esco: bool,
    labels_only: bool,
    overwrite: bool,
) -> None:
    """Save a taxonomy's index as a folder, to pass as --taxonomy."""
    check_destination(output, overwrite)
    encoder = OnnxEncoder()
    if labels_only:
        concepts = [replace(concept, description="") for concept in read_taxonomy(file)]
        index = build_index(file.name, concepts, encoder)
    else:
        index = open_index(file, encoder)
    if extend_esco:
        index = open_index(None, encoder).extended_by(index)
    index.name = name or index.name
    index.save(output, overwrite, licence=licence)
    log.info(f"Saved {len(index.concepts):,} concepts in %s.", output)
