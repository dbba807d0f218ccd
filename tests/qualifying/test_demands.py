import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from skillsift.core.records import Education


@pytest.mark.parametrize(
    ("language", "text", "years"),
    [
        ("en", "You have 2-4 years of experience as a welder.", 2),
        ("en", "At least five (5) years in retail management.", 5),
        ("en", "Six months of experience in a kitchen is required.", 0.5),
        ("en", "You have 6 months to 2 years of office experience.", 0.5),
        ("en", "Requirements\n- 7+ years in sales\n- 2+ years of experience leading a team", 7),
        ("en", "A BSc with 6 years of experience, or an MSc with 4 years of experience.", 4),
        ("en", "3 years of experience required, 5 years preferred.", 3),
        ("en", "No previous experience is necessary.", 0),
        ("en", "Cleaner wanted. No experience needed, full training given.", 0),
        ("en", "Experience is helpful but not required.", 0),
        ("en", "Forklift experience is helpful but not required.", None),
        ("en", "You must know Python. No Java experience needed.", None),
        ("en", "We are a family firm with 20 years of experience in roofing.", None),
        ("en", "Our company has over 15 years of experience. You have 2 years of experience.", 2),
        ("en", "For 12 years we have served the valley. You will drive our van.", None),
        ("en", "You must be at least 21 years old.", None),
        ("en", "Applicants must be 18 years or over.", None),
        ("en", "Minimum age: 18 years.", None),
        ("en", "You get an extra week off after 3 years.", None),
        ("en", "This is a 2 year contract.", None),
        ("en", "You will care for children of 2-5 years.", None),
        ("en", "Several years of experience in audit.", None),
        ("de", "Sie haben mindestens drei Jahre Berufserfahrung.", 3),
        ("de", "Sie bringen eine 5-jährige Erfahrung im Vertrieb mit.", 5),
        ("de", "Wir bauen seit 20 Jahren Küchen.", None),
        ("fr", "Vous avez 2 à 5 ans d’expérience en cuisine.", 2),
        ("fr", "Débutant accepté.", 0),
        ("fr", "CDD de 6 mois.", None),
        ("da", "Du har mindst 3 års erfaring med salg.", 3),
        ("da", "Du skal være fyldt 18 år.", None),
    ],
)
def test_years(qualify, language, text, years):
    experience = qualify(text, language).experience
    assert (experience and experience.years) == years


def test_the_words_that_give_the_years_are_marked_in_the_damaged_text(qualify):
    text = "â€¢ You have 3â€“5 years of experience."
    experience = qualify(text).experience
    assert text[experience.start : experience.end] == "3â€“5 years"


@pytest.mark.parametrize(
    ("language", "text", "level"),
    [
        ("en", "High school diploma or GED required.", "secondary"),
        ("en", "You have completed an apprenticeship as an electrician.", "vocational"),
        ("en", "Associate's degree required.", "vocational"),
        ("en", "You have a degree.", "bachelor"),
        ("en", "Bachelor's or Master's degree in chemistry.", "bachelor"),
        ("en", "A Master's degree is required; a PhD is preferred.", "master"),
        ("en", "You hold a PhD in physics.", "doctorate"),
        ("en", "A bachelor's degree is preferred.", None),
        ("en", "No degree is required.", None),
        ("en", "You work with a high degree of accuracy in MS Excel.", None),
        ("en", "You will teach high school students.", None),
        ("en", "We pay for your master's degree.", None),
        ("en", "You must have taught the International Baccalaureate.", None),
        ("en", "Requirements\n- A background in post-secondary education", None),
        ("de", "Abgeschlossene Ausbildung als Koch.", "vocational"),
        ("de", "Sie haben ein abgeschlossenes Studium.", "bachelor"),
        ("fr", "Vous êtes titulaire d'un Bac +5.", "master"),
        ("fr", "Vous avez un CAP ou un BTS.", "vocational"),
        ("da", "Du har en kandidatgrad i økonomi.", "master"),
    ],
)
def test_education(qualify, language, text, level):
    education = qualify(text, language).education
    assert (education and education.level) == level


@pytest.mark.parametrize(
    ("language", "text", "subjects"),
    [
        (
            "en",
            "A BSc in [biology] or [chemistry] and experience with [HPLC].",
            "biology chemistry",
        ),
        ("en", "You hold an [engineering] degree and know [AutoCAD].", "engineering"),
        ("en", "You have a degree in one of these:\n- [Physics]\n- [Geology]", "Physics Geology"),
        ("de", "Abgeschlossenes Studium der [Physik] und Kenntnisse in [SAP].", "Physik"),
        ("fr", "Titulaire d'un BTS en [comptabilité], vous maîtrisez [Sage].", "comptabilité"),
        ("da", "Du har en bachelor i [økonomi] og erfaring med [Excel].", "økonomi"),
    ],
)
def test_subjects(qualify, language, text, subjects):
    result = qualify(text, language)
    assert [m.text for m in result.mentions if m.role == "degree"] == subjects.split()
    assert result.education.subjects == tuple(subjects.split())


@pytest.mark.parametrize(
    "text",
    [
        "You support applications such as MS [SharePoint], [Citrix] and [VMware].",
        "A degree in [Java] or [Python] is required.",
    ],
)
def test_a_tool_is_no_subject(qualify, text):
    roles = [mention.role for mention in qualify(text).mentions]
    assert roles == [None] * text.count("[")


def test_the_subjects_of_a_preferred_level_are_not_those_of_the_required_one(qualify):
    text = "Bachelor's degree in [nursing] required.\nMaster's degree in [midwifery] preferred."
    assert qualify(text).education == Education("bachelor", ("nursing",))


PIECES = ["3", "1,5", "-", "+", "(", ")", "years", "years of experience", "or", "degree", "İ", "\n"]


@given(st.lists(st.sampled_from(PIECES)).map(" ".join))
def test_years_point_at_their_words(qualify, text):
    if experience := qualify(text).experience:
        assert re.fullmatch(r"\d.*years", text[experience.start : experience.end], re.DOTALL)
