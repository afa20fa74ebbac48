"""``houseedge bj simulate``, and the options of every command that deals shoes."""

import re
from decimal import Decimal
from pathlib import Path
from typing import Annotated

import typer

from houseedge._cli.bj_options import Bet, Legend, RuleWords, StrategyWords, joined, strategy_input
from houseedge._cli.common import Json, Output, example, show
from houseedge._cli.visit_options import Seed
from houseedge._support.errors import shown

EXAMPLES = example(
    'houseedge bj simulate "6D H17 DAS" --penetration 75% --rounds 1e8',
    'houseedge bj simulate "1D S17 NDAS SP2" --strategy optimal --years 10',
)
"""The command's epilog."""

_SCALES = {"": 1, "k": 10**3, "thousand": 10**3, "m": 10**6, "million": 10**6, "b": 10**9, "billion": 10**9}


def read_count(text: str | int) -> int:
    """A whole number, from 20000000, 20,000,000, 2e7 or 20M."""
    plain = re.sub(r"[\s_]|,(?=\d{3}(?!\d))", "", str(text)[:100].lower())
    found = re.fullmatch(r"(-?\d{1,30}(?:\.\d{1,30})?(?:e\+?\d{1,2})?)([a-z]*)", plain)
    unclear = re.fullmatch(r"\d+\.\d{3}", plain)  # 10.000 is ten thousand in much of the world.
    if (
        not found
        or unclear
        or found[2] not in _SCALES
        or (number := Decimal(found[1]) * _SCALES[found[2]]) != int(number)
    ):
        raise typer.BadParameter(f"{shown(text)} is not a whole number such as 20000000, 2e7 or 20M.")
    return int(number)


Penetration = Annotated[
    str | None, typer.Option(metavar="DEPTH", help="What is dealt before the cut card: 75%, 4.5/6 or 234 (cards).")
]
Seats = Annotated[int, typer.Option(metavar="N", help="Seats in play, 1 to 7. All play alike.")]
Workers = Annotated[int | None, typer.Option(metavar="N", help="Threads. Default: one for each processor.")]
Checkpoint = Annotated[Path | None, typer.Option(metavar="FILE", help="Keep progress here, and resume from it.")]
Cluster = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Deal on a Dask cluster, as tcp://HOST:8786.")]

__all__ = ["EXAMPLES", "Checkpoint", "Cluster", "Penetration", "Seats", "Seed", "Workers", "read_count", "simulate"]


def simulate(
    rules: RuleWords = None,
    strategy: StrategyWords = None,
    legend: Legend = None,
    rounds: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            parser=read_count,
            help="Rounds in all (default: 20M), or with --years in one visit (default: 50).",
        ),
    ] = None,
    penetration: Penetration = None,
    seats: Seats = 1,
    years: Annotated[int | None, typer.Option(metavar="N", help="Deal this many years of visits.")] = None,
    visits: Annotated[int | None, typer.Option(metavar="N", help="Visits in a year. Default: 365.")] = None,
    bet: Bet = None,
    seed: Seed = None,
    workers: Workers = None,
    checkpoint: Checkpoint = None,
    cluster: Cluster = None,
    json: Json = False,
    output: Output = None,
) -> None:
    """Deal real shoes: the edge at a cut card, or years of play.

    Without --penetration the shoe is shuffled before every round. Ctrl-C prints the figures so far.
    """
    from houseedge._answers import bj_simulate
    from houseedge._support.chunks import Running

    show(
        lambda: bj_simulate.simulate(
            joined(rules),
            strategy_input(strategy),
            legend=legend,
            rounds=rounds,
            penetration=penetration,
            seats=seats,
            seed=seed,
            years=years,
            visits=visits,
            bet=bet,
            running=Running(workers=workers, cluster=cluster, checkpoint=checkpoint),
        ),
        json,
        output,
        keeps_partial=True,
    )
