"""The page in Chromium, with markup in every text that a user controls."""

import shutil

import pytest

MARKUP = "\"'></svg></title></style><img src=x.png><script>document.title=1</script>{{7*7}}&lt;"


@pytest.fixture
def tab():
    playwright = pytest.importorskip("playwright.sync_api", reason="needs playwright")
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium on PATH")
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium)
        # Without the page's own policy, so that a lapse in escaping would show.
        yield browser.new_page(bypass_csp=True, offline=True)
        browser.close()


def test_markup_stays_text_and_the_page_works_offline(tab, report, make, tmp_path):
    label, other, column = f"label {MARKUP}", f"other {MARKUP}", f"column {MARKUP}"
    sentence = f"Know <b>{label}</b> & more."
    mentions = (
        make.mention(label, "required", uri="a", sentence=sentence),
        make.mention(other, "preferred", uri="b"),
        make.mention(f"unlinked {MARKUP}", linked=False),
    )
    results = [
        make.posting(
            *(mentions if number < asking else ()),
            id=f"id {MARKUP}",
            warning=f"warning {MARKUP}",
            **{column: f"{firm} {MARKUP}", "day": day},
        )
        for firm, day, asking in [
            *(("bank", "2024-01", 5), ("bank", "2024-02", 38)),
            *(("yard", "2024-01", 1), ("yard", "2024-02", 15)),
        ]
        for number in range(40)
    ] + [make.posting(error=f"error {MARKUP}")]
    (taxonomy := tmp_path / "own.tsv").write_text(f"id\tlabel\tgroup\na\tA\tgroup {MARKUP}\n")
    made = report(
        results, *("--by", column, "--date", "day", "--title", MARKUP, "--taxonomy", taxonomy)
    )
    requests, complaints = [], []
    tab.on("request", lambda request: requests.append(request.url))
    tab.on("console", lambda message: complaints.append(message.text))
    tab.goto(address := (made.folder / "report.html").as_uri())

    assert tab.title() == MARKUP
    assert tab.locator("img, script, iframe, .examples b").count() == 0
    for section, text in [
        *(("skills", label), ("need", other), ("skill-groups", f"group {MARKUP}")),
        *(("groups", column), ("groups", f"bank {MARKUP}"), ("rising", label)),
        *(("pairs", f"{label} + {other}"), ("emerging", f"unlinked {MARKUP}")),
        *(("data", f"warning {MARKUP}"), ("data", f"error {MARKUP}")),
    ]:
        assert text in tab.inner_text(f"#{section}")

    row = tab.locator("#skills details").first
    bar, plot = (row.locator(part).bounding_box() for part in ("rect.required", "svg"))
    assert bar["width"] / plot["width"] == pytest.approx(59 / 160 / 0.4, abs=0.01)
    assert not row.locator("mark").is_visible()
    row.locator("summary").press("Enter")
    assert row.locator(".examples p").inner_text() == sentence
    assert row.locator("mark").inner_text() == label

    tab.set_viewport_size({"width": 360, "height": 740})
    tab.evaluate("document.querySelectorAll('details').forEach(part => part.open = true)")
    assert tab.evaluate("document.documentElement.scrollWidth") <= 360
    assert (requests, complaints) == ([address], [])
