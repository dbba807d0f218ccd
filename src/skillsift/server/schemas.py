"""The API's bodies. Requests are checked against these; for answers they only document."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from skillsift.core.records import Kind, Need
from skillsift.server.limits import MAX_TEXTS, MAX_TOP, Limits


class _Request(BaseModel):
    # The operator picks the model and the taxonomy. A caller who tries to is told, not ignored.
    model_config = ConfigDict(extra="forbid", strict=True)


class ExtractRequest(_Request):
    texts: list[str | None] = Field(
        max_length=MAX_TEXTS,
        description="Postings as plain text, HTML or Markdown. A null gets a failed record.",
        examples=[["You know Python and can manage budgets."]],
    )


class LinkRequest(_Request):
    texts: list[str] = Field(
        max_length=MAX_TEXTS, description="Phrases or whole sentences.", examples=[["budgeting"]]
    )
    top: int = Field(default=5, ge=1, le=MAX_TOP, description="How many concepts for each text.")


def _sometimes(description: str) -> Any:
    """A field that is left out, never null, where it does not apply."""
    return Field(default_factory=str, description=description)


class Link(BaseModel):
    uri: Annotated[str, Field(description="The taxonomy's id for the concept.")]
    label: str
    score: float
    part: str = _sometimes("The conjunct that this link is for.")


class Mention(BaseModel):
    text: str
    start: Annotated[int, Field(description="In code points, not bytes or UTF-16 units.")]
    end: int
    kind: Kind
    score: Annotated[float | None, Field(description="Null where the method has none.")]
    need: Need
    sentence: str
    links: Annotated[list[Link], Field(description="Empty where no concept fits.")]


class Record(BaseModel):
    format: int
    id: Annotated[str, Field(description="The text's position in the request, from 1.")]
    status: Literal["ok", "failed"]
    error: str = _sometimes("Why the posting failed.")
    warning: str = _sometimes("Why the result may be poor.")
    language: str
    text_hash: str
    text: str = _sometimes("The text that offsets refer to, where it is not the one sent.")
    mentions: list[Mention]


class ExtractResponse(BaseModel):
    results: list[Record]


class Ranking(BaseModel):
    text: str
    links: Annotated[list[Link], Field(description="Best first, whatever their score.")]
    error: str = _sometimes("Why the text could not be linked.")


class LinkResponse(BaseModel):
    results: list[Ranking]


class Health(BaseModel):
    status: Literal["ok"]
    version: str


class Problem(BaseModel):
    detail: str


def refusals(limits: Limits) -> dict[int | str, dict[str, Any]]:
    wait = {"Retry-After": {"description": "Seconds to wait.", "schema": {"type": "integer"}}}
    reasons = {
        401: "The service has an API key, and the request lacks it.",
        408: f"The body took over {limits.upload_seconds:g} s to arrive.",
        413: f"The body has over {limits.body_bytes:,} bytes.",
        422: f"The body does not fit the schema, or has over {MAX_TEXTS} texts.",
        429: f"The queue is full: {limits.queued_requests} requests, "
        f"or {limits.queued_bytes:,} bytes.",
        503: "The service is shutting down.",
    }
    return {
        status: {"model": Problem, "description": reason}
        | ({"headers": wait} if status in (429, 503) else {})
        for status, reason in reasons.items()
    }
