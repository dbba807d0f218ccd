"""Dictionary forms of words."""

from collections.abc import Iterable
from functools import lru_cache

import simplemma

from skillsift.core.errors import SkillsiftError
from skillsift.text.phrases import word_keys

LEMMATISER = f"simplemma {simplemma.__version__}"


def check_language(language: str) -> None:
    try:
        simplemma.lemmatize("a", lang=language)
    except (ValueError, TypeError) as error:
        raise SkillsiftError(
            f"The lemmatiser has no language {language!r}. Pass a code such as en, de or fr."
        ) from error


def lemma_keys(words: Iterable[str], language: str = "en") -> list[str]:
    return word_keys(lemma(word, language) for word in words)


@lru_cache(maxsize=100_000)
def lemma(word: str, language: str = "en") -> str:
    # A short word in capitals is an acronym, and AWS is no plural. A longer one is a heading.
    if not word.isalpha() or (word.isupper() and len(word) <= 4):
        return word
    return simplemma.lemmatize(word.lower(), lang=language)


@lru_cache(maxsize=100_000)
def is_english(word: str) -> bool:
    return word.isalpha() and simplemma.is_known(word.lower(), lang="en")


@lru_cache(maxsize=100_000)
def is_word(word: str, language: str) -> bool:
    return word.isalpha() and simplemma.is_known(word, lang=language, low_memory=True)
