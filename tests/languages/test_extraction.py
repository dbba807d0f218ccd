import json

import pytest

from skillsift import Extractor, SkillsiftError

ENGLISH = "You have experience in accounting and know SQL."
POSTINGS = {
    "de": "Sie verfügen über Erfahrung in der Buchhaltung und beherrschen SQL.",
    "fr": "Vous avez de l'expérience en comptabilité et vous maîtrisez SQL.",
    "da": "Du har erfaring med regnskab og har kendskab til SQL.",
}
SPANISH = "Buscamos un cocinero con experiencia en pastelería y conocimientos de higiene."
GERMAN_LABELS = {
    "a": "Kunden am Telefon beraten",
    "b": "Kessel reparieren",
    "c": "Rechnungen für Kunden erstellen",
    "d": "mit Behörden zusammenarbeiten",
    "e": "Lagerbestände überwachen",
}


@pytest.mark.parametrize("language", POSTINGS)
def test_links_go_to_the_same_concepts(extractor, language):
    result = extractor.extract(POSTINGS[language])
    assert (result.language, result.warning) == (language, None)
    assert len(result.mentions) == 2
    assert result.concepts[1].uri == extractor.extract(ENGLISH).concepts[1].uri
    assert any(stem in result.concepts[0].label for stem in ("account", "bookkeep"))


def test_languages_in_one_batch_keep_their_order_and_results(extractor):
    texts = [POSTINGS["de"], ENGLISH, SPANISH, POSTINGS["fr"], ENGLISH]
    together = [result.mentions for result in extractor.extract_many(texts)]
    assert together == [extractor.extract(text).mentions for text in texts]


def test_an_unserved_language_is_flagged_in_the_record_and_the_summary(cli):
    result = cli("extract", "--text", SPANISH)
    record = json.loads(result.stdout)
    assert (record["status"], record["language"]) == ("ok", "es")
    assert "not served" in record["warning"]
    assert "1 in a language that is not served" in result.stderr


def test_the_language_can_be_fixed():
    assert Extractor(language="DE").extract("Buchhaltung").language == "de"
    with pytest.raises(SkillsiftError, match="a code such as"):
        Extractor(language="German")


@pytest.mark.parametrize(
    ("method", "wording"), [("exact", "Kessel reparieren"), ("lemma", "Kessel repariert")]
)
def test_labels_match_and_show_in_the_taxonomy_s_language(tmp_path, method, wording):
    rows = "".join(f"{uri},{label}\n" for uri, label in GERMAN_LABELS.items())
    (path := tmp_path / "skills_de.csv").write_text(f"conceptUri,preferredLabel\n{rows}", "utf-8")
    extractor = Extractor(method=method, taxonomy=path)
    result = extractor.extract(f"Bei uns werden Sie gebraucht, wenn man {wording} soll.")
    assert [(m.text, m.links[0].label) for m in result.mentions] == [(wording, "Kessel reparieren")]
    assert result.warning is None
    assert "labels are in 'de'" in extractor.extract(ENGLISH).warning
