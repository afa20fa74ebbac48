"""The dealer's results against many hands at once: a plan, evaluated for sixteen of the player's hands at a time."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from houseedge._support.kernels.bits import first
from houseedge._support.kernels.jit import lean_kernel
from houseedge._support.kernels.lanewise import Vector, multiply_add
from houseedge.blackjack._exact import hand_lanes as lanes
from houseedge.blackjack._exact.levels import ANY, LEVELS
from houseedge.blackjack._exact.plans import FIRST_FACTOR, FOUND, HELD, ONES, OWN, Plan
from houseedge.blackjack._exact.weights import SCALE_WIDTH, Weights
from houseedge.blackjack._tables.hands import NO_RANK, SIZE_COLUMN, Bytes, Floats, Ints

Indices = NDArray[np.uint32]


class Wanted(NamedTuple):
    """The hands to work out the dealer's chances against. Those of one context should come together."""

    context: Bytes
    """[wanted]."""
    which: Indices
    """[wanted]: its hand in ``cards`` and ``lowest``."""
    showings: Ints
    """[wanted]: the set of those that it is wanted against."""
    slot: Indices
    """[wanted]: where its chances go."""
    cards: Bytes
    """[hand, column]: compositions."""
    lowest: Bytes
    """[hand]: the lowest level that is needed."""


class Found(NamedTuple):
    """The dealer's chances against some hands."""

    chances: Floats
    """[level, slot, showing]: the chance of the showing and of the hand in one order, with the dealer ending there."""
    showings: Ints
    """[slot]: the set of those that are filled in, down to the hand's lowest level. The rest may hold anything."""


def room_for(slots: int, plan: Plan) -> Found:
    """Slots that are yet to be filled."""
    return Found(np.empty((LEVELS, slots, len(plan.bounds))), np.zeros(slots, np.int64))


def dealer_chances(plan: Plan, weights: Weights, cards: Bytes, lowest: int) -> Floats:
    """By composition and level, down to the lowest: the chances of a plan's one showing.

    The compositions hold all of the player's cards, and the weights are plain.
    """
    count = len(cards)
    each = np.arange(count, dtype=np.uint32)
    wanted = Wanted(
        context=np.zeros(count, np.uint8),
        which=each,
        showings=np.ones(count, np.int64),
        slot=each,
        cards=cards,
        lowest=np.full(count, lowest, np.uint8),
    )
    found = room_for(count, plan)
    fill_chances(plan, weights, wanted, found)
    return found.chances[: lowest + 1, :, 0].T


def fill_chances(plan: Plan, weights: Weights, wanted: Wanted, found: Found) -> None:
    """Fill in at least what is wanted. A chance comes out the same whatever else is wanted with it."""
    _fill(plan, weights, wanted, found, lanes.table(plan.rows), np.empty(lanes.WIDTH, np.int64))


@lean_kernel
def _fill(plan: Plan, weights: Weights, wanted: Wanted, found: Found, rows: Floats, own_shapes: Ints) -> None:
    """``rows`` is the work table, [row, lane], and ``own_shapes`` is room for the shape of each lane's hand."""
    # Indices are unsigned throughout: a signed one costs a test for counting from the end.
    context, which, wanted_against, slots, cards, lowest = wanted
    stems, shapes, heads = plan.stems, plan.shapes, plan.heads
    endings, orders, bounds = plan.endings, plan.orders, plan.bounds
    counts, step, ways, scale, split_ranks = weights

    def at(place: int) -> Vector:
        return lanes.load(rows, 0, place)  # A place counts floats from the start of the table, not of a row.

    def with_ending(total: Vector, split_rank: np.uint64, ending: np.uint64) -> Vector:
        head = at(endings[split_rank, ending, 0]) * orders[ending]
        return multiply_add(head, at(endings[split_rank, ending, 1]), total)

    lanes.store(rows, ONES, 0, lanes.every(1.0))
    start = np.uint64(0)
    while start < len(which):
        # Take as many hands of one context as there are lanes, and all that any of them needs.
        this = context[start]
        split_rank = np.uint64(split_ranks[this])
        taken = np.uint64(0)
        deepest = showings = 0
        while taken < lanes.WIDTH and start + taken < len(which) and context[start + taken] == this:
            deepest = max(deepest, int(lowest[which[start + taken]]))
            showings |= wanted_against[start + taken]
            taken += np.uint64(1)

        # Each hand's own cards. Spare lanes repeat the first hand.
        for lane in range(np.uint64(lanes.WIDTH)):
            hand = which[start + lane if lane < taken else start]
            own = 1.0
            for rank in range(NO_RANK):
                own *= ways[this, rank, cards[hand, rank]]
                rows[HELD + rank, lane] = cards[hand, rank]
            rows[OWN, lane] = own
            own_shapes[lane] = cards[hand, SIZE_COLUMN] + (SCALE_WIDTH - 1) * cards[hand, split_rank]

        # The factors, from the cards that each hand leaves; and then the stems, scales and heads.
        row = FIRST_FACTOR
        for rank in range(NO_RANK):
            left = counts[rank] - step * lanes.load(rows, HELD + rank, 0)
            draws = lanes.every(1.0)
            for _ in range(plan.most[rank]):
                if rank != split_rank:  # The context's scale sees to that rank.
                    draws = draws * lanes.not_negative(left)
                    left = left - step
                lanes.store(rows, row, 0, draws)
                row += 1
        for stem in range(np.uint64(len(stems))):
            lanes.store(rows, row, 0, at(stems[stem, 0]) * at(stems[stem, 1]))
            row += 1
        for shape in range(np.uint64(plan.scale_count[split_rank])):
            lanes.store(rows, row, 0, lanes.pick(scale, this, shapes[split_rank, shape], own_shapes))
            row += 1
        for head in range(np.uint64(plan.head_count[split_rank])):
            lanes.store(rows, row, 0, at(heads[split_rank, head, 0]) * at(heads[split_rank, head, 1]))
            row += 1

        for lane in range(taken):
            found.showings[slots[start + lane]] |= showings
        while showings:
            showing = np.uint64(first(showings))
            showings &= showings - 1
            # Two totals, so that no addition waits for the one before. They run on from level to level, but for ANY.
            even = odd = lanes.every(0.0)
            for level in range(np.uint64(deepest + 1)):
                ending = np.uint64(bounds[showing, level])
                while ending < bounds[showing, level + np.uint64(1)]:
                    even = with_ending(even, split_rank, ending)
                    odd = with_ending(odd, split_rank, ending + np.uint64(1))
                    ending += np.uint64(2)
                lanes.store(rows, FOUND, 0, (even + odd) * lanes.load(rows, OWN, 0))
                for lane in range(taken):
                    found.chances[level, slots[start + lane], showing] = rows[FOUND, lane]
                if level == ANY:
                    even = odd = lanes.every(0.0)
        start += taken
