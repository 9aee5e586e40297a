"""A request's body, as bytes that can cross to another process and be parsed there."""

import json
import math
from codecs import BOM_UTF8
from contextlib import suppress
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
        return _parse_json(content.removeprefix(BOM_UTF8))


def fingerprint(parsed: Upload | Any) -> str:
    """The same for two requests that differ only in spacing, field order, boundary or packing."""
    fields, content = (
        (parsed.fields, parsed.content) if isinstance(parsed, Upload) else (parsed, b"")
    )
    try:
        return sha256(orjson.dumps(fields, option=orjson.OPT_SORT_KEYS) + content).hexdigest()
    except orjson.JSONEncodeError:
        raise InvalidInput("The JSON is nested more deeply than any submission is.") from None


def _parse_json(content: bytes) -> Any:
    try:
        return orjson.loads(content)
    except orjson.JSONDecodeError as error:
        cause = f"{error.msg}, at line {error.lineno}, column {error.colno}"
        rest = error.doc[error.pos : error.pos + 5].lstrip("-")
    if "depth" in cause:
        raise InvalidInput(f"The JSON is nested more than {MAX_JSON_DEPTH} deep.")
    if rest.startswith(("NaN", "Inf")) or "infinity" in cause:
        # Python writes these though JSON has none. Reading them lets the refusal name the cell.
        with suppress(ValueError, RecursionError):
            return json.loads(content, parse_constant=str, parse_float=_finite, parse_int=_finite)
    raise Unreadable(
        f"The body is not JSON: {cause}. Send a file as multipart/form-data, in the field `file`."
    )


def _finite(number: str) -> Any:
    return orjson.loads(number) if math.isfinite(float(number)) else "Infinity"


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
