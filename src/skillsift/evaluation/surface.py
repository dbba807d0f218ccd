"""What phrases look like: their lengths, frequent n-grams and parts of speech."""

from collections import Counter
from collections.abc import Sequence

from skillsift.methods.lexical.pos import count_sequences
from skillsift.methods.weak.english import FUNCTION_WORDS
from skillsift.text.parts_of_speech import PosTagger
from skillsift.text.phrases import word_keys
from skillsift.text.words import words_of

# For each statistic, its values in the order in which they are shown, and their counts.
Surface = dict[str, dict[str, int]]

LENGTHS = "words"
_NGRAMS = {"unigrams": 1, "bigrams": 2, "trigrams": 3}


def describe_phrases(phrases: Sequence[str], top: int, tagger: PosTagger | None) -> Surface:
    """Each distinct phrase counts once. N-grams leave out function words, as Zhang et al.'s do."""
    distinct = list({phrase.casefold(): phrase for phrase in phrases}.values())
    words = [
        [key for key in word_keys(words_of(phrase)) if any(map(str.isalnum, key))]
        for phrase in distinct
    ]
    lengths = sorted(Counter(map(len, words)).items())
    surface = {LENGTHS: {str(length): count for length, count in lengths}}
    content = [[word for word in phrase if word not in FUNCTION_WORDS] for phrase in words]
    for name, size in _NGRAMS.items():
        ngrams = (
            " ".join(phrase[start : start + size])
            for phrase in content
            for start in range(len(phrase) - size + 1)
        )
        surface[name] = dict(Counter(ngrams).most_common(top))
    if tagger:
        surface["POS sequences"] = dict(count_sequences(distinct, tagger).most_common(top))
    return surface
