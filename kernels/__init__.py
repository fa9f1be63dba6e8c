"""Arrays in, arrays out: NumPy and numba only. Nothing here knows words, files or dask."""

from collections.abc import Callable

# Called whenever a kernel is not in the cache, so that a program can explain the wait.
before_compiling: list[Callable[[], None]] = []
