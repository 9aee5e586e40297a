"""A table and its result, joined: everything in the order in which it is shown."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from worker.algorithms.arrays import Ints, positions
from worker.table import Table

SIDES = ("rows", "columns")


@dataclass(frozen=True)
class Axis:
    """One side as shown. `order` holds input indices from 0; `groups` count from 1, 0 for none."""

    order: Ints
    labels: list[str]
    # The labels without their layers, where those were kept apart.
    names: list[str]
    layers: list[str] | None
    header_data: dict[str, list[str]]
    groups: Ints | None
    group_names: list[str] | None
    set_aside: int

    def __len__(self) -> int:
        return len(self.order)

    @cached_property
    def places(self) -> Ints:
        """Where each input item is shown."""
        return positions(self.order)

    @cached_property
    def borders(self) -> Ints:
        """The places before which a group ends, or the items that were set aside begin."""
        parts = np.zeros(len(self), np.int64) if self.groups is None else self.groups.copy()
        parts[len(self) - self.set_aside :] = -1
        return np.flatnonzero(np.diff(parts)) + 1

    def group_name(self, group: int) -> str:
        if not group:
            return ""
        return str(self.group_names[group - 1] if self.group_names else group)

    def group_texts(self) -> list[str]:
        groups = [] if self.groups is None else self.groups.tolist()
        return [self.group_name(group) for group in groups]


class Arrangement:
    """With `input_order`, the table as it was sent, without what the method found."""

    def __init__(self, table: Table, result: dict[str, Any], input_order: bool = False) -> None:
        self.table, self.result, self.input_order = table, result, input_order
        self.rows, self.columns = self.axes = self._axis(0), self._axis(1)
        self.shape = table.shape

    @cached_property
    def _sources(self) -> csr_array:
        """For each shown cell, its position among the table's stored values."""
        values = self.table.values
        numbers = np.arange(values.nnz, dtype=np.int32)
        moved = self.columns.places.astype(values.indices.dtype)[values.indices]
        sources = csr_array((numbers, moved, values.indptr), shape=self.shape)[self.rows.order]
        sources.sort_indices()
        return sources

    @cached_property
    def values(self) -> csr_array:
        return self._in_shown_order(self.table.values.data)

    @cached_property
    def texts(self) -> tuple[list[str], csr_array]:
        """The distinct texts of the cells, and for each stored cell the index of its own."""
        table = self.table
        if table.codes is not None and table.cell_codes is not None:
            return table.codes, self._in_shown_order(table.cell_codes)
        distinct, inverse = np.unique(table.values.data, return_inverse=True)
        return [number_text(value) for value in distinct.tolist()], self._in_shown_order(inverse)

    def _in_shown_order(self, per_cell: np.ndarray) -> csr_array:
        sources = self._sources
        return csr_array((per_cell[sources.data], sources.indices, sources.indptr), self.shape)

    def _axis(self, axis: int) -> Axis:
        table, count = self.table, self.table.shape[axis]
        side = {} if self.input_order else self.result[SIDES[axis]]
        order = np.array(side["order"], np.int64) - 1 if side else np.arange(count)
        indices = order.tolist()

        def shown(texts: list[str]) -> list[str]:
            return [texts[index] for index in indices]

        labels = shown(table.labels(axis) or [str(index + 1) for index in range(count)])
        holds_variables = axis == (table.variables_in == "columns")
        layers = table.layers if holds_variables else None
        header_data = {} if holds_variables else table.header_data
        groups = side.get("groups")
        return Axis(
            order=order,
            labels=labels,
            names=shown(table.variable_names) if layers and table.variable_names else labels,
            layers=shown(layers) if layers else None,
            header_data={name: shown(texts) for name, texts in header_data.items()},
            groups=np.array([group or 0 for group in groups], np.int64)[order] if groups else None,
            group_names=side.get("group_names"),
            set_aside=len(side.get("excluded") or ()),
        )


def number_text(value: float) -> str:
    """The shortest text that reads back as the same number."""
    return repr(value).removesuffix(".0")
