"""Switch, as a layer above the engine: value one hand in the shoe less each other hand, and then choose.

What the other hand goes on to draw changes nothing on average. *Swaps* are flags by showing and by the four ranks
dealt: the first hand's first and second cards, and then the other hand's.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from houseedge._support.runs import progress
from houseedge.blackjack._exact.back_up import TIE
from houseedge.blackjack._exact.odds import Odds
from houseedge.blackjack._model.cards import UPCARDS
from houseedge.blackjack._model.playing import Origin, State
from houseedge.blackjack._model.rows import ROW_INDEX, ROWS
from houseedge.blackjack._model.swapping import PLAIN_21, SWAP_ROWS
from houseedge.blackjack._tables import hands
from houseedge.blackjack._tables.hands import NO_PLACE, TWO_CARDS, Bytes, Flags, Floats, Ints
from houseedge.blackjack._tables.routes import UNSPLIT
from houseedge.blackjack._tables.states import DEALT

STARTS = len(TWO_CARDS) + 1
"""The hands that play can start from: those of two cards, and then an ace and a ten that were swapped together."""
_SWAPPED_21 = STARTS - 1
_START_HANDS: Ints = np.append(TWO_CARDS, hands.NATURAL)
_START_ROWS: Ints = np.append(hands.DEALT_ROW[TWO_CARDS], ROW_INDEX[PLAIN_21])
_CARDS_OF: Ints = hands.START[_START_HANDS]
"""By start: its two cards, as a place in TWO_CARDS."""

_AS_DEALT: Ints = hands.START[hands.DEALT_AS]
_AFTER_SWAP: Ints = np.where(hands.DEALT_AS == hands.NATURAL, _SWAPPED_21, _AS_DEALT)
_A, _B, _C, _D = np.indices((10,) * 4)
"""The four ranks dealt: the hands A,B and C,D, which a swap makes A,D and C,B."""
KEPT: tuple[Ints, Ints] = _AS_DEALT[_A, _B], _AS_DEALT[_C, _D]
SWAPPED: tuple[Ints, Ints] = _AFTER_SWAP[_A, _D], _AFTER_SWAP[_C, _B]
"""By the four ranks dealt: the starts of the two hands."""


class Worths(NamedTuple):
    """One hand's joint figures by showing and start. Those of a round have the other hand's two cards between."""

    played: Floats
    """Its worth where the dealer has no natural."""
    ended: Floats
    """Its worth where the peek finds one."""
    chance: Floats
    """The chance of the cards, and of no natural."""


class Starts:
    """A strategy, followed from every start against some showings. Where it leads does not depend on the shoe."""

    def __init__(self, odds: Odds, table: Bytes, showings: int | slice = slice(None)) -> None:
        dealt = as_dealt(odds, np.ones((STARTS, len(table))))
        among = odds.only(slice(None), showings) & (odds.split_shares(table, dealt) > 0)
        self._reached = odds.reach(table, among, dealt=dealt)
        states = _states_of_starts(odds)
        self._start_of = np.full(odds.routes.holds.shape, NO_PLACE)
        self._start_of[states, _START_HANDS] = np.arange(STARTS)
        self._taken = table[:, states, _START_HANDS].T

    def worths(self, odds: Odds, figure: Floats) -> Worths:
        """A figure's worths in any shoe."""
        valued = odds.value(self._reached, self._start_of, STARTS, figure=figure)
        worth = np.take_along_axis(valued.worth, self._taken[:, None], axis=1)[:, 0]
        return Worths((worth - valued.at_peek).T, valued.at_peek.T, (valued.mass - valued.peeked).T)


def _states_of_starts(odds: Odds) -> Ints:
    states = np.full(STARTS, DEALT)
    states[_SWAPPED_21] = odds.compiled.states.number(State(Origin.SWAPPED))
    return states


def as_dealt(odds: Odds, by_start: Floats) -> Floats:
    """Orders by start and showing, as orders by state, two-card hand and showing."""
    dealt = np.zeros_like(odds.usual_deal)
    dealt[_states_of_starts(odds), _CARDS_OF] = by_start
    return dealt


def odds_beside(odds: Odds, other: Sequence[int]) -> Odds:
    """The odds for one hand, once the other's two cards are out."""
    return odds if odds.shoe.infinite else Odds(odds.compiled.rules, odds.shoe.without(other, "cards"))


def round_worths(odds: Odds, table: Bytes, figures: Sequence[Floats]) -> list[Worths]:
    """For each figure, the worths of one hand beside each other."""
    starts = Starts(odds, table)

    def in_shoe(shoe_odds: Odds) -> Floats:
        """By figure, part of Worths, showing and start."""
        return np.array([starts.worths(shoe_odds, figure) for figure in figures])

    in_any_shoe = in_shoe(odds) if odds.shoe.infinite else None
    found = np.zeros((len(figures), len(Worths._fields), len(table), len(TWO_CARDS), STARTS))
    with progress.task("Valuing one hand beside each other", len(TWO_CARDS)) as advance:
        for other, cards in enumerate(map(hands.cards_of, TWO_CARDS)):
            if chance := odds.shoe.chance_of(cards):
                alone = in_shoe(odds_beside(odds, cards)) if in_any_shoe is None else in_any_shoe
                found[..., other, :] = chance * alone
            advance(1)
    return [Worths(*parts) for parts in found]


def _per_hand(worth: Floats, starts: tuple[Ints, Ints]) -> Floats:
    """By showing and the four ranks dealt: the mean worth of the two hands."""
    first, second = starts
    return np.asarray(worth[:, _CARDS_OF[second], first] + worth[:, _CARDS_OF[first], second]) / 2


def best_swaps(pays: Worths) -> Flags:
    """Swap only where that is worth more."""
    return _per_hand(pays.played, SWAPPED) > _per_hand(pays.played, KEPT) + TIE * _per_hand(pays.chance, KEPT)


def round_mean(worths: Worths, swaps: Flags) -> float:
    """A figure's mean over a round, per hand. The dealer peeks before any swap."""
    played = np.where(swaps, _per_hand(worths.played, SWAPPED), _per_hand(worths.played, KEPT))
    return float(played.sum() + _per_hand(worths.ended, KEPT).sum())


def pairs_played(chance: Floats, swaps: Flags) -> Floats:
    """By the first hand's start and the other's: the sum of one showing's chances, which are by the ranks dealt."""
    first, second = np.where(swaps, SWAPPED, KEPT)
    flat_place = first * STARTS + second
    by_pair = np.bincount(flat_place.ravel(), chance.ravel(), STARTS * STARTS)
    return np.asarray(by_pair, np.float64).reshape(STARTS, STARTS)


def orders_after_swap(odds: Odds, pays: Worths, swaps: Flags) -> Floats:
    """By state, two-card hand and showing: how often a hand is played from there, in orders of its two cards."""
    # Summed over the orders of the other hand's cards, this is the chance of the one hand's in one order.
    alone = np.tensordot(pays.chance, odds.routes.starts[UNSPLIT, DEALT], axes=(1, 0))
    played = np.array(list(map(pairs_played, _per_hand(pays.chance, KEPT), swaps))).sum(axis=2)
    orders = np.divide(played, alone, out=np.zeros_like(alone), where=alone > 0)
    return as_dealt(odds, orders.T)


def swap_table(odds: Odds, table: Bytes) -> dict[str, list[int]]:
    """A chart's table for the swap: what the hands of each row are worth alone, in hundredths of a bet."""
    orders = np.append(odds.routes.starts[UNSPLIT, DEALT], 1)
    worths = Starts(odds, table).worths(odds, odds.compiled.endings.bets)
    columns = []
    for showing in (upcard - 1 for upcard in UPCARDS):
        by_start = worths.played[showing], worths.chance[showing]
        worth, chance = (np.bincount(_START_ROWS, orders * each, len(ROWS)) for each in by_start)
        columns.append(np.divide(100 * worth, chance, out=np.zeros(len(ROWS)), where=chance > 1e-300))
    values = np.rint(columns).astype(np.int64).T
    return {row.label: values[ROW_INDEX[row]].tolist() for row in SWAP_ROWS}


def swaps_of(swap: dict[str, tuple[int, ...]]) -> Flags:
    """The swaps that a chart's table makes."""
    by_column = [swap[ROWS[row].label] for row in _START_ROWS]
    values = np.roll(by_column, 1, axis=1).T  # [showing, start]. The ace is the last column, and the first showing.
    return np.asarray(values[:, SWAPPED[0]] + values[:, SWAPPED[1]] > values[:, KEPT[0]] + values[:, KEPT[1]])
