"""The posting in a saved web page, without the site around it."""

import json
from collections.abc import Iterator
from typing import Any

from selectolax.lexbor import LexborHTMLParser

# schema.org's JobPosting properties that hold the posting's own words, in reading order.
_PROSE = (
    *("title", "description", "responsibilities", "qualifications", "skills"),
    *("educationRequirements", "experienceRequirements"),
)
_SITE = (
    "script, style, noscript, template, svg, nav, aside, dialog, body > header, footer, [hidden],"
    "[role=navigation], [role=banner], [role=contentinfo], [role=search], [role=dialog]"
)
_MAIN = ("[itemtype$=JobPosting]", "main", "[role=main]", "article")


def page_postings(page: str) -> list[tuple[tuple[str, ...], dict[str, Any]]]:
    """Each posting's pieces of HTML, and its JSON-LD properties if it has any."""
    tree = LexborHTMLParser(page.encode(errors="replace").decode())
    declared = {
        _prose(posting): posting
        for script in tree.css("script[type*='ld+json' i]")
        for posting in _job_postings(script.text())
    }
    if declared:
        return list(declared.items())
    for selector in _SITE.split(","):
        # Innermost first, so that no node is freed before its turn.
        for node in reversed(tree.css(selector.strip())):
            node.decompose()
    main = next((found[0] for name in _MAIN if len(found := tree.css(name)) == 1), tree.body)
    return [((f"<div>{main.html or ''}</div>" if main else "",), {})]


def _job_postings(script: str) -> Iterator[dict[str, Any]]:
    try:
        pending = [json.loads(script, strict=False, parse_constant=lambda _: None)]
    except (ValueError, RecursionError):
        return
    while pending:
        value = pending.pop()
        if isinstance(value, dict):
            if "JobPosting" in str(value.get("@type")) and _text(value.get("description")):
                yield value
            else:
                pending += reversed(value.values())
        elif isinstance(value, list):
            pending += reversed(value)


def _prose(posting: dict[str, Any]) -> tuple[str, ...]:
    description = _text(posting["description"])
    parts = {name: _text(posting.get(name)) for name in _PROSE}
    return tuple(
        text for name, text in parts.items() if name == "description" or text not in description
    )


def _text(value: Any) -> str:
    if isinstance(value, list):
        return "\n".join(item for item in value if isinstance(item, str))
    return value if isinstance(value, str) else ""
