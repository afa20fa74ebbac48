"""What the dealing kernel does with vectors that hold one number for each shoe. Only kernels can use these."""

from collections.abc import Callable
from typing import Any

from llvmlite import binding, ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from houseedge._support.kernels.lanewise import Vector, first_lanes, rearranged
from houseedge._support.kernels.vectors import VectorType, converted
from houseedge.blackjack._simulation.batch import KINDS, LANES

PART = LANES if binding.get_host_cpu_features().get("avx512bw") else 16
"""The lanes that are shuffled together: so few that their shoes stay in the processor's registers."""


def _like(value: Any, element: Any) -> VectorType:
    """A vector of these elements, as wide as the value. A plain number is as wide as all lanes."""
    return VectorType(element, value.width if isinstance(value, VectorType) else LANES)


def _joined(builder: Any, left: Any, right: Any) -> Any:
    return rearranged(builder, left, right, range(2 * left.type.count))


def _loader(width: int) -> Any:
    def _load(typing: Any, array: Any) -> Any:
        kind = VectorType(array.dtype, width)

        def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return builder.load(first_lanes(context, builder, arguments[0], array, kind), align=1)

        return kind(array), emit

    return intrinsic(_load)


def _store(typing: Any, array: Any, value: Any) -> Any:
    kind = _like(value, array.dtype)

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector = converted(context, builder, arguments[1], value, kind)
        builder.store(vector, first_lanes(context, builder, arguments[0], array, kind), align=1)
        return context.get_dummy_value()

    return types.void(array, value), emit


def _cast(typing: Any, value: Any, to: Any) -> Any:
    kind = _like(value, to.instance_type)

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return converted(context, builder, arguments[0], value, kind)

    return kind(value, to), emit


def _flags_of(typing: Any, lanes: Any) -> Any:
    kind = VectorType(types.boolean, LANES)

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.bitcast(arguments[0], context.get_value_type(kind))

    return kind(types.int64), emit


def _room_for_kinds(typing: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        room = cgutils.alloca_once(builder, ir.ArrayType(ir.VectorType(ir.IntType(16), PART), KINDS))
        return builder.bitcast(room, ir.IntType(16).as_pointer())

    return types.CPointer(types.int16)(), emit


def _whole(typing: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        integers = ir.VectorType(ir.IntType(32), LANES) if isinstance(value, VectorType) else ir.IntType(32)
        return builder.sitofp(builder.fptosi(arguments[0], integers), arguments[0].type)

    return value(value), emit


def _look_up(typing: Any, table: Any, indices: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = context.make_array(table)(context, builder, arguments[0]).data
        entries = builder.load(builder.bitcast(data, ir.VectorType(ir.IntType(8), 16).as_pointer()), align=1)
        _, _, features = context.codegen().magic_tuple()
        find = _find_with_avx2 if "+avx2" in features else _find_anywhere
        halves = [rearranged(builder, arguments[1], arguments[1], range(start, start + 32)) for start in (0, 32)]
        return _joined(builder, *(find(builder, entries, half) for half in halves))

    return _like(indices, table.dtype)(table, indices), emit


def _find_with_avx2(builder: Any, entries: Any, indices: Any) -> Any:
    kind = ir.FunctionType(indices.type, [indices.type] * 2)
    instruction = cgutils.get_or_insert_function(builder.module, kind, "llvm.x86.avx2.pshuf.b")
    return builder.call(instruction, [_joined(builder, entries, entries), indices])


def _find_anywhere(builder: Any, entries: Any, indices: Any) -> Any:
    # Written out in sixteens, this is often recognised as the one instruction that processors have for it.
    pieces = []
    for start in (0, 16):
        some, found = rearranged(builder, indices, indices, range(start, start + 16)), entries.type(None)
        for lane in map(ir.IntType(32), range(16)):
            entry = builder.extract_element(entries, builder.extract_element(some, lane))
            found = builder.insert_element(found, entry, lane)
        pieces.append(found)
    return _joined(builder, *pieces)


def _keep_apart(typing: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        builder.function.attributes.discard("alwaysinline")  # Numba hands that down from an inlined caller.
        builder.function.attributes.add("noinline")
        return context.get_dummy_value()

    return types.void(), emit


keep_apart: Callable[[], None] = intrinsic(_keep_apart)
"""Keeps the subroutine that calls it from being copied into its callers, whose loops would lose their registers."""
load: Callable[..., Vector] = _loader(LANES)
"""``load(array)``: its first LANES entries."""
load_part: Callable[..., Vector] = _loader(PART)
"""The same for its first PART."""
room_for_kinds: Callable[[], Any] = intrinsic(_room_for_kinds)
"""A pointer to PART 16-bit numbers for each kind of card. Nothing else reaches them, so they stay in registers."""
store: Callable[..., None] = intrinsic(_store)
"""``store(array, vector)``, cast to the array's type."""
cast: Callable[..., Vector] = intrinsic(_cast)
"""``cast(vector, np.int16)``. A float is cut toward zero."""
flags_of: Callable[..., Vector] = intrinsic(_flags_of)
"""``flags_of(lanes)``: in each lane, whether it is in this set."""
whole: Callable[..., Vector] = intrinsic(_whole)
"""``whole(floats)``: a vector or a plain float, with fractions dropped."""
look_up: Callable[..., Vector] = intrinsic(_look_up)
"""``look_up(table, indices)``, for a table of sixteen bytes and a vector of bytes below sixteen."""
