"""What a reply was found to say."""

from dataclasses import dataclass
from typing import Literal

from skillsift.core.spans import Span

# Each names a feedback message in the templates.
Fault = Literal["format", "copy", "markers", "long"]


@dataclass(frozen=True, slots=True)
class Reading:
    """`absent` holds the answers that are not in the sentence. A fault voids the whole reply."""

    spans: tuple[Span, ...] = ()
    absent: tuple[str, ...] = ()
    fault: Fault | None = None

    @property
    def is_clean(self) -> bool:
        return not self.absent and self.fault is None
