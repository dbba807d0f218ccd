"""Text as subword ids, in overlapping windows so that none is cut."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from tokenizers import Tokenizer


@dataclass(frozen=True)
class Framing:
    """How a model wants a sequence: its special ids, and the most subwords between them."""

    prefix: list[int]
    suffix: list[int]
    unknown: int
    window: int

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True, slots=True)
class Window:
    """Model input, and where in it to read each of a run of words, starting at `first_word`."""

    ids: list[int]
    first_word: int
    positions: list[int]


class Subwords:
    def __init__(self, tokenizer: Tokenizer, framing: Framing) -> None:
        self._tokenizer = tokenizer
        self.framing = framing

    def word_windows(self, words: Sequence[str]) -> list[Window]:
        """Each word is read once, at its first subword, in the window where it is most central."""
        encoding = self._tokenizer.encode(words, is_pretokenized=True, add_special_tokens=False)
        pieces: list[list[int]] = [[] for _ in words]
        for word, subword in zip(encoding.word_ids, encoding.ids, strict=True):
            pieces[word or 0].append(subword)
        ids: list[int] = []
        starts = []
        for piece in pieces:
            starts.append(len(ids))
            ids += piece or [self.framing.unknown]

        size, margin = self.framing.window, self.framing.window // 8
        windows = []
        word = 0
        while word < len(words):
            begin = max(0, min(starts[word] - margin, len(ids) - size))
            trusted_end = len(ids) if begin + size >= len(ids) else begin + size - margin
            first_word = word
            while word < len(words) and starts[word] < trusted_end:
                word += 1
            shift = len(self.framing.prefix) - begin
            positions = [start + shift for start in starts[first_word:word]]
            windows.append(Window(self._frame(ids[begin : begin + size]), first_word, positions))
        return windows

    def pieces(self, text: str) -> list[list[int]]:
        """A text as one or more consecutive model inputs."""
        ids = self._tokenizer.encode(text, add_special_tokens=False).ids or [self.framing.unknown]
        size = self.framing.window
        return [self._frame(ids[begin : begin + size]) for begin in range(0, len(ids), size)]

    def _frame(self, ids: list[int]) -> list[int]:
        return [*self.framing.prefix, *ids, *self.framing.suffix]
