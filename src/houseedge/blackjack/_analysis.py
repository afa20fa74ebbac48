"""One shoe solved under one table's rules: what the public Game, the reports and the simulator all draw on."""

from typing import NamedTuple

import numpy as np

from houseedge.blackjack import _hands as hands
from houseedge.blackjack import _strategy
from houseedge.blackjack._basic import best_codes
from houseedge.blackjack._cards import RANKS, name
from houseedge.blackjack._chart import Chart
from houseedge.blackjack._hands import Bytes
from houseedge.blackjack._ledger import Ledger, stack
from houseedge.blackjack._names import Strategy, check_strategy
from houseedge.blackjack._odds import Odds
from houseedge.blackjack._optimal import solve
from houseedge.blackjack._rules import Rules
from houseedge.blackjack._shoe import Shoe, check_lasts


class Basic(NamedTuple):
    """The best chart by total."""

    chart: Chart
    plays: Bytes
    """By upcard, occasion and row."""
    ledger: Ledger


class Analysis:
    """Every hand's value, splits included, and the optimal strategy. The basic chart is found on first use."""

    def __init__(self, rules: Rules, shoe: Shoe) -> None:
        self.rules, self.shoe = rules, shoe
        self.odds = Odds(rules, shoe)
        self.house = self.odds.house
        self.optimal = solve(self.odds)
        self.ev = self.optimal.ev
        self._basic: Basic | None = None

    @property
    def basic(self) -> Basic:
        if self._basic is None:
            columns = [best_codes(self.odds, upcard, self.optimal) for upcard in range(10)]
            codes = np.array([column for column, _ in columns])
            plays, ledger = _strategy.plays_of(codes, self.house), stack([ledger for _, ledger in columns])
            self._basic = Basic(_strategy.chart_of(codes, self.rules), plays, ledger)
        return self._basic

    def plays(self, chart: Chart) -> Bytes:
        """What a chart's cells come to under these rules, by upcard, occasion and row."""
        return _strategy.plays_of(_strategy.codes_of(chart), self.house)

    def table(self, strategy: Strategy) -> Bytes:
        """A strategy's action for every upcard, situation and hand."""
        match check_strategy(strategy):
            case "optimal":
                return self.optimal.actions.copy()
            case "no-double-split":
                return np.repeat(self.optimal.later[:, None], len(hands.ROW), axis=1)
            case "basic":
                plays = self.basic.plays
            case Chart() as chart:
                plays = self.plays(chart)
            case folk:
                plays = self.plays(_strategy.folk_chart(folk, self.rules))
        return _strategy.table_of(plays, self.house)

    def price(self, strategy: Strategy) -> float:
        """One round's value."""
        return self.ev if check_strategy(strategy) == "optimal" else self.odds.price(self.table(strategy))

    def removal_effects(self) -> tuple[float, ...]:
        """The change in ``ev`` for one card of each rank removed, with the optimal strategy held fixed."""
        table = self.table("optimal")

        def effect(rank: int) -> float:
            if self.shoe.infinite or not self.shoe.chance(rank):
                return 0.0
            shoe = self.shoe.without([rank], "shoe")
            check_lasts(shoe, self.rules, when=f"with one {name(rank)} removed, ")
            return Odds(self.rules, shoe).price(table) - self.ev

        return tuple(map(effect, RANKS))
