"""The settings of the LLM method, under the names of Extractor's arguments."""

import math
from dataclasses import dataclass
from os import PathLike
from urllib.parse import urlsplit

from skillsift.core.errors import SkillsiftError

STYLES = ("extract", "ner", "json")
RETRIEVALS = ("knn", "random")
MULTILINGUAL_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"

_SMALLEST = {
    "shots": 0,
    "demo_seed": 0,
    "feedback_rounds": 0,
    "max_requests": 0,
    "concurrency": 1,
    "reply_tokens": 1,
    "context_tokens": 1,
}
_OPTIONAL = ("max_requests", "reply_tokens", "demos", "demo_encoder")


@dataclass(frozen=True)
class LlmSettings:
    """docs/llm.md explains each."""

    llm_url: str = ""
    llm_model: str = ""
    prompt_style: str = "extract"
    instruction: str | PathLike[str] = "general"
    demos: str | PathLike[str] | None = None
    shots: int = 5
    retrieval: str = "knn"
    positives_only: bool = False
    demo_encoder: str | PathLike[str] | None = None
    demo_seed: int = 0
    feedback_rounds: int = 3
    cascade: float | None = None
    concurrency: int = 4
    max_requests: int | None = None
    reply_tokens: int | None = None
    context_tokens: int = 4096
    llm_timeout: float = 120

    def __post_init__(self) -> None:
        if not self.llm_url or not self.llm_model or not isinstance(self.llm_model, str):
            raise SkillsiftError(
                "The method 'llm' sends your text to a server, so you must name one: "
                "pass --llm-url and --llm-model."
            )
        _check_url(self.llm_url)
        self._require("prompt_style", self.prompt_style in STYLES, f"one of {', '.join(STYLES)}")
        self._require("retrieval", self.retrieval in RETRIEVALS, " or ".join(RETRIEVALS))
        for name, smallest in _SMALLEST.items():
            value = getattr(self, name)
            is_count = isinstance(value, int) and value >= smallest
            self._require(name, is_count, f"a whole number from {smallest} up")
        for name in ("instruction", "demos", "demo_encoder"):
            self._require(name, isinstance(getattr(self, name), str | PathLike), "a name or path")
        seconds, share = self.llm_timeout, 0 if self.cascade is None else self.cascade
        is_time = isinstance(seconds, int | float) and 0 < seconds < math.inf
        self._require("llm_timeout", is_time, "a number of seconds above 0")
        self._require("cascade", isinstance(share, int | float) and 0 <= share <= 1, "from 0 to 1")

    def _require(self, name: str, holds: bool, wanted: str) -> None:
        value = getattr(self, name)
        if not holds and not (value is None and name in _OPTIONAL):
            raise SkillsiftError(f"{name} is {wanted}, not {value!r}.")


def _check_url(url: str) -> None:
    """The messages do not quote it, as it may hold a secret."""
    try:
        parts = urlsplit(url)
        is_web = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except (ValueError, AttributeError, TypeError):
        is_web = False
    if not is_web or not url.isprintable() or " " in url:
        raise SkillsiftError("llm_url is an address such as http://localhost:8000/v1.")
    if "@" in parts.netloc or parts.query or parts.fragment:
        raise SkillsiftError(
            "llm_url is recorded with the results, so it may hold no password or query. "
            "Put the key in the environment variable SKILLSIFT_LLM_KEY."
        )
