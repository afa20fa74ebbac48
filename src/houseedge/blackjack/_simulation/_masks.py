"""Sets of lanes as the bits of one word, found for all lanes at once by a vector comparison. For kernels only."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from houseedge.blackjack._simulation._pit import LANES

Mask = int
"""Bit n is set if lane n is in the set."""


def _as_vector(context: Any, builder: Any, kind: Any, value: Any, element: Any) -> Any:
    vector = ir.VectorType(context.get_value_type(element), LANES)
    if isinstance(kind, types.Array):
        data = context.make_array(kind)(context, builder, value).data
        return builder.load(builder.bitcast(data, vector.as_pointer()), align=1)
    number = context.cast(builder, value, kind, element)
    first = builder.insert_element(ir.Constant(vector, None), number, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, ir.Constant(ir.VectorType(ir.IntType(32), LANES), None))


def _comparison(operator: str) -> Callable[..., Mask]:
    def typed(typing: Any, left: Any, right: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            sides = zip(signature.args, arguments, strict=True)
            vectors = [_as_vector(context, builder, kind, value, left.dtype) for kind, value in sides]
            return builder.bitcast(builder.icmp_signed(operator, *vectors), ir.IntType(LANES))

        return types.int64(left, right), emit

    return intrinsic(typed)  # type: ignore[no-any-return]


def _first(typing: Any, mask: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], ir.IntType(1)(1))

    return types.int64(types.int64), emit


def _size(typing: Any, mask: Any) -> Any:
    return types.int64(types.int64), lambda context, builder, signature, arguments: builder.ctpop(arguments[0])


above, equal = _comparison(">"), _comparison("==")
"""``above(by_lane, other)``: the lanes whose entry is above a number, or above their entry in another such array."""
first: Callable[[Mask], int] = intrinsic(_first)
"""The lowest lane of a set that is not empty. ``mask &= mask - 1`` then takes it out."""
size: Callable[[Mask], int] = intrinsic(_size)
"""The number of lanes in a set."""
