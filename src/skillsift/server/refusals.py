"""Every answer that is not a result: one shape, and never a posting's text."""

import logging
import traceback
from pathlib import Path

from fastapi import Request
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.responses import Response

from skillsift.formats.results import json_line

log = logging.getLogger(__name__)

_HEADERS = {
    401: {"WWW-Authenticate": "Bearer"},
    429: {"Retry-After": "2"},
    503: {"Retry-After": "5"},
}
_NAMED_FAULTS = 5
_NAME_CHARACTERS = 40


class Refusal(HTTPException):
    def __init__(self, status: int, detail: str) -> None:
        super().__init__(status, detail, _HEADERS.get(status))


def as_response(error: HTTPException) -> Response:
    body = json_line({"detail": error.detail})
    return Response(body, error.status_code, error.headers, "application/json")


async def on_refusal(_request: Request, error: HTTPException) -> Response:
    if error.status_code == 400:  # FastAPI's answer to bad UTF-8 and to bottomless nesting
        error = Refusal(422, "The body is not valid JSON in UTF-8.")
    return as_response(error)


async def on_invalid(request: Request, error: RequestValidationError) -> Response:
    """FastAPI's own answer would quote the whole input back."""
    faults = error.errors()
    if "json" not in request.headers.get("content-type", "").lower():
        detail = "Send JSON, with the header 'Content-Type: application/json'."
    elif faults[0]["type"] == "json_invalid":
        detail = f"The body is not valid JSON, at character {faults[0]['loc'][-1]}."
    else:
        detail = " ".join(
            f"{'.'.join(map(str, fault['loc'][1:]))[:_NAME_CHARACTERS] or 'body'}: {fault['msg']}."
            for fault in faults[:_NAMED_FAULTS]
        )
    return as_response(Refusal(422, detail))


def log_fault(error: Exception) -> str:
    """Logs where a bug struck, and returns words for the caller. Its message may quote text."""
    name = type(error).__name__
    frames = reversed(traceback.extract_tb(error.__traceback__, limit=-6))
    places = (f"{Path(frame.filename).name}:{frame.lineno}" for frame in frames)
    log.error("Unexpected %s at %s", name, " < ".join(places))
    return f"An unexpected {name} occurred; the service's log says where."
