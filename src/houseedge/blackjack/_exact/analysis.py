"""One shoe solved under one table's rules: what the public Game, the reports and the simulator all draw on."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from houseedge._support.properties import cached_property
from houseedge.blackjack._exact import switch
from houseedge.blackjack._exact.basic import best_codes
from houseedge.blackjack._exact.ledger import Ledger, ledger_of
from houseedge.blackjack._exact.odds import Odds
from houseedge.blackjack._exact.optimal import hit_or_stand, solve
from houseedge.blackjack._exact.policies import table_of_policy
from houseedge.blackjack._model.cards import RANKS, card_name
from houseedge.blackjack._model.chart import Chart
from houseedge.blackjack._model.results import Price
from houseedge.blackjack._model.rules import Rules
from houseedge.blackjack._model.shoe import Shoe, check_lasts
from houseedge.blackjack._model.strategies import Strategy, check_strategy
from houseedge.blackjack._tables.hands import Bytes, Flags, Floats
from houseedge.blackjack._tables.layout import Layout, layout_of
from houseedge.blackjack._tables.strategy import (
    by_showing,
    chart_of,
    codes_of,
    folk_chart,
    layout_for,
    plays_of,
    table_of,
)


class Basic(NamedTuple):
    """The best chart by total."""

    chart: Chart
    layout: Layout
    plays: Bytes
    """By showing, occasion and row."""
    ledger: Ledger
    """By the chart's column."""


class Analysis:
    """Every hand's value, splits included, and the optimal strategy. The basic chart is found on first use."""

    def __init__(self, rules: Rules, shoe: Shoe) -> None:
        self.rules = rules
        self.shoe = shoe
        self.odds = Odds(rules, shoe)
        self.compiled = self.odds.compiled
        self.optimal = solve(self.odds)
        self.ev = self.optimal.ev
        self.dealt: Floats | None = None
        """At Switch: how often each hand is played after the best swap, as ``Odds.reach`` takes it."""
        self._best_swaps: Flags | None = None
        if rules.switch:
            [pays] = switch.round_worths(self.odds, self.optimal.actions, [self.compiled.endings.bets])
            self._best_swaps = switch.best_swaps(pays)
            self.dealt = switch.orders_after_swap(self.odds, pays, self._best_swaps)
            self.ev = switch.round_mean(pays, self._best_swaps)

    @cached_property
    def basic(self) -> Basic:
        """The basic chart, with its plays and its ledger."""
        layout = layout_of(self.compiled)
        codes, ledger = best_codes(self.odds, layout, self.optimal, self.dealt)
        plays = plays_of(by_showing(self.compiled, codes), layout)
        swap = switch.swap_table(self.odds, table_of(plays, layout)) if self.rules.switch else None
        return Basic(chart_of(codes, layout, swap), layout, plays, ledger)

    def basic_in(self, layout: Layout) -> Basic:
        """The same for a layout that may tell more hands apart."""
        if layout is self.basic.layout:
            return self.basic
        plays = plays_of(codes_of(self.basic.chart, layout), layout)
        ledger = ledger_of(self.odds, layout, table_of(plays, layout), self.dealt)
        return Basic(self.basic.chart, layout, plays, ledger)

    def table(self, strategy: Strategy) -> Bytes:
        """A strategy's action for every showing, state and hand."""
        match check_strategy(strategy):
            case "optimal":
                return self.optimal.actions.copy(order="K")
            case "no-double-split":
                return hit_or_stand(self.odds)
            case "basic":
                return table_of(self.basic.plays, self.basic.layout)
            case Chart() as chart:
                return self._chart_table(chart)
            case str() as folk:
                return self._chart_table(folk_chart(folk, self.rules))
            case policy:
                return table_of_policy(self.odds, policy)

    def _chart_table(self, chart: Chart, upcard_is: int | None = None) -> Bytes:
        layout = layout_for(chart, self.compiled)
        return table_of(plays_of(codes_of(chart, layout, upcard_is), layout), layout)

    def swaps(self, strategy: Strategy) -> Flags | None:
        """At Switch, a strategy's swaps. One that has no table for them swaps as the basic chart does."""
        if not self.rules.switch or strategy == "optimal":
            return self._best_swaps
        own = strategy.swap if isinstance(strategy, Chart) else None
        return switch.swaps_of(own or self.basic.chart.swap or {})

    def price(self, strategy: Strategy) -> Price:
        """One round's value and stake. Where both cards show, a chart by upcard goes by each half of the time."""
        if isinstance(strategy, Chart) and self.rules.exposed and not strategy.by_dealer_total:
            tables = [self._chart_table(strategy, upcard_is) for upcard_is in range(2)]
        else:
            tables = [self.table(strategy)]
        figures = self.compiled.endings.bets, self.compiled.endings.stakes.astype(np.float64)
        each = [means(self.odds, table, self.swaps(strategy), figures) for table in tables]
        ev, staked = np.mean(each, axis=0).tolist()
        return Price(ev=self.ev if strategy == "optimal" else ev, staked=staked)

    def removal_effects(self) -> tuple[float, ...]:
        """The change in ``ev`` for one card of each rank removed, with the optimal strategy held fixed."""

        def effect(rank: int) -> float:
            if self.shoe.infinite or not self.shoe.chance(rank):
                return 0.0
            shoe = self.shoe.without([rank], "shoe")
            check_lasts(shoe, self.rules, when=f"with one {card_name(rank)} removed, ")
            [ev] = means(Odds(self.rules, shoe), self.optimal.actions, self._best_swaps, [self.compiled.endings.bets])
            return ev - self.ev

        return tuple(map(effect, RANKS))


def means(odds: Odds, table: Bytes, swaps: Flags | None, figures: Sequence[Floats]) -> list[float]:
    """The mean of each figure over a round that is played by this table and, at Switch, these swaps."""
    if swaps is None:
        return odds.means(table, figures)
    return [switch.round_mean(worths, swaps) for worths in switch.round_worths(odds, table, figures)]
