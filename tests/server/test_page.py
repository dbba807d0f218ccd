"""The page and the API docs in Chromium."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from skillsift.core.records import Link
from skillsift.formats.results import read_results

MARKUP = '<img src=x onerror="document.title=1"><script>document.title=1</script>'
TEXT = (
    f"🚀👩‍💻 You build reports in SQL daily. {MARKUP}\n\n"
    f"𝐁old: no Java, ideally <b>C&amp;</b>. {'unbroken' * 20}"
)
MARKS = [
    ("build reports in SQL", "skill", 0.91, "required", (Link("urn:a", MARKUP, 0.83, MARKUP),)),
    ("SQL", "knowledge", 0.98, "required", (Link("https://example.org/sql", "SQL", 1.0),)),
    ("in SQL daily", "skill", None, "unspecified", ()),  # crosses the end of the first
    ("Java", "knowledge", 0.7, "negated", (Link("javascript:alert(1)", "Java", 0.9),)),
    ("<b>C&amp;</b>", "knowledge", 0.6, "preferred", (Link("urn:c", "unbroken" * 20, 0.7),)),
]

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser, script):
    """Opens a service's page. A script error or a request to anywhere else fails the test."""
    script.marks = MARKS
    faults = []
    page = browser.new_page()
    page.on("pageerror", lambda error: faults.append(error))

    def open_page(service, path="/"):
        def refuse(route):
            faults.append(route.request.url)
            route.abort()

        page.route(lambda url: not url.startswith(f"{service.url}/"), refuse)
        page.goto(service.url + path)
        return page

    yield open_page
    page.close()
    assert not faults


def analyse(page, text=TEXT):
    page.get_by_role("textbox", name="Posting").fill(text)
    page.get_by_role("button", name="Find skills").click()


def test_mentions_are_highlighted_in_place_and_markup_stays_text(visit, start, script, tmp_path):
    script.outcome = {"language": "de", "warning": MARKUP}
    page = visit(start())
    analyse(page)
    expect(page.locator("#marked")).to_be_visible()
    assert page.locator("#marked").text_content() == TEXT
    pieces = [page.locator(f'#marked [data-mention="{n}"]').all_text_contents() for n in range(5)]
    in_order = ["build reports in SQL", "in SQL daily", "SQL", "Java", "<b>C&amp;</b>"]
    assert list(map("".join, pieces)) == in_order
    assert page.locator("#marked mark.skill mark.knowledge").all_text_contents() == ["SQL"]

    def listed(need):
        return page.get_by_role("table", name=need)

    expect(listed("Required")).to_contain_text(f"0.91{MARKUP}for “{MARKUP}”0.83")
    expect(listed("Preferred")).to_contain_text("<b>C&amp;</b>")
    expect(listed("Not needed")).to_contain_text("Java")
    expect(listed("Need not stated")).to_contain_text("No concept fits")
    expect(page.locator("#summary")).to_have_text("Found5Concepts3Unlinked1LanguageGerman")
    expect(page.locator("#warning")).to_have_text(MARKUP)
    listed("Required").get_by_role("button").first.click()
    expect(page.locator("#detail")).to_contain_text(MARKUP)
    assert page.locator("main :is(img, script, b)").count() == 0
    assert page.locator("main a").all_text_contents() == ["SQL"]

    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    download.value.save_as(tmp_path / "skills.json")
    (result,) = read_results(tmp_path / "skills.json")
    assert [result.text[mention.start : mention.end] for mention in result.mentions] == in_order


def test_it_works_by_keyboard_at_phone_width(visit, start):
    page = visit(start())
    page.set_viewport_size({"width": 320, "height": 640})
    for _ in range(3):
        page.keyboard.press("Tab")
    page.keyboard.insert_text(TEXT)
    page.keyboard.press("Control+Enter")
    expect(page.locator("#marked")).to_be_focused()
    for key, wording in (("ArrowRight", MARKS[0][0]), ("ArrowLeft", MARKS[-1][0])):
        page.keyboard.press(key)
        expect(page.locator("#detail .wording")).to_have_text(wording)
        expect(page.locator("#detail .wording")).to_be_in_viewport()
        expect(page.locator("#marked .chosen")).to_be_in_viewport()
        assert page.evaluate("document.documentElement.scrollWidth") <= 320
    page.keyboard.press("Escape")
    expect(page.locator("#detail")).to_be_hidden()
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Download")).to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#detail .wording")).to_have_text(MARKS[0][0])


def test_a_missing_key_a_failure_and_nothing_found_each_look_their_own(visit, start):
    page = visit(start(key="sesame", body_bytes=1000))
    analyse(page)
    expect(page.get_by_role("alert")).to_contain_text("needs its API key")
    page.get_by_label("API key").fill("sesame")
    for text, said in ((" ", "Paste a posting"), ("a" * 1000, "too long"), ("GIVE UP", "is down")):
        analyse(page, text)
        expect(page.get_by_role("alert")).to_contain_text(said)
        expect(page.locator("#result")).to_be_hidden()
    analyse(page, "We offer lunch.")
    expect(page.get_by_text("No skills were found")).to_be_visible()
    page.get_by_role("button", name="Edit text").click()
    page.keyboard.type("!")
    expect(page.locator("#result")).to_be_hidden()


def test_an_html_posting_is_shown_as_the_text_analysed(visit, real_service):
    page = visit(real_service)
    analyse(page, f"<h2>🚀 Analyst</h2><p>You know Python.</p>{MARKUP}")
    expect(page.locator("#marked")).to_have_text("🚀 Analyst\nYou know Python.")


def test_the_api_docs_work_offline(visit, start):
    page = visit(start(), "/docs")
    page.get_by_text("/v1/link").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text("urn:4")
