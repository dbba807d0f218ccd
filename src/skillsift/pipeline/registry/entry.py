"""How the pipeline builds a method."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from skillsift.core.spans import Method
from skillsift.index.concept_index import ConceptIndex


@dataclass(frozen=True)
class MethodContext:
    """What a method may build on. `options` are the settings that only it knows."""

    model: Path | None
    index: ConceptIndex
    threads: int | None
    cache: bool
    options: Mapping[str, Any]


@dataclass(frozen=True)
class MethodEntry:
    build: Callable[[MethodContext], Method]
    options: tuple[str, ...] = ()
    takes_model: bool = False
    # False for a method whose limits must hold for the whole run, and so in one process.
    forks: bool = True
