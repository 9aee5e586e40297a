"""Wide tables: a line for each species and a column for each plot, or the reverse."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from service.readers.checks import check_cell_count, check_shape, first_repeat
from service.readers.grid import Grid
from service.readers.header_data import (
    header_data_of,
    header_row_indices,
    refuse_header_data_as_species,
)
from service.readers.headings import LAYER_HEADINGS, SPECIES_SUMMARY, TOTAL, holds_remarks, squashed
from service.readers.labelled import Labelled, labelled, lacks_corner
from service.readers.margins import with_corner, without_margins
from service.readers.meanings import GAPS, interpret
from service.readers.reading import Reading, listed, refusal
from service.readers.records import (
    Records,
    check_records,
    is_species_table,
    table_of_records,
    transposed,
)
from worker.table import Table
from worker.validation import shown


def read_wide(grid: Grid, reading: Reading) -> Table:
    grid = without_margins(grid, reading)
    if lacks_corner(grid):
        grid = with_corner(grid)
    _refuse_ragged_lines(grid, reading)
    table = _without_summaries(_without_ignored(labelled(grid, reading), reading), reading)

    variables_in = reading.options["variables_in"]
    if variables_in == "columns":
        _refuse_layers_among_species(table, reading)
        table = table.turned()
    else:
        table = _without_remarks(table, reading)
    table, layers = _split_off_layers(table, is_corner_empty=not grid.ids[0, 0], reading=reading)
    header_rows = header_row_indices(table, layers, reading)
    if header_rows and not variables_in and layers is None:
        raise refusal("Header data describe plots, so they need `variables_in`.", "variables_in")
    if layers is not None:
        variables_in = variables_in or "rows"
    header_data = header_data_of(table, header_rows)
    table = table.without_rows(header_rows)
    if layers:
        layers = np.delete(np.array(layers, object), header_rows).tolist()

    records = records_of(table, layers, reading)
    _refuse_text_column(table, records)
    refuse_header_data_as_species(table, records, len(header_rows), reading)
    check_records(records, reading)
    if variables_in is None:
        turned = replace(
            records, shape=records.shape[::-1], rows=records.columns, columns=records.rows
        )
        refuse_header_data_as_species(table.turned(), turned, 0, reading)
    _check_gaps(table, records, reading)
    return oriented(table_of_records(records, reading), variables_in, header_data, reading)


def records_of(table: Labelled, layers: list[str] | None, reading: Reading) -> Records:
    """The cells of a table that has its variables in rows."""
    body, names = table.body, table.row_labels
    shape = len(body.lines), len(body.columns)
    check_shape(*shape, "/file")
    table.turned().check_row_labels()
    may_repeat = reading.options["layers"] not in (None, "apart")
    table.check_row_labels(layers, may_repeat)
    if names and (repeat := first_repeat(list(zip(names, layers or names, strict=True)))):
        reading.warn(
            f"Duplicate species were merged, such as {shown(names[repeat[0]])} in "
            f"{body.row_place(repeat[0])} and {body.row_place(repeat[1])}."
        )
    meanings = interpret(body.texts, body.ids, reading)
    is_filled = (meanings.amounts != 0)[body.ids]
    check_cell_count(int(np.count_nonzero(is_filled)), "/file")
    rows, columns = np.divmod(np.flatnonzero(is_filled), body.ids.shape[1])
    return Records(
        shape,
        rows,
        columns,
        body.ids[rows, columns],
        meanings,
        lambda index, complaint: table.blame(rows[index], columns[index], complaint),
        names,
        table.column_labels,
        layers,
    )


def oriented(
    table: Table, variables_in: Any, header_data: dict[str, list[str]], reading: Reading
) -> Table:
    """A table that was read with its variables in rows, as it stood in the file."""
    if header_data:
        reading.note(header_data=list(header_data))
    table = transposed(table) if variables_in == "columns" else table
    return replace(table, variables_in=variables_in, header_data=header_data)


def _refuse_ragged_lines(grid: Grid, reading: Reading) -> None:
    lengths = grid.row_lengths()
    # A line of labels fixes the width. Beyond it, a sheet or a trailing separator adds only blanks.
    last = int(np.flatnonzero(grid.ids[0])[-1])
    width = grid.columns[last]
    is_long = grid.ids[:, last + 1 :].any(axis=1) & (lengths > lengths[0])
    is_short = lengths < width
    ends_in_blank = (grid.ids[:, last] == 0) & ~is_short
    has_inner_blanks = ((grid.ids[1:] == 0) & (grid.columns < lengths[1:, None])).any()
    omits_last_blanks = has_inner_blanks and not ends_in_blank.any()
    # Between spaces, a cell that is left out shifts those after it.
    is_spaced = reading.facts.get("separator") == " "
    may_be_short = (omits_last_blanks or reading.options["missing"]) and not is_spaced
    is_ragged = is_long if may_be_short else is_long | is_short
    if is_ragged.any():
        row = int(is_ragged.argmax())
        advice = (
            "Is a label missing, or a name with a separator in it not in quotes?"
            if is_long[row] or is_spaced
            else "If the missing cells are absences, set `missing` to 'zero'."
        )
        raise refusal(
            f"{grid.row_place(row).capitalize()} ({shown(grid.row(row)[0])}) has {lengths[row]} "
            f"cells, but {grid.row_place(0)} has {width}. {advice}"
        )


def _without_ignored(table: Labelled, reading: Reading) -> Labelled:
    ignored = set(reading.options["ignore"] or ())
    if unknown := ignored.difference(table.row_labels or (), table.column_labels or ()):
        raise refusal(f"No row or column has the label {listed(sorted(unknown))}.", "ignore")
    rows, columns = (
        [index for index, label in enumerate(labels or ()) if label in ignored]
        for labels in (table.row_labels, table.column_labels)
    )
    return table.without_rows(rows).without_columns(columns)


def _without_summaries(table: Labelled, reading: Reading) -> Labelled:
    """Drops totals from the end of either side, and frequencies from the end of the plots."""
    for side in ("rows", "columns"):
        are_plots = reading.options["variables_in"] not in (None, side)
        while len(labels := table.row_labels or []) > 1 and (
            TOTAL.fullmatch(labels[-1]) or (are_plots and SPECIES_SUMMARY.fullmatch(labels[-1]))
        ):
            reading.warn(
                f"{shown(labels[-1])} in {table.body.row_place(-1)} was left out, as a summary "
                "of the others. To keep it, give it another label."
            )
            table = table.without_rows([len(labels) - 1])
        table = table.turned()
    return table


def _without_remarks(table: Labelled, reading: Reading) -> Labelled:
    headings = table.column_labels or []
    remarks = [
        column
        for column, heading in enumerate(headings)
        if holds_remarks(heading, partial(table.body.column, column))
    ]
    if remarks:
        reading.warn(f"Columns of text were left out: {listed([headings[c] for c in remarks])}.")
    return table.without_columns(remarks)


def _refuse_layers_among_species(table: Labelled, reading: Reading) -> None:
    is_header_data = reading.options["header_rows"] or reading.options["header_fields"]
    heading = (table.column_labels or [""])[0]
    if squashed(heading) in LAYER_HEADINGS and not is_header_data:
        raise refusal(
            f"The column {shown(heading)} suggests species in rows, but `variables_in` is "
            "'columns'. Change that or, if it describes the plots, set `header_rows`.",
            "variables_in",
        )


def _split_off_layers(
    table: Labelled, is_corner_empty: bool, reading: Reading
) -> tuple[Labelled, list[str] | None]:
    headings, wanted = table.column_labels or [], reading.options["layer_column"]
    if wanted and wanted not in headings:
        raise refusal(
            f"No column has the heading {shown(wanted)}; there are {listed(headings)}.",
            "layer_column",
        )
    is_layer = [
        heading == wanted if wanted else squashed(heading) in LAYER_HEADINGS for heading in headings
    ]
    # JUICE leaves the cells above both the species and the layers empty.
    if headings[:1] == [""] and is_corner_empty and not table.body.is_turned:
        is_layer[0] = not any(is_layer)
    if not any(is_layer) or table.row_labels is None:
        return table, None
    column = is_layer.index(True)
    layers = ["" if layer in GAPS else layer for layer in table.body.column(column)]
    return table.without_columns([column]), layers


def _refuse_text_column(table: Labelled, records: Records) -> None:
    """A column such as the species' family, which would otherwise be blamed cell by cell."""
    unknown = np.flatnonzero(np.isnan(records.meanings.amounts)[records.text_ids])
    height, width = records.shape
    counts = np.bincount(records.columns[unknown], minlength=width)
    if height > 1 and counts.max() == height and counts.min() == 0 and table.column_labels:
        column = int(counts.argmax())
        raise table.blame(
            0,
            column,
            f"is {shown(table.body.column(column)[0])}, and no other value of "
            f"{shown(table.column_labels[column])} can be read either. If that is no plot, name "
            "it in `ignore` or `layer_column`, or see to `variables_in` and `header_rows`. If "
            "it is one, see to `cover_scale`.",
        )


def _check_gaps(table: Labelled, records: Records, reading: Reading) -> None:
    is_gap, ids = records.meanings.is_gap, table.body.ids
    if not is_gap.any():
        return
    if reading.options["missing"] or is_species_table(records, reading):
        gaps = [table.body.texts[text] for text in np.flatnonzero(is_gap).tolist()]
        reading.note(absent=gaps)
        if table.row_labels and (blank := np.flatnonzero(~ids.any(axis=1)).tolist()):
            names = listed([table.row_labels[row] for row in blank])
            reading.warn(f"Nothing is written for {names}. Name any subheadings in `ignore`.")
        has_zeros = (records.meanings.amounts[~is_gap] == 0).any()
        if has_zeros and not reading.options["missing"] and not reading.scale:
            reading.warn(f"Besides 0, the table has gaps ({listed(gaps)}); they count as absences.")
        return
    row, column = divmod(int(is_gap[ids].argmax()), ids.shape[1])
    raise table.blame(
        row,
        column,
        f"is missing ({shown(table.body.texts[ids[row, column]])}), and this doesn't look like "
        "a species table, in which that means absence. Fill it in, or set `missing` to 'zero'.",
    )
