"""The ways in which a taxonomy words its concepts, as a posting would write them."""

from collections.abc import Iterable

from skillsift.core.concepts import Concept
from skillsift.core.errors import SkillsiftError
from skillsift.taxonomy.labels import without_qualifier


def wordings(concepts: Iterable[Concept], aliases: bool = False) -> list[str]:
    """Each distinct label once, without its bracketed qualifier."""
    labels = (
        " ".join(without_qualifier(label).split())
        for concept in concepts
        for label in (concept.label, *(concept.aliases if aliases else ()))
    )
    distinct = [label for label in dict.fromkeys(labels) if any(map(str.isalnum, label))]
    if not distinct:
        raise SkillsiftError("No label of the taxonomy holds a letter or a digit.")
    return distinct
