import pytest

from corpus import build
from skillsift.core.spans import Example, Span
from skillsift.evaluation.postings import score_postings


def test_needs_and_boilerplate_are_scored_where_labelled():
    gold = (Span(0, 4, "skill", need="required"), Span(5, 9, "skill", need="preferred"))
    example = Example("x" * 30, gold, ("skill",), boilerplate=((20, 30),))
    found = [Span(a, b, need="required") for a, b in ((0, 3), (5, 9), (10, 12), (22, 24))]
    scores = score_postings([example], [found])
    assert {name: score.value for name, score in scores.items()} == {
        "right_need": 50,
        "in_boilerplate": 25,
    }
    assert score_postings([Example("x", (Span(0, 1),), (None,))], [found]) == {}


def test_marks_become_offsets_and_needs():
    text, spans, _ = build.parse_line("R| [use {Excel}]^p and {SQL}")
    assert [(text[s["start"] : s["end"]], s["kind"], s["need"]) for s in spans] == [
        ("Excel", "knowledge", "preferred"),
        ("use Excel", "skill", "preferred"),
        ("SQL", "knowledge", "required"),
    ]
    with pytest.raises(ValueError, match="Unbalanced"):
        build.parse_line("[use {Excel]}")


def test_the_corpus_parses_and_dev_shares_no_posting_with_train():
    train, dev = (
        {r["text"] for path in build.CORPUS.glob(f"{split}/*/*.txt") for r in build.written(path)}
        for split in ("train", "dev")
    )
    assert len(dev) >= 60
    assert not train & dev
