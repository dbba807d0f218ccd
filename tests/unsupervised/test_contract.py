"""What every local method promises: any string, true offsets, and no dependence on the batch."""

import json
from itertools import pairwise

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from skillsift.core.records import KINDS
from skillsift.pipeline.registry import METHODS

PIECES = (
    "manage managing budgets Java C++ AWS skills experience with and of the to used Strong "
    "actively analytical management / , . : ( < > ß İ 😀 é e\u0301 â€¢ \u200b \x00 \ud800 経験"
).split()
TEXTS = st.lists(
    st.sampled_from([*PIECES, *(f"{piece} " for piece in PIECES * 3), "\n"]) | st.text(max_size=3),
    max_size=16,
).map("".join)

# The settings under which a method marks the most, for each method that has them.
OPTIONS = {"threshold": 0, "substrings": True, "aliases": True, "contexts": ["You manage budgets."]}


@pytest.fixture(scope="module", params=[name for name in METHODS if name != "llm"])
def method(request, build, local_encoder):
    if request.param == "pos":
        pytest.importorskip("HanTa")
    offered = OPTIONS | {"encoder": local_encoder}
    options = {name: offered[name] for name in METHODS[request.param].options if name in offered}
    return build(request.param, cache=False, **options)


@settings(max_examples=12)
@given(st.lists(TEXTS, min_size=2, max_size=3))
@example(["", " \n", "...", "x" * 600, "Java " * 130])
def test_any_text_gets_true_offsets_whatever_its_batch(method, texts):
    for text, result in zip(texts, method.extract_many(texts), strict=True):
        assert result.status == "ok"
        assert result.mentions == method.extract(text).mentions
        for mention in result.mentions:
            assert 0 <= mention.start < mention.end <= len(text)
            assert mention.text == text[mention.start : mention.end] == mention.text.strip()
        assert all(left.start <= right.start for left, right in pairwise(result.mentions))
        for kind in KINDS:  # only knowledge inside a skill may nest
            layer = [mention for mention in result.mentions if mention.kind == kind]
            assert all(left.end <= right.start for left, right in pairwise(layer))


def test_offsets_count_code_points_of_the_original(method):
    plain, prefix = "You know Java and can manage budgets.", "😀 İß e\u0301 â€¢\r\n\r\n"
    moved = [
        (mention.start - len(prefix), mention.text)
        for mention in method.extract(prefix + plain).mentions
        if mention.start >= len(prefix)
    ]
    assert moved == [(mention.start, mention.text) for mention in method.extract(plain).mentions]
    assert moved


def test_the_settings_are_json(method):
    assert json.loads(json.dumps(method.describe())) == method.describe()
