"""A posting on the terminal, with its mentions highlighted above a table of their links."""

from rich.rule import Rule
from rich.text import Text

from skillsift.cli.terminal import console, print_table, printable
from skillsift.core.records import Link, Result

_STYLES = {"skill": "black on bright_green", "knowledge": "black on bright_cyan"}


def show_result(result: Result) -> None:
    """The result must carry its text."""
    out = console()
    out.print(Rule(Text(printable(f"Posting {result.id}"))))
    if result.error:
        out.print(Text(printable(f"Failed: {result.error}"), "red"))
    if result.warning:
        out.print(Text(result.warning, "yellow"))
    text = Text(printable(result.text or "").rstrip())
    for mention in result.mentions:
        text.stylize(_STYLES[mention.kind], mention.start, mention.end)
    out.print(text)
    if result.mentions:
        rows = [
            (
                " ".join(mention.text.split()),
                mention.kind,
                "" if mention.need == "unspecified" else mention.need,
                "\n".join(map(_concept, mention.links)) or "–",
                "\n".join(f"{link.score:.2f}" for link in mention.links),
            )
            for mention in result.mentions
        ]
        print_table(("Mention", "Kind", "Need", "Concept", "Link score"), rows)
    elif not result.error:
        out.print(Text("\nNo skills found.", "dim"))


def _concept(link: Link) -> str:
    return link.label if link.part is None else f"{link.part} → {link.label}"
