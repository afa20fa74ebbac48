"""Where each hand stands on a chart.

Hands are sorted by *occasion* and row. Those of one occasion are in one case of the chart, and within a row they all
have the same choices. Classic blackjack has four: the first two cards as dealt, after a split and after a split of
aces, and any hand of three or more.
"""

import functools
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from houseedge._support.properties import cached_property
from houseedge.blackjack._model import playing
from houseedge.blackjack._model.cards import ACE
from houseedge.blackjack._model.cases import CASES, MAIN, MOST_CARDS_TOLD_APART, Case
from houseedge.blackjack._model.playing import Origin, State
from houseedge.blackjack._model.rows import ACTIONS, ROWS
from houseedge.blackjack._tables import hands
from houseedge.blackjack._tables.compiled import CompiledRules
from houseedge.blackjack._tables.hands import NO_PLACE, Bytes, Flags, Ints
from houseedge.blackjack._tables.kinds import kinds_of, most_cards_that_count
from houseedge.blackjack._tables.states import ONLY_STAND, bits_of

AS_DEALT = 0
"""The number of the occasion of the first two cards, in the main table."""


class Occasion(NamedTuple):
    """What a chart can tell of a hand beside its row."""

    case: Case
    origin: Origin | None
    """That of a hand of two cards, and None for a longer one."""
    choices: tuple[bytes, bytes]
    """By row, the sets of legal actions: against any showing but an ace, and against an ace."""


@dataclass(frozen=True, eq=False)
class Layout:
    """The occasions at one table. They are shared: never write to them."""

    compiled: CompiledRules
    occasions: tuple[Occasion, ...]
    cases: tuple[Case, ...]
    """Those of the occasions and all that are wider, each after the wider ones."""
    place: Ints
    """By state and hand: its occasion times the number of rows, plus its row. A finished hand has NO_PLACE."""

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of occasions and of rows."""
        return len(self.occasions), len(ROWS)

    @cached_property
    def case_of(self) -> Ints:
        """By occasion: its place in ``cases``."""
        return np.array([self.cases.index(occasion.case) for occasion in self.occasions])

    @cached_property
    def legal(self) -> Bytes:
        """By showing, occasion and row: the set of legal actions."""
        both = np.array([[list(by_row) for by_row in occasion.choices] for occasion in self.occasions], np.uint8)
        against_ace = [int(cards == (ACE,)) for cards in self.compiled.showings]
        return both.swapaxes(0, 1)[against_ace]

    @cached_property
    def allowed(self) -> Flags:
        """By showing, occasion, row and action: whether it is legal."""
        return np.asarray(self.legal[..., None] >> np.arange(len(ACTIONS)) & 1, np.bool_)


def layout_of(compiled: CompiledRules, most_cards: int = 2) -> Layout:
    """The layout for charts that tell hands apart by so many cards, or by as many as the rules count."""
    return _layout(compiled, min(max(most_cards, most_cards_that_count(compiled.rules)), MOST_CARDS_TOLD_APART))


@functools.lru_cache(maxsize=64)
def _layout(compiled: CompiledRules, most_cards: int) -> Layout:
    rules, states = compiled.rules, compiled.states
    kinds = kinds_of(rules, most_cards)
    numbers: dict[Occasion, int] = {}

    @functools.cache
    def choices(state: State, two_cards: bool, against_ace: bool) -> bytes:
        legal = (
            playing.actions_in_row(rules, state, row, two_cards=two_cards, against_ace=against_ace) for row in ROWS
        )
        return bytes(map(bits_of, legal))

    def occasion_of(state: State, cards: tuple[int, ...], has_choice: bool) -> Occasion:
        case = playing.case_of(rules, state, cards, most_cards) if has_choice else MAIN
        two_cards = len(cards) == 2
        mixed = state._replace(suit=None)
        usual = choices(mixed, two_cards, False)
        against_ace = choices(mixed, two_cards, True) if rules.surrender == "early10" else usual
        return Occasion(case, state.origin if two_cards else None, (usual, against_ace))

    has_choice = states.legal != ONLY_STAND
    decides = np.array([_is_on_chart(compiled, number) for number in range(len(states.each))])
    by_kind = np.zeros((len(states.each), len(kinds.examples)), np.int64)
    for of_size in (hands.SIZE == 2, hands.SIZE > 2):
        for number, state in enumerate(states.each):
            choosing = dict(kinds.among(has_choice[number]))
            for kind, cards in kinds.among(decides[number] & of_size):
                by_kind[number, kind] = numbers.setdefault(occasion_of(state, cards, kind in choosing), len(numbers))

    rows = np.array([hands.DEALT_ROW if state.is_untouched else hands.TOTAL_ROW for state in states.each])
    in_use = {case for occasion in numbers for case in occasion.case.widening()}
    return Layout(
        compiled=compiled,
        occasions=tuple(numbers),
        cases=tuple(case for case in CASES if case in in_use),
        place=np.where(decides, by_kind[:, kinds.of_hand] * len(ROWS) + rows, NO_PLACE),
    )


def _is_on_chart(compiled: CompiledRules, number: int) -> Flags:
    """By hand, for the state with this number."""
    state, holds = compiled.states.each[number], compiled.states.holds[number]
    only_leads = state.origin == Origin.DEALT and not state.risks  # No hand is dealt a free bet.
    if only_leads or state.origin == Origin.SWAPPED:
        return np.zeros(hands.COUNT, np.bool_)
    if state.doubles:
        return np.asarray(compiled.states.legal[number] != ONLY_STAND)
    return np.asarray(holds & ((compiled.rules.charlie or np.inf) > hands.SIZE))
