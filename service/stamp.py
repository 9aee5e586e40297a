"""What marks a CSV or XLSX file as our own export, so that it reads back with nothing guessed.

The corner cell holds a stamp. Lines named "Group", "Layer" or as one of the stamp's header
fields may come before the values on either side. Any other text that could be taken for such a
name, or for a formula, is guarded by a leading apostrophe.
"""

import json
import re
from collections.abc import Collection
from dataclasses import dataclass

GROUP = "Group"
LAYER = "Layer"
GUARD = "'"

_STAMP = re.compile(r"vegsort \d\S* kind=(\w+)(?: variables_in=(rows|columns))?( header_data=)?")
_FORMULA_START = re.compile(r"\s*[-+=@]|[\t\r\n]")
_HARMLESS = re.compile(r"[-+]|[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")


@dataclass(frozen=True)
class Stamp:
    kind: str
    variables_in: str | None
    header_fields: list[str]

    def text(self, version: str, settings: str) -> str:
        parts = [f"vegsort {version} kind={self.kind}"]
        if self.variables_in:
            parts.append(f"variables_in={self.variables_in}")
        if self.header_fields:
            parts.append(f"header_data={json.dumps(self.header_fields, ensure_ascii=False)}")
        return " ".join([*parts, settings])


def read_stamp(cell: str) -> Stamp | None:
    found = _STAMP.match(cell)
    if not found:
        return None
    try:
        names = json.JSONDecoder().raw_decode(cell, found.end())[0] if found[3] else []
    except (ValueError, RecursionError):
        return None
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        return None
    return Stamp(found[1], found[2], names)


def guarded(text: str, reserved: Collection[str] = (), *, formulas: bool = True) -> str:
    """XLSX cells have a type, so there `formulas` need no guard."""
    is_formula = formulas and _FORMULA_START.match(text) and not _HARMLESS.fullmatch(text)
    return GUARD + text if is_formula or text in reserved or text.startswith(GUARD) else text


def unguarded(text: str) -> str:
    return text.removeprefix(GUARD)
