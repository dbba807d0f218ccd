"""Text to sentences to mentions to links."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar

from skillsift.core.errors import SkillsiftError
from skillsift.core.records import Kind, Link, Mention, Posting, Result, hash_text
from skillsift.core.spans import Marked, MeteredMethod
from skillsift.core.usage import Usage
from skillsift.core.version import __version__
from skillsift.index.building import Taxonomy
from skillsift.linking.linker import DEFAULT_THRESHOLD
from skillsift.pipeline.document import Document, Placed
from skillsift.pipeline.postings import MAX_CHARACTERS, PostingLike, batches, numbered, plain_text
from skillsift.pipeline.registry import find_method
from skillsift.pipeline.registry.entry import MethodContext
from skillsift.pipeline.routes import Route, Routes
from skillsift.text.language import ENGLISH
from skillsift.text.markup import MARKUPS, Markup

Outcome = TypeVar("Outcome")

_QUOTED_CHARACTERS = 300
# A server takes long over a whole batch, so its results come in steps of about this many sentences.
_METERED_SENTENCES = 128


class Extractor:
    """Finds the skills and knowledge in job postings, and links them to a taxonomy.

    Args:
        method: How mentions are found; see docs/methods.md.
        model: "fast" for the smaller embedded tagger, or a folder made by `skillsift train tagger`.
        linker: A folder made by `skillsift train linker`, in place of the embedded encoder.
        language: The postings' language, as a code such as "de". By default each is identified.
        taxonomy: A taxonomy file or saved index, in place of the embedded ESCO.
        extend_esco: Add `taxonomy` to ESCO instead.
        link_threshold: The score below which a mention stays unlinked.
        split_conjuncts: Link "install and repair boilers" once for each verb.
        markup: Whether to read text as HTML or Markdown.
        with_text: Put the analysed text in every result.
        cache: Compute repeated sentences and phrases once.
        threads: How many cores to use; by default, all.
        options: Settings of the chosen method.
    """

    def __init__(
        self,
        *,
        method: str = "tagger",
        model: str | PathLike[str] | None = None,
        linker: str | PathLike[str] | None = None,
        language: str | None = None,
        taxonomy: str | PathLike[str] | None = None,
        extend_esco: bool = False,
        link_threshold: float | None = None,
        split_conjuncts: bool = True,
        markup: Markup = "auto",
        with_text: bool = False,
        cache: bool = True,
        threads: int | None = None,
        **options: Any,
    ) -> None:
        if markup not in MARKUPS:
            raise SkillsiftError(f"markup is one of {', '.join(MARKUPS)}, not {markup!r}.")
        if language is not None and not re.fullmatch("[a-z]{2,3}", language := language.lower()):
            raise SkillsiftError(f"language is a code such as en, de, fr or da, not {language!r}.")
        entry = find_method(method, _path(model), options)
        self._routes = Routes(
            entry,
            partial(MethodContext, _path(model), threads=threads, cache=cache, options=options),
            Taxonomy(_path(taxonomy), extend_esco),
            _path(linker),
            DEFAULT_THRESHOLD if link_threshold is None else link_threshold,
            split_conjuncts,
            threads,
            cache,
        )
        self._main = self._routes[language or ENGLISH]
        self._metered = self._main.method if isinstance(self._main.method, MeteredMethod) else None
        self._method_name = method
        self._language = language
        self._caches = cache
        self._markup: Markup = markup
        self._with_text = with_text

    def extract(self, posting: PostingLike) -> Result:
        """Analyse one posting: a string, or a mapping with `text` and optionally `id`."""
        return next(self.extract_many([posting]))

    def extract_many(self, postings: Iterable[PostingLike]) -> Iterator[Result]:
        """A result for each posting, lazily and in order. A bad posting fails alone."""
        if isinstance(postings, str | Mapping):
            raise TypeError("extract_many takes several postings; for one, call extract.")
        return (result for batch in batches(numbered(postings)) for result in self._extract(batch))

    def link(self, texts: Iterable[str], top: int = 5) -> list[list[Link]]:
        """The `top` concepts for each phrase or sentence, best first, whatever their score.

        A concept may match the whole text, or any mention or conjunct in it.
        """
        if isinstance(texts, str):
            raise TypeError("link takes a list of phrases or sentences.")
        if top < 1:
            raise SkillsiftError("top must be at least 1.")
        texts = list(texts)
        if any(len(text) > MAX_CHARACTERS for text in texts):
            raise SkillsiftError(f"A text to link has over {MAX_CHARACTERS:,} characters.")
        return self._by_language(list(map(self._document, texts)), partial(_rank, top=top))

    @property
    def usage(self) -> Usage | None:
        """The requests and tokens spent so far, if the method asks a server."""
        return self._metered.usage if self._metered else None

    def estimate(self, postings: Iterable[PostingLike]) -> Usage:
        """The requests and tokens that these postings would take. Nothing is sent."""
        if self._metered is None:
            raise SkillsiftError(f"The method '{self._method_name}' sends nothing to estimate.")
        if isinstance(postings, str | Mapping):
            raise TypeError("estimate takes several postings.")
        usage = Usage()
        seen: set[str] = set()
        for batch in batches(numbered(postings)):
            texts = (self._prepare(posting)[1] for posting in batch)
            sentences = {hash_text(s): s for text in texts for s in Document(text).sentences}
            usage += self._metered.estimate([s for key, s in sentences.items() if key not in seen])
            seen.update(sentences if self._caches else ())
        return usage

    def describe(self) -> dict[str, Any]:
        """The versions and settings that decide the results, as JSON values."""
        return {
            "skillsift": __version__,
            "method": {"name": self._method_name, **self._main.method.describe()},
            "taxonomy": dict(self._main.linker.index.describe()),
            "settings": {
                "link_threshold": self._main.linker.threshold,
                "split_conjuncts": self._main.mentions.split_conjuncts,
                "language": self._language,
                "markup": self._markup,
                "with_text": self._with_text,
            },
        }

    def _extract(self, postings: Sequence[Posting]) -> Iterator[Result]:
        step: list[tuple[Result, Document]] = []
        sentences = 0
        for result, text in map(self._prepare, postings):
            step.append((result, document := self._document("" if result.error else text)))
            sentences += len(document.sentences)
            if self._metered and sentences >= _METERED_SENTENCES:
                yield from self._analyse(step)
                step, sentences = [], 0
        if step:
            yield from self._analyse(step)

    def _analyse(self, prepared: Sequence[tuple[Result, Document]]) -> Iterator[Result]:
        """If the method stops the run, the postings before that point still come out."""
        outcomes = self._by_language([document for _, document in prepared], _find)
        for (result, document), (marked, found) in zip(prepared, outcomes, strict=True):
            if stop := _first_error([sentence for sentence in marked if sentence.stops]):
                raise SkillsiftError(stop)
            yield replace(
                result,
                mentions=tuple(self._mention(document.text, *each) for each in found),
                error=result.error or _first_error(marked),
                language=document.language,
                warning=self._routes.warning(document.language) if document.sentences else None,
            )

    def _document(self, text: str) -> Document:
        return Document(text, self._language)

    def _by_language(
        self, documents: Sequence[Document], work: Callable[[Route, list[Document]], list[Outcome]]
    ) -> list[Outcome]:
        groups = defaultdict(list)
        for document in documents:
            groups[document.language].append(document)
        done = {key: iter(work(self._routes[key], group)) for key, group in groups.items()}
        return [next(done[document.language]) for document in documents]

    def _prepare(self, posting: Posting) -> tuple[Result, str]:
        """A posting's result, still without mentions, and the text to analyse."""
        try:
            text, error = plain_text(posting, self._markup), None
        except ValueError as failure:
            text, error = "", str(failure)
        carried = error is None and (self._with_text or text != posting.text)
        digest = hash_text(text)
        result = Result(
            str(posting.id), digest, (), error, text if carried else None, posting.fields
        )
        return result, text

    def _mention(self, text: str, placed: Placed, links: tuple[Link, ...]) -> Mention:
        span = placed.span
        kind = span.kind or (self._kinds[links[0].uri] if links else None) or "skill"
        quoted = _quote(text, placed)
        surface, need = text[span.start : span.end], span.need or "unspecified"
        return Mention(surface, span.start, span.end, kind, span.score, quoted, links, need)

    @cached_property
    def _kinds(self) -> dict[str, Kind | None]:
        return {concept.uri: concept.kind for concept in self._main.linker.index.concepts}


def _path(path: str | PathLike[str] | None) -> Path | None:
    return None if path is None else Path(path)


def _mark(route: Route, documents: Sequence[Document]) -> list[list[Marked]]:
    marked = iter(route.mark([text for document in documents for text in document.sentences]))
    return [list(islice(marked, len(document.sentences))) for document in documents]


def _find(
    route: Route, documents: Sequence[Document]
) -> list[tuple[list[Marked], list[tuple[Placed, tuple[Link, ...]]]]]:
    """Each document's marked sentences, and its spans with their links."""
    marks = _mark(route, documents)
    found = [list(doc.place(marked)) for doc, marked in zip(documents, marks, strict=True)]
    links = iter(route.accept([placed.phrase for group in found for placed in group]))
    linked = [[(placed, next(links)) for placed in group] for group in found]
    return list(zip(marks, linked, strict=True))


def _rank(route: Route, documents: Sequence[Document], top: int) -> list[list[Link]]:
    queries = []
    for document, marked in zip(documents, _mark(route, documents), strict=True):
        if error := _first_error(marked):
            raise SkillsiftError(error)
        whole = " ".join(document.sentences) or document.text.encode(errors="replace").decode()
        found = [placed.phrase for placed in document.place(marked)]
        phrases = [whole, *found, *(part for f in found for part in route.mentions.parts(f))]
        queries.append([phrase for phrase in dict.fromkeys(phrases) if phrase.strip()])
    return route.linker.rank_together(queries, top)


def _first_error(marked: Sequence[Marked]) -> str | None:
    return next((sentence.error for sentence in marked if sentence.error), None)


def _quote(text: str, placed: Placed) -> str:
    """The mention's sentence, cut to a stretch around the mention if it is long."""
    (first, last), span = placed.sentence, placed.span
    room = max(0, _QUOTED_CHARACTERS - (span.end - span.start))
    start = max(first, min(span.start - room // 2, last - _QUOTED_CHARACTERS))
    return text[start : min(last, max(span.end, start + _QUOTED_CHARACTERS))]
