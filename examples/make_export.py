"""Write the tutorial's made-up export: `python examples/make_export.py export.csv`."""

import csv
import sys
from pathlib import Path
from random import Random

POSTINGS_A_MONTH = 90
# The share of a job's postings that list each requirement. A pair is January's and December's.
JOBS = {
    ("Data Analyst", "Senior Data Analyst", "Data Analyst (part-time)"): {
        "You will analyse data and write reports for our managers.": 1,
        "A bachelor’s degree in Statistics": 0.6,
        "At least 3 years of experience": 0.7,
        "Experience with SQL": 0.8,
        "Experience with Python": 0.5,
        "Experience with Power BI": (0.05, 0.85),
        "Experience with Tableau": (0.7, 0.05),
        "Knowledge of MS Excel": 0.5,
        "Good communication skills": 0.5,
    },
    ("Warehouse Worker", "Warehouse Operative – nights"): {
        "You will load and unload trucks.": 1,
        "At least 1 year of experience": 0.4,
        "A forklift licence": 0.6,
        "Experience with Stockline": 0.5,
        "Knowledge of Excel": 0.2,
        "Able to lift heavy weights": 0.6,
        "Able to work in a team": 0.5,
        "No knowledge of SAP is needed": 0.3,
    },
    ("Chef", "Sous Chef", "Café Cook"): {
        "You will prepare meals and plan menus.": 1,
        "At least 2 years of experience": 0.6,
        "Knowledge of food safety": 0.8,
        "Knowledge of HACCP": 0.4,
        "Able to manage staff": 0.3,
        "Able to work in a team": 0.6,
        "Good communication skills": 0.3,
    },
}
OFFERS = ("We offer 28 days of holiday.", "Parking is free.", "The pay is reviewed every year.")
REGIONS = ("North", "South", "West")


def advert(random, requirements, month):
    def share(value):
        first, last = value if isinstance(value, tuple) else (value, value)
        return first + (last - first) * (month - 1) / 11

    duty, *asked = (line for line, value in requirements.items() if random.random() < share(value))
    random.shuffle(asked)
    closing = f"{random.choice(OFFERS)} Apply within {random.randint(7, 45)} days."
    if random.random() < 0.3:
        items = "".join(f"<li>{line}</li>" for line in asked)
        return f"<p>{duty}</p><h3>Requirements</h3><ul>{items}</ul><p>{closing}</p>"
    return "\n".join([duty, "", "Requirements", *(f"• {line}" for line in asked), "", closing])


def rows(random):
    for month in range(1, 13):
        for _ in range(POSTINGS_A_MONTH):
            titles, requirements = random.choice(list(JOBS.items()))
            text = advert(random, requirements, month) if random.random() > 0.01 else ""
            day = f"{random.randint(1, 28):02}.{month:02}.2024"
            row = [random.choice(titles), random.choice(REGIONS), day, text]
            yield from [row] * (2 if random.random() < 0.1 else 1)


def main(path):
    with Path(path).open("w", encoding="cp1252", newline="") as file:
        table = csv.writer(file, delimiter=";")
        table.writerow(["Vacancies 2024"])
        table.writerow(["Job ID", "Job Title", "Region", "Posted", "Job Description"])
        table.writerows([f"{number:05}", *row] for number, row in enumerate(rows(Random(0)), 1))


if __name__ == "__main__":
    main(*sys.argv[1:])
