import json
import os
import subprocess
import sys
from itertools import count, islice
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from skillsift import Extractor, Result, SkillsiftError
from skillsift.core.cache import BatchCache

EXAMPLES = Path(__file__).parents[2] / "examples" / "postings.jsonl"
PYTHON = "http://data.europa.eu/esco/skill/ccd0a1d9-afda-43d9-b901-96344886e14d"


def test_mentions_and_links(extractor):
    result = extractor.extract("You know Python and can manage budgets.")
    assert [(m.text, m.start, m.end, m.kind) for m in result.mentions] == [
        ("Python", 9, 15, "knowledge"),
        ("manage budgets", 24, 38, "skill"),
    ]
    assert result.concepts[0].uri == PYTHON
    assert (result.id, result.status, result.text) == ("1", "ok", None)
    assert Result.from_dict(json.loads(json.dumps(result.to_dict()))) == result


def test_a_list_without_spaces(extractor):
    mentions = extractor.extract("You have experience with Python/SQL,Perl.").mentions
    assert [mention.text for mention in mentions] == ["Python", "SQL", "Perl"]


@pytest.mark.parametrize(
    "text",
    ["", "😀", "\ud83d", "a\x00b", "x" * 100_000, "é" * 100_000, "<" * 50_000, "\u0301"],
    ids=lambda text: ascii(text[:3]),
)
def test_any_string_gives_a_result(extractor, text):
    assert extractor.extract(text).status == "ok"


@settings(max_examples=30)
@given(
    st.lists(
        st.sampled_from(["You know SQL", " and Java. ", "😀", "â€¢ ", "\ud83d", "\r\n", "&amp;"])
        | st.text(max_size=6),
        max_size=8,
    ).map("".join)
)
def test_a_mention_is_a_slice_of_the_text(extractor, text):
    result = extractor.extract(text)
    for mention in result.mentions:
        assert (result.text or text)[mention.start : mention.end] == mention.text
        assert mention.text in mention.sentence
        assert "â€¢" not in mention.text


def test_a_sentence_longer_than_the_window_is_read_to_its_end(extractor):
    text = "we meet on site and talk about the week and " * 60
    text += "you have experience with Python and SQL"
    last = extractor.extract(text).mentions[-1]
    assert (last.text, last.end) == ("SQL", len(text))
    assert last.sentence == text[-300:]


def test_a_lone_skill_is_found_after_run_on_text(extractor):
    text = "we meet on site and talk about the week and " * 3 + "you have experience with Python"
    assert [mention.text for mention in extractor.extract(text).mentions] == ["Python"]


def test_a_bad_posting_fails_alone(extractor):
    postings = ["a" * 1_000_001, None, {"id": 7, "text": "You know SQL."}, "<div>" * 9000]
    results = list(extractor.extract_many(postings))
    assert [(r.id, r.status) for r in results] == [
        ("1", "failed"),
        ("2", "failed"),
        ("7", "ok"),
        ("4", "failed"),
    ]
    assert "1,000,000" in results[0].error


def test_extract_many_is_lazy(extractor):
    endless = ({"id": number, "text": "SQL"} for number in count())
    assert [result.id for result in islice(extractor.extract_many(endless), 2)] == ["0", "1"]


def test_results_do_not_depend_on_batch_threads_or_cache(extractor):
    postings = [json.loads(line) for line in EXAMPLES.read_text().splitlines()]
    plain = Extractor(cache=False, threads=1)
    alone = [plain.extract(posting) for posting in postings]
    assert list(plain.extract_many(postings * 3)) == alone * 3
    assert list(extractor.extract_many(postings * 2)) == alone * 2


def test_offsets_refer_to_the_carried_text(extractor):
    result = extractor.extract("<p>Needs:</p><ul><li>Experience with <b>Python</b></li></ul>")
    assert result.text == "Needs:\nExperience with Python"
    assert [(m.start, m.end) for m in result.mentions] == [(23, 29)]


def test_link_ranks_phrases_and_sentences(extractor):
    phrase, sentence, blank = extractor.link(
        ["manage budgets", "In this role you need to know Python and PostgreSQL.", ""], top=3
    )
    assert (phrase[0].label, len(phrase)) == ("manage budgets", 3)
    assert {link.label for link in sentence[:2]} == {"Python (computer programming)", "PostgreSQL"}
    assert blank == []


def test_a_tool_that_esco_lacks_still_counts(extractor):
    [mention] = extractor.extract("You have experience with Kubernetes.").mentions
    assert (mention.text, mention.links) == ("Kubernetes", ())


@pytest.mark.parametrize("wrong", [{"method": "magic"}, {"markup": "rtf"}, {"colour": "red"}])
def test_wrong_settings_are_named(wrong):
    with pytest.raises(SkillsiftError, match=r"magic|rtf|colour"):
        Extractor(**wrong)


def test_the_cache_is_bounded_and_forgets_the_oldest():
    computed = []
    cache = BatchCache(lambda texts: computed.extend(texts) or list(map(len, texts)), size=1000)
    assert cache(["a", "bb", "a"]) == [1, 2, 1]
    for text in ("a", "c", "a", "bb"):
        cache([text])
    assert computed == ["a", "bb", "c", "bb"]


def test_it_runs_without_torch_network_or_telemetry(tmp_path):
    script = """
import sys
sys.addaudithook(lambda event, _: event == "socket.connect" and sys.exit("network"))
import skillsift
assert "onnxruntime" not in sys.modules
assert skillsift.Extractor().extract("You know SQL.").concepts
assert not {"torch", "transformers"} & set(sys.modules)
"""
    environment = os.environ | {"HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)}
    environment.pop("ORT_DISABLE_TELEMETRY", None)
    assert subprocess.run([sys.executable, "-c", script], env=environment).returncode == 0
    # With telemetry on, ONNX Runtime stores a device id and its queue of events here.
    assert list(tmp_path.iterdir()) == []
