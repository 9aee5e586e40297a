"""Refusals: what a user can put right, with the HTTP status that says so."""

from collections.abc import Sequence
from http import HTTPStatus
from json import JSONDecodeError
from typing import Any


class Refusal(Exception):
    """`pointer` is a JSON pointer into the request, such as `/params/row_groups`."""

    status = 400

    def __init__(
        self, detail: str, pointer: str | None = None, errors: Sequence[dict[str, str]] = ()
    ) -> None:
        super().__init__(detail, pointer, errors)
        self.detail = detail
        self.errors = list(errors) if pointer is None else [{"pointer": pointer, "detail": detail}]

    def __str__(self) -> str:
        return self.detail

    def as_problem(self) -> dict[str, Any]:
        return problem_details(self.status, self.detail, self.errors)


class Unreadable(Refusal):
    status = 400


class NotFound(Refusal):
    status = 404


class Conflict(Refusal):
    status = 409


class TooLarge(Refusal):
    status = 413


class InvalidInput(Refusal):
    status = 422


class OverQuota(Refusal):
    status = 429


class Unavailable(Refusal):
    status = 503


def problem_details(
    status: int, detail: str, errors: Sequence[dict[str, str]] = ()
) -> dict[str, Any]:
    """An RFC 9457 problem object."""
    title = HTTPStatus(status).phrase
    return {"title": title, "status": status, "detail": detail, "errors": list(errors)}


def is_out_of_memory(error: Exception) -> bool:
    """orjson reports a lack of memory as if the JSON were malformed."""
    is_json = isinstance(error, JSONDecodeError)
    return isinstance(error, MemoryError) or (is_json and "memory" in str(error).lower())
