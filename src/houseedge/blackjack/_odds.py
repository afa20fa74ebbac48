"""What hands and strategies are worth in one shoe.

Every figure here is *joint*: multiplied by the chance of the upcard and the hand's cards coming in one order.
Division comes last, which conditions the player's own draws on the peek at no cost. And every worth is *gross*:
it counts the first bet as already paid, so a bust or a loss is 0, a push 1 and a win 2.
"""

from typing import NamedTuple

import numpy as np

from houseedge._support.jit import kernel
from houseedge.blackjack import _hands as hands
from houseedge.blackjack import _house, _walk
from houseedge.blackjack._dealer import dealer_chances, plan_of
from houseedge.blackjack._hands import Bytes, Flags, Floats, Ints
from houseedge.blackjack._house import house_of
from houseedge.blackjack._rows import ACTIONS, DOUBLE, HIT, SPLIT, STAND, SURRENDER
from houseedge.blackjack._rules import Rules
from houseedge.blackjack._shoe import Shoe
from houseedge.blackjack._weights import CONTEXTS, SPLIT_RANK, UNSPLIT, hand_weights

PAIR_STARTS: Ints = np.searchsorted(hands.TWO_CARDS, hands.PAIRS)
"""Where each rank's pair is among the two-card hands."""


class Showdown(NamedTuple):
    """For each of some hands, the joint figures if it stands."""

    mass: Floats
    """The chance of the cards alone."""
    natural: Floats
    """With a dealer's natural."""
    win: Floats
    push: Floats
    worth: Floats


class Odds:
    """One shoe under one table's rules."""

    def __init__(self, rules: Rules, shoe: Shoe) -> None:
        self.house, self.shoe = house_of(rules), shoe
        self._weights = hand_weights(shoe, self.house.most_hands)

    def showdown(self, upcard: int, context: Ints, hand: Ints) -> Showdown:
        """How these hands, each in its context, fare if they stand."""
        house = self.house
        plan, matched_by = plan_of(upcard, house.rules.dealer_hits_soft_17), house.matched_by[hand]
        chances = dealer_chances(plan, self._weights, context, hands.COMPOSITION.take(hand, axis=0), matched_by)
        mass, natural = chances[_house.ANY], chances[_house.NATURAL]
        win, push, worth = figures = np.empty((3, len(hand)))
        _settle(chances, hand, house.matched_by, house.beaten_by, figures)
        for item in np.flatnonzero(hand == hands.NATURAL):
            dealt = context[item] == UNSPLIT
            if dealt or house.rules.split_blackjack:
                win[item], push[item] = mass[item] - natural[item], natural[item] * (dealt or house.natural_takes_all)
                worth[item] = (1 + house.blackjack_pays) * win[item] + push[item]
        return Showdown(mass, natural, win, push, worth)

    def surrender_worth(self, mass: Floats, natural: Floats) -> Floats:
        """Half the bet comes back, unless a natural gets there first."""
        return (mass if self.house.surrender_is_early else mass - natural) / 2

    def first_worths(self, stand: Floats, hit: Floats, mass: Floats, natural: Floats) -> Floats:
        """From figures for all hands, the worth of each action to the two-card hands, legal or not.

        A split's is just its share of the bet: add what its hands gain.
        """
        mass, natural = mass.take(hands.TWO_CARDS, axis=-1), natural.take(hands.TWO_CARDS, axis=-1)
        worths = np.empty((*mass.shape, len(ACTIONS)))
        worths[..., STAND], worths[..., HIT] = stand[..., hands.TWO_CARDS], hit[..., hands.TWO_CARDS]
        worths[..., SPLIT] = self.house.at_risk(mass, natural)
        worths[..., DOUBLE] = 2 * _walk.one_card_sums(stand) - worths[..., SPLIT]
        worths[..., SURRENDER] = self.surrender_worth(mass, natural)
        return worths

    def gains(self, upcard: int, actions: Bytes, contexts: Ints) -> Floats:
        """By context: the worth of following one upcard's actions, less any bets that are added to the first."""
        context, hand, action, orders, doubled = _walk.reach(actions, contexts, later_hits=False)
        showdown = self.showdown(upcard, context, hand)
        gain = (orders * (action == STAND) + 2 * doubled) * showdown.worth

        starts = np.flatnonzero(hands.SIZE[hand] == 2)
        mass, natural, action = showdown.mass[starts], showdown.natural[starts], action[starts]
        # A split takes its bet back, and each of its hands puts one down.
        bets = (context[starts] != UNSPLIT).astype(float) + (action == DOUBLE) - (action == SPLIT)
        refund = (action == SURRENDER) * self.surrender_worth(mass, natural)
        gain[starts] += orders[starts] * (refund - bets * self.house.at_risk(mass, natural))
        return np.asarray(np.bincount(context, gain, CONTEXTS), np.float64)

    def price(self, strategy: Bytes) -> float:
        """One round's value, for actions by upcard, situation and hand."""
        return sum(float(self.gains(up, play, contexts_of(play)).sum()) for up, play in enumerate(strategy)) - 1


@kernel
def _settle(chances: Floats, hand: Ints, matched_by: Ints, beaten_by: Ints, figures: Floats) -> None:
    """From the dealer's chances down to each level: each hand's chances to win and to push, and its worth."""
    for item in range(len(hand)):
        matched = chances[matched_by[hand[item]], item]
        win, push = chances[_house.ANY, item] - matched, matched - chances[beaten_by[hand[item]], item]
        figures[0, item], figures[1, item], figures[2, item] = win, push, 2 * win + push


def contexts_of(actions: Bytes) -> Ints:
    """The contexts that one upcard's actions lead to."""
    splits: Flags = np.append(actions[hands.UNSPLIT, hands.PAIRS] == SPLIT, True)
    return np.flatnonzero(splits[SPLIT_RANK])


def by_split_rank(by_context: Floats) -> Floats:
    """Figures for the contexts, summed for each rank that can be split."""
    return by_context[1::2] + by_context[2::2]
