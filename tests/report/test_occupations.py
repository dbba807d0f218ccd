"""Groups by occupation and by ISCO, with their years and education."""

from dataclasses import replace

import pytest

from skillsift.core.records import Education, Experience


@pytest.fixture
def results(make):
    engineers = make.coded(make.batch(40, {"SQL": 30, "talk": 20}), "data engineer", "2511.20")
    for place, (years, level) in enumerate([(0, "master"), (2, "bachelor"), (3, "bachelor")] * 2):
        engineers[place] = replace(
            engineers[place], experience=Experience(years, 0, 1), education=Education(level)
        )
    return [
        *engineers,
        *make.coded(make.batch(35, {"talk": 17}), "software developer", "2512.4"),
        *make.coded(make.batch(3, {"lead": 3}), "army general", "0110.3"),
        make.posting("talk"),
    ]


def test_each_occupation_has_its_skills_years_and_education_unasked(report, results):
    made = report(results)
    engineers = made.table("occupations")[0]
    names = ("group", "code", "with_years", "median_years", "bachelor", "master")
    assert [engineers[name] for name in names] == ["data engineer", "2511.20", "6", "2.0", "4", "2"]
    assert made.table("occupation_top_skills")[0]["skill"] == "SQL"
    assert made.column("experience", "years", "postings") == {"0.0": "2", "2.0": "2", "3.0": "2"}
    said = made.column("findings", "topic", "finding")
    assert said["What employers want"].startswith("Postings ask most often for “talk” (48%)")
    assert "In “data engineer”, 75% ask for “SQL”, against 0% else" in said["For which jobs"]
    assert "2 years" in said["Experience and education"]
    assert report(results, "--by", "occupation").table("groups") == made.table("occupations")


@pytest.mark.parametrize(("others", "is_named"), [(10, True), (100, False)])
def test_subjects_are_a_finding_only_where_degrees_are_asked_for(report, make, others, is_named):
    subject = replace(make.mention("Statistics"), role="degree")
    asking = [replace(make.posting(subject), education=Education("master")) for _ in range(2)]
    made = report(asking + make.batch(others, {"SQL": 5}))
    said = made.column("findings", "topic", "finding")["Experience and education"]
    assert ("Statistics" in said) == is_named
    assert made.column("degree_subjects", "subject", "postings") == {"Statistics": "2"}


@pytest.mark.parametrize(
    ("by", "groups"),
    [
        ("isco1", {"2": "Professionals", "0": "Armed forces occupations"}),
        (
            "ISCO3",
            {
                "251": "Software and applications developers and analysts",
                "011": "Commissioned armed forces officers",
            },
        ),
    ],
)
def test_isco_groups_have_their_names(report, results, by, groups):
    made = report(results, "--by", by)
    assert made.column("groups", "code", "group") == groups | {"": "(no occupation)"}
    assert [row["postings"] for row in made.table("groups")] == ["75", "3", "1"]


def test_a_kept_column_wins_and_ours_takes_a_prefix(report, make):
    results = make.coded([make.posting("SQL", Occupation="theirs")], "ours", "2511.20")
    for by, group in (("occupation", "theirs"), ("skillsift.occupation", "ours")):
        assert report(results, "--by", by).table("groups")[0]["group"] == group


def test_results_without_occupations_say_so(report, make):
    made = report([make.posting("SQL")], "--by", "isco2")
    assert (made.status, "have no occupations" in made.said) == (2, True)
