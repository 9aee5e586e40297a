"""A request's body, as bytes that can cross to another process and be parsed there."""

from dataclasses import dataclass
from hashlib import sha256
from io import BytesIO
from typing import Any

import orjson
from werkzeug.exceptions import RequestEntityTooLarge
from werkzeug.formparser import FormDataParser
from werkzeug.http import parse_options_header

from service.readers.unpacking import gunzip
from worker.errors import InvalidInput, TooLarge, Unreadable

MAX_FORM_PARTS = 100
MAX_JSON_DEPTH = 1024


@dataclass(frozen=True)
class Upload:
    """A file and the form's other fields."""

    content: bytes
    fields: dict[str, str]


@dataclass(frozen=True)
class Body:
    chunks: list[bytes]
    content_type: str
    gzipped: bool

    def parse(self) -> Upload | Any:
        """An `Upload` if the body is multipart, else its JSON value. It can be called once."""
        content = b"".join(self.chunks)
        self.chunks.clear()
        if self.gzipped:
            content = gunzip(content)
        media_type, options = parse_options_header(self.content_type)
        if media_type.lower() == "multipart/form-data":
            return _parse_form(content, options)
        try:
            return orjson.loads(content.removeprefix(b"\xef\xbb\xbf"))
        except orjson.JSONDecodeError as error:
            raise _not_json(error) from None


def fingerprint(parsed: Upload | Any) -> str:
    """The same for two requests that differ only in spacing, field order, boundary or packing."""
    fields, content = (
        (parsed.fields, parsed.content) if isinstance(parsed, Upload) else (parsed, b"")
    )
    try:
        return sha256(orjson.dumps(fields, option=orjson.OPT_SORT_KEYS) + content).hexdigest()
    except orjson.JSONEncodeError:
        raise InvalidInput("The JSON is nested more deeply than any submission is.") from None


def _not_json(error: orjson.JSONDecodeError) -> Exception:
    place = f"line {error.lineno}, column {error.colno}"
    if "depth" in error.msg:
        return InvalidInput(f"The JSON is nested more than {MAX_JSON_DEPTH} deep, at {place}.")
    if (
        error.doc[error.pos :].lstrip("-").startswith(("NaN", "Inf", "NA"))
        or "infinity" in error.msg
    ):
        return InvalidInput(f"The JSON has NaN, NA or an infinite number at {place}.")
    return Unreadable(
        f"The body is not JSON: {error.msg}, at {place}. Send a file as multipart/form-data, "
        "in the field `file`."
    )


def _parse_form(content: bytes, options: dict[str, str]) -> Upload:
    parser = FormDataParser(lambda **_: BytesIO(), silent=False, max_form_parts=MAX_FORM_PARTS)  # type: ignore[arg-type]
    try:
        _, form, files = parser.parse(
            BytesIO(content), "multipart/form-data", len(content), options
        )
    except RequestEntityTooLarge:
        raise TooLarge(f"The form has more than {MAX_FORM_PARTS} fields.") from None
    except ValueError as error:
        raise Unreadable(f"The multipart body can't be read: {error}.") from None
    for name in [*form, *files]:
        if len(form.getlist(name) + files.getlist(name)) > 1:
            raise InvalidInput(f"The field {name[:100]} was sent more than once.", f"/{name[:100]}")
    # Clients differ in whether they mark a part as a file, so only its name counts.
    parts = {name: part.read() for name, part in files.items()}
    parts |= {name: text.encode() for name, text in form.items()}
    if "file" not in files:
        raise InvalidInput("Attach the table as the file `file`: curl -F file=@table.csv.", "/file")
    table = parts.pop("file")
    return Upload(table, {name: text.decode(errors="replace") for name, text in parts.items()})
