import html

import pytest

from skillsift.text.markup import to_plain

PAGE = "<h2>Needs</h2><ul><li>C&#43;+ &amp; <b>SQL</b></li><li>Go</li></ul><script>x()</script>"


@pytest.mark.parametrize("source", [PAGE, html.escape(PAGE), html.escape(html.escape(PAGE))])
def test_html_escaped_or_not(source):
    assert to_plain(source, "auto") == "Needs\nC++ & SQL\nGo"


@pytest.mark.parametrize(
    "text",
    [
        "Join <ORGANIZATION> in <LOCATION> at <ADDRESS>",
        "a < b and b > c, or x <a and y> z",
        "- SQL\n* Go\n\n  indented  text &amp; C:\\Users\\me",
        "Write to <jobs@example.org>",
    ],
)
def test_plain_text_is_left_alone(text):
    assert to_plain(text, "auto") == text


def test_placeholders_survive_inside_html():
    assert to_plain("<p>Join <ORGANIZATION> now</p>", "auto") == "Join <ORGANIZATION> now"


def test_line_breaks_survive_where_html_has_no_blocks():
    assert to_plain("<b>Needs</b>\nSQL\nGo", "auto") == "Needs\nSQL\nGo"


def test_markdown():
    source = "**Needs**\n\n* C\\+\\+ and [Go](https://example.org)\n* full\\-stack\nwork"
    assert to_plain(source, "auto") == "Needs\nC++ and Go\nfull-stack\nwork"


def test_deep_markdown_is_refused_and_not_dropped():
    with pytest.raises(ValueError, match="nested"):
        to_plain("> " * 500 + "SQL", "markdown")


def test_markup_can_be_forced_or_turned_off():
    assert to_plain(PAGE, "none") == PAGE
    assert to_plain("R&amp;D", "html") == "R&D"


def test_deep_html_is_refused():
    with pytest.raises(ValueError, match="nested"):
        to_plain("<div>" * 100_000, "auto")
