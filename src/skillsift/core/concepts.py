"""An entry of a taxonomy."""

from dataclasses import dataclass

from skillsift.core.records import Kind


@dataclass(frozen=True, slots=True)
class Concept:
    """`aliases` are for matching only; results show `label`."""

    uri: str
    label: str
    kind: Kind | None = None
    aliases: tuple[str, ...] = ()
    description: str = ""
    group: str = ""
