"""Compiling and loading every kernel before a worker reports ready."""

import gc
import logging
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from pkgutil import resolve_name
from signal import SIGKILL

from worker.algorithms.kernel_cache import cache_folder, modules_with_kernels
from worker.logs import configure_logging
from worker.methods.catalogue import CATALOGUE
from worker.settings import CORES

log = logging.getLogger("worker.warmup")

_COMPILE = (
    "import os, worker.supervision as s; s.die_with_parent(os.getppid(), {signal}); import {module}"
)


def warm_up() -> None:
    compile_kernels()
    for method in CATALOGUE.values():
        resolve_name(method.solver)
    # What is loaded now stays shared with the forked processes if the collector leaves it alone.
    gc.freeze()


def compile_kernels() -> None:
    """Fill numba's cache, on all cores."""
    missing = [module for module in modules_with_kernels() if not _marker(module).exists()]
    if not missing:
        return
    log.info(
        "Compiling %d modules of kernels. This is needed once, and takes a minute", len(missing)
    )
    with ThreadPoolExecutor(CORES) as pool:
        for number, module in enumerate(pool.map(_compile, missing), 1):
            log.info("Compiled %s (%d of %d)", module.rpartition(".")[2], number, len(missing))


def _compile(module: str) -> str:
    code = _COMPILE.format(signal=int(SIGKILL), module=module)
    subprocess.run([sys.executable, "-P", "-c", code], check=True)
    _marker(module).parent.mkdir(parents=True, exist_ok=True)
    _marker(module).touch()
    return module


def _marker(module: str) -> Path:
    """Named by what numba's cache depends on besides the source."""
    spec = find_spec(module)
    assert spec is not None and spec.origin is not None
    stamp = (spec.origin, Path(spec.origin).stat().st_mtime, sys.version, version("numba"))
    return cache_folder(module) / f"compiled-{sha256(repr(stamp).encode()).hexdigest()[:16]}"


if __name__ == "__main__":
    configure_logging()
    compile_kernels()
