"""The states that a hand can be in at one table, and which hands can be in each."""

import functools
from typing import NamedTuple

import numpy as np

from houseedge._support.errors import InputError
from houseedge.blackjack._model import playing
from houseedge.blackjack._model.cards import RANKS
from houseedge.blackjack._model.deck import SUITS
from houseedge.blackjack._model.playing import Origin, State
from houseedge.blackjack._model.rows import ACTIONS, DOUBLE, HIT, STAND, Action
from houseedge.blackjack._model.rules import Rules
from houseedge.blackjack._tables import hands
from houseedge.blackjack._tables.hands import Bytes, Flags
from houseedge.blackjack._tables.kinds import Kinds, kinds_of

DEALT = 0
"""The number of the state that a round starts in."""
ONLY_STAND = 1 << STAND
MOST_STATES = 64
"""The kernels keep a set of states in one word."""


class States(NamedTuple):
    """A table's states. Tables here are by state and hand, unless they say otherwise."""

    each: tuple[State, ...]
    holds: Flags
    """Whether the hand can be in the state."""
    legal: Bytes
    """A set of actions, with bit n for ``ACTIONS[n]``."""
    legal_against_ace: Bytes
    doubles_to: Bytes
    """The state after a double, if the card that it draws leaves the suit as it is."""
    mixed: Bytes
    """By state: the state once the suits are mixed, or no longer matter."""
    leader: Bytes
    """By state: the unsplit state of the same stake, whose best actions it takes under optimal play."""

    def number(self, state: State) -> int:
        """A state's place in the tables."""
        return self.each.index(state)


@functools.cache
def bits_of(actions: tuple[Action, ...]) -> int:
    """A set of actions as tables hold it."""
    return sum(1 << ACTIONS.index(action) for action in actions)


def actions_of(bits: int) -> tuple[Action, ...]:
    """The actions of such a set, in order."""
    return tuple(action for place, action in enumerate(ACTIONS) if bits >> place & 1)


def states_of(rules: Rules) -> States:
    """Every state that play can come to, and the unsplit states that lead them."""
    kinds = kinds_of(rules)
    holds = _with_doubles(rules, kinds, _undoubled(rules, kinds))
    holds |= _suited(rules, kinds, holds)
    if len(holds) > MOST_STATES:
        raise InputError("bonuses", "with these free bets, they name too many suits. Use one suit, or any one suit.")
    each = tuple(holds)
    number = {state: place for place, state in enumerate(each)}

    def doubles_to(state: State) -> Bytes:
        by_kind = np.zeros(len(kinds.examples), np.uint8)
        for kind, cards in kinds.among(legal[number[state]] & (1 << DOUBLE) > 0):
            after = playing.doubled(rules, state, cards)
            by_kind[kind] = number.get(after, number[after._replace(suit=None)])
        return by_kind[kinds.of_hand]

    legal = np.array([_legal(rules, kinds, state, holds[state]) for state in each])
    legal_against_ace = legal
    if rules.surrender == "early10":
        legal_against_ace = np.array([_legal(rules, kinds, state, holds[state], against_ace=True) for state in each])
    leaders = [state._replace(origin=Origin.DEALT) if state.is_split else state for state in each]
    return States(
        each=each,
        holds=np.array(list(holds.values())),
        legal=legal,
        legal_against_ace=legal_against_ace,
        doubles_to=np.array([doubles_to(state) for state in each]),
        mixed=np.array([number[state._replace(suit=None)] for state in each], np.uint8),
        leader=np.array([number[leader] for leader in leaders], np.uint8),
    )


def _legal(rules: Rules, kinds: Kinds, state: State, held: Flags, *, against_ace: bool = False) -> Bytes:
    by_kind = np.zeros(len(kinds.examples), np.uint8)
    for kind, cards in kinds.among(held):
        by_kind[kind] = bits_of(playing.legal_actions(rules, state, cards, against_ace=against_ace))
    return np.where(held, by_kind[kinds.of_hand], np.uint8(ONLY_STAND))


def _drawn_from(drawing: Flags) -> Flags:
    """The hands that one more card can make of these."""
    drawn = np.zeros(hands.COUNT + 1, np.bool_)  # The last place takes the busts.
    drawn[hands.WITH_CARD[drawing]] = True
    return drawn[: hands.BUST]


def _undoubled(rules: Rules, kinds: Kinds) -> dict[State, Flags]:
    split = [playing.split_hand(rules, rank, first=first) for first in (True, False) for rank in reversed(RANKS)]
    leaders = [state._replace(origin=Origin.DEALT) for state in split]
    two_cards = hands.SIZE == 2
    holds = {}
    for state in dict.fromkeys([State(), *split, *leaders]):
        may_hit = (_legal(rules, kinds, state, two_cards) & (1 << HIT)).any()
        holds[state] = (rules.charlie or 21) >= hands.SIZE if may_hit else two_cards
    if rules.switch:  # To no other hand does a swap matter.
        holds[State(Origin.SWAPPED)] = hands.EVERY == hands.NATURAL
    return holds


def _with_doubles(rules: Rules, kinds: Kinds, undoubled: dict[State, Flags]) -> dict[State, Flags]:
    holds = dict(undoubled)
    waiting = list(holds)
    while waiting:  # Breadth first, so that a state has all its hands before it doubles in its turn.
        state = waiting.pop(0)
        may_double = _legal(rules, kinds, state, holds[state]) & (1 << DOUBLE) > 0
        kinds_by_next_state: dict[State, list[int]] = {}
        for kind, cards in kinds.among(may_double):
            kinds_by_next_state.setdefault(playing.doubled(rules, state, cards), []).append(kind)
        for after, doubling_kinds in kinds_by_next_state.items():
            if after not in holds:
                holds[after] = np.zeros(hands.COUNT, np.bool_)
                waiting.append(after)
            holds[after] |= _drawn_from(may_double & np.isin(kinds.of_hand, doubling_kinds))
    return holds


def _suited(rules: Rules, kinds: Kinds, mixed: dict[State, Flags]) -> dict[State, Flags]:
    """A suit is a state of its own only for the hands whose pay may turn on it."""
    if not rules.pays_by_suit:
        return {}
    holds = {}
    for suit in dict.fromkeys(playing.suit_class(rules, suit) for suit in SUITS):
        for state, held in mixed.items():
            suited = state._replace(suit=suit)
            if any(bonus.suit for bonus in playing.open_bonuses(rules, suited)):
                matters = [kind for kind, cards in kinds.among(held) if playing.suit_matters(rules, suited, cards)]
                holds[suited] = held & np.isin(kinds.of_hand, matters)
    return holds
