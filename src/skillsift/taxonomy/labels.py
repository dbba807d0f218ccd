"""Labels in the form in which they are compared."""

import re
from urllib.parse import quote

_QUALIFIER = re.compile(r"\s+\([^()]*\)")


def label_key(label: str) -> str:
    """Equal for spellings that differ in case, spacing or hyphens."""
    return " ".join(label.casefold().replace("-", " ").replace("’", "'").split())


def without_qualifier(label: str) -> str:
    """`Java (computer programming)` is written `Java`."""
    return _QUALIFIER.sub("", label)


def uri_for(label: str) -> str:
    """The id of a concept that came without one."""
    return "urn:skillsift:" + quote(label_key(label).replace(" ", "-"), errors="replace")
