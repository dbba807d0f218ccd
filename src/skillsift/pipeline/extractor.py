"""Text to sentences to mentions to links."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any

from skillsift.core.cache import BatchCache
from skillsift.core.errors import SkillsiftError
from skillsift.core.records import Kind, Link, Mention, Posting, Result, hash_text
from skillsift.core.spans import Marked, MeteredMethod
from skillsift.core.usage import Usage
from skillsift.core.version import __version__
from skillsift.index.building import open_index
from skillsift.linking.linker import DEFAULT_THRESHOLD, Linker
from skillsift.linking.mentions import MentionLinker
from skillsift.pipeline.document import Document, Placed
from skillsift.pipeline.postings import MAX_CHARACTERS, PostingLike, batches, numbered, plain_text
from skillsift.pipeline.registry import find_method
from skillsift.pipeline.registry.entry import MethodContext
from skillsift.runtime.encoder import OnnxEncoder
from skillsift.text.markup import MARKUPS, Markup

_SENTENCE_CACHE_BYTES = 24_000_000
_PHRASE_CACHE_BYTES = 10_000_000
_QUOTED_CHARACTERS = 300
# A server takes long over a whole batch, so its results come in steps of about this many sentences.
_METERED_SENTENCES = 128


class Extractor:
    """Finds the skills and knowledge in job postings, and links them to a taxonomy.

    Args:
        method: How mentions are found; see docs/methods.md.
        model: A folder made by `skillsift train tagger`, in place of the embedded tagger.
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
        model = None if model is None else Path(model)
        entry = find_method(method, model, options)
        encoder = OnnxEncoder(threads=threads)
        index = open_index(None if taxonomy is None else Path(taxonomy), encoder, extend_esco)
        threshold = DEFAULT_THRESHOLD if link_threshold is None else link_threshold
        self._method_name = method
        self._method = entry.build(MethodContext(model, index, threads, cache, options))
        self._metered = self._method if isinstance(self._method, MeteredMethod) else None
        self._caches = cache
        self._linker = Linker(index, encoder, threshold)
        self._mentions = MentionLinker(self._linker, split_conjuncts)
        self._markup: Markup = markup
        self._with_text = with_text
        self._mark = BatchCache(
            self._method.mark,
            _SENTENCE_CACHE_BYTES if cache else 0,
            keep=lambda marked: marked.error is None,
        )
        self._accept = BatchCache(self._mentions.accept, _PHRASE_CACHE_BYTES if cache else 0)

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

        A concept scores its best match with the whole text or any mention or conjunct in it.
        """
        if isinstance(texts, str):
            raise TypeError("link takes a list of phrases or sentences.")
        if top < 1:
            raise SkillsiftError("top must be at least 1.")
        texts = list(texts)
        if any(len(text) > MAX_CHARACTERS for text in texts):
            raise SkillsiftError(f"A text to link has over {MAX_CHARACTERS:,} characters.")
        documents = [Document(text) for text in texts]
        queries = []
        for document, marked in zip(documents, self._mark_all(documents), strict=True):
            if error := _first_error(marked):
                raise SkillsiftError(error)
            whole = " ".join(document.sentences) or document.text.encode(errors="replace").decode()
            found = [placed.phrase for placed in document.place(marked)]
            phrases = [whole, *found, *(part for f in found for part in self._mentions.parts(f))]
            queries.append([phrase for phrase in dict.fromkeys(phrases) if phrase.strip()])
        return self._linker.rank_together(queries, top)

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
            "method": {"name": self._method_name, **self._method.describe()},
            "taxonomy": dict(self._linker.index.describe()),
            "settings": {
                "link_threshold": self._linker.threshold,
                "split_conjuncts": self._mentions.split_conjuncts,
                "markup": self._markup,
                "with_text": self._with_text,
            },
        }

    def _extract(self, postings: Sequence[Posting]) -> Iterator[Result]:
        step: list[tuple[Result, Document]] = []
        sentences = 0
        for result, text in map(self._prepare, postings):
            step.append((result, document := Document("" if result.error else text)))
            sentences += len(document.sentences)
            if self._metered and sentences >= _METERED_SENTENCES:
                yield from self._analyse(step)
                step, sentences = [], 0
        if step:
            yield from self._analyse(step)

    def _analyse(self, prepared: Sequence[tuple[Result, Document]]) -> Iterator[Result]:
        """If the method stops the run, the postings before that point still come out."""
        documents = [document for _, document in prepared]
        marks = self._mark_all(documents)
        found = [list(doc.place(marked)) for doc, marked in zip(documents, marks, strict=True)]
        links = iter(self._accept([placed.phrase for group in found for placed in group]))
        for (result, document), group, marked in zip(prepared, found, marks, strict=True):
            if stop := _first_error([sentence for sentence in marked if sentence.stops]):
                raise SkillsiftError(stop)
            mentions = tuple(self._mention(document.text, placed, next(links)) for placed in group)
            yield replace(result, mentions=mentions, error=result.error or _first_error(marked))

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

    def _mark_all(self, documents: Sequence[Document]) -> list[list[Marked]]:
        marked = iter(self._mark([text for document in documents for text in document.sentences]))
        return [list(islice(marked, len(document.sentences))) for document in documents]

    def _mention(self, text: str, placed: Placed, links: tuple[Link, ...]) -> Mention:
        span = placed.span
        kind = span.kind or (self._kinds[links[0].uri] if links else None) or "skill"
        quoted = _quote(text, placed)
        surface, need = text[span.start : span.end], span.need or "unspecified"
        return Mention(surface, span.start, span.end, kind, span.score, quoted, links, need)

    @cached_property
    def _kinds(self) -> dict[str, Kind | None]:
        return {concept.uri: concept.kind for concept in self._linker.index.concepts}


def _first_error(marked: Sequence[Marked]) -> str | None:
    return next((sentence.error for sentence in marked if sentence.error), None)


def _quote(text: str, placed: Placed) -> str:
    """The mention's sentence, cut to a stretch around the mention if it is long."""
    (first, last), span = placed.sentence, placed.span
    room = max(0, _QUOTED_CHARACTERS - (span.end - span.start))
    start = max(first, min(span.start - room // 2, last - _QUOTED_CHARACTERS))
    return text[start : min(last, max(span.end, start + _QUOTED_CHARACTERS))]
