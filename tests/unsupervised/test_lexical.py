import pytest
from hypothesis import given
from hypothesis import strategies as st

from skillsift.core.errors import SkillsiftError
from skillsift.text.phrases import PhraseMatcher


def test_exact_takes_the_longest_label_on_word_boundaries(build, found):
    text = "Project Management, JavaScript, C++ and Java; no Javanese or mismanagement."
    assert found(build("exact"), text) == ["Project Management", "JavaScript", "C++", "Java"]


def test_a_match_takes_its_concepts_kind_and_has_no_score(build):
    (mention,) = build("exact").extract("You know Java.").mentions
    assert (mention.kind, mention.score, mention.links[0].uri) == ("knowledge", None, "k1")


def test_an_acronym_matches_only_in_capitals(build, found):
    assert found(build("exact"), "Write less CSS with LESS") == ["LESS"]


def test_substrings_mark_the_whole_words(build, found):
    text = "Javanese and mismanage budgets"
    assert found(build("exact", substrings=True), text) == ["Javanese", "mismanage budgets"]


def test_aliases_match_on_request(build, found):
    assert found(build("exact"), "You manage costs.") == []
    assert found(build("exact", aliases=True), "You manage costs.") == ["manage costs"]


def test_lemma_matches_inflections_and_spares_acronyms(build, found):
    text = "She wrote a report, manages budget on AWS and writes reports. Aw."
    assert found(build("lemma"), text) == ["manages budget", "AWS", "writes reports"]


def test_lemma_in_another_language(build, found, tmp_path):
    (path := tmp_path / "de.txt").write_text("Bericht schreiben\n")
    extractor = build("lemma", taxonomy=path, lemma_language="de")
    assert found(extractor, "Sie können Berichte schreiben.") == ["Berichte schreiben"]
    with pytest.raises(SkillsiftError, match="no language"):
        build("lemma", lemma_language="klingon")


def test_pos_marks_the_taxonomys_most_frequent_sequence(build, found, tmp_path):
    pytest.importorskip("HanTa")
    (path := tmp_path / "verbs.txt").write_text("manage budgets\nwrite reports\nmathematics\n")
    text = "You will prepare meals and you will teach children."
    extractor = build("pos", taxonomy=path, pos_sequences=1)
    assert extractor.describe()["method"]["sequences"] == ["VERB NOUN"]
    assert found(extractor, text) == ["prepare meals", "teach children"]
    assert found(build("pos", taxonomy=path, one_span=True), text) == ["prepare meals"]


@given(st.lists(st.text("ab", min_size=1, max_size=4)), st.text("abc", max_size=20))
def test_the_matcher_finds_what_a_plain_search_finds(phrases, text):
    expected = {
        (start, start + len(phrase), phrase)
        for phrase in phrases
        for start in range(len(text))
        if text.startswith(phrase, start)
    }
    assert set(PhraseMatcher((phrase, phrase) for phrase in phrases).find_all(text)) == expected
