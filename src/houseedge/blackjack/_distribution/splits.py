"""The rounds in which one pair is split against one showing.

Split hands share a dealer and a shoe. In the infinite shoe they are independent once the dealer's result is known. In
a finite shoe two hands are still exact: every ending of one is crossed with every ending of the other.
"""

import itertools
import math
from typing import NamedTuple

import numpy as np

from houseedge._support.properties import cached_property
from houseedge.blackjack._distribution.endings import Finished, finished_hands, joined
from houseedge.blackjack._distribution.nets import nets_of
from houseedge.blackjack._exact.dealer import dealer_chances
from houseedge.blackjack._exact.levels import LOWEST, each_result, lowest_levels
from houseedge.blackjack._exact.odds import Odds
from houseedge.blackjack._exact.reach import Reached
from houseedge.blackjack._tables import hands
from houseedge.blackjack._tables.hands import Bytes, Floats

_AT_ONCE = 50_000
"""Pairs of endings that are settled together."""
_MOST_CROSSINGS = 50_000
"""Pairs of endings that are listed in a variant, whose hands can have ten times as many as a classic game's."""


class Role(NamedTuple):
    """How the first hand of a split can end, or any other."""

    unpaired: Finished
    paired: Finished
    """With a second card of the split rank, when it cannot be split again."""


class Split:
    """One pair against one showing, which the shoe must be able to deal. Its hands must be among the reached."""

    def __init__(self, odds: Odds, showing: int, reached: Reached, rank: int) -> None:
        self.odds = odds
        self.showing = showing
        self.rank = rank
        self.nets = nets_of(odds.compiled)
        self.pair: Bytes = 2 * hands.ONE_CARD[rank]
        self.resplits = odds.compiled.most_hands[rank] - 2
        left = odds.shoe.without([*odds.compiled.showings[showing], rank + 1, rank + 1], "shoe")
        self.pair_chance = left.chance(rank + 1)
        """Of one more card of the rank."""
        self.dealer: Floats = dealer_results(odds, showing, self.pair)
        """The joint chance of the showing, the pair and each result."""
        finished = {
            context: finished_hands(odds, showing, reached, number, left)
            for number, context in enumerate(odds.contexts)
            if context.rank == rank
        }
        self.first = Role(*(each for context, each in finished.items() if context.first))
        self.other = Role(*(each for context, each in finished.items() if context.others))

    @property
    def is_exact(self) -> bool:
        """Whether ``exactly`` can be had."""
        if self.odds.shoe.infinite:
            return True
        crossings = math.prod(len(role.unpaired.ending) + len(role.paired.ending) for role in (self.first, self.other))
        is_quick = self.odds.compiled.rules.classic or crossings <= _MOST_CROSSINGS
        return is_quick and not (self.resplits and self.pair_chance)

    def exactly(self) -> Floats:
        """The spread, in the infinite shoe or where there are just two hands."""
        return self.if_independent if self.odds.shoe.infinite else self._crossed()

    @cached_property
    def if_independent(self) -> Floats:
        """The spread if each hand, and the dealer, drew from a shoe of their own."""
        nets = self.nets
        endings = self.odds.compiled.endings

        def one_hand(finished: Finished) -> Floats:
            by_ending = np.bincount(finished.ending, finished.chance, len(endings.pay)).astype(np.float64)
            possible = np.flatnonzero(by_ending)
            return nets.spread(endings.pay[possible], by_ending[possible, None])

        first, other = (list(map(one_hand, role)) for role in (self.first, self.other))

        def play(so_far: Floats, waiting: int, resplits: int, role: list[Floats]) -> Floats:
            """The spread once so many waiting hands have been played. ``role`` is the next one's."""
            if not waiting:
                return so_far
            unpaired, paired = role
            if not resplits:
                return play(nets.with_hand(so_far, unpaired + paired), waiting - 1, 0, other)
            played = play(nets.with_hand(so_far, unpaired), waiting - 1, resplits, other)
            return played + self.pair_chance * play(so_far, waiting + 1, resplits - 1, role)

        return play(nets.spread(endings.pay[endings.split], self.dealer), 2, self.resplits, first)

    def chance_of_two_suited_bonuses(self) -> float:
        """About how often two hands both earn a bonus by suit. Their suits are taken as independent, and are not."""
        odds = self.odds
        if odds.shoe.infinite:
            return 0.0
        states = odds.compiled.states
        stood = odds.compiled.endings.stood[self.showing]
        by_suit = stood[states.holds & (stood != stood[states.mixed])]
        every = joined(*self.other)
        # The same ending may also be that of a bonus which needs no suit, whose orders are whole.
        one_hand = every.chance[np.isin(every.ending, by_suit) & (every.orders % 1 > 0)].sum()
        return float(self.dealer.sum() * one_hand**2 * (self.resplits + 1))

    def _crossed(self) -> Floats:
        """The spread of two hands. If both play alike, each two endings are crossed once and counted twice."""
        endings = self.odds.compiled.endings
        spread = self.nets.nothing()
        firsts, others = (_by_ending(joined(*role)) for role in (self.first, self.other))
        are_alike = self.first.unpaired is self.other.unpaired
        for (ending, one), (other_ending, other) in itertools.product(firsts.items(), others.items()):
            if are_alike and other_ending < ending:
                continue
            times = 2 if are_alike and other_ending > ending else 1
            net = endings.pay[[ending, other_ending, endings.split]].sum(axis=0)
            lowest = int(lowest_levels(net[None])[0])
            spread += self.nets.spread(net, times * self._against_dealer(one, other, lowest))
        return spread

    def _against_dealer(self, one: Finished, other: Finished, lowest: int) -> Floats:
        """By the dealer's result: the joint chance of any of one's hands together with any of the other's."""
        chances = np.zeros(lowest + 1)
        step = max(1, _AT_ONCE // len(other.orders))
        for start in range(0, len(one.orders), step):
            some = slice(start, start + step)
            cards = (one.cards[some, None] + (other.cards + self.pair)).reshape(-1, len(self.pair))
            chances += np.outer(one.orders[some], other.orders).ravel() @ self.by_level(cards, lowest)
        return each_result(chances)

    def by_level(self, cards: Bytes, lowest: int) -> Floats:
        """The dealer's chances against whole rounds of the player's, as ``dealer_chances`` gives them."""
        return dealer_chances(self.odds.plan(self.showing), self.odds.plain_weights, cards, lowest)


def dealer_results(odds: Odds, showing: int, cards: Bytes) -> Floats:
    """The joint chance of the showing, of one composition of the player's and of each of the dealer's results."""
    [by_level] = dealer_chances(odds.plan(showing), odds.plain_weights, cards[None], LOWEST)
    return np.maximum(each_result(by_level), 0)


def _by_ending(finished: Finished) -> dict[int, Finished]:
    members = {ending: finished.ending == ending for ending in np.unique(finished.ending).tolist()}
    return {ending: Finished._make(column[flags] for column in finished) for ending, flags in members.items()}
