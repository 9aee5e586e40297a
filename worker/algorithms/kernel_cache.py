"""Where compiled kernels are kept.

numba's own cache misses a change to a callee in another file, so each module's folder is named
by a hash of its source and of the compiled modules that it imports.
"""

import os
import re
from functools import cache
from hashlib import sha256
from pathlib import Path

from platformdirs import user_cache_path

PACKAGE = Path(__file__).parent
_COMPILED = re.compile(r"^@(?:kernel|inner)|\(NamedTuple\)", re.MULTILINE)
_FROM_IMPORT = re.compile(r"^from (worker\.algorithms[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)


def cache_root() -> Path:
    return Path(os.environ.get("VEGSORT_CACHE_DIR") or user_cache_path("vegsort"))


def cache_folder(module: str) -> Path:
    return cache_root() / "kernels" / f"{module.rpartition('.')[2]}-{_digest(module)}"


def modules_with_kernels() -> list[str]:
    names = (
        ".".join(path.relative_to(PACKAGE.parents[1]).with_suffix("").parts)
        for path in sorted(PACKAGE.rglob("*.py"))
    )
    return [name for name in names if "\n@kernel" in _source(name)]


@cache
def _source(module: str) -> str:
    path = PACKAGE.parents[1].joinpath(*module.split(".")).with_suffix(".py")
    return path.read_text(encoding="utf-8") if path.is_file() else ""


@cache
def _digest(module: str) -> str:
    source = _source(module)
    imported = {"worker.algorithms.compiled"} - {module}
    for package, names in _FROM_IMPORT.findall(source):
        candidates = [package, *(f"{package}.{name}" for name in re.findall(r"\w+", names))]
        imported.update(name for name in candidates if _COMPILED.search(_source(name)))
    if module == "worker.algorithms.compiled":
        imported.clear()
    parts = [source, *(_digest(name) for name in sorted(imported))]
    return sha256("".join(parts).encode()).hexdigest()[:16]
