"""The flags that both games share, and the kinds of number that a flag takes."""

import functools
from pathlib import Path
from typing import Annotated, Any

import typer

from houseedge._answers import BET, FEW, RISK, ROUNDS, TOP, VISITS
from houseedge._cli.numbers import read_count, read_money, read_share


def whole(meaning: str) -> Any:
    """A flag that takes a whole number."""
    return typer.Option(metavar="N", parser=read_count, help=meaning)


def money(meaning: str) -> Any:
    """A flag that takes an amount of money."""
    return typer.Option(metavar="MONEY", parser=read_money, help=meaning)


def _share(meaning: str, *, doubtful: float) -> Any:
    return typer.Option(metavar="SHARE", parser=functools.partial(read_share, doubtful=doubtful), help=meaning)


_ENDINGS = ".csv, .md, .xlsx, .html, .pdf, .json, .txt, .png or .svg"

Json = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]
Output = Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help=f"Also write {_ENDINGS}.")]
Top = Annotated[int, whole(f"How many lines of a ranked list to show. Default: {TOP}.")]
TopFew = Annotated[int, whole(f"How many lines of a ranked list to show. Default: {FEW}.")]
All = Annotated[bool, typer.Option("--all", help="Show every line of a ranked list.")]

Bet = Annotated[float | None, money("Money bet on a hand, to see amounts in money.")]
VisitBet = Annotated[float, money(f"Money bet on a hand. Default: {BET:g}.")]
Bankroll = Annotated[float | None, money("Money to play with, for the chance of ruin.")]
Rebate = Annotated[float, _share("Cashback on each bet, as 0.5% or 0.005. Default: none.", doubtful=0.05)]
Risk = Annotated[float, _share(f"The chance of ruin to find a bankroll for. Default: {RISK:.0%}.", doubtful=0.5)]

Rounds = Annotated[int, whole(f"Rounds in one visit. Default: {ROUNDS}.")]
Visits = Annotated[int, whole(f"Visits in a year, or in a trip. Default: {VISITS}.")]
Years = Annotated[int | None, whole("Deal this many years of visits, card by card.")]
Seed = Annotated[int | None, whole("Repeat an earlier run. Default: a new one, printed.")]
