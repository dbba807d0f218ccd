import click

LLM_COMMANDS: list[click.Command] = []
