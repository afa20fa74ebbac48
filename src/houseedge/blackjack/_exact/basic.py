"""The best chart by total, by policy iteration: weigh each cell's hands as play reaches them, mend, and repeat."""

import functools
import itertools
from typing import NamedTuple

import numpy as np

from houseedge.blackjack._exact.back_up import TIE
from houseedge.blackjack._exact.ledger import Ledger, ledger_of, unsplit_ledger
from houseedge.blackjack._exact.odds import Odds
from houseedge.blackjack._exact.optimal import Optimal, every_hand_under
from houseedge.blackjack._model.cases import MAIN
from houseedge.blackjack._model.codes import CODES
from houseedge.blackjack._model.playing import Origin
from houseedge.blackjack._model.rows import ACTIONS, HIT, ROWS, STAND
from houseedge.blackjack._tables import hands
from houseedge.blackjack._tables.compiled import CompiledRules
from houseedge.blackjack._tables.hands import NO_PLACE, Flags, Floats, Ints
from houseedge.blackjack._tables.layout import Layout
from houseedge.blackjack._tables.states import DEALT
from houseedge.blackjack._tables.strategy import (
    CODE_NUMBERS,
    TOTAL_ROWS,
    by_column,
    by_showing,
    comes_to,
    plays_of,
    showings_by_column,
    table_of,
)

_FIRST = np.array([ACTIONS.index(code.actions[0]) if code.actions else STAND for code in CODES.values()])
"""By code: its first choice."""
_LAST = np.array([ACTIONS.index(code.actions[-1]) if code.actions else STAND for code in CODES.values()])
"""By code: its fallback."""
_IS_CANDIDATE = np.array([bool(code.actions) and not code.split_needs_das for code in CODES.values()])
"""By code: whether a chart that is made for one table has any use for it."""
_IS_PAIR = np.array([row.kind == "pair" for row in ROWS])
_UNDER_17 = np.array([row.as_total.number < 17 for row in ROWS])
_ROUNDS_TOGETHER = 6
"""Cells are mended all at once so many times, which is nearly always enough; then singly, which cannot cycle."""


class _Choices(NamedTuple):
    """What the codes come to at one table."""

    entry: Ints
    """By column, occasion, row and code: the place of its action in the flattened worths of a ledger."""
    offered: Flags
    """By column, case, row and code: whether every action that the code names is legal at some time."""
    is_in: Floats
    """By case and occasion: 1 if the occasion is in the case."""


class _Scores(NamedTuple):
    """By column, case and row."""

    by_code: Floats
    slack: Floats
    """Scores that are this close are tied."""


def best_codes(odds: Odds, layout: Layout, optimal: Optimal, dealt: Floats | None) -> tuple[Ints, Ledger]:
    """The codes, by column, case and row, that no change to one cell improves; and their ledger.

    ``dealt`` is as for ``Odds.split_shares``.
    """
    leaning = _leaning(odds, optimal)
    offered = _choices(layout).offered
    tied = _tied(offered, _scores(layout, unsplit_ledger(odds, layout, optimal, dealt)))
    codes = _as_wider(layout, _best(tied & offered, leaning), tied)
    entered = None  # The plays that the ledger is of.
    for turn in itertools.count():
        plays = plays_of(by_showing(layout.compiled, codes), layout)
        if entered is None or (plays != entered).any():
            ledger = ledger_of(odds, layout, table_of(plays, layout), dealt)
        entered = plays
        scores = _scores(layout, ledger)
        tied = _tied(offered, scores)
        better = _best(tied & offered, leaning)
        if turn >= _ROUNDS_TOGETHER:
            better = np.array(list(map(_mend_one, codes, better, *scores)))
        better = _as_wider(layout, better, tied)
        if (better == codes).all():
            break
        codes = better
    return _plainly(codes, layout), ledger


def _scores(layout: Layout, ledger: Ledger) -> _Scores:
    choices = _choices(layout)
    by_occasion = ledger.worth.take(choices.entry)
    by_case = choices.is_in @ by_occasion.reshape(*by_occasion.shape[:2], -1)
    return _Scores(by_case.reshape(choices.offered.shape), TIE * (choices.is_in @ ledger.weight))


def _tied(among: Flags, scores: _Scores) -> Flags:
    """By column, case, row and code: whether no code among these scores more."""
    most = np.where(among, scores.by_code, -np.inf).max(axis=-1)
    return np.asarray(scores.by_code >= (most - scores.slack)[..., None])


def _best(candidates: Flags, leaning: _Scores) -> Ints:
    """In each cell, the first of the candidates that the leaning favours. So rounding decides nothing."""
    return np.asarray((candidates & _tied(candidates, leaning)).argmax(axis=-1))


def _as_wider(layout: Layout, codes: Ints, tied: Flags) -> Ints:
    """The codes, with each case saying the same as the wider one wherever that will do."""
    for number, case in enumerate(layout.cases):
        if case != MAIN:
            wider = _wider_codes(layout, codes, number)
            will_do = np.take_along_axis(tied[:, number], wider[..., None], axis=-1)[..., 0]
            codes[:, number] = np.where(will_do, wider, codes[:, number])
    return codes


def _wider_codes(layout: Layout, codes: Ints, number: int) -> Ints:
    """By column and row, the codes that hold where the case of this number gives none."""
    wider = layout.cases[number].wider
    if wider is None:
        return np.full_like(codes[:, number], CODE_NUMBERS["S"])
    return codes[:, layout.cases.index(wider)]


def _mend_one(codes: Ints, better: Ints, scores: Floats, slack: Floats) -> Ints:
    """One column's codes, with just the change that gains most."""
    old, new = (np.take_along_axis(scores, each[..., None], axis=-1)[..., 0] for each in (codes, better))
    gains = new - old - slack
    mended = codes.copy()
    if gains.max() > 0:
        mended.flat[gains.argmax()] = better.flat[gains.argmax()]
    return mended


def _plainly(codes: Ints, layout: Layout) -> Ints:
    """The same plays, where the rows that a case gives name no action that its hands can never take."""
    offered = _choices(layout).offered
    is_offered = np.take_along_axis(offered, codes[..., None], axis=-1)[..., 0]
    fallback = np.where(_LAST[codes] == HIT, CODE_NUMBERS["H"], CODE_NUMBERS["S"])
    plain = np.where(is_offered, codes, fallback)
    for number, case in enumerate(layout.cases):
        if case != MAIN:
            same = (codes[:, number] == _wider_codes(layout, codes, number)).all(axis=0)
            plain[:, number, same] = _wider_codes(layout, plain, number)[:, same]
    return plain


@functools.lru_cache(maxsize=16)
def _choices(layout: Layout) -> _Choices:
    firsts = [showings[0] for showings in showings_by_column(layout.compiled)]
    is_in = layout.case_of == np.arange(len(layout.cases))[:, None]
    has_pairs = np.array([occasion.origin == Origin.DEALT for occasion in layout.occasions])
    allowed = layout.allowed[firsts] & (has_pairs[:, None] | ~_IS_PAIR)[..., None]
    ever_allowed = np.tensordot(is_in, allowed, axes=(1, 1)).swapaxes(0, 1)  # [column, case, row, action]
    # A code that comes to no action in a row is not offered there, so any action will do for it.
    action = np.minimum(comes_to(double_after_split=True)[layout.legal[firsts]], len(ACTIONS) - 1)
    row_starts = np.arange(0, allowed.size, len(ACTIONS)).reshape(*allowed.shape[:-1], 1)
    return _Choices(
        entry=row_starts + action,
        offered=ever_allowed[..., _FIRST] & ever_allowed[..., _LAST] & _IS_CANDIDATE,
        is_in=is_in.astype(np.float64),
    )


def _leaning(odds: Odds, optimal: Optimal) -> _Scores:
    """What settles a tie between codes: their fallbacks' worth. It is the same in every case.

    A fallback that these rules never use, or a row that play never reaches, takes the action that is best for all of
    the row's hands together.
    """
    every_hand = every_hand_under(odds, optimal.actions)
    valued = odds.value(every_hand, _leaning_rows(odds.compiled), len(ROWS), gains=optimal.gains)
    leaning = by_column(odds.compiled, valued.worth)
    mass = by_column(odds.compiled, valued.mass)
    for figure in (leaning, mass):
        figure[:, TOTAL_ROWS[_IS_PAIR]] += figure[:, _IS_PAIR]
    # A row that the shoe cannot deal at all is played as the dealer would.
    leaning[..., HIT] += ~leaning.any(axis=-1) & _UNDER_17
    return _Scores(leaning[:, None][..., _LAST], TIE * mass[:, None])


@functools.lru_cache(maxsize=16)
def _leaning_rows(compiled: CompiledRules) -> Ints:
    """By state and hand: the row of one that is as dealt and may hit, or NO_PLACE."""
    rows = np.full(compiled.states.holds.shape, NO_PLACE)
    may_hit = compiled.states.legal[DEALT] & 1 << HIT > 0
    rows[DEALT, may_hit] = hands.DEALT_ROW[may_hit]
    return rows
