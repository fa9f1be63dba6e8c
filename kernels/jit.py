"""The JIT options, in one place.

Kernels never allocate: callers pass every array. That lets numba leave out reference counting,
which would otherwise cost an atomic operation for each array in each call.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numba.extending
import numpy as np
from numpy.typing import NDArray

from wordlab.kernels.cache import KernelCache
from wordlab.kernels.compiling import KernelCompiler, PartCompiler

Array = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])

OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
INNER_OPTIONS = OPTIONS | {"no_cpython_wrapper": True, "pipeline_class": PartCompiler}

# Widens an integer to 64 signed bits. numba compiles a function anew for each integer type, and for
# each literal, that it is called with.
wide = cast(Callable[[Any], int], np.int64)


def is_disabled() -> bool:
    """Whether NUMBA_DISABLE_JIT is set. Kernels cannot run then: `lanes` has no Python form."""
    return bool(numba.config.DISABLE_JIT)


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It releases the GIL, and is cached on disk."""
    compiled = numba.njit(**OPTIONS, pipeline_class=KernelCompiler)(function)
    compiled._cache = KernelCache(function.__name__)
    return cast(Function, compiled)


def inner(function: Function) -> Function:
    """Compile a function that only kernels call. It is cached as a part of them."""
    # Left unset, `forceinline` is inherited from whichever function happens to call it first.
    return cast(Function, numba.njit(**INNER_OPTIONS, forceinline=False)(function))


def inline(function: Function) -> Function:
    """Like `inner`, for a function so small or so hot that a call would show."""
    return cast(Function, numba.njit(**INNER_OPTIONS, forceinline=True)(function))


def view(function: Function) -> Function:
    """For a function that returns a slice, which it may only do by being pasted into its caller."""
    return cast(Function, numba.njit(**OPTIONS, inline="always")(function))


def intrinsic(function: Callable[..., Any]) -> Callable[..., Any]:
    """For a function that, given the types of its arguments, writes LLVM instructions itself."""
    return cast(Callable[..., Any], numba.extending.intrinsic(function))
