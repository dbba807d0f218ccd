"""What the qualify stage has learned, and the file that holds it."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from skillsift.core.folders import EMBEDDED
from skillsift.qualifying.features import Table
from skillsift.qualifying.zones import ZoneModel

_FORMAT = 2
_TABLES = ("need", "mention", "degree", "experience", "education")


@dataclass(frozen=True)
class Weights:
    zones: ZoneModel
    need: Table
    mention: Table
    degree: Table
    experience: Table
    education: Table

    def save(self, path: Path) -> None:
        arrays: dict[str, Any] = {
            f"zones.{name}": array for name, array in self.zones.arrays.items()
        }
        tables = {"vectors": self.zones.vectors} | {name: getattr(self, name) for name in _TABLES}
        for name, table in tables.items():
            arrays[f"{name}.rows"] = np.frombuffer("\0".join(table.rows).encode(), np.uint8)
            arrays[f"{name}.values"], arrays[f"{name}.scale"] = table.values, np.array(table.scale)
        np.savez_compressed(path, allow_pickle=False, format=_FORMAT, **arrays)

    @classmethod
    def load(cls, path: Path) -> "Weights":
        with np.load(path) as stored:

            def table(name: str) -> Table:
                names = stored[f"{name}.rows"].tobytes().decode().split("\0")
                rows = {feature: row for row, feature in enumerate(names, 1)}
                return Table(rows, stored[f"{name}.values"], float(stored[f"{name}.scale"]))

            zones = {n.removeprefix("zones."): stored[n] for n in stored if n.startswith("zones.")}
            return cls(ZoneModel(table("vectors"), zones), *map(table, _TABLES))


@cache
def embedded_weights() -> Weights:
    return Weights.load(EMBEDDED / "qualifiers.npz")
