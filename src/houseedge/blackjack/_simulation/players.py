"""The seats' part of a round, and the count that they keep.

``dealt`` and ``after`` may give a toss or a decision in place of a plain step. A toss says whether a card is of the
hand's one suit: a shoe holds ranks alone, and suits are drawn where a bonus turns on them. A decision goes by the count
at that moment.
"""

import numpy as np
from numpy.typing import NDArray

from houseedge._support.kernels.bits import first
from houseedge._support.kernels.jit import inlined, subroutine
from houseedge._support.kernels.lanewise import Mask, Vector, mask, where
from houseedge.blackjack._model.settlement import RESULTS
from houseedge.blackjack._simulation.batch import (
    CARD,
    DECISIONS,
    ENDINGS,
    FIRST_SPLIT_HAND,
    LANE_BITS,
    LANES,
    OTHER_SPLIT_HAND,
    ROW,
    SPLITS,
    TOSSES,
    Batch,
    Number,
)
from houseedge.blackjack._simulation.shuffle import fetch, pick_below, shuffle_more
from houseedge.blackjack._simulation.vectors import cast, keep_apart, load, store, whole

_RESULTS = len(RESULTS)
_CHANCES, _IN_SO_MANY, _IF_WON, _IF_LOST = range(4)
"""The columns of a toss."""


@inlined
def _level(batch: Batch, running: Vector, unseen: Vector) -> Vector:
    """The level of a count, for one lane or for all.

    Floats are what a processor can divide in all lanes at once. The result is still exact: both sides are whole and
    under 2**24 at any count that is told apart, so the rounded quotient is whole only when the true one is.
    """
    conversion = batch.conversion
    steps = whole(unseen * conversion.steps_in_a_card + conversion.half_step)
    divisor = where(steps > 1, steps, 1) * conversion.divisor_by_step + conversion.divisor
    nudge = where(running < 0, conversion.short - divisor * conversion.down, divisor * conversion.up)
    level = whole((running * conversion.deck + nudge) / divisor) - conversion.lowest
    level = where(level > 0, level, 0)
    return where(level < batch.levels - 1, level, batch.levels - 1)


@subroutine
def find_levels(batch: Batch, hidden: Number) -> None:
    """Set each lane's ``level``, with so many of the cards that are out lying face down."""
    keep_apart()
    unseen = batch.size + hidden - cast(load(batch.next_at) >> LANE_BITS, np.int32)
    store(batch.level, cast(_level(batch, cast(load(batch.running), np.float32), cast(unseen, np.float32)), np.int32))


@inlined
def _draw(batch: Batch, lane: Number) -> Number:
    place = batch.next_at[lane]
    if place == batch.shuffled_to[lane]:
        shuffle_more(batch, 1 << lane, np.int64(1))
    batch.next_at[lane] = place + LANES
    return batch.cards[place] & CARD


@inlined
def _without_two_cards(batch: Batch) -> Mask:
    """The lanes in which fewer than two cards are shuffled and yet to be dealt."""
    return mask(load(batch.next_at) + LANES >= load(batch.shuffled_to))


@inlined
def _draw_one_or_two(batch: Batch, lane: Number, step: Number) -> Number:
    """The step after one card, and another if the hand takes it. Both must be shuffled. No branch turns on them."""
    place = batch.next_at[lane]
    both = batch.cards[np.uint32(place + LANES)]  # Not a discard: those are shuffled in only as they are dealt.
    between = batch.after[step, np.uint8(both >> 4 & CARD)]
    batch.next_at[lane] = place + LANES + LANES * (between >= ENDINGS)
    return batch.after[between, both & CARD]


@inlined
def _level_now(batch: Batch, lane: Number) -> Number:
    unseen = np.int64(batch.size) + batch.hidden - batch.next_at[lane] // LANES
    return np.uint8(_level(batch, float(batch.running[lane]), float(unseen)))


@inlined
def _chosen(batch: Batch, decision: Number, level: Number) -> Number:
    return batch.choice[np.uint16(decision - DECISIONS) * batch.levels + level]


@subroutine
def _tossed(batch: Batch, step: Number) -> Number:
    """The step that a toss leads to, through any further tosses."""
    keep_apart()
    while step >= TOSSES:
        toss = np.uint16(step - TOSSES)
        store(batch.pick, pick_below(batch, np.int64(batch.tosses[toss, _IN_SO_MANY])))
        is_won = batch.pick[0] < batch.tosses[toss, _CHANCES]
        step = batch.tosses[toss, _IF_WON] if is_won else batch.tosses[toss, _IF_LOST]
    return step


@subroutine
def _resolve(batch: Batch, among: Mask, steps: NDArray[np.uint16]) -> None:
    """Take these lanes past their tosses and decisions."""
    keep_apart()
    lanes = among & mask(load(steps) >= TOSSES)
    while lanes:
        lane, lanes = first(lanes), lanes & (lanes - 1)
        steps[lane] = _tossed(batch, steps[lane])
    lanes = among & mask(load(steps) >= DECISIONS)
    if lanes:
        find_levels(batch, batch.hidden)
    while lanes:
        lane, lanes = first(lanes), lanes & (lanes - 1)
        steps[lane] = _chosen(batch, steps[lane], batch.level[lane])


@subroutine
def play_spot(batch: Batch, playing: Mask, spot: int) -> None:
    """Take a spot from its first two cards to an ending, in every lane."""
    keep_apart()
    steps = batch.step[np.uint64(spot)]
    counted = batch.counted
    is_plain = not (counted or batch.suited)
    column = cast(load(batch.column), np.uint16)
    hand = cast(load(batch.hand[np.uint64(spot)]), np.uint16)
    store(steps, fetch(batch, batch.dealt, column * ROW * ROW + hand))
    if not is_plain:
        _resolve(batch, playing, steps)

    splitting = playing & mask(load(steps) == SPLITS)
    drawing = playing & mask(load(steps) > SPLITS)
    # Up to two cards a pass, while every lane has them. Any further shuffling then comes in the same order as it would
    # in the next loop alone, so a seed deals the same cards.
    while drawing and is_plain and not drawing & _without_two_cards(batch):
        lanes = drawing
        while lanes:
            lane, lanes = first(lanes), lanes & (lanes - 1)
            steps[lane] = _draw_one_or_two(batch, lane, steps[lane])
        drawing &= mask(load(steps) >= ENDINGS)
    while drawing:
        lanes = drawing
        while lanes:
            lane, lanes = first(lanes), lanes & (lanes - 1)
            card = _draw(batch, lane)
            steps[lane] = batch.after[steps[lane], card]
            if counted:
                batch.running[lane] += batch.tags[card]
        if not is_plain:
            _resolve(batch, drawing, steps)
        drawing &= mask(load(steps) >= ENDINGS)
    store(batch.waits, load(batch.waits) | cast(load(steps) < batch.waiting_endings, np.uint8))
    while splitting:
        lane, splitting = first(splitting), splitting & (splitting - 1)
        _split(batch, lane, spot)


@subroutine
def _split(batch: Batch, lane: Number, spot: int) -> None:
    """Play a pair's hands, each to its end before the next gets a card, and give the spot a row of pays."""
    keep_apart()
    rank = batch.rank_of[batch.hand[spot, lane] & CARD]
    showing = batch.column[lane]
    row = batch.step[spot, lane] = np.uint16(ENDINGS + spot * LANES + lane)
    for result in range(_RESULTS):
        batch.pays[row, result] = batch.pays[batch.split, result]
    hands = 2
    finished = 0
    step = np.uint16(SPLITS)  # Here it stands for a hand that waits for its second card.
    while finished < hands:
        card = _draw(batch, lane)
        batch.running[lane] += batch.tags[card]
        if step != SPLITS:
            step = batch.after[step, card]
        elif (
            batch.rank_of[card] == rank
            and hands < batch.most_hands[rank]
            and batch.resplits[_level_now(batch, lane) if batch.counted else 0, showing, rank]
        ):
            hands += 1
            continue
        else:
            column = showing + (OTHER_SPLIT_HAND if finished else FIRST_SPLIT_HAND)
            step = batch.dealt[(column * ROW + rank) * ROW + card]
        if step >= TOSSES:
            step = _tossed(batch, step)
        if step >= DECISIONS:
            step = _chosen(batch, step, _level_now(batch, lane))
        if step < ENDINGS:
            batch.waits[lane] |= step < batch.waiting_endings
            for result in range(_RESULTS):
                batch.pays[row, result] += batch.pays[step, result]
            finished += 1
            step = np.uint16(SPLITS)
