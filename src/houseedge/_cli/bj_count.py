"""``houseedge bj count``."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from houseedge._answers import EVERY, ROUNDS_PER_HOUR
from houseedge._cli.bj_options import RoundsPerHour, RuleWords, joined
from houseedge._cli.bj_simulate import Checkpoint, Cluster, Seats, Workers, read_count
from houseedge._cli.common import Json, Output, example, show
from houseedge._cli.visit_options import RISK, Bankroll, Risk, Seed
from houseedge._support.errors import InputError

if TYPE_CHECKING:
    from houseedge._report.model import Report

EXAMPLES = example(
    'houseedge bj count "6D H17 DAS LS" --bets 1-12 --bankroll 10000',
    'houseedge bj count "2D H17" --system zen --indices --all -o zen.csv',
    'houseedge bj count "6D S17" --systems',
)
"""The command's epilog."""

_SYSTEMS = "hi-lo (default), ko, red-7, hi-opt-1, hi-opt-2, omega-2, zen, halves, or ten tags, ace first."
_BETS = 'A spread (default: 1-12; 0-12 may sit out), or count:bet pairs as in "0:1,2:4,4:12".'


def count(
    rules: RuleWords = None,
    indices: Annotated[bool, typer.Option("--indices", help="Show only the index plays. -o saves them.")] = False,
    systems: Annotated[bool, typer.Option("--systems", help="Compare the systems, with effects of removal.")] = False,
    system: Annotated[str | None, typer.Option(metavar="NAME|TAGS", help=_SYSTEMS)] = None,
    penetration: Annotated[
        str | None, typer.Option(metavar="DEPTH", help="Dealt before the cut card: 75% (default), 4.5/6 or 234.")
    ] = None,
    bets: Annotated[str | None, typer.Option("--bets", "--spread", metavar="RAMP", help=_BETS)] = None,
    bankroll: Bankroll = None,
    bet: Annotated[
        float | None, typer.Option(metavar="MONEY", help="A bet of 1 in --bets. Default: sized to the bankroll.")
    ] = None,
    chip: Annotated[
        float | None, typer.Option(metavar="MONEY", help="Bets are whole chips. Default: the least bet, or 5.")
    ] = None,
    risk: Risk = RISK,
    top: Annotated[int | None, typer.Option(metavar="N", help="Use the N best indices. Default: 18.")] = None,
    every: Annotated[bool, typer.Option("--all", help="Use every index.")] = False,
    plays: Annotated[Path | None, typer.Option(metavar="FILE", help="Use the indices in this file.")] = None,
    rounding: Annotated[str | None, typer.Option(metavar="HOW", help="floor (default), truncate or round.")] = None,
    decks_to: Annotated[
        str | None, typer.Option(metavar="STEP", help="Decks left: exact (default), quarter, half or whole.")
    ] = None,
    start: Annotated[int | None, typer.Option(metavar="N", help="An unbalanced count after a shuffle.")] = None,
    seats: Seats = 1,
    rounds: Annotated[
        int | None,
        typer.Option(metavar="N", parser=read_count, help="Default: 20M, or 200M with --bankroll or --bet."),
    ] = None,
    rounds_per_hour: RoundsPerHour = ROUNDS_PER_HOUR,
    seed: Seed = None,
    workers: Workers = None,
    checkpoint: Checkpoint = None,
    cluster: Cluster = None,
    json: Json = False,
    output: Output = None,
) -> None:
    """Card counting: index plays, a bet ramp, its win and its risk.

    Finds the table's best index plays, deals shoes with them, and prices the best ramp or your own. Ctrl-C prints
    the figures so far.
    """
    from houseedge._answers import bj_count
    from houseedge._support.chunks import Running
    from houseedge._support.files import Upload, read_bytes
    from houseedge.blackjack.counting._index_file import SIZE_LIMIT

    def answer() -> "Report":
        if indices and systems:
            raise InputError("--indices", "it cannot go with --systems. Ask for one at a time.")
        return bj_count.count(
            joined(rules),
            "indices" if indices else "systems" if systems else "results",
            system=system,
            rounding=rounding,
            decks_to=decks_to,
            start=start,
            plays=None if plays is None else Upload(str(plays), read_bytes(plays, SIZE_LIMIT)),
            top=EVERY if every else top,
            penetration=penetration,
            seats=seats,
            bets=bets,
            bet=bet,
            chip=chip,
            bankroll=bankroll,
            risk=risk,
            rounds=rounds,
            rounds_per_hour=rounds_per_hour,
            seed=seed,
            running=Running(workers=workers, cluster=cluster, checkpoint=checkpoint),
        )

    show(answer, json, output, keeps_partial=not (indices or systems))
