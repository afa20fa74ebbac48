"""Vectors with a lane for each of the dealer's showings, so that one pass over the hands does for all of them.

A vector's width must be known when a kernel is compiled. So the functions here take ``lanes``, any tuple with an entry
for each showing, whose length is a part of its type. Spare lanes make the width a power of two: LLVM has been seen to
abort on a vector of 55.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from houseedge._support.kernels.lanewise import Vector, first_lanes, rearranged
from houseedge._support.kernels.vectors import VectorType, converted
from houseedge.blackjack._tables.hands import Flags, Ints


def masks_of(flags: Flags) -> Ints:
    """Flags with showings as their last axis, as sets of showings: bit n is for showing n."""
    return np.asarray(flags @ (1 << np.arange(flags.shape[-1])))


def _vector_of(element: Any, lanes: Any) -> VectorType:
    return VectorType(element, 1 << (len(lanes) - 1).bit_length())


def _load(typing: Any, lanes: Any, array: Any) -> Any:
    kind, in_memory = _vector_of(array.dtype, lanes), VectorType(array.dtype, len(lanes))

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        loaded = builder.load(first_lanes(context, builder, arguments[1], array, in_memory), align=1)
        then_zeros = [min(lane, len(lanes)) for lane in range(kind.width)]
        return rearranged(builder, loaded, loaded.type(None), then_zeros)

    return kind(lanes, array), emit


def _store(typing: Any, lanes: Any, array: Any, vector: Any) -> Any:
    kind, in_memory = _vector_of(array.dtype, lanes), VectorType(array.dtype, len(lanes))

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        in_use = rearranged(builder, arguments[2], arguments[2], range(len(lanes)))
        builder.store(in_use, first_lanes(context, builder, arguments[1], array, in_memory), align=1)
        return context.get_dummy_value()

    return types.void(lanes, array, kind), emit


def _every(typing: Any, lanes: Any, number: Any) -> Any:
    kind = _vector_of(number, lanes)

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return converted(context, builder, arguments[1], number, kind)

    return kind(lanes, number), emit


def _flags_of(typing: Any, lanes: Any, showings: Any) -> Any:
    words = _vector_of(types.int64, lanes)

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        spread = converted(context, builder, arguments[1], showings, words)
        own_bits = ir.Constant(spread.type, [1 << lane for lane in range(words.width)])
        return builder.icmp_unsigned("==", builder.and_(spread, own_bits), own_bits)

    return _vector_of(types.boolean, lanes)(lanes, showings), emit


load: Callable[..., Vector] = intrinsic(_load)
"""``load(lanes, array)``, for an array by showing. Spare lanes are 0."""
store: Callable[..., None] = intrinsic(_store)
"""``store(lanes, array, vector)``."""
every: Callable[..., Vector] = intrinsic(_every)
"""``every(lanes, number)``: the number in every lane."""
flags_of: Callable[..., Vector] = intrinsic(_flags_of)
"""``flags_of(lanes, showings)``: in each lane, whether its showing is in this set."""
