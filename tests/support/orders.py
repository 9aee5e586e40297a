"""Plain formulas and brute force for the criteria of an order."""

from itertools import pairwise, permutations, product

import numpy as np
from scipy.spatial.distance import pdist, squareform


def random_distances(count, seed, dimensions=6):
    return squareform(pdist(np.random.default_rng(seed).random((count, dimensions))))


def plain_linear(matrix, order):
    places = np.arange(len(order))
    return (matrix[np.ix_(order, order)] * abs(places[:, None] - places)).sum() / 2


def plain_path(matrix, order):
    return sum(matrix[first, second] for first, second in pairwise(order))


def plain_bonds(table):
    padded = np.pad(table, 1)
    return table * (padded[:-2, 1:-1] + padded[2:, 1:-1] + padded[1:-1, :-2] + padded[1:-1, 2:])


def all_orders(count):
    return [list(order) for order in permutations(range(count))]


def all_flips(linkage):
    """Every leaf order that a scipy linkage allows."""
    orders = [[[leaf]] for leaf in range(len(linkage) + 1)]
    for first, second in linkage[:, :2].astype(int):
        pairs = list(product(orders[first], orders[second]))
        orders.append([a + b for a, b in pairs] + [b + a for a, b in pairs])
    return orders[-1]


def clades_of_linkage(linkage):
    """The height of each merge, by its set of leaves."""
    nodes = [frozenset([leaf]) for leaf in range(len(linkage) + 1)]
    for first, second in linkage[:, :2].astype(int):
        nodes.append(nodes[first] | nodes[second])
    return dict(zip(nodes[len(linkage) + 1 :], linkage[:, 2], strict=True))


def clades_of_hclust(tree):
    merge = np.array(tree["merge"])
    branches = np.where(merge < 0, -merge - 1, merge + len(merge))
    return clades_of_linkage(np.column_stack([branches, tree["height"]]))
