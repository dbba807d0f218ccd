"""The `skillsift` command."""

import gc
import logging
import os
import sys
from importlib import import_module

import click

from skillsift.core.errors import SkillsiftError
from skillsift.core.version import __version__

# Each is the command of that name in the module of that name.
_COMMANDS = ("extract", "link", "evaluate", "train", "taxonomy", "report", "serve")


class _LazyGroup(click.Group):
    """Imports only the command that is run, which keeps a cold start short."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        # Start-up makes 300,000 objects that all stay; by default Python would keep scanning them.
        gc.set_threshold(100_000)
        command: click.Command = getattr(import_module(f"{__name__}.{cmd_name}"), cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:  # as in `skillsift extract … | head`
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(141)
        except (SkillsiftError, OSError) as error:
            logging.getLogger(__name__).error("%s", error)
            ctx.exit(2)
        except KeyboardInterrupt:
            logging.getLogger(__name__).error("Interrupted.")
            ctx.exit(130)


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="skillsift")
def main() -> None:
    """Find the skills that job postings ask for, and link them to ESCO or your own taxonomy."""
    from skillsift.cli.terminal import report_on_stderr

    report_on_stderr()
