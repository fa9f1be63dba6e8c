"""A few operations on 64 cells at once. A set of lanes is an integer with a bit for each."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils

LANES = 64
Function = TypeVar("Function", bound=Callable[..., Any])
intrinsic = cast(Callable[[Any], Callable[..., int]], numba.extending.intrinsic)
# numba compiles a function anew for each integer type, and each literal, that it is called with.
wide, flag = cast(Callable[[Any], int], np.int64), cast(Callable[[bool], bool], np.bool_)


def _jit(**options: bool) -> Callable[[Function], Function]:
    """These functions allocate nothing, so numba need not count references."""
    return cast(
        Callable[[Function], Function], numba.njit(_nrt=False, no_cfunc_wrapper=True, **options)
    )


kernel = _jit(nogil=True)  # called from Python
inner = _jit(no_cpython_wrapper=True)
inline = _jit(no_cpython_wrapper=True, forceinline=True)


def _cells(context: Any, builder: Any, kind: Any, array: Any) -> Any:
    vector = ir.VectorType(ir.IntType(kind.dtype.bitwidth), LANES)
    return builder.bitcast(
        context.make_array(kind)(context, builder, array).data, vector.as_pointer()
    )


def _repeated(builder: Any, number: Any, vector: Any) -> Any:
    first = builder.insert_element(
        vector(None), builder.trunc(number, vector.element), number.type(0)
    )
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))


@intrinsic
def equal(_: Any, row: Any, other: Any) -> Any:
    """The lanes in which `row[lane] == other[lane]`."""

    def generate(context: Any, builder: Any, _: Any, given: Any) -> Any:
        a, b = (builder.load(_cells(context, builder, row, array), align=1) for array in given)
        return builder.bitcast(builder.icmp_unsigned("==", a, b), ir.IntType(LANES))

    return types.int64(row, row), generate


@intrinsic
def below(_: Any, row: Any, limit: Any) -> Any:
    """The lanes in which `row[lane] < limit`. The limit must fit in a cell."""

    def generate(context: Any, builder: Any, _: Any, given: Any) -> Any:
        cells = builder.load(_cells(context, builder, row, given[0]), align=1)
        flags = builder.icmp_unsigned("<", cells, _repeated(builder, given[1], cells.type))
        return builder.bitcast(flags, ir.IntType(LANES))

    return types.int64(row, types.int64), generate


@intrinsic
def add(_: Any, row: Any, lanes: Any, amount: Any) -> Any:
    """`row[lane] += amount`, in these lanes."""

    def generate(context: Any, builder: Any, _: Any, given: Any) -> None:
        address = _cells(context, builder, row, given[0])
        cells = builder.load(address, align=1)
        flags = builder.bitcast(given[1], ir.VectorType(ir.IntType(1), LANES))
        sums = builder.add(cells, _repeated(builder, given[2], cells.type))
        builder.store(builder.select(flags, sums, cells), address, align=1)

    return types.void(row, types.int64, types.int64), generate


@intrinsic
def expect(_: Any, row: Any) -> Any:
    """Only a hint to the processor, that the cells two blocks further on will be read."""

    def generate(context: Any, builder: Any, _: Any, given: Any) -> None:
        word = ir.IntType(32)
        hint = (
            builder.gep(_cells(context, builder, row, given[0]), [word(2)]),
            *map(word, (0, 3, 1)),
        )
        kind = ir.FunctionType(ir.VoidType(), [value.type for value in hint])
        builder.call(cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0"), hint)

    return types.void(row), generate
