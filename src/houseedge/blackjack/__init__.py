"""Exact blackjack: values, charts, prices and outcomes for any rules and shoe; simulation; counting.

>>> from houseedge import blackjack as bj
>>> round(bj.analyze("1D S17 NDAS SP2").ev, 9)
0.000242739
"""

from typing import TYPE_CHECKING

from houseedge._support.lazy import exports

if TYPE_CHECKING:
    from houseedge.blackjack import counting
    from houseedge.blackjack._batch import analyze_shoes
    from houseedge.blackjack._chart import Chart
    from houseedge.blackjack._game import Game, analyze
    from houseedge.blackjack._reading import read_chart
    from houseedge.blackjack._results import Chances, Hand, Price
    from houseedge.blackjack._rows import Action
    from houseedge.blackjack._rules import Rules
    from houseedge.blackjack._simulation import Simulation, simulate

__all__ = [
    "Action",
    "Chances",
    "Chart",
    "Game",
    "Hand",
    "Price",
    "Rules",
    "Simulation",
    "analyze",
    "analyze_shoes",
    "counting",
    "read_chart",
    "simulate",
]
__getattr__ = exports(
    __name__,
    {
        "Action": "_rows",
        "Chances": "_results",
        "Chart": "_chart",
        "Game": "_game",
        "Hand": "_results",
        "Price": "_results",
        "Rules": "_rules",
        "Simulation": "_simulation",
        "analyze": "_game",
        "analyze_shoes": "_batch",
        "counting": "counting",
        "read_chart": "_reading",
        "simulate": "_simulation",
    },
)
