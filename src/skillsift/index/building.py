"""Concept vectors: computed once for a taxonomy and an encoder, then read from the cache."""

import logging
import os
import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np
import platformdirs

from skillsift.core.concepts import Concept
from skillsift.core.errors import SkillsiftError
from skillsift.core.folders import EMBEDDED, fingerprint
from skillsift.core.progress import track
from skillsift.index.concept_index import ConceptIndex, content_of
from skillsift.index.taxonomy_files import read_taxonomy
from skillsift.runtime.encoder import Encoder, normalise
from skillsift.runtime.network import Floats

log = logging.getLogger(__name__)

# Beside a weight of 1 for the label.
_ALIASES_WEIGHT = 1.0
_DESCRIPTION_WEIGHT = 0.5
_STEP = 256


def cache_folder() -> Path:
    return Path(os.environ.get("SKILLSIFT_CACHE") or platformdirs.user_cache_dir("skillsift"))


def open_index(taxonomy: Path | None, encoder: Encoder, extend_esco: bool = False) -> ConceptIndex:
    """The index of a taxonomy file or saved index; without one, of the embedded ESCO."""
    if taxonomy is None and extend_esco:
        raise SkillsiftError("To extend ESCO, name a taxonomy to extend it with.")
    path = taxonomy or EMBEDDED / "esco"
    if path.is_dir():
        index = ConceptIndex.load(path)
        if index.encoder != encoder.fingerprint:
            index = _cached_index(index.name, index.concepts, encoder)
    else:
        index = _cached_index(path.name, read_taxonomy(path), encoder)
    return open_index(None, encoder).extended_by(index) if extend_esco else index


def build_index(name: str, concepts: Sequence[Concept], encoder: Encoder) -> ConceptIndex:
    starts = track(range(0, len(concepts), _STEP), f"Indexing {name}")
    vectors = [_vectors(concepts[start : start + _STEP], encoder) for start in starts]
    return ConceptIndex.from_vectors(name, concepts, np.concatenate(vectors), encoder.fingerprint)


def _vectors(concepts: Sequence[Concept], encoder: Encoder) -> Floats:
    """A blend of each concept's label, its aliases and its description."""
    texts = {text for c in concepts for text in (c.label, c.description, *c.aliases) if text}
    vector_of = dict(zip(texts, encoder.encode(list(texts)), strict=True))
    blends = []
    for concept in concepts:
        blend = vector_of[concept.label].copy()
        if concept.aliases:
            blend += _ALIASES_WEIGHT * np.mean([vector_of[a] for a in concept.aliases], axis=0)
        if concept.description:
            blend += _DESCRIPTION_WEIGHT * vector_of[concept.description]
        blends.append(blend)
    return normalise(np.array(blends))


def _cached_index(name: str, concepts: Sequence[Concept], encoder: Encoder) -> ConceptIndex:
    key = [content_of(concepts), encoder.fingerprint, _ALIASES_WEIGHT, _DESCRIPTION_WEIGHT]
    path = cache_folder() / "indexes" / fingerprint(key)
    if path.exists():
        with suppress(SkillsiftError):
            index = ConceptIndex.load(path)
            index.name = name
            return index
        shutil.rmtree(path, ignore_errors=True)
    index = build_index(name, concepts, encoder)
    try:
        index.save(path)
    except (OSError, SkillsiftError) as error:
        if not path.exists():  # else another process has just saved the same index
            log.warning("The index of %s could not be cached: %s", name, error)
    return index
