import json

import pytest

from skillsift import SkillsiftError
from skillsift.core.spans import Span
from skillsift.evaluation.statistics import describe_examples
from skillsift.formats.labelled import read_examples

SPANS = (Span(0, 7, "skill"), Span(4, 7, "knowledge"))
FORMS = [
    "use\tB-Skill\tO\r\nSQL\tI-Skill\tB-Knowledge\r\n\r\n\r\n",
    json.dumps({"tokens": ["use", "SQL"], "tags_skill": ["B", "I"], "tags_knowledge": ["O", "B"]}),
    json.dumps(
        {
            "text": "use SQL",
            "spans": [{"start": 0, "end": 7}, {"start": 4, "end": 7, "label": "KNOWLEDGE"}],
        }
    ),
]


@pytest.mark.parametrize("content", FORMS)
def test_every_form_gives_the_same_example(tmp_path, content):
    (path := tmp_path / "data").write_text(content, newline="")
    [example] = read_examples(path)
    assert (example.text, example.spans) == ("use SQL", SPANS)
    assert read_examples(path, "knowledge")[0].spans == SPANS[1:]
    assert read_examples(path, "merged")[0].spans == (Span(0, 7), Span(4, 7))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"tokens": ["a"], "tags_skill": []}', "line 1: 1 tokens but 0"),
        ('\n{"text": "a", "spans": [{"start": 0, "end": 5}]}', "line 2: the span 0-5"),
        ('{"id": 1}', "'text' is missing"),
        ("a\tX", "not a BIO tag"),
        ("", "no labelled sentences"),
    ],
)
def test_bad_data_is_named(tmp_path, content, message):
    (path := tmp_path / "data").write_text(content)
    with pytest.raises(SkillsiftError, match=message):
        read_examples(path)


@pytest.mark.parametrize(
    ("name", "sentences"),
    [
        ("skillspan/train.jsonl", 4800),
        ("green/test.jsonl", 335),
        ("sayfullina/test.jsonl", 1851),
        ("kompetencer/train.conll", 778),
        ("fijo/test.jsonl", 49),
        ("gnehm/test-sample.jsonl", 49),
    ],
)
def test_the_six_data_sets(data, name, sentences):
    statistics = describe_examples(read_examples(data / "spans" / name))
    assert statistics.sentences == sentences
    assert statistics.spans > 0
