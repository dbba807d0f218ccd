"""The manual's commands run, what it says of them is true, and its links lead somewhere."""

import os
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from openpyxl import load_workbook

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
_BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def blocks(page, language):
    found = _BLOCK.findall((DOCS / page).read_text("utf-8"))
    return [code for kind, code in found if kind == language]


def test_the_tutorial(tmp_path):
    pytest.importorskip("duckdb", reason="needs the report extra")
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])

    def run(*command):
        done = subprocess.run(
            command, cwd=tmp_path, env=os.environ | {"PATH": path}, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout + done.stderr

    commands = [code for code in blocks("tutorial.md", "sh") if not code.startswith("pip ")]
    printed = run("bash", "-ec", "".join(commands))
    export, columns = blocks("tutorial.md", "text")
    assert (tmp_path / "export.csv").read_text("cp1252").startswith(export)
    assert columns in printed and "1,195 postings" in printed
    assert "Stockline" in (tmp_path / "review.csv").read_text("utf-8")

    book = load_workbook(tmp_path / "tables.xlsx")

    def table(name):
        header, *rows = book[name].values
        return [dict(zip(header, row, strict=True)) for row in rows]

    trends = {r["skill"]: r["verdict"] for r in table("trends") if r["verdict"] != "unclear"}
    assert trends == {"Microsoft Power BI": "rising", "Tableau": "falling"}
    counted = {(row["wording"].casefold(), row["skill"]) for row in table("wordings")}
    assert counted >= {
        ("stockline", "use a warehouse management system"),
        ("load and unload trucks", "load cargo"),
        ("excel", "Microsoft Excel"),
        ("ms excel", "Microsoft Excel"),
        ("ms excel", "use spreadsheets software"),
    }
    assert not {"sap", "statistics"} & {wording for wording, _ in counted}
    assert [row["subject"].casefold() for row in table("degree_subjects")] == ["statistics"]
    assert len(table("occupations")) >= 3 and table("experience") and table("education")
    assert "North" in run(sys.executable, "-c", *blocks("tutorial.md", "python"))


def test_the_python_reference_is_current_and_its_example_runs(capsys):
    pytest.importorskip("pyspark", reason="needs the spark extra")
    written = runpy.run_path(str(DOCS / "python_reference.py"))["reference"]()
    assert (DOCS / "python.md").read_text("utf-8") == written, "Run docs/python_reference.py."
    exec(blocks("python.md", "python")[0], {})
    assert "Python (computer programming) required" in capsys.readouterr().out


def test_links_between_pages_lead_somewhere():
    def prose(page):
        return _BLOCK.sub("", page.read_text("utf-8"))

    def anchors(page):
        headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}

    broken = []
    for page in (ROOT / "README.md", *DOCS.glob("*.md")):
        for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
            target = page.parent / file if file else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {file}#{anchor}")
    assert not broken
