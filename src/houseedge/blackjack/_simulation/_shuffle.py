"""Shuffling, as far as the cards are needed and no further.

The generator is SplitMix64 (Steele, Lea and Flood, 2014): each word is a hash of a counter. One word gives four
bounded draws, with a rejection step that makes them exactly uniform (Brackett-Rozinsky and Lemire, "Batched ranged
random integer generation", 2024).
"""

import hashlib
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from houseedge._support.jit import inlined, subroutine
from houseedge.blackjack._simulation._pit import Number, Pit

_STEP = 0x9E3779B97F4A7C15
_WORDS_IN_A_CHUNK = 1 << 36


def first_counter(seed: int, chunk: int) -> int:
    """Where a chunk's stream starts. The chunks of one seed take stretches of one sequence that never overlap."""
    key = int.from_bytes(hashlib.sha256(f"blackjack {seed}".encode()).digest()[:8], "little")
    return (key + chunk * _WORDS_IN_A_CHUNK * _STEP) % 2**64


def _wide_product(typing: Any, left: Any, right: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        wide, word = ir.IntType(128), ir.IntType(64)
        product = builder.mul(*(builder.zext(argument, wide) for argument in arguments))
        halves = (builder.lshr(product, wide(64)), product)
        return context.make_tuple(builder, signature.return_type, [builder.trunc(half, word) for half in halves])

    return types.UniTuple(types.uint64, 2)(types.uint64, types.uint64), emit


_take_below: Callable[..., tuple[Number, Number]] = intrinsic(_wide_product)
"""``_take_below(word, bound)``: a number below the bound, and what is left of the word."""


@inlined
def _word(counter: Number) -> Number:
    word = (counter ^ counter >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    word = (word ^ word >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return word ^ word >> np.uint64(31)


@inlined
def _is_fair(rest: Number, ways: Number) -> bool:
    """Whether a word that left this rest is not among the few that would favour some of the ways."""
    return bool(rest >= (np.uint64(0) - ways) % ways)


@subroutine
def _below(pit: Pit, bound: int) -> Number:
    while True:
        pit.counter += np.uint64(_STEP)
        number, rest = _take_below(_word(pit.counter), np.uint64(bound))
        if rest >= np.uint64(bound) or _is_fair(rest, np.uint64(bound)):
            return np.int64(number)


@subroutine
def _shuffle(pit: Pit, start: int, stop: int, end: int) -> None:
    """Fill the places from start to stop, a multiple of four, with cards picked from those up to the end."""
    cards, counter = pit.cards, pit.counter
    place, left, last_left = np.uint64(start), np.uint64(end - start), np.uint64(end - stop)
    one, two, three = np.uint64(1), np.uint64(2), np.uint64(3)
    most_ways = left * left * left * left
    while left > last_left:
        counter += np.uint64(_STEP)
        rest = _word(counter)
        for ahead in (np.uint64(0), one, two, three):
            pick, rest = _take_below(rest, left - ahead)
            here = place + ahead
            cards[here], cards[here + pick] = cards[here + pick], cards[here]
        # An unfair word has only moved undealt cards about, so the same four places are simply filled again.
        if rest >= most_ways or _is_fair(rest, left * (left - one) * (left - two) * (left - three)):
            place += np.uint64(4)
            left -= np.uint64(4)
    pit.counter = counter


@subroutine
def _draw_afresh(pit: Pit, start: int, stop: int) -> None:
    """Fill these places from the infinite shoe."""
    for place in range(start, stop):
        pit.cards[place] = pit.deck[_below(pit, len(pit.deck))]


@subroutine
def new_shoes(pit: Pit, shoes: int) -> None:
    """Start a shoe in each of the first lanes, shuffled as far as it is usually dealt."""
    size = np.int64(pit.size)
    ready = size if pit.stacked else min(size, (pit.cut + 3 * pit.seats + 7) // 4 * 4)
    for lane in range(shoes):
        top = np.int64(pit.top_at[lane])
        pit.next_at[lane], pit.shuffled_to[lane], pit.running[lane] = top, top + ready, pit.first_count
        if pit.infinite:
            _draw_afresh(pit, top, top + ready * (not pit.stacked))
        elif not pit.stacked:
            _shuffle(pit, top, top + ready, top + size)


@subroutine
def shuffle_more(pit: Pit, lane: int) -> None:
    """Make at least one more of a lane's cards ready to be dealt.

    When the shoe runs out, the round is finished from the shuffled discards of its earlier rounds. When those run
    out too, so that every card is on the table, the rest come from the infinite shoe.
    """
    place, end = np.int64(pit.shuffled_to[lane]), np.int64(pit.top_at[lane]) + pit.size
    if place < end and not pit.infinite:
        _shuffle(pit, place, place + 4, end)
        pit.shuffled_to[lane] = place + 4
        return
    discard = place - pit.size
    if pit.infinite or discard >= pit.round_at[lane]:
        _draw_afresh(pit, place, place + 1)
    else:
        pick = discard + _below(pit, pit.round_at[lane] - discard)
        pit.cards[discard], pit.cards[pick] = pit.cards[pick], pit.cards[discard]
        pit.cards[place] = pit.cards[discard]
    pit.shuffled_to[lane] = place + 1
