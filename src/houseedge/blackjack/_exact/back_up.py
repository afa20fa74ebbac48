"""The backward pass over the hands, which values their actions against every showing at once.

Every figure here is *joint*: multiplied by the chance of what the dealer shows and of the hand's cards in one order.
So both passes only add. Division comes last, which conditions the player's own draws on the peek at no cost.
"""

from typing import NamedTuple

import numpy as np

from houseedge._support.kernels.bits import first
from houseedge._support.kernels.jit import lean_kernel
from houseedge._support.kernels.lanewise import Vector, multiply_add, where
from houseedge.blackjack._exact.dealer import Indices
from houseedge.blackjack._exact.levels import ANY, WITH_NATURAL, Stepped
from houseedge.blackjack._exact.reach import Index, Reached
from houseedge.blackjack._exact.showing_lanes import every, flags_of, load, store
from houseedge.blackjack._model.rows import ACTIONS, DOUBLE, HIT, RESCUE, SPLIT, STAND, SURRENDER
from houseedge.blackjack._tables.hands import NO_PLACE, NO_RANK, SIZE_COLUMN, Bytes, Floats, Ints
from houseedge.blackjack._tables.routes import Routes

TIE = 1e-13
"""Values closer than this, in bets, are equal: the difference is rounding."""

_MASS, _NATURAL, _PEEKED, _AT_PEEK, _FIRST_WORTH = range(5)
"""The columns of the sums."""
_GIVES_UP = 1 << SURRENDER | 1 << RESCUE


class Settling(NamedTuple):
    """What the backward pass needs to know of the dealer and of the pays."""

    slot_of: Indices
    """By context and hand."""
    chances: Floats
    """By level, slot and showing."""
    lowest: Bytes
    """By hand: the lowest level that has chances."""
    figure: Stepped


class Entering(NamedTuple):
    """Where the figures of hands are added up. Each hand counts by its orders, times the share of its context."""

    place: Ints
    """By state and hand: a number below ``places``, or NO_PLACE."""
    places: int
    shares: Floats
    """By context and showing."""


class Choosing(NamedTuple):
    """How the backward pass makes a strategy, in place of following one.

    The best action but a split is written down for each state that is reached, and for those that it leads.
    """

    among: int
    """The set of actions that may be chosen where they are legal. If it is empty, the strategy is followed."""
    actions: Bytes
    """By state, hand and showing."""


class Valued(NamedTuple):
    """Joint figures, each with showings as its last axis. All but the gains are sums over the hands of each place."""

    worth: Floats
    """By place and tried action: the net result of taking it, and of following the strategy after it."""
    mass: Floats
    """The chance of the cards alone."""
    natural: Floats
    """The chance of the cards and a dealer's natural."""
    peeked: Floats
    """The part of that in which the peek has ended the round before the hand decides."""
    at_peek: Floats
    """The part of each worth that comes from there."""
    gains: Floats
    """By rank, what the hands of its split come to. Under NO_RANK, what the whole round does."""

    def against(self, showing: int) -> "Valued":
        """A copy of one showing's figures."""
        return Valued._make(figures[..., showing].copy() for figures in self)


def back_up(
    routes: Routes, reached: Reached, settling: Settling, entering: Entering, choosing: Choosing, gains: Floats | None
) -> Valued:
    """The worth of each tried action. ``gains`` are those of any splits whose hands are not among the reached."""
    showings = len(routes.showing_lanes)
    sums = np.zeros((entering.places, _FIRST_WORTH + len(ACTIONS), showings))
    gains_so_far = np.zeros((NO_RANK + 1, showings)) if gains is None else gains.copy()
    room = _Room(np.empty((len(ACTIONS), showings)), np.empty(routes.legal.shape), sums, gains_so_far)
    _back_up(routes, reached, settling, entering, choosing, room)
    mass, natural, peeked, at_peek = sums[:, :_FIRST_WORTH].swapaxes(0, 1)
    return Valued(sums[:, _FIRST_WORTH:], mass, natural, peeked, at_peek, room.gains)


class _Room(NamedTuple):
    """What the backward pass writes. Each has showings as its last axis."""

    worth: Floats
    """By action, for the hand in hand."""
    above_bust: Floats
    """By state and hand: its worth less that of a bust with the same cards. So a card that busts adds nothing."""
    sums: Floats
    """By place and column."""
    gains: Floats


@lean_kernel
def _back_up(
    routes: Routes, reached: Reached, settling: Settling, entering: Entering, choosing: Choosing, room: _Room
) -> None:
    lanes = routes.showing_lanes
    with_card, safe_ranks, holds, mixed = routes.with_card, routes.safe_ranks, routes.holds, routes.mixed
    slot_of, chances, lowest, (steps, levels_with_steps, against_natural) = settling
    worth, above_bust, sums, gains = room

    def add(to: Floats, times: Vector, figure: Vector) -> None:
        store(lanes, to, multiply_add(times, figure, load(lanes, to)))

    def draw(state: Index, hand: Index) -> Vector:
        plain = mixed[state]
        total = every(lanes, 0.0)
        for rank in range(safe_ranks[hand]):
            drawn = with_card[hand, rank]
            if_mixed = load(lanes, above_bust[plain, drawn])
            total = total + if_mixed
            if state != plain and holds[state, drawn]:
                keeps = routes.keeps[rank, routes.composition[hand, rank]]
                total = total + keeps * (load(lanes, above_bust[state, drawn]) - if_mixed)
        return total

    def without_showdown(ending: Index, mass: Vector, natural: Vector) -> Vector:
        return multiply_add(load(lanes, steps[ending, ANY]), mass, load(lanes, steps[ending, WITH_NATURAL]) * natural)

    def choose(state: Index, hand: Index, among: int, slack: Vector) -> None:
        choices: Index = routes.ever_legal[state, hand] & among & ~(1 << STAND)
        chosen = every(lanes, np.uint8(STAND))
        best = load(lanes, worth[STAND])
        while choices:
            action = np.uint8(first(choices))
            choices &= choices - 1
            offered = load(lanes, worth[action])
            is_legal = (load(lanes, routes.legal[state, hand]) & (1 << action)) > 0
            is_better = is_legal & (offered > best + slack)
            chosen = where(is_better, action, chosen)
            best = where(is_better, offered, best)
        store(lanes, choosing.actions[state, hand], chosen)

    for back in range(len(reached.hand)):
        item = np.uint64(len(reached.hand) - 1 - back)
        context, state, hand = reached.context[item], reached.state[item], reached.hand[item]
        tried: Index = np.int64(reached.tried[item])
        stood = routes.stood[state, hand]

        # Where the hand is not settled, its chances are taken as 0. That leaves a hit's worth above a bust as it is.
        slot = slot_of[context, hand]
        is_settled = flags_of(lanes, reached.settled[item])
        mass = where(is_settled, load(lanes, chances[ANY, slot]), 0.0)
        natural = where(is_settled, load(lanes, chances[WITH_NATURAL, slot]), 0.0)
        standing = without_showdown(stood, mass, natural)
        down_to_lowest = (2 << lowest[hand]) - 1
        levels: Index = levels_with_steps[stood] & down_to_lowest
        while levels:
            level = np.uint8(first(levels))
            levels &= levels - 1
            chance = where(is_settled, load(lanes, chances[level, slot]), 0.0)
            standing = multiply_add(load(lanes, steps[stood, level]), chance, standing)

        bust = without_showdown(routes.busted[state], mass, natural)
        store(lanes, worth[STAND], standing)
        if tried & 1 << HIT:
            store(lanes, worth[HIT], draw(state, hand) + bust)
        if tried & 1 << DOUBLE:
            doubled = routes.doubles_to[state, hand]
            store(lanes, worth[DOUBLE], draw(doubled, hand) + without_showdown(routes.busted[doubled], mass, natural))
        if tried & 1 << SPLIT:
            of_hands = load(lanes, gains[routes.lowest_rank[hand]])
            store(lanes, worth[SPLIT], of_hands + without_showdown(routes.split, mass, natural))
        if tried & _GIVES_UP:
            giving_up = without_showdown(routes.given_up[state], mass, natural)
            store(lanes, worth[SURRENDER], giving_up)
            store(lanes, worth[RESCUE], giving_up)

        taken = load(lanes, reached.taken[item])
        if choosing.among:
            follower = np.int64(state)
            while follower >= 0:
                choose(np.uint8(follower), hand, tried & choosing.among, TIE * mass)
                follower = routes.next_follower[follower]
            taken = load(lanes, choosing.actions[state, hand])

        place = entering.place[state, hand]
        orders = load(lanes, reached.orders[item])
        times = orders * load(lanes, entering.shares[context])
        if_taken = standing
        while tried:
            action = np.uint8(first(tried))
            tried &= tried - 1
            if_taken = where(taken == action, load(lanes, worth[action]), if_taken)
            if place != NO_PLACE:
                add(sums[np.uint64(place), np.uint64(_FIRST_WORTH + action)], times, load(lanes, worth[action]))
        store(lanes, above_bust[state, hand], if_taken - bust)
        if routes.composition[hand, SIZE_COLUMN] == 2:
            add(gains[routes.split_rank[context]], orders, if_taken)
        if place != NO_PLACE:
            own = sums[np.uint64(place)]
            add(own[_MASS], times, mass)
            add(own[_NATURAL], times, natural)
            if routes.after_peek[state, hand]:
                add(own[_PEEKED], times, natural)
                add(own[_AT_PEEK], times, natural * load(lanes, against_natural[stood]))
