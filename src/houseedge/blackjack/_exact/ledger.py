"""What each cell of a chart contributes to a round, and would if it said something else.

A hand never comes to the same cell twice. So if one cell changes, the value of a round changes by exactly the
difference between two of the ledger's entries, split hands included.
"""

import math
from typing import NamedTuple

import numpy as np

from houseedge.blackjack._exact.back_up import Valued
from houseedge.blackjack._exact.odds import Odds
from houseedge.blackjack._exact.optimal import Optimal
from houseedge.blackjack._tables.hands import Bytes, Floats
from houseedge.blackjack._tables.layout import Layout
from houseedge.blackjack._tables.routes import UNSPLIT
from houseedge.blackjack._tables.strategy import by_column


class Ledger(NamedTuple):
    """Sums over the hands that a strategy reaches, by the columns of a chart.

    An action's value to the hands of a cell is ``worth / weight``, given the peek where there has been one.
    """

    worth: Floats
    """By column, occasion, row and legal action: the worth of taking it there, and then playing on as before."""
    weight: Floats
    """By column, occasion and row: how many times a round the player decides there."""


def ledger_of(odds: Odds, layout: Layout, table: Bytes, dealt: Floats | None) -> Ledger:
    """A strategy's ledger. ``dealt`` is as for ``Odds.split_shares``."""
    shares = odds.split_shares(table, dealt)
    # A split that is not made is followed too, for the worth of making it.
    reached = odds.reach(table, np.full(shares.shape, True), detours=shares > 0, dealt=dealt)
    return _ledger(layout, odds.value(reached, layout.place, math.prod(layout.shape), shares=shares))


def unsplit_ledger(odds: Odds, layout: Layout, optimal: Optimal, dealt: Floats | None) -> Ledger:
    """That of optimal play, without the hands that come after a split."""
    unsplit = odds.only(UNSPLIT)
    reached = odds.reach(optimal.actions, unsplit, detours=unsplit, dealt=dealt)
    return _ledger(layout, odds.value(reached, layout.place, math.prod(layout.shape), gains=optimal.gains))


def _ledger(layout: Layout, valued: Valued) -> Ledger:
    worth = by_column(layout.compiled, valued.worth - valued.at_peek[:, None])
    weight = by_column(layout.compiled, valued.mass - valued.peeked)
    return Ledger(worth.reshape(len(worth), *layout.shape, -1), weight.reshape(-1, *layout.shape))
