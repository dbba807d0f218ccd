"""Run a method over texts as an extractor would, but without linking."""

from collections.abc import Sequence
from itertools import islice

from skillsift.core.spans import Method, Span
from skillsift.pipeline.document import Document


def mark_texts(method: Method, texts: Sequence[str]) -> list[list[Span]]:
    documents = [Document(text) for text in texts]
    marked = iter(method.mark([text for document in documents for text in document.sentences]))
    return [
        [placed.span for placed in document.place(list(islice(marked, len(document.sentences))))]
        for document in documents
    ]
