"""How hot loops are compiled: once, at import, for the types in their annotations."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar, get_args, get_type_hints

import numba
from numba import types

from worker.algorithms.kernel_cache import cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])

_SCALARS = {int: types.int64, float: types.float64, bool: types.boolean}
# Without reference counting, hot loops run up to twice as fast; but a kernel can't allocate.
_njit: Any = partial(numba.njit, nogil=True, error_model="numpy", no_cfunc_wrapper=True, _nrt=False)


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. Its callees must be defined above it.

    Importing a module thus warms it, and other argument types raise `TypeError` at once where
    numba would compile again in the middle of a job.
    """
    hints = get_type_hints(function, include_extras=True)
    signature = tuple(_numba_type(hint) for name, hint in hints.items() if name != "return")
    numba.config.CACHE_DIR = str(cache_folder(function.__module__))  # type: ignore[attr-defined]
    return _njit([signature], cache=True)(function)


def inner(function: Function) -> Function:
    """Compile a function that only kernels call, as a part of them."""
    return _njit(no_cpython_wrapper=True)(function)


def inner_simd(function: Function) -> Function:
    """Like `inner`, but sums may be regrouped, so that their loops use vector instructions."""
    relaxed = {"reassoc", "contract", "nsz"}
    return _njit(no_cpython_wrapper=True, fastmath=relaxed)(function)


def _numba_type(hint: Any) -> Any:
    if hasattr(hint, "__metadata__"):
        _, dtype, rank = get_args(hint)
        return types.Array(numba.from_dtype(dtype), rank, "C")
    if hasattr(hint, "_fields"):
        members = get_type_hints(hint, include_extras=True).values()
        return types.BaseTuple.from_types([_numba_type(member) for member in members], hint)
    return _SCALARS[hint]
