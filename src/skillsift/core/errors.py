"""Errors whose message is written for the user."""

from importlib.util import find_spec


class SkillsiftError(Exception):
    """A wrong call, or a file or folder that cannot be used."""


def require_extra(extra: str, *modules: str) -> None:
    """Name the install command if an optional dependency is missing."""
    for module in modules:
        if find_spec(module) is None:
            raise SkillsiftError(
                f"This needs the '{extra}' extra ({module} is not installed). "
                f'In your skillsift checkout, run: pip install ".[{extra}]"'
            )
