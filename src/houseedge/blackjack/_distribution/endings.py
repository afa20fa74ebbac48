"""Every way in which one hand can end, with all of its cards."""

from typing import NamedTuple

import numpy as np

from houseedge.blackjack._exact.odds import Odds
from houseedge.blackjack._exact.reach import Reached
from houseedge.blackjack._exact.weights import chances_of
from houseedge.blackjack._model.rows import DOUBLE, HIT, SPLIT, STAND
from houseedge.blackjack._model.shoe import Shoe
from houseedge.blackjack._tables import hands
from houseedge.blackjack._tables.hands import NO_RANK, Bytes, Floats, Ints

_KEYS: Ints = hands.COMPOSITION[:, :NO_RANK] @ hands.KEY_PLACES
_BEYOND_KEYS = int(hands.KEY_PLACES[-1] * hands.KEY_PLACES[1])
"""More than the key of any cards."""


class Finished(NamedTuple):
    """Finished hands, sorted by ending. Those of one ending and the same cards are one."""

    ending: Ints
    cards: Bytes
    """[hand, column]: compositions, less any card that the hand had from the start."""
    orders: Floats
    """As in ``Reached``."""
    chance: Floats
    """Of drawing those cards, for a hand that has the shoe to itself."""


def finished_hands(odds: Odds, showing: int, reached: Reached, context: int, shoe: Shoe) -> Finished:
    """Of the hands that are reached in a context, those that stand, give up or bust, and that this shoe can deal."""
    endings, states = odds.compiled.endings, odds.compiled.states
    own = np.flatnonzero((reached.context == context) & (reached.orders[:, showing] > 0))
    state, hand = reached.state[own], reached.hand[own]
    orders, action = reached.orders[own, showing], reached.taken[own, showing]
    draws = (action == HIT) | (action == DOUBLE)
    stops = np.flatnonzero(~draws & (action != SPLIT))
    stopped = np.where(action == STAND, endings.stood[showing][state, hand], endings.given_up[state])[stops]

    drawing = np.flatnonzero(draws)
    drawer, busting_rank = np.nonzero(hands.WITH_CARD[hand[drawing]] == hands.BUST)
    busts = drawing[drawer]
    busted = endings.busted[np.where(action == DOUBLE, states.doubles_to[state, hand], state)[busts]]

    items = np.concatenate([stops, busts])
    ending = np.concatenate([stopped, busted]).astype(np.int64)
    last_card = np.concatenate([np.full(len(stops), NO_RANK), busting_rank])
    key_of_cards = _KEYS[hand[items]] + np.append(hands.KEY_PLACES, 0)[last_card]
    keys = ending * _BEYOND_KEYS + key_of_cards  # These sort by ending, and within it by cards.
    _, firsts, same = np.unique(keys, return_index=True, return_inverse=True)
    cards = hands.COMPOSITION[hand[items[firsts]]] + hands.ONE_CARD_OR_NONE[last_card[firsts]]
    cards -= hands.ONE_CARD_OR_NONE[odds.contexts[context].rank]
    merged = np.bincount(same, orders[items]).astype(np.float64)
    chance = merged * chances_of(shoe, cards)
    possible = chance > 0
    return Finished(ending[firsts][possible], cards[possible], merged[possible], chance[possible])


def joined(one: Finished, other: Finished) -> Finished:
    """The hands of one, and then those of the other."""
    return Finished._make(np.concatenate([ones, others]) for ones, others in zip(one, other, strict=True))
