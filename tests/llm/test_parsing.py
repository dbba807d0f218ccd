import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from skillsift.core.spans import Example, Span
from skillsift.formats.labelled import bio_spans, read_examples
from skillsift.methods.llm.demonstrations import DEFAULT_POOL
from skillsift.methods.llm.styles import STYLE_NAMED


def found(style, reply, sentence):
    reading = STYLE_NAMED[style].read(reply, sentence)
    assert reading.is_clean
    return [sentence[span.start : span.end] for span in reading.spans]


@pytest.mark.parametrize(
    ("reply", "sentence", "expected"),
    [
        ("None", "None of this matters.", []),
        ('"None."', "Free parking", []),
        ("None\nSQL", "None but SQL", ["SQL"]),
        ("Skills:\n1. python\n- **SQL**", "Python and SQL", ["Python", "SQL"]),
        ("```text\nSQL\n```", "Use SQL.", ["SQL"]),
        ("<think>Java?</think>SQL", "Use SQL.", ["SQL"]),
        ("SQL, Perl", "Use SQL or Perl", ["SQL", "Perl"]),
        ("SQL", "SQL here, NoSQL there, SQL again", ["SQL", "SQL"]),
        ("Java\nJava EE", "Java EE, JavaScript, Java", ["Java EE", "Java"]),
        ("C\n.NET", "C++, C#, .NET or C.", [".NET", "C"]),
        ("IT", "Is it IT?", ["IT"]),
        ("Python", "Python-based tools", ["Python"]),
        ("web-based testing", "do web based testing .", ["web based testing"]),
        ("CI/CD (Jenkins)", "CI / CD ( Jenkins ) .", ["CI / CD ( Jenkins )"]),
        ("manage budgets", "You are managing budgets.", ["managing budgets"]),
        ("Python", "Use Pyhon daily", ["Pyhon"]),
        ("qualite", "😀 Straße, qualité", ["qualité"]),
        ("会计", "需要会计经验", ["会计"]),
    ],
)
def test_a_list_is_repaired_and_placed(reply, sentence, expected):
    assert found("extract", reply, sentence) == expected


@pytest.mark.parametrize(("phrase", "sentence"), [("Java", "JavaScript"), ("Python", "Cython")])
def test_a_lookalike_is_absent(phrase, sentence):
    reading = STYLE_NAMED["extract"].read(phrase, sentence)
    assert (reading.spans, reading.absent) == ((), (phrase,))


@pytest.mark.parametrize(
    ("reply", "sentence", "expected"),
    [
        ("Use @@HTML##, @@CSS##.", "Use HTML , CSS .", ["HTML", "CSS"]),
        ("@@C### and @@C++## or @@.NET##", "C# and C++ or .NET", ["C#", "C++", ".NET"]),
        ("@@C## daily", "C# daily", ["C#"]),
        ("@@HTML##@@CSS##", "HTML CSS", ["HTML", "CSS"]),
        ("@@design@@ and @@build@@", "design and build", ["design", "build"]),
        ("@@plan work, @@lead teams##", "plan work, lead teams", ["plan work", "lead teams"]),
        ("@@plan work## each day.##", "plan work each day", ["plan work"]),
        ("To be good at @@data analysis##", "be good at data analysys", ["data analysys"]),
        ("Here it is:\nUse @@SQL##.", "Use SQL.", ["SQL"]),
        ("Here it is:\nFree parking.", "Free parking.", []),
        ("Mail @@admin## now", "Mail @@admin## now", []),
        ("## Use @@SQL## @@ once", "## Use SQL @@ once", ["SQL"]),
        ("Read @@rowcount in @@SQL##", "Read @@rowcount in SQL", ["SQL"]),
    ],
)
def test_a_marked_copy_is_repaired_and_placed(reply, sentence, expected):
    assert found("ner", reply, sentence) == expected


@pytest.mark.parametrize(
    ("style", "reply", "fault"),
    [
        ("ner", "Use @@SQL every day", "markers"),
        ("ner", "Use ##SQL## every day", "markers"),
        ("ner", "Use @@SQL##", "copy"),
        ("ner", "I see no skill in 'Use SQL every day', sorry.", "copy"),
        ("extract", " ", "format"),
        ("json", '{"mentions": [{"text": "SQL"', "format"),
        ("json", '{"error": "busy"}', "format"),
        ("json", '{"mentions": [{"text": 3}]}', "format"),
        pytest.param("json", "[" * 5000, "format", id="nested"),
    ],
)
def test_a_broken_reply_is_a_fault_and_not_an_empty_answer(style, reply, fault):
    assert STYLE_NAMED[style].read(reply, "Use SQL every day").fault == fault


def test_json_keeps_kinds_and_nesting_and_ignores_the_models_offsets():
    items = [{"text": "Use SQL", "kind": "skill"}, {"text": "SQL", "kind": "knowledge", "start": 0}]
    reading = STYLE_NAMED["json"].read(json.dumps({"mentions": items}), "Use SQL daily")
    assert reading.spans == (Span(0, 7, "skill"), Span(4, 7, "knowledge"))


@pytest.mark.parametrize("style", STYLE_NAMED.values(), ids=STYLE_NAMED)
def test_every_built_in_demonstration_reads_back(style):
    for example in read_examples(DEFAULT_POOL):
        reading = style.read(style.write(example), example.text)
        labelled = {(span.start, span.end) for span in example.spans}
        assert reading.is_clean and bool(reading.spans) == bool(labelled)
        assert {(span.start, span.end) for span in reading.spans} <= labelled


PIECES = ["@@", "##", "#", "@", " ", "\n", ",", "(", ")", "None", "C#", "SQL", "ß", "ﬁ", "½", "é"]
texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=14).map("".join)


@pytest.mark.parametrize("style", STYLE_NAMED.values(), ids=STYLE_NAMED)
@given(sentence=texts, noise=texts, data=st.data())
def test_no_reply_crashes_or_leaves_the_sentence(style, sentence, noise, data):
    a, b = sorted(data.draw(st.tuples(*[st.integers(0, len(sentence))] * 2)))
    near = style.write(Example(sentence, (Span(a, b),), (None,)))
    cut = data.draw(st.integers(0, len(near)))
    for reply in (noise, near, near[:cut] + noise + near[cut:], near[:cut]):
        spans = style.read(reply, sentence).spans
        assert all(0 <= span.start < span.end <= len(sentence) for span in spans)


@given(texts)
def test_an_unchanged_copy_marks_nothing(sentence):
    assert STYLE_NAMED["ner"].read(sentence, sentence).spans == ()


def test_real_replies_align_without_a_retry(data):
    lines = (data / "llm" / "gpt35-marked-replies.jsonl").read_text("utf-8").splitlines()
    aligned = agreed = 0
    for record in map(json.loads, lines):
        sentence = " ".join(record["tokens"])
        reading = STYLE_NAMED["ner"].read(record["reply"], sentence)
        ours = [
            (sentence.count(" ", 0, span.start), sentence.count(" ", 0, span.end) + 1)
            for span in reading.spans
        ]
        aligned += reading.is_clean
        agreed += ours == bio_spans(record["authors_parse"])
    assert aligned >= 0.97 * len(lines)
    assert agreed >= 0.97 * len(lines)
