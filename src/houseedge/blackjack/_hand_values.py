"""Plain values and chances for single hands, from the joint figures of an analysis."""

import numpy as np

from houseedge._support.errors import InputError
from houseedge.blackjack import _cards
from houseedge.blackjack import _hands as hands
from houseedge.blackjack._analysis import Analysis
from houseedge.blackjack._hands import Flags, Floats
from houseedge.blackjack._outcomes import split_chances
from houseedge.blackjack._results import Chances, ChancesByAction, Hand
from houseedge.blackjack._rows import ACTIONS, STAND, Action
from houseedge.blackjack._shoe import check_hand

SPLIT_ERROR = 2e-4
_EVERY_HAND = np.arange(hands.COUNT)


class HandValues:
    """Every unsplit hand against one upcard, with optimal play after each action."""

    def __init__(self, analysis: Analysis, upcard: int) -> None:
        self._analysis, self._upcard = analysis, upcard
        house, solution = analysis.house, analysis.solutions[upcard]
        mass, natural = solution.standing.mass, solution.standing.natural
        self.legal: Flags = house.legal(upcard, hands.UNSPLIT, _EVERY_HAND)
        self.best = solution.actions[hands.UNSPLIT]
        self.conditioned = house.after_peek(hands.UNSPLIT, _EVERY_HAND)
        self.weight: Floats = mass - natural * self.conditioned
        """The chance of deciding on the hand, with its cards in one order. It is 0 for a hand that cannot be."""
        self.weight[self.weight <= 1e-12 * mass] = 0
        worths, (wins, pushes) = solution.worths(), solution.wins_and_pushes()
        if self.conditioned[hands.NATURAL]:
            worths[hands.NATURAL, STAND] -= natural[hands.NATURAL]
            pushes[hands.NATURAL, STAND] = 0
        scale = np.divide(1, self.weight, out=np.zeros(hands.COUNT), where=self.weight > 0)[:, None]
        self.values: Floats = worths * scale - 1
        """By hand and action, legal or not."""
        self._wins, self._pushes = wins * scale, pushes * scale

    def chances(self, hand: int, action: Action, split_error: float = SPLIT_ERROR) -> Chances:
        """The chances of one legal action."""
        if action == Action.SPLIT:
            actions, rank = self._analysis.solutions[self._upcard].actions, hands.cards_of(hand)[0] - 1
            figures, error = split_chances(self._analysis.odds, self._upcard, rank, actions, split_error)
            win, push, lose = figures.tolist()
            return Chances(win=win, push=push, lose=lose, error=error)
        win, push = (
            min(max(float(each[hand, ACTIONS.index(action)]), 0.0), 1.0) for each in (self._wins, self._pushes)
        )
        return Chances(win=win, push=push, lose=max(1 - win - push, 0.0))

    def hand(self, cards: tuple[int, ...]) -> Hand:
        """The figures for these cards, if they can be dealt."""
        upcard, index = self._upcard + 1, hands.index(cards)
        left = check_hand(self._analysis.shoe, self._analysis.rules, cards, upcard)
        if not self.weight[index]:
            raise InputError("cards", "every card left gives the dealer a natural, so this hand is never played.")
        legal = zip(ACTIONS, self.values[index].tolist(), self.legal[index], strict=True)
        values = {action: value for action, value, allowed in legal if allowed}
        return Hand(
            cards=cards,
            upcard=upcard,
            values=values,
            best=ACTIONS[self.best[index]],
            chances=ChancesByAction(tuple(values), lambda action: self.chances(index, action)),
            conditioned=bool(self.conditioned[index]),
            insurance=(3 * left.chance(_cards.TEN) - 1) / 2 if upcard == _cards.ACE and len(cards) == 2 else None,
        )
