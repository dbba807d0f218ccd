"""The flags that set up an extractor, shared by every command that has one."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

import click

from skillsift.cli.llm.options import LLM_OPTIONS
from skillsift.cli.unsupervised.options import UNSUPERVISED_OPTIONS
from skillsift.formats.labelled import LAYERS
from skillsift.linking.linker import DEFAULT_THRESHOLD
from skillsift.pipeline.registry import METHODS

Command = TypeVar("Command", bound=Callable[..., Any])

PATH = click.Path(path_type=Path)

json_option = click.option("--json", "as_json", is_flag=True, help="Write JSON, as in a pipe.")
overwrite_option = click.option("--overwrite", is_flag=True, help="Replace an existing output.")
layers_option = click.option(
    "--layers",
    type=click.Choice(LAYERS),
    default="both",
    show_default=True,
    help="The kinds of span to use. 'merged' is their union, without kinds.",
)

# Each is named after an argument of Extractor, and is None unless the user gives it.
_EXTRACTOR_OPTIONS = [
    click.option("--method", type=click.Choice(list(METHODS)), help="[default: tagger]"),
    click.option(
        "--model", type=PATH, metavar="DIR", help="`fast`, or a folder from `train tagger`."
    ),
    click.option("--linker", type=PATH, metavar="DIR", help="A folder made by `train linker`."),
    click.option("--language", metavar="L", help="en, de, fr or da. [default: identified]"),
    click.option("--taxonomy", type=PATH, metavar="FILE", help="Link to this in place of ESCO."),
    click.option("--extend-esco", is_flag=True, default=None, help="Add --taxonomy to ESCO."),
    click.option(
        "--link-threshold",
        type=click.FloatRange(0, 1),
        help=f"Leave mentions unlinked below this score. [default: {DEFAULT_THRESHOLD}]",
    ),
    click.option("--no-cache", is_flag=True, default=None, help="Compute repeated text again."),
    *UNSUPERVISED_OPTIONS,
    *LLM_OPTIONS,
]


def extractor_options(command: Command) -> Command:
    for option in reversed(_EXTRACTOR_OPTIONS):
        command = option(command)
    return command


def extractor_settings(flags: Mapping[str, Any]) -> dict[str, Any]:
    """The arguments for an Extractor."""
    settings = {name: value for name, value in flags.items() if value not in (None, ())}
    settings["cache"] = not settings.pop("no_cache", False)
    return settings
