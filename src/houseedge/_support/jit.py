"""Compiled kernels, and a disk cache for them that cannot serve stale code.

Numba's own cache looks only at the file that holds a function, so it misses a change to a callee or a
constant elsewhere. Here each module's kernels are cached in a folder named for the sources of that module
and of every module of ours that it imports, however indirectly. Importing this module imports Numba.
"""

import functools
import hashlib
import os
import re
import tempfile
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs
from numba.core import event

from houseedge._support import progress

_Function = TypeVar("_Function", bound=Callable[..., Any])

_SOURCE_ROOT = Path(__file__).parents[2]
_IMPORT = re.compile(r"^from (houseedge[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)
_configuring = threading.Lock()


def kernel(function: _Function) -> _Function:
    """Compile a function that Python calls. It releases the GIL and is cached on disk.

    Always call it with the same argument types: two first runs at once can confuse Numba's index of a
    function that has several signatures.
    """
    compiled = numba.njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True)(function)
    if folder := _cache_folder(function.__module__):
        with _configuring:
            theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
            try:
                compiled.enable_caching()
            finally:
                numba.config.CACHE_DIR = theirs
    return cast(_Function, compiled)


def subroutine(function: _Function) -> _Function:
    """Compile a function that only kernels call. Its code is cached as a part of theirs."""
    options = {"error_model": "numpy", "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(_Function, numba.njit(**options)(function))


def inlined(function: _Function) -> _Function:
    """Compile a small subroutine into each of its callers, for use in an inner loop."""
    options = {"error_model": "numpy", "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(_Function, numba.njit(forceinline=True, **options)(function))


def sources(module: str) -> dict[str, str]:
    """The text of a module and of all the modules of ours that it imports at its top level."""
    found: dict[str, str] = {}
    waiting = [module]
    while waiting:
        name = waiting.pop()
        path = _SOURCE_ROOT.joinpath(*name.split(".")).with_suffix(".py")
        if name not in found and path.is_file():
            found[name] = path.read_text(encoding="utf-8")
            for parent, names in _IMPORT.findall(found[name]):
                waiting += [parent, *(f"{parent}.{child}" for child in re.findall(r"\w+", names))]
    return found


@functools.cache
def _cache_folder(module: str) -> Path | None:
    """A writable folder for this module's compiled code, or None to compile afresh in each process."""
    key = repr((sorted(sources(module).items()), numba.__version__, numba.config.BOUNDSCHECK))
    root = Path(os.environ.get("HOUSEEDGE_CACHE") or platformdirs.user_cache_path("houseedge"))
    folder = root / f"{module.removeprefix('houseedge.')}-{hashlib.sha256(key.encode()).hexdigest()[:16]}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        progress.notice(f"Cannot write to {root}, so every run compiles again. Set HOUSEEDGE_CACHE to mend that.")
        return None
    return folder


class _SayCompiling(event.Listener):  # type: ignore[misc]
    def on_start(self, started: Any) -> None:
        if started.data["dispatcher"].py_func.__module__.startswith("houseedge."):
            progress.notice("Compiling for this computer. That takes some seconds, on the first run only.")

    def on_end(self, ended: Any) -> None:
        pass


event.register("numba:compile", _SayCompiling())
