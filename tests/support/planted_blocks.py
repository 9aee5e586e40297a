"""Small presence tables with blocks planted on the diagonal."""

import numpy as np

from tests.support.tables import table_of


def planted_blocks(rows, columns, groups, fill, noise, seed=0):
    """The table, shuffled, and the groups of its rows and of its columns."""
    generator = np.random.default_rng(seed)
    down, across = generator.permutation(rows) % groups, generator.permutation(columns) % groups
    odds = np.where(down[:, None] == across, fill, noise)
    return table_of(generator.random((rows, columns)) < odds), down, across


def block_cells(values, block):
    return values[np.ix_(np.array(block["rows"]) - 1, np.array(block["columns"]) - 1)]
