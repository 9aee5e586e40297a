"""From a table and a job's result to the files that users download."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from service.exports import table_csv
from worker.table import Table
from worker.validation import StrictSchema


@dataclass(frozen=True)
class Export:
    """`render` takes what `options` loaded. The same arguments always give the same bytes."""

    media_type: str
    summary: str
    options: type[StrictSchema]
    render: Callable[[Table, dict[str, Any], dict[str, Any]], bytes]


EXPORTS: dict[str, Export] = {
    "table.csv": Export(
        "text/csv; charset=utf-8", "The rearranged table as CSV", StrictSchema, table_csv.render
    ),
}
