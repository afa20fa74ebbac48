"""A user's function as a strategy table."""

import numpy as np

from houseedge._support.errors import InputError, shown
from houseedge.blackjack._exact.odds import Odds
from houseedge.blackjack._model.cards import ACE, RANKS, TEN, as_upcard, card_names, showing_text
from houseedge.blackjack._model.rows import ACTIONS, STAND, Action
from houseedge.blackjack._model.strategies import Policy
from houseedge.blackjack._tables import hands
from houseedge.blackjack._tables.hands import NO_RANK, Bytes, Flags
from houseedge.blackjack._tables.states import ONLY_STAND, actions_of
from houseedge.blackjack._tables.strategy import showings_first


def table_of_policy(odds: Odds, policy: Policy) -> Bytes:
    """The policy is asked once about each hand and set of choices that its own play comes to, in no set order."""
    showings, legal = odds.compiled.showings, odds.routes.legal
    actions = np.full(legal.shape, STAND, np.uint8)
    unasked = (legal != ONLY_STAND) & _can_be_played(odds)
    answers: dict[tuple[int, int, int], int] = {}
    while True:
        reached = odds.reach(showings_first(actions))
        new, against = np.nonzero(unasked[reached.state, reached.hand] & (reached.orders > 0))
        if not len(new):
            return showings_first(actions)
        for place in zip(reached.state[new].tolist(), reached.hand[new].tolist(), against.tolist(), strict=True):
            _, hand, showing = place
            choices = int(legal[place])
            question = hand, showing, choices
            if question not in answers:
                answers[question] = _ask(policy, hands.cards_of(hand), showings[showing], actions_of(choices))
            actions[place] = answers[question]
            unasked[place] = False


def _can_be_played(odds: Odds) -> Flags:
    """By hand and showing: whether the shoe has the cards, and no natural shows."""
    showings = odds.compiled.showings
    shown = [[dealer.count(rank) for rank in RANKS] for dealer in showings]
    on_table = hands.COMPOSITION[:, None, :NO_RANK] + shown
    most = np.array(odds.shoe.counts) * (np.iinfo(np.uint8).max if odds.shoe.infinite else 1)
    return np.asarray((on_table <= most).all(axis=-1) & [dealer != (ACE, TEN) for dealer in showings])


def _ask(policy: Policy, cards: tuple[int, ...], dealer: tuple[int, ...], legal: tuple[Action, ...]) -> int:
    upcard = as_upcard(dealer)
    answer = policy(cards, upcard, legal)
    if not isinstance(answer, str) or answer not in legal:
        hand = f"{card_names(cards)} against {showing_text(upcard)}"
        raise InputError("strategy", f"for {hand} it gave {shown(answer)}, which is not one of {', '.join(legal)}.")
    return ACTIONS.index(Action(answer))
