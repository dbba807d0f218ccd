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
    # Of the postings, for a method that embeds a model for each; else of the taxonomy's labels.
    language: str = "en"


@dataclass(frozen=True)
class MethodEntry:
    build: Callable[[MethodContext], Method]
    options: tuple[str, ...] = ()
    takes_model: bool = False
    embeds_model: bool = False
    matches_labels: bool = False
    # False for a method whose limits must hold for the whole run, and so in one process.
    forks: bool = True
