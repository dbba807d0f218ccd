"""`skillsift train`"""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from skillsift.cli.options import PATH, layers_option, overwrite_option
from skillsift.core.errors import require_extra
from skillsift.core.folders import file_checksum
from skillsift.formats.labelled import Layers, read_examples
from skillsift.index.taxonomy_files import read_taxonomy
from skillsift.taxonomy.labels import without_qualifier
from skillsift.training.settings import DEFAULT_BASE, TrainingSettings

log = logging.getLogger(__name__)

_DEFAULTS = TrainingSettings()
_TRAIN_MODULES = ("torch", "transformers", "onnx", "onnxscript")
_LONGEST_TERM = 3

output_option = click.option("-o", "--output", type=PATH, required=True, metavar="DIR")
base_option = click.option(
    "--base", default=DEFAULT_BASE, show_default=True, help="A Hugging Face name or folder."
)
licence_option = click.option("--licence", help="The model's licence, for its manifest.")


@click.group(context_settings={"show_default": True})
def train() -> None:
    """Make models. Needs the 'train' extra."""


@train.command()
@click.argument("data", type=PATH, nargs=-1, required=True)
@click.option("--dev", type=PATH, required=True, help="Labelled data that picks the best epoch.")
@output_option
@base_option
@layers_option
@click.option("--epochs", type=click.IntRange(1), default=_DEFAULTS.epochs)
@click.option("--learning-rate", type=click.FloatRange(0, 1), default=_DEFAULTS.learning_rate)
@click.option("--batch-size", type=click.IntRange(1), default=_DEFAULTS.batch_size)
@click.option("--seed", type=click.IntRange(0, 2**32), default=_DEFAULTS.seed)
@click.option("--device", type=click.Choice(["auto", "cpu", "cuda"]), default=_DEFAULTS.device)
@click.option("--restore-commas", is_flag=True, help="For data that lost them, as SkillSpan has.")
@click.option(
    "--terms", type=PATH, multiple=True, help="A taxonomy whose short labels vary knowledge spans."
)
@licence_option
@overwrite_option
def tagger(
    data: tuple[Path, ...],
    dev: Path,
    output: Path,
    layers: Layers,
    terms: tuple[Path, ...],
    licence: str | None,
    overwrite: bool,
    **settings: Any,
) -> None:
    """Fine-tune an encoder on labelled DATA, and save a folder for --model."""
    require_extra("train", *_TRAIN_MODULES)
    examples = [example for file in data for example in read_examples(file, layers)]
    dev_examples = read_examples(dev, layers)

    from skillsift.training.tagger import train_tagger

    scores = train_tagger(
        examples,
        dev_examples,
        output,
        TrainingSettings(**settings),
        terms=_knowledge_terms(terms),
        about={"licence": licence, "data": provenance(train=data, dev=[dev], terms=terms)},
        overwrite=overwrite,
    )
    log.info("Saved %s, with dev strict F1 %s.", output, scores.strict.f1)


@train.command("export-encoder")
@output_option
@base_option
@licence_option
@overwrite_option
def export_encoder(output: Path, base: str, licence: str | None, overwrite: bool) -> None:
    """Pack a sentence encoder, without training it, as the embedded linker is packed."""
    require_extra("train", *_TRAIN_MODULES)

    from skillsift.training import export

    export.export_encoder(base, output, licence, overwrite)


def provenance(**roles: Sequence[Path]) -> dict[str, list[dict[str, str]]]:
    """Names and checksums, but no folders: a model is shared, and its maker's paths are not."""
    return {
        role: [{"file": file.name, "sha256": file_checksum(file)} for file in files]
        for role, files in roles.items()
        if files
    }


def _knowledge_terms(files: Sequence[Path]) -> list[str]:
    concepts = (concept for file in files for concept in read_taxonomy(file))
    labels = (without_qualifier(concept.label) for concept in concepts if concept.kind != "skill")
    return [label for label in labels if len(label.split()) <= _LONGEST_TERM]
