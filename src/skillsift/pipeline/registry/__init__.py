"""Which method a name stands for."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from skillsift.core.errors import SkillsiftError
from skillsift.core.folders import tagger_folder
from skillsift.methods.tagger import Tagger
from skillsift.pipeline.registry.entry import MethodEntry
from skillsift.pipeline.registry.llm import LLM_METHODS
from skillsift.pipeline.registry.unsupervised import UNSUPERVISED_METHODS

METHODS: dict[str, MethodEntry] = {
    "tagger": MethodEntry(
        lambda context: Tagger.load(
            tagger_folder(context.model, context.language), context.threads
        ),
        takes_model=True,
        embeds_model=True,
    ),
    **{name: replace(entry, matches_labels=True) for name, entry in UNSUPERVISED_METHODS.items()},
    **LLM_METHODS,
}


def find_method(name: str, model: Path | None, options: Mapping[str, Any]) -> MethodEntry:
    """Refuses a setting that the method would ignore."""
    if name not in METHODS:
        raise SkillsiftError(f"There is no method {name!r}. Choose from: {', '.join(METHODS)}.")
    entry = METHODS[name]
    unused = [option for option in options if option not in entry.options]
    if model is not None and not entry.takes_model:
        unused.append("model")
    if unused:
        raise SkillsiftError(f"The method '{name}' has no use for: {', '.join(unused)}.")
    return entry
