"""Single machine instructions that numba does not offer."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from wordlab.kernels.jit import intrinsic


@intrinsic
def count_bits(_: Any, members: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return types.int64(types.int64), generate


@intrinsic
def lowest_bit(_: Any, members: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], cgutils.false_bit)

    return types.int64(types.int64), generate


def _cell(context: Any, builder: Any, array: Any, arguments: Any) -> Any:
    return builder.gep(
        context.make_array(array)(context, builder, arguments[0]).data, [arguments[1]]
    )


@intrinsic
def atomic_load(_: Any, array: Any, index: Any) -> Any:
    """Read a cell that other threads write. The compiler may neither hoist nor repeat the read."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load_atomic(_cell(context, builder, array, arguments), "monotonic", 8)

    return types.int64(array, types.int64), generate


@intrinsic
def atomic_store(_: Any, array: Any, index: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store_atomic(
            arguments[2], _cell(context, builder, array, arguments), "monotonic", 8
        )

    return types.void(array, types.int64, types.int64), generate


@intrinsic
def prefetch(_: Any, array: Any, index: Any) -> Any:
    """Start loading a cell into the processor's cache."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        word = ir.IntType(32)
        prototype = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, word, word, word])
        function = cgutils.get_or_insert_function(builder.module, prototype, "llvm.prefetch.p0")
        address = builder.bitcast(_cell(context, builder, array, arguments), cgutils.voidptr_t)
        builder.call(function, [address, word(0), word(3), word(1)])

    return types.void(array, types.int64), generate


@intrinsic
def scramble(_: Any, value: Any) -> Any:
    """A 64-bit bijection whose outputs look random: the finaliser of Steele's SplitMix64."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        word, mixed = ir.IntType(64), arguments[0]
        for shift, factor in (30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1):
            mixed = builder.mul(builder.xor(mixed, builder.lshr(mixed, word(shift))), word(factor))
        return mixed

    return types.int64(types.int64), generate
