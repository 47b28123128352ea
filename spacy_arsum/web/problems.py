"""Every failure as one line of JSON, with the status that fits it."""

from http import HTTPStatus

from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from spacy_arsum.batch.formats import json_bytes
from spacy_arsum.errors import ArsumError, ConfigError, InputError, OtherLanguage, one_line, unknown
from spacy_arsum.web.schema import Ask
from spacy_arsum.web.tasks import TooLarge
from spacy_arsum.web.workers import Overloaded, TimedOut
from spacy_arsum.wikipedia import Ambiguous, Missing, NoArticle, Throttled, Unavailable

KINDS: dict[type, tuple[int, str]] = {
    Missing: (404, "missing"),
    Ambiguous: (409, "ambiguous"),
    TooLarge: (413, "too_large"),
    OtherLanguage: (422, "other_script"),
    InputError: (422, "bad_input"),
    ConfigError: (422, "bad_request"),
    Unavailable: (502, "wikipedia_unavailable"),
    Throttled: (503, "wikipedia_throttled"),
    Overloaded: (503, "overloaded"),
    TimedOut: (504, "timed_out"),
    Exception: (500, "failed"),
}
LONGEST_MESSAGE = 1_000


async def problem(request: Request, error: Exception) -> Response:
    status, code, message = _described(error)
    body = {
        "id": getattr(request.state, "id", None),
        "error": message[:LONGEST_MESSAGE],
        "code": code,
        **({"choices": error.choices} if isinstance(error, NoArticle) else {}),
    }
    headers = dict(error.headers or {}) if isinstance(error, HTTPException) else {}
    if status == 503:
        headers["Retry-After"] = str(error.seconds if isinstance(error, Throttled) else 1)
    return Response(json_bytes(body), status, headers, "application/json")


def _described(error: Exception) -> tuple[int, str, str]:
    if isinstance(error, RequestValidationError):
        return _invalid(error)
    if isinstance(error, HTTPException):
        # Python 3.13 renamed this status.
        code = "too_large" if error.status_code == 413 else HTTPStatus(error.status_code).name
        return error.status_code, code.lower(), error.detail
    status, code = next(KINDS[kind] for kind in type(error).__mro__ if kind in KINDS)
    if isinstance(error, OtherLanguage):
        error = OtherLanguage(error.cause, "`lang` or `config`")
    if isinstance(error, ArsumError):
        return status, code, one_line(error)
    return status, code, "the service failed; its log says why"


def _invalid(error: RequestValidationError) -> tuple[int, str, str]:
    """The first fault, without the value: that may be a whole book."""
    fault = error.errors()[0]
    field = "".join(map(str, fault["loc"][1:2]))
    if isinstance(error.body, bytes):
        return 415, "not_json", "send JSON, with the header Content-Type: application/json"
    if fault["type"] == "json_invalid":
        return 400, "not_json", f"the body is not JSON: {fault['ctx']['error']} at offset {field}"
    if fault["type"] == "extra_forbidden":
        return 422, "bad_request", unknown("field", field[:100], Ask.model_fields)
    if fault["type"] == "value_error" and not field:
        return 422, "bad_request", str(fault["ctx"]["error"])
    return 422, "bad_request", f"{field or 'the body'}: {fault['msg']}"
