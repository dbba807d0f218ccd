import math
from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from tokenizers import Tokenizer, models

from skillsift.formats.labelled import bio_spans
from skillsift.methods.tagger.decoding import INSIDE, OUTSIDE, decode
from skillsift.methods.tagger.edges import split_list, trim
from skillsift.runtime.subwords import Framing, Subwords


def taggings(scores, transitions):
    """The spans and the weight of every valid tagging."""
    for tags in product(range(3), repeat=len(scores)):
        steps = list(pairwise((OUTSIDE, *tags, OUTSIDE)))
        if (OUTSIDE, INSIDE) not in steps:
            total = sum(transitions[step] for step in steps)
            total += sum(float(row[tag]) for row, tag in zip(scores, tags, strict=True))
            yield bio_spans(["OBI"[tag] for tag in tags]), math.exp(total)


@given(st.lists(st.integers(0, 5), max_size=4), st.integers(0, 1000))
def test_decoding_agrees_with_trying_every_tagging(lengths, seed):
    random = np.random.default_rng(seed)
    transitions = random.normal(size=(3, 3))
    batch = [random.normal(0, 2, (length, 3)).astype(np.float32) for length in lengths]
    for scores, decoded in zip(batch, decode(batch, transitions), strict=True):
        every = list(taggings(scores, transitions))
        total = sum(weight for _, weight in every)
        best, weight = max(every, key=lambda tagging: tagging[1])
        assert [span[:2] for span in decoded.spans] == best
        assert decoded.probability == pytest.approx(weight / total)
        for start, end, probability in decoded.spans:
            holding = sum(weight for spans, weight in every if (start, end) in spans)
            assert probability == pytest.approx(holding / total)
        assert decode([scores], transitions) == [decoded]


@given(st.lists(st.text("ab", min_size=1, max_size=40), max_size=30))
def test_windows_read_every_word_once_at_its_first_subword(words):
    vocabulary = {"?": 0, "a": 1, "b": 2, "##a": 3, "##b": 4}
    tokenizer = Tokenizer(models.WordPiece(vocabulary, unk_token="?"))
    windows = Subwords(tokenizer, Framing([8], [9], 0, 16)).word_windows(words)
    read = [window.ids[position] for window in windows for position in window.positions]
    assert read == [vocabulary[word[0]] for word in words]
    assert all(len(window.ids) <= 18 for window in windows)


@pytest.mark.parametrize(
    ("span", "expected"),
    [
        ("- plan work .", "plan work"),
        ("cloud ( AWS )", "cloud ( AWS )"),
        ("cloud ( AWS", "cloud"),
        ("AWS )", "AWS"),
        (". ,", ""),
    ],
)
def test_trimming(span, expected):
    words = span.split()
    start, end = trim(words, 0, len(words))
    assert " ".join(words[start:end]) == expected


@pytest.mark.parametrize(
    ("span", "expected"),
    [
        ("Python / SQL , Perl", ["Python", "SQL", "Perl"]),
        ("C / C++", ["C", "C++"]),
        ("TCP / IP , DNS", ["TCP / IP", "DNS"]),
        ("client / server", ["client / server"]),
        ("machine learning", ["machine learning"]),
    ],
)
def test_lists_of_names(span, expected):
    words = span.split()
    assert [" ".join(words[a:b]) for a, b in split_list(words, 0, len(words))] == expected
