"""The rearranged table as CSV: one rectangle, or one line for each record."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from service.exports.arrangement import Arrangement
from service.exports.margins import guarded_names, margins
from service.exports.provenance import stamp_text
from service.stamp import guarded
from worker.table import Table


def render(table: Table, result: dict[str, Any], options: dict[str, Any]) -> bytes:
    return csv_bytes(_wide_lines(Arrangement(table, result)))


def csv_bytes(lines: Iterable[Sequence[Any]]) -> bytes:
    buffer = io.BytesIO()
    with io.TextIOWrapper(buffer, "utf-8-sig", newline="") as text:
        csv.writer(text).writerows(lines)
        text.flush()
        return buffer.getvalue()


def _wide_lines(shown: Arrangement) -> Iterator[list[str]]:
    table = shown.table
    left, top = (margins(axis, formulas=True) for axis in shown.axes)
    names = [guarded_names(axis, table, formulas=True) for axis in shown.axes]
    yield [stamp_text(table, shown.result), *left, *names[1]]
    for name, line in top.items():
        yield [name, *[""] * len(left), *line]
    codes, cells = shown.texts
    texts = np.array([guarded(code) for code in codes], object)
    for row, head in enumerate(zip(names[0], *left.values(), strict=True)):
        span = slice(*cells.indptr[row : row + 2])
        values = np.full(shown.shape[1], "0" if table.codes is None else ".", object)
        values[cells.indices[span]] = texts[cells.data[span]]
        yield [*head, *values.tolist()]
