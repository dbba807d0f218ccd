"""The method and the linker that serve each language, loaded when a posting first needs them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from skillsift.core.cache import BatchCache
from skillsift.core.folders import embedded, tagger_folder
from skillsift.core.records import Link
from skillsift.core.spans import Marked, Method
from skillsift.index.building import Taxonomy
from skillsift.linking.linker import Linker
from skillsift.linking.mentions import MentionLinker
from skillsift.pipeline.registry.entry import MethodContext, MethodEntry
from skillsift.runtime.encoder import OnnxEncoder
from skillsift.text.language import ENGLISH, LANGUAGES

_SENTENCE_CACHE_BYTES = 24_000_000
_PHRASE_CACHE_BYTES = 10_000_000
# Stands for every language that is not served, so that they share one route.
_OTHER = "other"


@dataclass(frozen=True)
class Route:
    method: Method
    mark: Callable[[Sequence[str]], Sequence[Marked]]
    linker: Linker
    mentions: MentionLinker
    accept: Callable[[Sequence[str]], Sequence[tuple[Link, ...]]]


class Routes:
    """`context` gives a method's settings, once its index is known."""

    def __init__(
        self,
        entry: MethodEntry,
        context: Callable[..., MethodContext],
        taxonomy: Taxonomy,
        linker: Path | None,
        threshold: float,
        split_conjuncts: bool,
        threads: int | None,
        caches: bool,
    ) -> None:
        self._entry = entry
        self._context = context
        self._taxonomy = taxonomy
        self._linker_folder = linker
        self._threshold = threshold
        self._split_conjuncts = split_conjuncts
        self._threads = threads
        self._caches = caches
        self._route = cache(self._build_route)
        self._linker = cache(self._build_linker)
        self._methods: dict[str, tuple[Method, BatchCache[Marked]]] = {}

    def __getitem__(self, language: str) -> Route:
        return self._route(language if language in LANGUAGES else _OTHER)

    def warning(self, language: str) -> str | None:
        """Why few mentions need not mean few skills."""
        if self._entry.matches_labels:
            if language == self._taxonomy.language:
                return None
            return (
                f"The posting is in '{language}' and the taxonomy's labels are in "
                f"'{self._taxonomy.language}', so skills may be missed."
            )
        if language in LANGUAGES:
            return None
        return f"The language '{language}' is not served, so skills may be missed."

    def _build_route(self, language: str) -> Route:
        # Labels in another language need the multilingual encoder, even for an English posting.
        spoken = self._taxonomy.language if language == ENGLISH else language
        linker = self._linker(self._linker_folder or embedded("encoder", spoken), spoken == ENGLISH)
        context = self._context(index=linker.index, language=self._taxonomy.language)
        key = ""
        if self._entry.embeds_model:
            context = replace(context, language=language)
            key = str(tagger_folder(context.model, language))
        if key not in self._methods:
            method = self._entry.build(context)
            size = _SENTENCE_CACHE_BYTES * self._caches
            self._methods[key] = method, BatchCache(method.mark, size, lambda m: m.error is None)
        mentions = MentionLinker(linker, self._split_conjuncts, language)
        accept = BatchCache(mentions.accept, _PHRASE_CACHE_BYTES * self._caches)
        return Route(*self._methods[key], linker, mentions, accept)

    def _build_linker(self, folder: Path, is_english: bool) -> Linker:
        encoder = OnnxEncoder(folder, self._threads)
        return Linker(self._taxonomy.index(encoder), encoder, self._threshold, is_english)
