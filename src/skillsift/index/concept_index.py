"""A taxonomy's concepts with a vector each, and the folder that stores them."""

import gzip
import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import astuple
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from skillsift.core.concepts import Concept
from skillsift.core.folders import (
    building_folder,
    fingerprint,
    open_folder,
    reading_folder,
    write_manifest,
)
from skillsift.runtime.network import Floats
from skillsift.taxonomy.rows import merge_concepts

_CONCEPTS_FILE = "concepts.json.gz"
_VECTORS_FILE = "vectors.npy"


class ConceptIndex:
    """`encoder` names what made the vectors, and `content` the concepts that they came from."""

    def __init__(
        self,
        name: str,
        concepts: Sequence[Concept],
        vectors: NDArray[np.int8],
        encoder: str,
        content: str,
    ) -> None:
        self.name = name
        self.concepts = concepts
        self.vectors = vectors
        self.encoder = encoder
        self.content = content

    @classmethod
    def from_vectors(
        cls, name: str, concepts: Sequence[Concept], vectors: Floats, encoder: str
    ) -> "ConceptIndex":
        scaled = 127 * vectors / np.maximum(np.abs(vectors).max(axis=1, keepdims=True), 1e-12)
        return cls(name, concepts, np.rint(scaled).astype(np.int8), encoder, content_of(concepts))

    @classmethod
    def load(cls, path: Path) -> "ConceptIndex":
        settings = (manifest := open_folder(path, "index").manifest)["settings"]
        with reading_folder(path):
            rows = json.loads(gzip.decompress((path / _CONCEPTS_FILE).read_bytes()))
            concepts = [
                Concept(uri, label, kind, tuple(aliases), description, group)
                for uri, label, kind, aliases, description, group in rows
            ]
            vectors = np.load(path / _VECTORS_FILE, allow_pickle=False)
            return cls(
                manifest["name"], concepts, vectors, settings["encoder"], settings["content"]
            )

    def save(self, path: Path, overwrite: bool = False, **about: Any) -> None:
        rows = json.dumps([astuple(concept) for concept in self.concepts], separators=(",", ":"))
        with building_folder(path, overwrite) as folder:
            (folder / _CONCEPTS_FILE).write_bytes(gzip.compress(rows.encode(), mtime=0))
            np.save(folder / _VECTORS_FILE, self.vectors)
            settings = {"encoder": self.encoder, "content": self.content}
            write_manifest(
                folder, "index", settings, name=self.name, concepts=len(self.concepts), **about
            )

    def describe(self) -> Mapping[str, Any]:
        return {
            "name": self.name,
            "concepts": len(self.concepts),
            "content": self.content,
            "encoder": self.encoder,
        }

    def extended_by(self, other: "ConceptIndex") -> "ConceptIndex":
        """Add new concepts, and new labels to those that share an id.

        The added concepts come first, so they win where both taxonomies have a label.
        """
        known = {concept.uri for concept in self.concepts}
        new = [row for row, concept in enumerate(other.concepts) if concept.uri not in known]
        relabelled = [concept for concept in other.concepts if concept.uri in known]
        return ConceptIndex(
            f"{self.name} + {other.name}",
            merge_concepts([*(other.concepts[row] for row in new), *self.concepts, *relabelled]),
            np.concatenate([other.vectors[new], self.vectors]),
            self.encoder,
            fingerprint([self.content, other.content]),
        )

    def coarsened(self) -> "ConceptIndex":
        """The same in 6 bits, which moves a cosine by about 0.001."""
        largest = np.abs(self.vectors).max(axis=1, keepdims=True).clip(min=1)
        vectors = np.rint(self.vectors * (31 / largest)).astype(np.int8)
        return ConceptIndex(self.name, self.concepts, vectors, self.encoder, self.content)

    def similarities(self, queries: Floats) -> Floats:
        """The cosine of each unit query with each concept.

        Queries are rounded to integers small enough for float32 to add their products exactly,
        so a score does not depend on the order in which the BLAS library adds them.
        """
        matrix, lengths = self._matrix
        scale = np.float32(2**23 // (127 * math.ceil(math.sqrt(matrix.shape[1]))))
        scores: Floats = np.rint(queries * scale) @ matrix.T
        scores /= lengths * scale
        return scores

    @cached_property
    def _matrix(self) -> tuple[Floats, Floats]:
        matrix = self.vectors.astype(np.float32)
        return matrix, np.maximum(np.sqrt(np.einsum("ij,ij->i", matrix, matrix)), 1)


def content_of(concepts: Sequence[Concept]) -> str:
    return fingerprint([astuple(concept) for concept in concepts])
