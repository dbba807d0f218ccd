"""The `evaluate` subcommands that come from Nguyen et al. 2024."""

import click

from skillsift.cli.llm.analysis import conjoined, errors
from skillsift.cli.llm.grid import grid

LLM_COMMANDS: list[click.Command] = [errors, conjoined, grid]
