"""A seat's round as one whole number, its *outcome*, which the hands of the round and its insurance add up to.

An outcome has digits. The lowest counts the half bets won, from the most that can be lost, and the next counts the half
bets put up. Each further digit counts the hands that were given one *odd pay*: a natural's, or a bonus that is large or
no whole number of halves.
"""

import functools
import math
from typing import NamedTuple

import numpy as np

from houseedge._support.errors import InputError
from houseedge.blackjack._model.registry.classic import MOST_HANDS
from houseedge.blackjack._model.rules import Rules
from houseedge.blackjack._model.settlement import NATURAL, RESULTS
from houseedge.blackjack._simulation.batch import ENDINGS, MOST_OUTCOMES
from houseedge.blackjack._tables.compiled import Endings, compile_rules
from houseedge.blackjack._tables.hands import Flags, Ints

_LARGEST_PLAIN_PAY = 8
"""In bets."""
_DOUBLED = 2
"""The bets on a doubled hand. The digits have room for that at every table."""


class Payoffs(NamedTuple):
    """The endings and outcomes at one table. At Switch a seat has two spots, and its bet is both of theirs."""

    number: Ints
    """By ending of the compiled rules: its number in the kernel, where those that wait for the dealer come first."""
    waiting: int
    """How many endings wait for the dealer."""
    pays: Ints
    """By that number and the dealer's result: what a hand adds to an outcome."""
    usual: Ints
    """The outcomes that one hand can come to alone."""
    usual_number: Ints
    """Like ``pays``: which of those it is."""
    insurance: Ints
    """By the dealer's result: what insuring every spot adds to an outcome."""
    nothing: int
    """The outcome that they are added to."""
    nets: Ints
    """By outcome, in units."""
    staked: Ints
    """By outcome, in units."""
    units: int
    """The units in a seat's bet."""


def spots_in_a_seat(rules: Rules) -> int:
    """The hands that a seat is dealt."""
    return 2 if rules.switch else 1


@functools.lru_cache(maxsize=16)
def payoffs_of(rules: Rules) -> Payoffs:
    """The payoffs under these rules."""
    endings = compile_rules(rules).endings
    spots = spots_in_a_seat(rules)
    half = endings.parts // 2
    is_odd = _is_odd(endings)
    halves = np.where(is_odd, 0, endings.pay // half)
    odd_pays = np.unique(endings.pay[is_odd])

    # Insurance costs one half more, or wins two.
    most_lost = spots * (MOST_HANDS * max(2 * _DOUBLED, -halves.min()) + 1)
    most_won = spots * (MOST_HANDS * max(2 * _DOUBLED, halves.max()) + 2)
    most_staked = spots * (MOST_HANDS * 2 * max(_DOUBLED, endings.stakes.max()) + 1)
    # How many values each digit has, lowest first.
    sizes = [most_lost + 1 + most_won, most_staked + 1, *[spots * MOST_HANDS + 1] * len(odd_pays)]
    if len(endings.pay) > ENDINGS or math.prod(map(int, sizes)) > MOST_OUTCOMES:
        raise InputError("rules", "this game has too many different pays to be dealt. Leave out its rarest bonuses.")
    # What one more in each digit adds to an outcome.
    half_won, half_staked, *odd_pay_given = np.cumprod([1, *sizes[:-1]])
    # By outcome: each of its digits.
    won, staked, *times = np.indices(sizes[::-1]).reshape(len(sizes), -1)[::-1]

    pays = halves * half_won + 2 * endings.stakes * half_staked
    pays[is_odd] += np.array(odd_pay_given)[np.searchsorted(odd_pays, endings.pay[is_odd])]
    waits = np.ptp(pays[:, NATURAL + 1 :], axis=1) > 0
    order = np.argsort(~waits, kind="stable")
    insurance = half_staked + np.where(np.arange(len(RESULTS)) == NATURAL, 2, -1) * half_won
    usual, usual_number = np.unique(most_lost + pays[order], return_inverse=True)
    return Payoffs(
        number=np.argsort(order),
        waiting=int(waits.sum()),
        pays=pays[order],
        usual=usual,
        usual_number=usual_number,
        insurance=spots * insurance,
        nothing=int(most_lost),
        nets=(won - most_lost) * half + odd_pays @ np.array(times),
        staked=staked * half,
        units=spots * endings.parts,
    )


def _is_odd(endings: Endings) -> Flags:
    """By ending and result."""
    is_natural_win = endings.is_natural[:, None] & (endings.pay > 0)
    is_large = endings.pay > _LARGEST_PLAIN_PAY * endings.parts
    return np.asarray(is_natural_win | is_large | (2 * endings.pay % endings.parts > 0))
