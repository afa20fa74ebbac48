"""Shuffling: a card at a time for all lanes at once, and only as deep as the cards are needed.

A shoe is its counts by kind, so a draw is a few comparisons, which the processor makes for many lanes together.
The generator is Doty-Humphrey's SFC64, as in NumPy, in sixteen copies. A draw takes sixteen of their bits, and is
made again in the few cases that would favour some cards (Lemire, "Fast random integer generation in an interval").
"""

import numpy as np
from numba import carray
from numpy.typing import NDArray

from houseedge._support.kernels.bits import first
from houseedge._support.kernels.jit import inlined, subroutine
from houseedge._support.kernels.lanewise import Mask, Vector, mask, where
from houseedge.blackjack._simulation.batch import CARD, GENERATORS, KINDS, LANES, ROW, Batch, Number
from houseedge.blackjack._simulation.vectors import PART, cast, keep_apart, load, load_part, room_for_kinds, store

_SIGN = 1 << 15
"""Flipping this bit makes sixteen-bit numbers compare as signed ones, which is the comparison processors have."""


def generators(seed: int, chunk: int) -> NDArray[np.uint64]:
    """The states of a chunk's generators, which depend on nothing but the seed and the chunk's number."""
    words = np.random.SeedSequence(seed, spawn_key=[chunk]).generate_state(4 * GENERATORS, np.uint64)
    return words.astype(np.uint64).reshape(4, GENERATORS)


@inlined
def _random_bits(batch: Batch) -> Vector:
    """Sixteen bits for each lane, from one step of each generator. The names are SFC64's own."""
    state = batch.generators
    for copy in range(GENERATORS):
        a, b, c, counter = state[0, copy], state[1, copy], state[2, copy], state[3, copy]
        word = batch.words[copy] = a + b + counter
        state[0, copy] = b ^ b >> np.uint64(11)
        state[1, copy] = c + (c << np.uint64(3))
        state[2, copy] = (c << np.uint64(24) | c >> np.uint64(40)) + word
        state[3, copy] = counter + np.uint64(1)
    return load(batch.words.view(np.uint16))


@inlined
def pick_below(batch: Batch, bound: Number) -> Vector:
    """For each lane a number below the bound, all equally likely."""
    ways = np.uint16(bound)
    unfair = np.uint32(1 << 16) % np.uint32(bound)
    bits = _random_bits(batch)
    while mask(bits * ways < unfair):
        bits = where(bits * ways < unfair, _random_bits(batch), bits)
    return cast(cast(bits, np.uint32) * cast(cast(ways, np.uint16), np.uint32) >> 16, np.uint16)


@inlined
def _draw_picks(batch: Batch, first_lane: Number, depth: Number) -> None:
    """Turn the picks of a part of the lanes into the cards that they pick.

    A pick is a position among the cards that are left, sorted by kind. Each running sum that is above it takes one
    from the last kind, which leaves the card's own; and those are the sums that lose the card.
    """
    left_up_to = carray(room_for_kinds(), (KINDS, PART))
    for kind in range(KINDS - 1):
        store(left_up_to[kind], load_part(batch.left_up_to[kind, first_lane:]))
    place = np.uint64(np.int64(batch.depth) * LANES) + first_lane
    last_four = load_part(batch.cards[place - np.uint64(LANES) if batch.depth else place :])
    infinite = batch.infinite
    for _ in range(batch.depth, depth):
        pick = cast(load_part(batch.cards[place:]), np.int16)
        card = pick * 0 + (KINDS - 1)  # A vector as wide as the picks.
        for kind in range(KINDS - 1):
            left = load_part(left_up_to[kind])
            among = cast(pick < left, np.int16) * -1
            card = card + among
            store(left_up_to[kind], left if infinite else left + among)
        last_four = last_four * ROW + cast(card, np.uint16)
        store(batch.cards[place:], last_four)
        place += np.uint64(LANES)
    for kind in range(KINDS - 1):
        store(batch.left_up_to[kind, first_lane:], load_part(left_up_to[kind]))


@subroutine
def _shuffle_to(batch: Batch, depth: Number) -> None:
    """Shuffle every lane down to this depth: first a pick in each place, and then the card that it picks."""
    keep_apart()
    cards = batch.cards
    in_shoe = np.int64(batch.full_up_to[KINDS - 1])
    for row in range(batch.depth, depth):
        picks = pick_below(batch, in_shoe if batch.infinite else in_shoe - row)
        store(cards[np.uint64(row * LANES) :], picks ^ _SIGN)
    for first_lane in range(0, LANES, PART):
        _draw_picks(batch, np.uint64(first_lane), np.int64(depth))
    batch.depth = depth
    store(batch.shuffled_to, load(batch.top_at) + depth * LANES)


@inlined
def new_shoes(batch: Batch) -> None:
    """Start a shoe in every lane, shuffled as deep as it is usually dealt."""
    store(batch.next_at, load(batch.top_at))
    store(batch.running, batch.first_count)
    for kind in range(KINDS - 1):
        store(batch.left_up_to[kind], batch.full_up_to[kind] ^ _SIGN)
    batch.depth = batch.size if batch.stacked else 0
    usual_depth = min(batch.size, batch.cut + 3 * batch.spots + 10)
    _shuffle_to(batch, max(np.int64(batch.depth), usual_depth))


@subroutine
def shuffle_more(batch: Batch, lanes: Mask, wanted: Number) -> None:
    """See that these lanes have so many shuffled cards from ``next_at`` on.

    When the shoe runs out, the round is finished from the shuffled discards of its earlier rounds. When those run
    out too, so that every card is on the table, each further card is drawn as from a full shoe.
    """
    keep_apart()
    cards = batch.cards
    while True:
        lanes &= mask(cast(load(batch.next_at), np.int32) + wanted * LANES > cast(load(batch.shuffled_to), np.int32))
        if not lanes:
            return
        if batch.depth < batch.size:
            _shuffle_to(batch, np.int64(batch.depth) + 1)
            continue
        # One step of a Fisher-Yates shuffle of the discards, of which the first not yet reused is at ``discard``.
        lane = first(lanes)
        place = np.int64(batch.shuffled_to[lane])
        discard = place - np.int64(batch.size) * LANES
        discards = (batch.round_at[lane] - discard) // LANES
        store(batch.pick, pick_below(batch, discards if discards > 0 else np.int64(batch.size)))
        picked = (discard if discards > 0 else lane) + LANES * batch.pick[lane]
        cards[place] = cards[picked]
        if discards > 0:
            cards[picked], cards[discard] = cards[discard], cards[picked]
        batch.shuffled_to[lane] = place + LANES


@inlined
def fetch(batch: Batch, table: NDArray[np.uint16], indices: Vector) -> Vector:
    """Each lane's entry in a table, such as the four cards that end at a place."""
    store(batch.wanted, indices)
    for lane in range(LANES):
        batch.fetched[lane] = table[batch.wanted[lane]]
    return load(batch.fetched)


@inlined
def nth_card(cards: Vector, back: Number) -> Vector:
    """Of four cards, the one that came so many before the last."""
    return cast(cards >> 4 * back, np.uint8) & CARD
