"""What kernels do with vectors of any width, beside arithmetic. Only kernels can use these."""

from collections.abc import Callable, Sequence
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from houseedge._support.kernels.vectors import VectorType, converted, shared_type

Vector = Any
Mask = int
"""A set of lanes: bit n is set if lane n is in it."""

_WORD = ir.IntType(64)


def rearranged(builder: Any, left: Any, right: Any, order: Sequence[int]) -> Any:
    """Emit code that picks these lanes from two vectors that are laid end to end."""
    return builder.shuffle_vector(left, right, ir.Constant(ir.VectorType(ir.IntType(32), len(order)), list(order)))


def first_lanes(context: Any, builder: Any, array: Any, kind: Any, of: VectorType) -> Any:
    """Emit the address of an array's first entries, as that of one vector."""
    data = context.make_array(kind)(context, builder, array).data
    return builder.bitcast(data, context.get_value_type(of).as_pointer())


def _where(typing: Any, flags: Any, chosen: Any, other: Any) -> Any:
    if not isinstance(flags, VectorType):
        return chosen(flags, chosen, chosen), lambda context, builder, signature, given: builder.select(*given)
    kind = shared_type(chosen, other)

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        sides = zip(arguments[1:], (chosen, other), strict=True)
        return builder.select(arguments[0], *(converted(context, builder, value, of, kind) for value, of in sides))

    return None if kind is None else (kind(flags, chosen, other), emit)


def _mask(typing: Any, flags: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.zext(builder.bitcast(arguments[0], ir.IntType(flags.width)), _WORD)

    return types.int64(flags), emit


def _multiply_add(typing: Any, one: Any, other: Any, added: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector = arguments[0].type
        name = f"llvm.fmuladd.v{one.width}f{one.element.bitwidth}"
        instruction = cgutils.get_or_insert_function(builder.module, ir.FunctionType(vector, [vector] * 3), name)
        return builder.call(instruction, arguments)

    return one(one, one, one), emit


where: Callable[..., Vector] = intrinsic(_where)
"""``where(flags, chosen, other)``, for vectors or for plain numbers."""
mask: Callable[..., Mask] = intrinsic(_mask)
"""``mask(flags)``: the lanes whose flag is set."""
multiply_add: Callable[..., Vector] = intrinsic(_multiply_add)
"""``multiply_add(one, other, added)``, for vectors of floats: one instruction where the processor has it."""
