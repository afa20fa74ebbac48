"""Sixteen floats at once, one for each of the hands that the dealer's kernel is working on."""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from houseedge._support.kernels.vectors import VectorType, converted

WIDTH = 16
_LANES = VectorType(types.float64, WIDTH)


def table(rows: int) -> NDArray[np.float64]:
    """Room for so many rows of lanes, each starting on a line of the processor's cache."""
    room = np.empty((rows + 1) * WIDTH)
    start = -room.__array_interface__["data"][0] % 64 // room.itemsize
    return room[start : start + rows * WIDTH].reshape(rows, WIDTH)


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    array = context.make_array(signature.args[0])(context, builder, arguments[0])
    place = [context.cast(builder, arguments[i], signature.args[i], types.intp) for i in (1, 2)]
    first = cgutils.get_item_pointer(context, builder, signature.args[0], array, place)
    return builder.bitcast(first, context.get_value_type(_LANES).as_pointer())


def _load(typing: Any, table: Any, row: Any, column: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments), align=8)

    return _LANES(table, row, column), emit


def _store(typing: Any, table: Any, row: Any, column: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        builder.store(arguments[3], _address(context, builder, signature, arguments), align=8)
        return context.get_dummy_value()

    return types.void(table, row, column, _LANES), emit


def _pick(typing: Any, table: Any, row: Any, column: Any, further: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first = builder.bitcast(_address(context, builder, signature, arguments), ir.DoubleType().as_pointer())
        offsets = context.make_array(further)(context, builder, arguments[3]).data
        picked = context.get_value_type(_LANES)(None)
        for lane in map(ir.IntType(32), range(WIDTH)):
            offset = builder.load(builder.gep(offsets, [lane]))
            picked = builder.insert_element(picked, builder.load(builder.gep(first, [offset])), lane)
        return picked

    return _LANES(table, row, column, further), emit


def _every(typing: Any, number: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return converted(context, builder, arguments[0], types.float64, _LANES)

    return _LANES(types.float64), emit


def _not_negative(typing: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        zero = arguments[0].type(None)
        return builder.select(builder.fcmp_ordered(">", arguments[0], zero), arguments[0], zero)

    return _LANES(_LANES), emit


load: Callable[..., Any] = intrinsic(_load)
"""``load(table, row, column)``: the floats from ``table[row, column]`` on."""
store: Callable[..., None] = intrinsic(_store)
"""``store(table, row, column, lanes)``."""
pick: Callable[..., Any] = intrinsic(_pick)
"""``pick(table, row, column, further)``: in each lane, ``table[row, column + further[lane]]``."""
every: Callable[..., Any] = intrinsic(_every)
"""``every(number)``: the number in every lane."""
not_negative: Callable[..., Any] = intrinsic(_not_negative)
"""``not_negative(lanes)``: each lane, or 0 if it is below 0."""
