"""One number for each lane, worked on at once in the processor's vector registers. Only kernels can use these.

The compiler seldom vectorises narrow whole numbers by itself; these operations are vector instructions by
construction. Arithmetic keeps the vector's own type and wraps around, and a plain number stands for itself in every
lane. A comparison gives a vector of flags.
"""

import functools
import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from houseedge.blackjack._simulation._pit import LANES

Vector = Any
Mask = int
"""A set of lanes: bit n is set if lane n is in it."""


class _VectorType(types.Type):  # type: ignore[misc]
    def __init__(self, element: Any) -> None:
        self.element = element
        super().__init__(name=f"ByLane({element})")


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, ir.VectorType(manager.lookup(kind.element).get_value_type(), LANES))


def _element(*kinds: Any) -> Any:
    """The element type of the vectors among these, if they agree."""
    elements = {kind.element for kind in kinds if isinstance(kind, _VectorType)}
    return elements.pop() if len(elements) == 1 else None


def _as_vector(context: Any, builder: Any, value: Any, kind: Any, element: Any) -> Any:
    vector = context.get_value_type(_VectorType(element))
    if not isinstance(kind, _VectorType):
        number = context.cast(builder, value, kind, element)
        first = builder.insert_element(ir.Constant(vector, None), number, ir.IntType(32)(0))
        return builder.shuffle_vector(first, first, ir.Constant(ir.VectorType(ir.IntType(32), LANES), None))
    if value.type == vector:
        return value
    if types.float32 in (element, kind.element):
        return (builder.sitofp if element == types.float32 else builder.fptosi)(value, vector)
    if vector.element.width < value.type.element.width:
        return builder.trunc(value, vector)
    return (builder.sext if getattr(kind.element, "signed", False) else builder.zext)(value, vector)


def _rearranged(builder: Any, left: Any, right: Any, order: range) -> Any:
    return builder.shuffle_vector(left, right, ir.Constant(ir.VectorType(ir.IntType(32), len(order)), list(order)))


def _address(context: Any, builder: Any, array: Any, kind: Any) -> Any:
    data = context.make_array(kind)(context, builder, array).data
    return builder.bitcast(data, context.get_value_type(_VectorType(kind.dtype)).as_pointer())


def _load(typing: Any, array: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, arguments[0], array), align=1)

    return _VectorType(array.dtype)(array), emit


def _store(typing: Any, array: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector = _as_vector(context, builder, arguments[1], value, array.dtype)
        builder.store(vector, _address(context, builder, arguments[0], array), align=1)
        return context.get_dummy_value()

    return types.void(array, value), emit


def _cast(typing: Any, value: Any, to: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return _as_vector(context, builder, arguments[0], value, to.instance_type)

    return _VectorType(to.instance_type)(value, to), emit


def _where(typing: Any, flags: Any, chosen: Any, other: Any) -> Any:
    if not isinstance(flags, _VectorType):
        return chosen(flags, chosen, chosen), lambda context, builder, signature, given: builder.select(*given)
    element = _element(chosen, other)

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        sides = zip(arguments[1:], (chosen, other), strict=True)
        return builder.select(arguments[0], *(_as_vector(context, builder, *side, element) for side in sides))

    return (_VectorType(element)(flags, chosen, other), emit) if element else None


def _whole(typing: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        integers = ir.VectorType(ir.IntType(32), LANES) if isinstance(value, _VectorType) else ir.IntType(32)
        return builder.sitofp(builder.fptosi(arguments[0], integers), arguments[0].type)

    return value(value), emit


def _look_up(typing: Any, table: Any, indices: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        # Written out in sixteens, this is recognised as the one instruction that processors have for it.
        piece, position = ir.VectorType(ir.IntType(8), 16), ir.IntType(32)
        data = context.make_array(table)(context, builder, arguments[0]).data
        entries = builder.load(builder.bitcast(data, piece.as_pointer()), align=1)
        pieces = []
        for start in range(0, LANES, 16):
            some, found = _rearranged(builder, arguments[1], arguments[1], range(start, start + 16)), piece(None)
            for lane in map(position, range(16)):
                entry = builder.extract_element(entries, builder.extract_element(some, lane))
                found = builder.insert_element(found, entry, lane)
            pieces.append(found)
        halves = [_rearranged(builder, pieces[start], pieces[start + 1], range(32)) for start in (0, 2)]
        return _rearranged(builder, halves[0], halves[1], range(LANES))

    return _VectorType(table.dtype)(table, indices), emit


def _mask(typing: Any, flags: Any) -> Any:
    return types.int64(flags), lambda context, builder, signature, given: builder.bitcast(*given, ir.IntType(LANES))


def _first(typing: Any, lanes: Any) -> Any:
    return types.int64(types.int64), lambda context, builder, signature, given: builder.cttz(*given, ir.IntType(1)(1))


def _size(typing: Any, lanes: Any) -> Any:
    return types.int64(types.int64), lambda context, builder, signature, given: builder.ctpop(*given)


def _keep_apart(typing: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        builder.function.attributes.discard("alwaysinline")  # Numba hands that down from an inlined caller.
        builder.function.attributes.add("noinline")
        return context.get_dummy_value()

    return types.void(), emit


keep_apart: Callable[[], None] = intrinsic(_keep_apart)
"""Keeps the subroutine that calls it from being copied into its callers, whose loops would lose their registers."""
load: Callable[..., Vector] = intrinsic(_load)
"""``load(array)``: its first LANES entries."""
store: Callable[..., None] = intrinsic(_store)
"""``store(array, vector)``, cast to the array's type."""
cast: Callable[..., Vector] = intrinsic(_cast)
"""``cast(vector, np.int16)``. A float is cut toward zero."""
where: Callable[..., Vector] = intrinsic(_where)
"""``where(flags, chosen, other)``, for vectors or for plain numbers."""
whole: Callable[..., Vector] = intrinsic(_whole)
"""``whole(floats)``: a vector or a plain float, with fractions dropped."""
look_up: Callable[..., Vector] = intrinsic(_look_up)
"""``look_up(table, indices)``, for a table of sixteen bytes and a vector of bytes below sixteen."""
mask: Callable[..., Mask] = intrinsic(_mask)
"""``mask(flags)``: the lanes whose flag is set."""
first: Callable[[Mask], int] = intrinsic(_first)
"""The lowest lane of a set that is not empty. ``lanes & (lanes - 1)`` is the rest of the set."""
size: Callable[[Mask], int] = intrinsic(_size)
"""The number of lanes in a set."""

_INSTRUCTIONS = {  # For signed, unsigned and floating elements.
    operator.add: ("add", "add", "fadd"),
    operator.sub: ("sub", "sub", "fsub"),
    operator.mul: ("mul", "mul", "fmul"),
    operator.truediv: ("", "", "fdiv"),
    operator.and_: ("and_", "and_", ""),
    operator.or_: ("or_", "or_", ""),
    operator.xor: ("xor", "xor", ""),
    operator.rshift: ("ashr", "lshr", ""),
}
_COMPARISONS = {operator.lt: "<", operator.ge: ">=", operator.gt: ">", operator.eq: "=="}


def _result_type(operation: Any, left: Any, right: Any) -> Any:
    element = _element(left, right)
    return element and _VectorType(types.boolean if operation in _COMPARISONS else element)


def _emit(operation: Any, context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    element = _element(*signature.args)
    sides = [_as_vector(context, builder, *side, element) for side in zip(arguments, signature.args, strict=True)]
    sort = 2 if element == types.float32 else 0 if getattr(element, "signed", False) else 1
    if operation in _COMPARISONS:
        return (builder.icmp_signed, builder.icmp_unsigned, builder.fcmp_ordered)[sort](_COMPARISONS[operation], *sides)
    return getattr(builder, _INSTRUCTIONS[operation][sort])(*sides)


def _define(operation: Any) -> None:
    type_callable(operation)(lambda context: lambda left, right: _result_type(operation, left, right))
    for kinds in ((_VectorType, _VectorType), (_VectorType, types.Number), (types.Number, _VectorType)):
        lower_builtin(operation, *kinds)(functools.partial(_emit, operation))


for _operation in (*_INSTRUCTIONS, *_COMPARISONS):
    _define(_operation)
