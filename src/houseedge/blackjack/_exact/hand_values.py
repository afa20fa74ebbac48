"""Plain values and chances for single hands, from the joint figures of an analysis."""

import functools
import math
from collections import Counter
from typing import Literal, NamedTuple

import numpy as np

from houseedge._support.errors import InputError
from houseedge._support.properties import cached_property
from houseedge.blackjack._exact import switch
from houseedge.blackjack._exact.analysis import Analysis
from houseedge.blackjack._exact.back_up import TIE, Valued
from houseedge.blackjack._exact.optimal import every_hand, unsplit_worths
from houseedge.blackjack._model import playing, swapping
from houseedge.blackjack._model.cards import ACE, TEN, as_upcard
from houseedge.blackjack._model.deck import SUITS
from houseedge.blackjack._model.playing import State
from houseedge.blackjack._model.results import Chances, ChancesByAction, Hand, Swap
from houseedge.blackjack._model.rows import ACTIONS, Action
from houseedge.blackjack._model.rules import Rules
from houseedge.blackjack._model.shoe import check_hand
from houseedge.blackjack._tables import hands
from houseedge.blackjack._tables.hands import Floats, Ints
from houseedge.blackjack._tables.states import DEALT, actions_of

Suits = tuple[str | None, ...]
_Figure = Literal["pay", "win", "push"]

SPLIT_ERROR = 2e-4
_NEVER_PLAYED = "every card left gives the dealer a natural, so this hand is never played."
_SPLIT_OVER_SUITS = "The split's figures are the mean over all suits of the pair, so a little off for these."
_AS_UNSPLIT = "These figures are for the same cards unsplit, so they count bonuses that are not paid after a split."


class _Held(NamedTuple):
    """A hand, in each of the unsplit states that its suits may put it in."""

    cards: tuple[int, ...]
    items: Ints
    """Its places in ``every_hand``."""
    shares: Floats
    """The chance of each state."""
    conditioned: bool
    """Whether the dealer has peeked."""


@functools.lru_cache(maxsize=3)
def _against_all(analysis: Analysis, figure: _Figure) -> Valued:
    """Joint figures for ``every_hand``. They take megabytes, so only those of about one analysis are kept."""
    bets = analysis.compiled.endings.bets
    figures = {"pay": bets, "win": bets > 0, "push": bets == 0}
    return unsplit_worths(analysis.odds, analysis.optimal, figures[figure].astype(np.float64))


class HandValues:
    """Every hand against one showing, with optimal play after each action."""

    def __init__(self, analysis: Analysis, showing: int) -> None:
        self._analysis = analysis
        self._showing = showing
        self._compiled = analysis.compiled
        self._pays = _against_all(analysis, "pay").against(showing)

    def hand(self, cards: tuple[int, ...], state: State, suits: Suits, split_error: float) -> Hand:
        """The figures for these cards, if they can be dealt. A split hand is valued as the same cards unsplit."""
        analysis, compiled = self._analysis, self._compiled
        dealer = compiled.showings[self._showing]
        index = hands.index(cards)
        left = check_hand(analysis.shoe, analysis.rules, cards, dealer)
        if state not in compiled.states.each or not compiled.states.holds[compiled.states.number(state), index]:
            raise InputError("doubled", "these rules allow no doubles that end on these cards. Give them in order.")
        by_suit = self._suit_shares(cards, state, suits)
        held = self._held(cards, state, by_suit)
        if self._weight(held) <= 1e-12 * self._pays.mass[held.items[0]]:
            raise InputError("cards", _NEVER_PLAYED)

        legal = actions_of(int(compiled.legal(self._showing)[compiled.states.number(state), index]))
        every_value = self._mean(held, self._pays)
        values = {action: every_value[action] for action in legal}
        after_split = playing.split_hand(analysis.rules, cards[0], first=True)
        split_sees_suits = Action.SPLIT in legal and any(self._sees_suits(after_split, cards[:1]))
        suits_matter = any(suits) and (split_sees_suits or any(self._sees_suits(state, cards)))
        may_insure = dealer == (ACE,) and len(cards) == 2 and state.is_untouched
        return Hand(
            cards=cards,
            upcard=as_upcard(dealer),
            values=values,
            best=next(action for action in legal if values[action] >= max(values.values()) - TIE),
            chances=ChancesByAction(legal, lambda action: self._chances(held, action, split_error)),
            conditioned=held.conditioned,
            insurance=(3 * left.chance(TEN) - 1) / 2 if may_insure else None,
            suits=suits if suits_matter else (),
            doubled=state.doubles,
            remark=_SPLIT_OVER_SUITS if any(suits) and split_sees_suits else _remark_on(analysis.rules, state),
        )

    def _sees_suits(self, state: State, cards: tuple[int, ...]) -> list[str | None]:
        """For each suit, what a hand that is all of it keeps of that in its state."""
        if not self._analysis.rules.pays_by_suit:
            return [None] * len(SUITS)
        return [playing.with_suit(self._analysis.rules, state, cards, suit).suit for suit in SUITS]

    def _suit_shares(self, cards: tuple[int, ...], state: State, suits: Suits) -> dict[State, float]:
        """The chance of each state, given the suits that are known."""
        keeps = self._analysis.odds.routes.keeps
        known = Counter(card for card, suit in zip(cards, suits, strict=True) if suit)
        to_match = [keeps[card - 1, held] for card in set(cards) for held in range(known[card], cards.count(card))]
        shares: dict[State, float] = {}
        for suit, kept in zip(SUITS, self._sees_suits(state, cards), strict=True):
            if kept and set(suits) <= {suit, None}:
                suited = state._replace(suit=kept)
                shares[suited] = shares.get(suited, 0.0) + math.prod(to_match)
        return {**shares, state: 1 - sum(shares.values())}

    def _held(self, cards: tuple[int, ...], state: State, by_suit: dict[State, float]) -> _Held:
        compiled = self._compiled
        index = hands.index(cards)
        leaders = compiled.states.leader[[compiled.states.number(each) for each in by_suit]]
        return _Held(
            cards=cards,
            items=every_hand(compiled).item_of[leaders, index],
            shares=np.array(list(by_suit.values())),
            conditioned=bool(compiled.after_peek[compiled.states.number(state), index]),
        )

    def _weight(self, held: _Held) -> float:
        """The chance of deciding on the hand, with its cards in one order."""
        item = held.items[0]
        return float(self._pays.mass[item] - self._pays.natural[item] * held.conditioned)

    def _mean(self, held: _Held, joint: Valued) -> dict[Action, float]:
        """A figure's mean after each action, legal or not."""
        worth = joint.worth[held.items]
        if held.conditioned:
            worth -= joint.at_peek[held.items, None]
        return dict(zip(ACTIONS, (held.shares @ worth / self._weight(held)).tolist(), strict=True))

    @cached_property
    def _wins_and_pushes(self) -> list[Valued]:
        return [_against_all(self._analysis, figure).against(self._showing) for figure in ("win", "push")]

    def _chances(self, held: _Held, action: Action, split_error: float) -> Chances:
        if action == Action.SPLIT:
            from houseedge.blackjack._distribution.outcomes import split_chances

            table = self._analysis.optimal.actions
            rank = held.cards[0] - 1
            return split_chances(self._analysis.odds, self._showing, table, rank, split_error, held.conditioned)
        win, push = (min(max(self._mean(held, each)[action], 0.0), 1.0) for each in self._wins_and_pushes)
        return Chances(win=win, push=push, lose=max(1 - win - push, 0.0))


def _remark_on(rules: Rules, state: State) -> str:
    """What must be said of a split hand's figures."""
    loses_a_bonus = state.is_split and not all(bonus.after_split for bonus in rules.all_bonuses)
    return _AS_UNSPLIT if loses_a_bonus else ""


def swap_values(analysis: Analysis, dealt: swapping.TwoHands, upcard: int) -> Swap:
    """Switch's choice, on all five cards."""
    odds = analysis.odds
    showing = upcard - 1
    check_hand(analysis.shoe.without(dealt[1], "cards"), analysis.rules, dealt[0], (upcard,))
    actions = analysis.optimal.actions[showing]
    starts = switch.Starts(odds, analysis.optimal.actions, showing)
    ranks = tuple(card - 1 for hand in dealt for card in hand)
    arrangements = {"keep": (dealt, switch.KEPT), "swap": (swapping.swapped(dealt), switch.SWAPPED)}
    values, first_actions = {}, {}
    for choice, ((first, second), (first_start, second_start)) in arrangements.items():
        values[choice] = 0.0
        for start, other in ((first_start[ranks], second), (second_start[ranks], first)):
            worths = starts.worths(switch.odds_beside(odds, other), odds.compiled.endings.bets)
            played, ended, chance = (float(each[showing, start]) for each in worths)
            if chance <= 1e-12 * abs(ended):
                raise InputError("cards", _NEVER_PLAYED)
            values[choice] += played / chance / 2
        first_actions[choice] = (
            ACTIONS[actions[DEALT, hands.index(first)]],
            ACTIONS[actions[DEALT, hands.index(second)]],
        )
    best = "swap" if values["swap"] > values["keep"] + TIE else "keep"
    return Swap(
        kept=dealt, swapped=swapping.swapped(dealt), upcard=upcard, values=values, best=best, actions=first_actions
    )
