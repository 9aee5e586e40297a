"""The lines beside the values (layer, group, header data), as CSV and XLSX name them."""

from service.exports.arrangement import Axis
from service.stamp import GROUP, LAYER, guarded
from worker.table import Table


def margins(axis: Axis, *, formulas: bool) -> dict[str, list[str]]:
    """By name, one text for each item; `formulas` says whether those need a guard."""
    lines = {}
    if axis.layers:
        lines[LAYER] = axis.layers
    if axis.groups is not None:
        lines[GROUP] = axis.group_texts()
    for name, texts in axis.header_data.items():
        lines[guarded(name, (GROUP, LAYER), formulas=formulas)] = texts
    return {
        name: [guarded(text, formulas=formulas) for text in texts] for name, texts in lines.items()
    }


def guarded_names(axis: Axis, table: Table, *, formulas: bool) -> list[str]:
    reserved = {GROUP, LAYER, *table.header_data}
    return [guarded(name, reserved, formulas=formulas) for name in axis.names]
