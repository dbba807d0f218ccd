"""Words as postings write them: `C++`, `.NET`, `Node.js` and `R&D` are one word each."""

import re

_LETTERS = r"[\w\u0300-\u036f]+"
_WORD = re.compile(
    r"(?i:[cdjlmnst]|\w{0,5}qu)['’](?=[aeiouyhàâéèêîôœAEIOUYHÉ])"  # French: `l'organisation`
    rf"|(?:(?<![\w.])\.(?=[A-Za-z]))?{_LETTERS}(?:[-.'’&]{_LETTERS})*"
    r"(?:\+\+\d*|[+#](?!\w))?"
    r"|\S"
)


def split_words(text: str) -> list[tuple[int, int]]:
    """The offsets of each word and each punctuation mark."""
    return [word.span() for word in _WORD.finditer(text)]


def words_of(text: str) -> list[str]:
    return _WORD.findall(text)
