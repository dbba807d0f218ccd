"""The conventions for where a mention starts and ends, applied to a span of words."""

import re
from collections.abc import Sequence

_CLOSERS = {")": "(", "]": "[", "}": "{"}
_SEPARATORS = {"/", ",", ";", "|"}
_NAME_PART = re.compile(r"[A-Z0-9]{1,3}")


def trim(words: Sequence[str], start: int, end: int) -> tuple[int, int]:
    """Drop outer punctuation, and a bracket that the span opens but does not close."""
    while start < end and not _is_word(words[start]):
        start += 1
    for closer, opener in _CLOSERS.items():
        inside = words[start:end]
        if inside.count(opener) > inside.count(closer):
            if end < len(words) and words[end] == closer:
                end += 1
            else:
                end -= 1 + inside[::-1].index(opener)
    while start < end and not _is_word(words[end - 1]) and not _closes(words[start:end]):
        end -= 1
    return start, end


def split_list(words: Sequence[str], start: int, end: int) -> list[tuple[int, int]]:
    """`Python/SQL,Perl` is three mentions; `CI/CD` and `client/server` are one each."""
    items, separators = words[start:end:2], words[start + 1 : end : 2]
    if not separators or not set(separators) <= _SEPARATORS or not all(map(_is_word, items)):
        return [(start, end)]
    pieces = [(start, start + 1)]
    for item in range(start + 2, end, 2):
        if words[item - 1] == "/" and _is_one_name(words[item - 2], words[item]):
            pieces[-1] = (pieces[-1][0], item + 1)
        else:
            pieces.append((item, item + 1))
    return pieces


def _is_one_name(left: str, right: str) -> bool:
    short_acronyms = _NAME_PART.fullmatch(left) and _NAME_PART.fullmatch(right)
    return bool(short_acronyms and len(left + right) < 6) or left.islower() or right.islower()


def _is_word(word: str) -> bool:
    return any(map(str.isalnum, word))


def _closes(words: Sequence[str]) -> bool:
    last = words[-1]
    return last in _CLOSERS and words.count(_CLOSERS[last]) >= words.count(last)
