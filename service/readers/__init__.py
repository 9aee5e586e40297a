"""Files and JSON to `Table`: one module per format or layout."""

from service.readers.description import describe, table_as_json
from service.readers.files import read_file
from service.readers.json_schema import TableSchema
from service.readers.json_table import read_json_table
from service.readers.options import FileOptionsSchema

__all__ = [
    "FileOptionsSchema",
    "TableSchema",
    "describe",
    "read_file",
    "read_json_table",
    "table_as_json",
]
