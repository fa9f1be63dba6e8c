"""The number of the mutation that is on, or 0. Compiled code reads it as it runs."""

import ctypes

import llvmlite.binding
from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, type_callable

SYMBOL = "wordlab_mutation"  # unlike an address, a name can be kept in the cache of kernels

switch = ctypes.c_int64(0)
llvmlite.binding.add_symbol(SYMBOL, ctypes.addressof(switch))


def mutation():
    return switch.value


@type_callable(mutation)
def _result_type(_):
    return lambda: types.int64


@lower_builtin(mutation)
def _read(context, builder, signature, arguments):
    module = builder.module
    cell = module.globals.get(SYMBOL) or ir.GlobalVariable(module, ir.IntType(64), SYMBOL)
    return builder.load(cell)
