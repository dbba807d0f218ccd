import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st

from skillsift import Extractor
from skillsift.core.concepts import Concept
from skillsift.formats.results import read_results
from skillsift.linking.conjuncts import ConjunctSplitter

VERBS = "install repair manage train prepare keep work support advise".split()
SPLITTER = ConjunctSplitter(Concept(verb, f"{verb} things", "skill") for verb in VERBS)
BOILERS = "You will install and repair boilers."


@pytest.mark.parametrize(
    ("phrase", "parts"),
    [
        ("install and repair boilers", "install boilers|repair boilers"),
        ("install, test, and repair pumps.", "install pumps|test pumps|repair pumps"),
        ("installing and/or repairing pumps", "installing pumps|repairing pumps"),
        ("manage budgets and train staff", "manage budgets|train staff"),
        ("Prepares reports and keeps records", "Prepares reports|keeps records"),
        ("oral & written communication", "oral communication|written communication"),
        ("work with numbers or data", "work with numbers|work with data"),
        ("work with and support clients", "work with clients|support clients"),
        ("ensure safe and timely delivery", "ensure safe delivery|ensure timely delivery"),
        (
            "prepare price lists and cost reports for tenders",
            "prepare price lists for tenders|prepare cost reports for tenders",
        ),
        (
            "advise and train managers and staff",
            "advise managers|advise staff|train managers|train staff",
        ),
    ],
)
def test_each_part_gets_the_shared_words(phrase, parts):
    assert SPLITTER.split(phrase) == parts.split("|")


@pytest.mark.parametrize(
    "phrase",
    [
        *("manage budgets", "R&D", "and", "repair and", "or repair", ""),
        "liaise between sales and support",
        "Azure (cloud and server)",
        "a and b x c and d y e and f z g and h",
    ],
)
def test_a_single_or_tangled_phrase_has_no_parts(phrase):
    assert SPLITTER.split(phrase) == []


@given(st.lists(st.sampled_from([*VERBS[:3], *"and or , & with the pumps SQL ( .".split()])))
def test_parts_are_few_and_made_of_the_phrases_words(words):
    parts = SPLITTER.split(" ".join(words))
    assert len(parts) != 1 and len(parts) <= 8
    assert all(part and set(part.split()) <= set(words) for part in parts)


def test_a_conjoined_mention_stays_one_and_carries_both_links(extractor):
    (mention,) = extractor.extract(BOILERS).mentions
    assert mention.text == "install and repair boilers"
    links = mention.to_dict()["links"]
    assert [link["part"] for link in links] == ["install boilers", "repair boilers"]
    assert [link["label"].split()[0] for link in links] == ["install", "repair"]


def test_the_split_can_be_turned_off():
    (mention,) = Extractor(split_conjuncts=False, threads=1).extract(BOILERS).mentions
    assert ["part" in link.to_dict() for link in mention.links] == [False]


def test_a_concept_with_and_in_its_label_is_not_split(tmp_path):
    labels = tmp_path / "labels.csv"
    labels.write_text("label\ninstall and repair boilers\ninstall boilers\nrepair boilers\n")
    (mention,) = Extractor(taxonomy=labels, threads=1).extract(BOILERS).mentions
    assert [(link.label, link.part) for link in mention.links] == [(mention.text, None)]


def test_parts_reach_parquet_and_csv(cli, extractor, tmp_path):
    for name in ("out.parquet", "out.csv"):
        assert cli("extract", "--text", BOILERS, "-o", tmp_path / name).exit_code == 0
    (result,) = read_results(tmp_path / "out.parquet")
    assert result.mentions == extractor.extract(BOILERS).mentions
    (row,) = csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    assert row["part"] == "install boilers | repair boilers"
