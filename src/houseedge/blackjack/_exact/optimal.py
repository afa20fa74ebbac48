"""The best play for the exact cards in hand."""

import functools
from typing import NamedTuple

import numpy as np

from houseedge.blackjack._exact.back_up import TIE, Valued
from houseedge.blackjack._exact.odds import Odds
from houseedge.blackjack._exact.reach import Reached
from houseedge.blackjack._model.rows import ACTIONS, HIT, SPLIT, STAND
from houseedge.blackjack._tables import hands
from houseedge.blackjack._tables.compiled import CompiledRules
from houseedge.blackjack._tables.hands import NO_PLACE, Bytes, Floats, Ints
from houseedge.blackjack._tables.routes import UNSPLIT
from houseedge.blackjack._tables.strategy import showings_last

_ALL_BUT_A_SPLIT = (1 << len(ACTIONS)) - 1 & ~(1 << SPLIT)
_ACTION_BITS = 1 << np.arange(len(ACTIONS), dtype=np.uint8)[:, None]


class Optimal(NamedTuple):
    """The best play of one hand, and what it is worth."""

    ev: float
    actions: Bytes
    """By showing, state and hand."""
    gains: Floats
    """By rank and showing: the joint worth of the hands of a split."""


class EveryHand(NamedTuple):
    """All the hands of all unsplit states, each in one order, with every legal action tried against every showing."""

    reached: Reached
    item_of: Ints
    """By state and hand: its place among them, or NO_PLACE."""
    starts: Ints
    """The places of the hands of two cards."""
    start_of: Ints
    """By state and hand: its place among those, or NO_PLACE."""


@functools.lru_cache(maxsize=16)
def every_hand(compiled: CompiledRules) -> EveryHand:
    """Those at one table."""
    states = compiled.states
    leads = states.leader == np.arange(len(states.each))
    hand, state = np.nonzero(states.holds.T & leads)
    by_showing = len(hand), len(compiled.showings)
    reached = Reached(
        context=np.full(len(hand), UNSPLIT, np.uint8),
        state=state.astype(np.uint8),
        hand=hand.astype(np.uint16),
        orders=np.ones(by_showing),
        taken=np.full(by_showing, STAND, np.uint8),
        tried=states.legal[state, hand],
        settled=np.full(len(hand), (1 << len(compiled.showings)) - 1),
    )
    starts = np.flatnonzero(hands.SIZE[hand] == 2)
    item_of, start_of = np.full((2, *states.holds.shape), NO_PLACE)
    item_of[state, hand] = np.arange(len(hand))
    start_of[state[starts], hand[starts]] = np.arange(len(starts))
    return EveryHand(reached, item_of, starts, start_of)


def solve(odds: Odds) -> Optimal:
    """After a split a hand takes the allowed action that is best for the same cards and stake unsplit."""
    unsplit = every_hand(odds.compiled)
    actions, dealt = odds.choose(unsplit.reached, unsplit.start_of, len(unsplit.starts), _ALL_BUT_A_SPLIT)
    gains = odds.gains(odds.reach(actions, ~odds.only(UNSPLIT)))

    # Only now can the first decision weigh a split. These are by hand of two cards.
    state, hand = unsplit.reached.state[unsplit.starts], unsplit.reached.hand[unsplit.starts]
    dealt.worth[:, SPLIT] += gains[hands.LOWEST_RANK[hand]]
    chosen = _best(dealt.worth, odds.routes.legal[state, hand], dealt.mass)
    actions[:, state, hand] = chosen.T
    taken = np.take_along_axis(dealt.worth, chosen[:, None], axis=1)[:, 0]
    orders = odds.routes.starts[UNSPLIT, state, hands.START[hand]]
    return Optimal(float((orders @ taken).sum()), actions, gains)


def _best(worth: Floats, legal: Bytes, mass: Floats) -> Bytes:
    """By hand and showing: of the legal actions that are worth most, the first."""
    offered = np.where(legal[:, None] & _ACTION_BITS, worth, -np.inf)
    good_enough = offered >= (offered.max(axis=1) - TIE * mass)[:, None]
    return np.asarray(good_enough.argmax(axis=1), np.uint8)


def every_hand_under(odds: Odds, table: Bytes) -> Reached:
    """The hands of ``every_hand``, with this strategy to follow after each action."""
    reached = every_hand(odds.compiled).reached
    by_state_and_hand = showings_last(table).reshape(-1, len(table))
    places = hands.COUNT * reached.state.astype(np.int64) + reached.hand
    return reached._replace(taken=by_state_and_hand.take(places, axis=0))


def unsplit_worths(odds: Odds, optimal: Optimal, figure: Floats | None = None) -> Valued:
    """Joint figures for ``every_hand``, with the best play after each action. Splits are as in ``optimal.gains``."""
    reached = every_hand_under(odds, optimal.actions)
    item_of = every_hand(odds.compiled).item_of
    return odds.value(reached, item_of, len(reached.hand), figure=figure, gains=optimal.gains)


def hit_or_stand(odds: Odds) -> Bytes:
    """By showing, state and hand: the best play with those two actions alone."""
    unsplit = every_hand(odds.compiled)
    actions, _ = odds.choose(unsplit.reached, unsplit.start_of, len(unsplit.starts), 1 << STAND | 1 << HIT)
    return actions
