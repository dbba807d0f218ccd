"""Variations of training sentences that bring them closer to real postings."""

from collections.abc import Sequence
from random import Random

from skillsift.methods.tagger.decoding import BEGIN, INSIDE, OUTSIDE
from skillsift.text.words import split_words
from skillsift.training.sentences import UNLABELLED, Tagged

_CONJUNCTIONS = {"and", "or"}
_RUN_GOES_ON = 0.65
_LONGEST_RUN = 8
_CASES = (str.lower, str.upper, lambda word: word[0].upper() + word[1:])


def add_commas(sentence: Tagged, random: Random) -> Tagged:
    """Put commas where lists would have them, for data sets that lost theirs."""
    words, tags = list(sentence.words[:1]), list(sentence.tags[:1])
    for place in range(1, len(sentence.words)):
        after = sentence.tags[place]
        if random.random() < _comma_chance(sentence, place):
            words.append(",")
            tags.append(tuple(OUTSIDE if tag == BEGIN else tag for tag in after))
        words.append(sentence.words[place])
        tags.append(after)
    return Tagged(tuple(words), tuple(tags))


def _comma_chance(sentence: Tagged, place: int) -> float:
    left, right = sentence.words[place - 1 : place + 1]
    if left in _CONJUNCTIONS or not (left[0].isalnum() and right[-1].isalnum()):
        return 0.0
    before, after = sentence.tags[place - 1 : place + 1]
    ends = any(a in (BEGIN, INSIDE) and b != INSIDE for a, b in zip(before, after, strict=True))
    if ends and BEGIN in after:
        return 0.9
    if right in _CONJUNCTIONS:
        return 0.3 if ends else 0.1
    # "design develop and test": the last two items of a list that shares a head or an object.
    if set(sentence.words[place + 1 : place + 2]) & _CONJUNCTIONS and before[-1] == OUTSIDE:
        return 0.3
    if INSIDE in after:
        return 0.02 if after[-1] == OUTSIDE else 0.0
    return 0.15 if ends else 0.04


def drop_commas(sentence: Tagged) -> Tagged:
    """Lose a list's commas, so that only their meaning tells its items apart."""
    kept = [
        (word, tags)
        for word, tags in zip(sentence.words, sentence.tags, strict=True)
        if word != "," or BEGIN in tags
    ]
    return Tagged(*zip(*kept, strict=True)) if kept else sentence


def vary_surface(sentence: Tagged, random: Random) -> Tagged:
    """Change the letter case or the closing punctuation, as bullets and headings do."""
    words, tags = sentence.words, sentence.tags
    if random.random() < 0.5:
        return Tagged(tuple(map(random.choice(_CASES), words)), tags)
    if len(words) > 1 and words[-1] in ".;":
        return Tagged(words[:-1], tags[:-1])
    closing = tuple(UNLABELLED if tag == UNLABELLED else OUTSIDE for tag in tags[-1])
    return Tagged((*words, random.choice(".;")), (*tags, closing))


def run_together(sentences: Sequence[Tagged], share: float, random: Random) -> list[Tagged]:
    """Join a share of the sentences to the next, as exports that lose line breaks do."""
    joined: list[Tagged] = []
    run = 0
    for sentence in sentences:
        # A run is likelier to go on than to start: an export loses all of a list's breaks.
        if joined and random.random() < (_RUN_GOES_ON if run else share) and run < _LONGEST_RUN:
            last = joined.pop()
            end = len(last.words) - (last.words[-1] in ".;" and not _in_span(last.tags[-1]))
            words, tags = last.words[:end] + sentence.words, last.tags[:end] + sentence.tags
            sentence, run = Tagged(words, tags), run + 1
        else:
            run = 0
        joined.append(sentence)
    return joined


def _in_span(tags: Sequence[int]) -> bool:
    return BEGIN in tags or INSIDE in tags


def isolate_span(sentence: Tagged, random: Random) -> Tagged:
    """One span alone on its line, as in a list of tools."""
    tags = sentence.tags
    starts = [place for place, word in enumerate(tags) if BEGIN in word and INSIDE not in word]
    if not starts:
        return sentence
    start = random.choice(starts)
    end = next((n for n in range(start + 1, len(tags)) if INSIDE not in tags[n]), len(tags))
    return Tagged(sentence.words[start:end], tags[start:end])


def swap_terms(sentence: Tagged, layer: int, terms: Sequence[str], random: Random) -> Tagged:
    """Replace a layer's spans by other terms, so that the model learns from the context too."""
    words: list[str] = []
    tags: list[tuple[int, ...]] = []
    for word, word_tags in zip(sentence.words, sentence.tags, strict=True):
        if word_tags[layer] == BEGIN:
            term = random.choice(terms)
            offsets = split_words(term)
            rest = tuple(INSIDE if tag == BEGIN else tag for tag in word_tags)
            words += [term[start:end] for start, end in offsets]
            tags += [word_tags] + [rest] * (len(offsets) - 1)
        elif word_tags[layer] != INSIDE:
            words.append(word)
            # The other layer's span may have begun inside a term that is now gone.
            previous = tags[-1] if tags else (OUTSIDE,) * len(word_tags)
            pairs = zip(previous, word_tags, strict=True)
            tags.append(tuple(BEGIN if (a, b) == (OUTSIDE, INSIDE) else b for a, b in pairs))
    return Tagged(tuple(words), tuple(tags))
