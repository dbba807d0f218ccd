"""The methods that need a taxonomy and no labelled data.

Each builder imports its method, so that the default start pays for none of them.
"""

import logging
import multiprocessing
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from functools import partial
from os import PathLike, fspath
from typing import TYPE_CHECKING, Any

from skillsift.core.errors import SkillsiftError
from skillsift.core.spans import Method
from skillsift.index.building import cache_folder
from skillsift.methods import settings
from skillsift.methods.selection import Selection
from skillsift.pipeline.document import Document
from skillsift.pipeline.registry.entry import MethodContext, MethodEntry
from skillsift.taxonomy.wordings import wordings

if TYPE_CHECKING:
    from skillsift.methods.similarity.representations import Representation
    from skillsift.runtime.word_encoder import WordEncoder

log = logging.getLogger(__name__)


def _exact(context: MethodContext) -> Method:
    from skillsift.methods.lexical.labels import LabelMatcher

    chosen = _switches(context.options, "aliases", "substrings")
    labels = wordings(context.index.concepts, chosen["aliases"])
    return LabelMatcher(labels, chosen, substrings=chosen["substrings"])


def _lemma(context: MethodContext) -> Method:
    from skillsift.methods.lexical.labels import LabelMatcher
    from skillsift.text.lemmas import LEMMATISER, check_language, lemma_keys

    language = context.options.get("lemma_language", context.language)
    check_language(language)
    chosen = _switches(context.options, "aliases", "substrings")
    return LabelMatcher(
        wordings(context.index.concepts, chosen["aliases"]),
        {**chosen, "lemmatiser": LEMMATISER, "lemma_language": language},
        partial(lemma_keys, language=language),
        chosen["substrings"],
    )


def _pos(context: MethodContext) -> Method:
    from skillsift.methods.lexical.pos import PosMatcher

    return PosMatcher(
        wordings(context.index.concepts),
        _count(context.options, "pos_sequences", settings.POS_SEQUENCES),
        bool(context.options.get("one_span")),
    )


def _similarity(representation: "Representation", context: MethodContext) -> Method:
    from skillsift.methods.similarity import representations
    from skillsift.methods.similarity.matching import NgramMatcher

    options = context.options
    selection = _selection(options, settings.PAPER_THRESHOLD)
    ngrams = options.get("ngrams", "isolated" if representation == "iso" else "sentence")
    if ngrams not in settings.NGRAM_MODES:
        raise SkillsiftError(f"ngrams is {' or '.join(settings.NGRAM_MODES)}, not {ngrams!r}.")
    most = _count(options, "max_contexts", settings.MAX_CONTEXTS)
    corpus = [] if representation == "iso" else _context_sentences(options.get("contexts"))
    labels = wordings(context.index.concepts)
    encoder, description = _encoder(context, settings.PAPER_ENCODER)
    if representation == "iso":
        index = representations.isolated_index(labels, encoder)
    else:
        contexts = representations.find_contexts(labels, corpus, most)
        lacking = len(labels) - len({row for found in contexts.values() for row, _, _ in found})
        if multiprocessing.parent_process() is None:  # each worker would say it again
            log.info(f"{lacking:,} of {len(labels):,} labels have no context and fall back to ISO.")
        index = representations.contextual_index(representation, labels, contexts, corpus, encoder)
        description |= {"max_contexts": most, "labels_without_context": lacking}
    description |= {"vectors": index.encoder, "ngrams": ngrams, **asdict(selection)}
    return NgramMatcher(index, encoder, ngrams == "isolated", selection, description, context.cache)


def _weak(context: MethodContext) -> Method:
    from skillsift.methods.weak.matching import WeakMatcher

    selection = _selection(context.options, settings.WEAK_THRESHOLD)
    encoder, description = _encoder(context, settings.WEAK_ENCODER)
    return WeakMatcher(context.index.concepts, encoder, selection, description, context.cache)


def _encoder(context: MethodContext, default: str) -> tuple["WordEncoder", dict[str, Any]]:
    from skillsift.runtime.stock import load_encoder

    name = context.options.get("encoder", default)
    if not name or not isinstance(name, str | PathLike):
        raise SkillsiftError(f"encoder is a Hugging Face name or folder, not {name!r}.")
    encoder = load_encoder(fspath(name), cache_folder(), context.threads)
    return encoder, {"encoder": fspath(name), "weights": encoder.fingerprint}


def _context_sentences(texts: Any) -> list[str]:
    if texts is None:
        raise SkillsiftError("This method needs a corpus of postings: pass --contexts.")
    is_list = isinstance(texts, Sequence) and not isinstance(texts, str)
    if not is_list or not all(isinstance(text, str) for text in texts):
        raise SkillsiftError("contexts is a list of the postings' texts.")
    sentences = (sentence for text in dict.fromkeys(texts) for sentence in Document(text).sentences)
    if not (distinct := list(dict.fromkeys(sentences))):
        raise SkillsiftError("The contexts hold no sentence.")
    return distinct


def _selection(options: Mapping[str, Any], default: float) -> Selection:
    threshold = options.get("threshold", default)
    if not isinstance(threshold, int | float) or not 0 <= threshold <= 1:
        raise SkillsiftError(f"threshold is a number from 0 to 1, not {threshold!r}.")
    return Selection(float(threshold), bool(options.get("one_span")))


def _count(options: Mapping[str, Any], name: str, default: int) -> int:
    count = options.get(name, default)
    if not isinstance(count, int) or count < 1:
        raise SkillsiftError(f"{name} is a whole number above 0, not {count!r}.")
    return count


def _switches(options: Mapping[str, Any], *names: str) -> dict[str, bool]:
    return {name: bool(options.get(name)) for name in names}


_SCORED = ("encoder", "threshold", "one_span")
_IN_CONTEXT = (*_SCORED, "ngrams", "contexts", "max_contexts")

UNSUPERVISED_METHODS: dict[str, MethodEntry] = {
    "exact": MethodEntry(_exact, ("aliases", "substrings")),
    "lemma": MethodEntry(_lemma, ("aliases", "substrings", "lemma_language")),
    "pos": MethodEntry(_pos, ("pos_sequences", "one_span")),
    "iso": MethodEntry(partial(_similarity, "iso"), (*_SCORED, "ngrams")),
    "aoc": MethodEntry(partial(_similarity, "aoc"), _IN_CONTEXT),
    "wse": MethodEntry(partial(_similarity, "wse"), _IN_CONTEXT),
    "weak": MethodEntry(_weak, _SCORED),
}
