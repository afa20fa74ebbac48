"""The best play for the exact cards in hand, against one upcard."""

from dataclasses import dataclass

import numpy as np

from houseedge.blackjack import _hands as hands
from houseedge.blackjack import _walk
from houseedge.blackjack._hands import TWO_CARDS, Bytes, Flags, Floats
from houseedge.blackjack._odds import PAIR_STARTS, Odds, Showdown, by_split_rank
from houseedge.blackjack._rows import ACTIONS, DOUBLE, HIT, SPLIT, STAND
from houseedge.blackjack._weights import CONTEXTS, STARTS, UNSPLIT

_EVERY_HAND = np.arange(hands.COUNT)
_ALL_UNSPLIT = np.full(hands.COUNT, UNSPLIT)
_SPLIT_CONTEXTS = np.arange(UNSPLIT + 1, CONTEXTS)


@dataclass(frozen=True, eq=False)
class Solution:
    """Joint, gross figures for every unsplit hand against one upcard, with the best play after each action."""

    standing: Showdown
    hitting: Floats
    first: Floats
    """By two-card hand and action, legal or not."""
    actions: Bytes
    """By situation and hand."""
    later: Bytes
    """By hand: the better of hitting and standing."""
    worth: float
    """Of all the rounds that show this upcard."""

    def worths(self) -> Floats:
        """By hand and action, legal or not."""
        worths = np.zeros((hands.COUNT, len(ACTIONS)))
        worths[:, STAND], worths[:, HIT] = self.standing.worth, self.hitting
        worths[TWO_CARDS] = self.first
        return worths

    def wins_and_pushes(self) -> Floats:
        """By result, hand and action. A surrender is a loss, and a split needs more than this knows."""
        standing = np.array([self.standing.win, self.standing.push])
        chances = np.zeros((*standing.shape, len(ACTIONS)))
        chances[..., STAND], chances[..., HIT] = standing, _walk.hit_sums(standing, self.later)
        chances[:, TWO_CARDS, DOUBLE] = _walk.one_card_sums(standing)
        return chances


def solve(odds: Odds, upcard: int) -> Solution:
    """After a split a hand takes the allowed action that is best for the same cards unsplit."""
    house = odds.house
    standing = odds.showdown(upcard, _ALL_UNSPLIT, _EVERY_HAND)
    later = np.where(house.charlie, np.uint8(STAND), np.uint8(_walk.BEST))
    hitting = _walk.hit_sums(standing.worth[None], later, standing.mass)[0]
    first = odds.first_worths(standing.worth, hitting, standing.mass, standing.natural)
    legal = house.allowed[upcard, hands.OCCASION[:, TWO_CARDS], hands.ROW[:, TWO_CARDS]]
    mass = standing.mass[TWO_CARDS]

    actions = np.tile(later, (len(legal), 1))
    actions[:, TWO_CARDS] = _best(first, legal, mass)
    if house.rules.max_hands > 1:
        first[PAIR_STARTS, SPLIT] += by_split_rank(odds.gains(upcard, actions, _SPLIT_CONTEXTS))
    chosen = actions[hands.UNSPLIT, TWO_CARDS] = _best(first, legal[hands.UNSPLIT], mass)
    worth = STARTS[UNSPLIT] @ first[np.arange(len(first)), chosen]
    return Solution(standing, hitting, first, actions, later, float(worth))


def _best(worths: Floats, legal: Flags, mass: Floats) -> Bytes:
    offered = np.where(legal, worths, -np.inf)
    good_enough = offered >= offered.max(axis=-1, keepdims=True) - _walk.TIE * mass[:, None]
    return np.asarray(good_enough.argmax(axis=-1), np.uint8)
