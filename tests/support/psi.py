"""psi as Podani writes it, to check the faster forms against."""

import numpy as np


def terms_of_psi(values):
    n, m = values.shape[-2:]
    i, j = np.ogrid[1 : n + 1, 1 : m + 1]
    return values * (np.abs(m * i / n - j) + np.abs(n * j / m - i))


def plain_psi(values):
    return terms_of_psi(values).sum()
