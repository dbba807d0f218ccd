"""Universal part-of-speech tags for English words."""

from collections.abc import Sequence
from importlib.metadata import version

from skillsift.core.errors import require_extra

# HanTa answers in the British National Corpus's tags; the longest prefix decides.
_UNIVERSAL = {
    **{"NN": "NOUN", "NP": "PROPN", "AJ": "ADJ", "ORD": "ADJ", "AV": "ADV", "AVP": "ADP"},
    **{"VV": "VERB", "V": "AUX", "PR": "ADP", "AT": "DET", "DT": "DET", "DPS": "PRON"},
    **{"PN": "PRON", "EX": "PRON", "CJC": "CCONJ", "CJ": "SCONJ", "CRD": "NUM", "ITJ": "INTJ"},
    **{"TO": "PART", "POS": "PART", "XX": "PART", "PU": "PUNCT"},
}
# The tagger's time grows steeply with a word's length, and its ending tells the most.
_LONGEST_WORD = 30
_LONGEST_SENTENCE = 200


class PosTagger:
    def __init__(self) -> None:
        require_extra("linguistics", "HanTa")
        from HanTa.HanoverTagger import HanoverTagger

        self.name = f"HanTa {version('HanTa')}"
        self._tagger = HanoverTagger("morphmodel_en.pgz")

    def tag(self, words: Sequence[str]) -> list[str]:
        cut = [word[-_LONGEST_WORD:] for word in words]
        tags = [
            tag
            for first in range(0, len(cut), _LONGEST_SENTENCE)
            for tag in self._tagger.tag_sent(cut[first : first + _LONGEST_SENTENCE], taglevel=0)
        ]
        return [_universal(word, tag) for word, tag in zip(words, tags, strict=True)]


def _universal(word: str, tag: str) -> str:
    if not any(map(str.isalnum, word)):
        return "PUNCT"
    return next((_UNIVERSAL[tag[:n]] for n in (3, 2, 1) if tag[:n] in _UNIVERSAL), "X")
