"""Find the skills that job postings ask for, and link them to ESCO or your own taxonomy."""

from typing import TYPE_CHECKING, Any

from skillsift.core.errors import SkillsiftError
from skillsift.core.records import Link, Mention, Posting, Result
from skillsift.core.version import __version__

if TYPE_CHECKING:
    from skillsift.pipeline.extractor import Extractor

__all__ = ["Extractor", "Link", "Mention", "Posting", "Result", "SkillsiftError", "__version__"]


def __getattr__(name: str) -> Any:
    # On first use, so that importing the package does not load ONNX Runtime.
    if name == "Extractor":
        from skillsift.pipeline.extractor import Extractor

        return Extractor
    raise AttributeError(f"module 'skillsift' has no attribute {name!r}")
