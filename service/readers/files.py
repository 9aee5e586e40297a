"""A file's bytes to a table."""

import csv
from typing import Any

from service.readers.json_table import read_json_table
from worker.table import Table


def read_file(content: bytes, options: dict[str, Any]) -> Table:
    header, *rows = csv.reader(content.decode(options["encoding"]).splitlines())
    table = {
        "values": [[float(cell) for cell in row[1:]] for row in rows],
        "row_labels": [row[0] for row in rows],
        "column_labels": header[1:],
    }
    return read_json_table(table | {name: options[name] for name in ("kind", "variables_in")}, "")
