"""HTML and Markdown as plain text, with each block and list item on a line of its own."""

import html
import re
from functools import cache
from typing import Any, Literal

Markup = Literal["auto", "html", "markdown", "none"]
MARKUPS: tuple[Markup, ...] = ("auto", "html", "markdown", "none")

_BLOCKS = frozenset(
    "article aside blockquote body br caption center dd details div dl dt fieldset figcaption "
    "figure footer form h1 h2 h3 h4 h5 h6 header hr html legend li main nav ol option p pre "
    "section summary table tbody td tfoot th thead tr ul".split()
)
_HIDDEN = frozenset("button head iframe noscript script select style svg template title".split())
_INLINE = frozenset("a b big code em font i img mark meta small span strong sub sup u".split())
_NAMES = "|".join(sorted(_BLOCKS | _INLINE | {"script", "style"}))
_ATTRIBUTES = (
    r"""(?:\s+[\w:-]+(?:\s*=\s*(?:"[^"<]*"|'[^'<]*'|[^\s"'<>]+))|\s+(?:nowrap|hidden))*+"""
)
_ELEMENT = re.compile(rf"</?(?:{_NAMES}){_ATTRIBUTES}\s*/?>", re.IGNORECASE)
_ESCAPED_ELEMENT = re.compile(
    rf"&(?:amp;)?(?:lt|#60);(?:/(?:{_NAMES})|br ?/?|p|li)&(?:amp;)?(?:gt|#62);", re.IGNORECASE
)
# `<ORGANIZATION>`, `List<String>` or `<jobs@example.org>`: a browser would hide them.
_BARE_TAG = re.compile(r"<([A-Za-z][\w@.+-]*)>")
_END_TAG = re.compile(r"</([\w:-]+)")
_MARKDOWN = re.compile(
    r"(?<!\\)\\[-+*#.&()\[\]!|~]"
    r"|(?<![\w*])\*\*[^\s*][^*\n]{0,200}(?<!\s)\*\*(?!\*)"
    r"|^#{1,6} \w"
    r"|\]\(https?://",
    re.MULTILINE,
)
# Parsing takes time by the square of the depth. Browsers stop nesting at 512.
MAX_OPEN_ELEMENTS = 5000
_NESTING_TAG = re.compile(
    r"<(/?)(?!(?:br|hr|img|p|li|td|tr|meta|link|input)\b)[a-z]", re.IGNORECASE
)


def to_plain(text: str, markup: Markup) -> str:
    """Text without markup comes back as it is. Raises ValueError for markup nested too deep."""
    if markup == "none":
        return text
    if markup != "markdown":
        source = text
        for _ in range(2):
            if len(_ESCAPED_ELEMENT.findall(source)) > len(_ELEMENT.findall(source)):
                source = html.unescape(source)
        if markup == "html" or _ELEMENT.search(source):
            return _html_to_text(source)
    if markup == "markdown" or _MARKDOWN.search(text):
        return _html_to_text(_markdown_to_html(text))
    return text


def check_nesting(source: str) -> None:
    depth = 0
    for tag in _NESTING_TAG.finditer(source):
        depth = max(0, depth - 1) if tag[1] else depth + 1
        if depth > MAX_OPEN_ELEMENTS:
            raise ValueError(f"its HTML is nested more than {MAX_OPEN_ELEMENTS:,} elements deep")


def _markdown_to_html(text: str) -> str:
    parser = _markdown()
    tokens = parser.parse(text)
    # Past its limit the parser drops text without a word.
    if any(token.level >= parser.options.maxNesting - 1 for token in tokens):
        raise ValueError(f"its Markdown is nested {parser.options.maxNesting} levels deep")
    return str(parser.renderer.render(tokens, parser.options, {}))


@cache
def _markdown() -> Any:
    from markdown_it import MarkdownIt

    # Scrapers indent freely, so indented text is not code. The other two rules can drop text.
    return MarkdownIt("js-default", {"breaks": True, "maxNesting": 20}).disable(
        ["code", "reference", "table"]
    )


def _html_to_text(source: str) -> str:
    from selectolax.lexbor import LexborHTMLParser

    known = _BLOCKS | _HIDDEN | _INLINE | {name.lower() for name in _END_TAG.findall(source)}
    source = _BARE_TAG.sub(
        lambda tag: tag[0] if tag[1].lower() in known else html.escape(tag[0]), source
    )
    check_nesting(source)
    # Without blocks, the source's own line breaks are all the layout that there is.
    has_blocks = any(tag[0].strip("</> ").lower() in _BLOCKS for tag in _ELEMENT.finditer(source))
    pieces = []
    root = LexborHTMLParser(source.encode(errors="replace").decode()).root
    pending: list[tuple[Any, bool]] = [(root, not has_blocks)]
    while pending:
        node, keep_lines = pending.pop()
        if node is None:
            pieces.append("\n")
        elif node.tag == "-text":
            content = node.text(deep=False)
            pieces.append(content if keep_lines else _unwrap(content))
        elif node.tag not in _HIDDEN and not node.tag.startswith(("-", "_", "!")):
            if node.tag in _BLOCKS:
                pieces.append("\n")
                pending.append((None, False))
            children = reversed(list(node.iter(include_text=True)))
            pending += [(child, keep_lines or node.tag == "pre") for child in children]
    lines = (" ".join(line.split()) for line in "".join(pieces).split("\n"))
    return "\n".join(line for line in lines if line)


def _unwrap(content: str) -> str:
    """A line break in HTML is a space, unless a typed list item or an empty line follows."""
    return re.sub(r"\n(?![ \t\r]{0,20}(?:[-*•] |\n))", " ", content)
