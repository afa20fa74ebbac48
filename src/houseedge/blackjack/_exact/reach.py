"""The forward pass over the hands, which counts how play reaches each of them against every showing at once."""

from typing import Any, NamedTuple

import numpy as np

from houseedge._support.kernels.bits import first
from houseedge._support.kernels.jit import lean_kernel
from houseedge._support.kernels.lanewise import Mask, Vector, mask, where
from houseedge.blackjack._exact.showing_lanes import every, flags_of, load, store
from houseedge.blackjack._model.rows import DOUBLE, HIT
from houseedge.blackjack._tables.compiled import Shorts
from houseedge.blackjack._tables.hands import COUNT, SIZE_COLUMN, Bytes, Floats, Ints
from houseedge.blackjack._tables.routes import UNSPLIT, Routes

Index = Any
"""A whole number in a kernel, of whatever width and sign spares a check."""

_WORD = 64


class Reached(NamedTuple):
    """The hands that a strategy comes to against any showing: by context, and then each after those that lead to it.

    Every field is by *item*: a hand in one state and context.
    """

    context: Bytes
    state: Bytes
    hand: Shorts
    orders: Floats
    """[item, showing]: the orders of its cards in which it comes, times the chance of its suits. On a detour, 0."""
    taken: Bytes
    """[item, showing]: the strategy's action."""
    tried: Bytes
    """The set of actions that can be valued: the legal ones, but for a hit or a double that was not followed."""
    settled: Ints
    """The set of showings against which the dealer's chances are needed. A longer hand that only hits needs none."""


class Course(NamedTuple):
    """What a forward pass follows."""

    actions: Bytes
    """[state, hand, showing]."""
    dealt: Floats
    """[state, two-card hand, showing]: the orders in which the unsplit hand starts there."""
    showings: Ints
    """By context: the set of those that it is followed against."""
    detours: Ints
    """By context: the set of showings against which every other legal action is tried too, and then the strategy."""


class _Arrivals(NamedTuple):
    """The hands that have been drawn to, and not yet played."""

    orders: Floats
    """By state, hand and showing."""
    showings: Ints
    """By state and hand: the set of those that it has come against."""
    states: Ints
    """By hand: the states that it has come in, with bit n for state n."""
    hands: Ints
    """The set of those that have come in any, as the bits of so many words."""


def reach(routes: Routes, course: Course) -> Reached:
    """Follow the actions from the first two cards of each context."""
    room = routes.most_states * int(routes.hands_in[course.showings != 0].sum())
    by_showing = room, len(routes.showing_lanes)
    found = Reached(
        context=np.empty(room, np.uint8),
        state=np.empty(room, np.uint8),
        hand=np.empty(room, np.uint16),
        orders=np.empty(by_showing),
        taken=np.empty(by_showing, np.uint8),
        tried=np.empty(room, np.uint8),
        settled=np.empty(room, np.int64),
    )
    arrivals = _Arrivals(
        orders=np.zeros(course.actions.shape),
        showings=np.zeros(routes.holds.shape, np.int64),
        states=np.zeros(COUNT, np.int64),
        hands=np.zeros(COUNT // _WORD + 1, np.int64),
    )
    count = _reach(routes, course, arrivals, found)
    return Reached._make(column[:count] for column in found)


@lean_kernel
def _reach(routes: Routes, course: Course, arrivals: _Arrivals, found: Reached) -> int:
    """Fill in ``found`` and count its hands."""
    # Indices are unsigned where it counts: a signed one costs a test for counting from the end.
    lanes = routes.showing_lanes
    with_card, safe_ranks, holds, mixed = routes.with_card, routes.safe_ranks, routes.holds, routes.mixed
    arriving, arriving_against, states_of, waiting = arrivals

    def arrive(state: Index, hand: Index, orders: Vector, showings: Mask) -> None:
        store(lanes, arriving[state, hand], load(lanes, arriving[state, hand]) + orders)
        arriving_against[state, hand] |= showings
        states_of[hand] |= 1 << state
        waiting[np.uint64(hand // _WORD)] |= 1 << hand % _WORD

    def draw(state: Index, hand: Index, orders: Vector, showings: Mask) -> None:
        plain = mixed[state]
        for rank in range(safe_ranks[hand]):
            drawn = with_card[hand, rank]
            mixed_orders = orders
            if state != plain and holds[state, drawn]:
                keeps = routes.keeps[rank, routes.composition[hand, rank]]
                arrive(state, drawn, orders * keeps, showings)
                mixed_orders = orders * (1 - keeps)
            arrive(plain, drawn, mixed_orders, showings)

    count = 0
    for context in range(len(course.showings)):
        followed = course.showings[context]
        for dealt_in in range(len(holds) if followed else 0):
            for start in range(len(routes.two_cards)):
                if context == UNSPLIT:
                    orders = load(lanes, course.dealt[dealt_in, start])
                else:
                    orders = every(lanes, routes.starts[context, dealt_in, start])
                showings = followed & mask(orders > 0)
                if showings:
                    orders = where(flags_of(lanes, showings), orders, 0.0)
                    arrive(np.uint8(dealt_in), np.uint16(routes.two_cards[start]), orders, showings)

        # Drawing leads to a later hand, so the first that is waiting has all its orders.
        for word in range(len(waiting)):
            while waiting[word]:
                hand = np.uint16(word * _WORD + first(waiting[word]))
                state = np.uint8(first(states_of[hand]))
                states_of[hand] &= states_of[hand] - 1
                if not states_of[hand]:
                    waiting[word] &= waiting[word] - 1
                orders = load(lanes, arriving[state, hand])
                showings = arriving_against[state, hand]
                store(lanes, arriving[state, hand], every(lanes, 0.0))
                arriving_against[state, hand] = 0

                taken = load(lanes, course.actions[state, hand])
                detours = course.detours[context] & mask(orders > 0)
                tried = routes.ever_legal[state, hand]
                for action in (HIT, DOUBLE):
                    if tried >> action & 1:
                        drawing = (showings & mask(taken == action)) | detours
                        drawing_state = state if action == HIT else routes.doubles_to[state, hand]
                        if drawing:
                            draw(drawing_state, hand, where(taken == action, orders, 0.0), drawing)
                        else:
                            tried ^= np.uint8(1 << action)
                is_longer = routes.composition[hand, SIZE_COLUMN] > 2
                only_hits = mask(taken == HIT) & ~detours if is_longer else 0

                item = np.uint64(count)
                found.context[item], found.state[item], found.hand[item] = context, state, hand
                store(lanes, found.orders[item], orders)
                store(lanes, found.taken[item], taken)
                found.tried[item] = tried
                found.settled[item] = showings & ~only_hits
                count += 1
    return count
