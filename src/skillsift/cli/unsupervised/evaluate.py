import click

UNSUPERVISED_COMMANDS: list[click.Command] = []
