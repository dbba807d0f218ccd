"""The embedded taggers: one for every sentence, and its teacher too for those it is unsure of."""

import math
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from skillsift.core.folders import open_folder
from skillsift.core.spans import Marked
from skillsift.methods.tagger.decoding import BEGIN
from skillsift.methods.tagger.hints import Hints
from skillsift.methods.tagger.tagging import Tagger, Worded
from skillsift.runtime.network import Floats

# Taken from the log odds of every mention, as the taggers mark more than the dev postings' labels.
_CAUTION = 0.5


class TaggerCascade:
    def __init__(
        self, first: Path, teacher: Path | None, doubt: float, hints: Hints, threads: int | None
    ) -> None:
        self._first = Tagger.load(first, threads)
        self._teacher_folder = open_folder(teacher, "tagger") if teacher else None
        self._doubt = doubt
        self._hints = hints
        self._threads = threads

    def describe(self) -> Mapping[str, Any]:
        if (folder := self._teacher_folder) is None:
            return self._first.describe()
        student = {"student": self._first.describe()["model"], "doubt": self._doubt}
        return {"model": folder.fingerprint, "base": folder.manifest["base_model"], **student}

    def mark(self, sentences: Sequence[str]) -> list[Marked]:
        worded = list(map(Worded.of, sentences))
        first = self._hinted(self._first, worded)
        answers = self._first.decode(worded, first)
        unsure = [n for n, answer in enumerate(answers) if self._is_in_doubt(worded[n], *answer)]
        if unsure and self._teacher:
            doubted = [worded[number] for number in unsure]
            second = self._hinted(self._teacher, doubted)
            # The two err in different ways, so a blend does better than the teacher alone.
            blends = [(first[n] + 2 * scores) / 3 for n, scores in zip(unsure, second, strict=True)]
            for number, answer in zip(unsure, self._teacher.decode(doubted, blends), strict=True):
                answers[number] = answer
        return [marked for marked, _ in answers]

    def _is_in_doubt(self, sentence: Worded, marked: Marked, chance: float) -> bool:
        """A short sentence, which costs little, goes at less doubt."""
        return self._teacher_folder is not None and (
            chance < math.exp(-self._doubt * (len(sentence.words) + 2))
            or self._hints.are_passed_over(sentence, marked)
        )

    def _hinted(self, tagger: Tagger, sentences: Sequence[Worded]) -> list[Floats]:
        emissions = tagger.emissions([each.words for each in sentences])
        for sentence, scores in zip(sentences, emissions, strict=True):
            scores[..., BEGIN] -= _CAUTION
            self._hints.apply(sentence, scores)
        return emissions

    @cached_property
    def _teacher(self) -> Tagger | None:
        folder = self._teacher_folder
        return Tagger.load(folder.path, self._threads) if folder else None
