"""Differences between groups and over time, and what must not pass for one."""

from random import Random

import numpy as np
import pytest

from skillsift.report.fixed_mix import at_fixed_mix
from skillsift.report.statistics import difference, discoveries

BOTH = ("--by", "firm", "--date", "day")


def test_what_sets_a_group_apart(report, make):
    made = report(
        make.batch(100, {"talk": 80, "SQL": 60}, firm="bank")
        + make.batch(90, {"talk": 72, "SQL": 9, "weld": 45}, firm="yard")
        + make.batch(3, {"bake": 2}, firm=None)
        + make.batch(1, {"talk": 1}, firm="copier") * 40,
        *("--by", "Firm"),
    )
    small = {"bank": "no", "yard": "no", "copier": "yes", "(no value)": "yes"}
    assert made.column("groups", "group", "small") == small
    assert made.page.count("Small group") == 2
    rows = {(row["group"], row["skill"]): row for row in made.table("group_skills")}
    assert {key for key, row in rows.items() if row["clear"] == "yes"} == {
        ("bank", "SQL"),
        ("yard", "weld"),
    }
    assert float(rows["bank", "SQL"]["share_elsewhere"]) == pytest.approx(9 / 133, abs=1e-6)
    quoted = [row["posting"] for row in made.table("examples") if row["row"] == "yard: weld"]
    assert quoted == ["101"]


def test_values_that_a_spreadsheet_shows_alike_are_one_group(report, make):
    values = (3, 3.0, " 3", ["b", "a"], ["a", "b"], "", None, float("nan"))
    made = report([make.posting("SQL", level=value) for value in values], "--by", "level")
    assert made.column("groups", "group", "postings") == {"3": "3", "a, b": "2", "(no value)": "3"}


def test_a_change_in_who_is_hiring_is_not_a_change_in_skills(report, make):
    results = []
    for month, (tech, care) in enumerate([(20, 180), (60, 140), (140, 60), (180, 20)], 1):
        day, cloud, fax = f"2024-0{month}-15", month / 5, 1 - month / 5
        for firm, size, python in (("tech", tech, 0.8), ("care", care, 0.1)):
            shares = {"Python": python, "cloud": cloud, "fax": fax, "talk": 0.5}
            counts = {skill: round(share * size) for skill, share in shares.items()}
            results += make.batch(size, counts, firm=firm, day=day)

    verdicts = {"Python": "rising", "cloud": "rising", "fax": "falling", "talk": "unclear"}
    assert report(results, "--date", "day").column("trends", "skill", "verdict") == verdicts
    made = report(results, *BOTH)
    assert made.column("trends", "skill", "verdict") == verdicts | {"Python": "mix"}
    assert made.column("trends", "skill", "change")["Python"] == "0.42"
    assert made.column("trends", "skill", "fixed_mix_change")["Python"] == "0.0"
    python = [row for row in made.table("months") if row["skill"] == "Python"]
    assert [row["share"] for row in python] == ["0.17", "0.31", "0.59", "0.73"]
    assert {row["fixed_mix_share"] for row in python} == {"0.45"}
    assert "Explained by who is hiring" in made.page


def test_a_newcomer_does_not_move_the_fixed_mix(report, make):
    old = [make.batch(50, {"SQL": 10}, firm="old", day=day) for day in ("2024-01", "2024-02")]
    new = make.batch(50, {"SQL": 50}, firm="new", day="2024-02")
    [sql] = report(old[0] + old[1] + new, *BOTH).table("trends")
    assert (sql["verdict"], sql["change"], sql["fixed_mix_change"]) == ("mix", "0.4", "0.0")
    assert "there is no fixed mix" in report(old[0] + new, *BOTH).page


def test_noise_yields_no_findings(report, make):
    random = Random(0)
    results = [
        make.posting(
            *(f"skill {number}" for number in range(60) if random.random() < 0.15),
            firm=random.choice("aaabbcdef"),
            day=f"2024-0{random.randint(1, 6)}",
        )
        for _ in range(400)
    ]
    made = report(results * 2, *BOTH)
    assert {row["verdict"] for row in made.table("trends")} == {"unclear"}
    assert {row["clear"] for row in made.table("group_skills")} == {"no"}


def test_the_earliest_copy_is_the_one_that_counts(report, make):
    days = ("2024-03-01", None, "2024-01-01")
    results = [make.posting("SQL", text="same", day=day) for day in days]
    made = report([*results, make.posting(day="2024-02-01")], "--date", "day", "--dedupe")
    assert made.column("months", "month", "postings") == {"2024-01": "1", "2024-02": "0"}


def test_a_group_that_pauses_keeps_its_weight():
    postings = np.array([[10, 0, 10], [10, 20, 0]])
    counts = postings * np.array([[0.9], [0.1]])
    share, _ = at_fixed_mix(counts, postings, postings)
    assert share == pytest.approx([0.42] * 3)


def test_the_interval_of_a_difference_is_newcombes():
    low, high, _ = difference(48 / 80, 80, 56 / 70, 70)
    assert (low, high) == pytest.approx((0.0524, 0.3339), abs=1e-4)


def test_a_finding_that_misses_its_own_bound_stands_if_a_weaker_one_does():
    assert discoveries(np.array([0.9, 0.02, 0.024, 0.3])).tolist() == [False, True, True, False]
