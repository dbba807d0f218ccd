"""One small input for each kind of fault that users report of other extractors."""

import json
from pathlib import Path

import pytest

LINES = (Path(__file__).parents[1] / "cases.jsonl").read_text(encoding="utf-8").splitlines()
CASES = {case["id"]: case for case in map(json.loads, LINES)}


@pytest.fixture
def run(extractor):
    return lambda name: extractor.extract(CASES[name]["text"])


def labels(result):
    return [link.label for link in result.concepts]


@pytest.mark.parametrize("name", CASES)
def test_mentions(run, name):
    result = run(name)
    found = [mention.text for mention in result.mentions]
    short = [text for text in found if len(text.split()) <= 6]
    unwanted = {text.casefold() for text in CASES[name]["must_not_find"]}
    assert result.status == "ok"
    assert [w for w in CASES[name]["must_find"] if not any(w in text for text in short)] == []
    assert [text for text in found if text.casefold() in unwanted] == []


def test_nothing_in_boilerplate(run):
    assert [mention.text for mention in run("c01").mentions] == ["SQL"]


@pytest.mark.parametrize(
    "instruction",
    [
        "Read our whistleblowing policy on the website.",
        "Send your portfolio to our hiring team by Monday.",
        "Visit our website to learn more.",
    ],
)
def test_what_applicants_are_told_to_do_is_no_duty(extractor, instruction):
    result = extractor.extract(f"You will read technical drawings.\n{instruction}")
    assert [m.text for m in result.mentions if m.kind == "skill"] == ["read technical drawings"]


@pytest.mark.parametrize("name", ["c14", "c28"])
def test_nothing_to_find(run, name):
    assert run(name).mentions == ()


def test_symbols_tell_concepts_apart(run):
    assert labels(run("c09")) == ["C++", "C#"]


def test_data_pipelines_carry_no_oil(run):
    assert not [label for label in labels(run("c17")) if "pipe" in label and "data p" not in label]


def test_communication_is_not_teaching_or_telecoms(run):
    assert labels(run("c18")) == ["communication"]


def test_java_is_the_language(run):
    assert "Java (computer programming)" in labels(run("c19"))


def test_a_concept_counts_once(extractor):
    result = extractor.extract("You know project management. You have used project management.")
    assert sum(m.text.casefold() == "project management" for m in result.mentions) == 2
    assert labels(result).count("project management") == 1
