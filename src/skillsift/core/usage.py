"""What a method that asks a server has spent, or would spend."""

from dataclasses import astuple, dataclass


@dataclass(frozen=True, slots=True)
class Usage:
    """`requests` and the tokens count what was sent; `cached` replies cost nothing.

    `retries` are replies to feedback, and `dropped` answers that were not in their sentence.
    """

    requests: int = 0
    cached: int = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0
    retries: int = 0
    dropped: int = 0

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(*map(sum, zip(astuple(self), astuple(other), strict=True)))

    def __sub__(self, other: "Usage") -> "Usage":
        return Usage(*(a - b for a, b in zip(astuple(self), astuple(other), strict=True)))

    def __str__(self) -> str:
        notes = {
            "cached replies": self.cached,
            "retries": self.retries,
            "answers dropped as not in the text": self.dropped,
        }
        return (
            f"{self.requests:,} request{'' if self.requests == 1 else 's'}, "
            f"{self.prompt_tokens:,} prompt and {self.completion_tokens:,} completion tokens"
        ) + "".join(f"; {what}: {count:,}" for what, count in notes.items() if count)
