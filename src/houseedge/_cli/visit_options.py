"""The options that ``bj visits`` and ``vp visits`` share."""

import functools
from decimal import Decimal
from typing import Annotated

import typer

from houseedge._support.errors import shown

ROUNDS, VISITS, STAKE, REBATE, RISK = 50, 365, 1.0, 0.0, 0.05
"""The defaults, which are the answers' own."""


def read_share(text: str | float, *, doubtful: float) -> float:
    """A share of one, from ``0.5%`` or ``0.005``. A bare number from ``doubtful`` up is refused as unclear."""
    if not isinstance(text, str):
        return text
    digits = text.strip().removesuffix("%")
    try:
        number = Decimal(digits)
        share = float(number / 100 if "%" in text else number)
    except (ArithmeticError, ValueError):
        raise typer.BadParameter(f"{shown(text)} is neither a percentage (0.5%) nor a share of one (0.005).") from None
    if "%" not in text and share >= doubtful:
        choices = f"{share:g}% or {100 * share:g}%" if share <= 1 else f"{share:g}%"
        raise typer.BadParameter(f"{shown(text)} is unclear without a percent sign. Write {choices}.")
    return share


Rounds = Annotated[int, typer.Option(metavar="N", help="Rounds in one visit.")]
Visits = Annotated[int, typer.Option(metavar="N", help="Visits in a year.")]
Stake = Annotated[float, typer.Option("--bet", metavar="MONEY", help="Money bet on one hand.")]
Bankroll = Annotated[float | None, typer.Option(metavar="MONEY", help="Money to play with, for the chance of ruin.")]
Rebate = Annotated[
    float,
    typer.Option(
        metavar="SHARE",
        parser=functools.partial(read_share, doubtful=0.05),
        help="Cashback on each bet, as 0.5% or 0.005.",
        show_default=False,
    ),
]
Risk = Annotated[
    float,
    typer.Option(
        metavar="SHARE",
        parser=functools.partial(read_share, doubtful=0.5),
        help="The chance of ruin to find a bankroll for, as 5% or 0.05.",
    ),
]
Years = Annotated[int | None, typer.Option(metavar="N", help="Also deal this many years, card by card.")]
Seed = Annotated[int | None, typer.Option(metavar="N", help="Repeat an earlier run. Default: a new one, printed.")]
