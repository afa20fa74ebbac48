"""``houseedge vp``."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from houseedge._answers import EVERY, TOP
from houseedge._cli import visit_options as usual
from houseedge._cli import vp_card
from houseedge._cli.common import All, Json, Output, Top, example, group, show
from houseedge._cli.visit_options import Bankroll, Rebate, Risk, Rounds, Seed, Stake, Visits, Years
from houseedge._cli.vp_options import Bet, Coins, GameWords, Royal, game_input
from houseedge._support.errors import InputError

app = group("Video poker: holds, paybacks, strategy cards and risk.", 'houseedge vp hand "2h 2d 5c 8s Tc" "9/6 JoB"')


@app.command(
    epilog=example(
        'houseedge vp hand "2h 2d 5c 8s Tc" --hold "2h 2d"', 'houseedge vp hand "2s Kc Jc 2d 7h" FPDW --all'
    ),
)
def hand(
    cards: Annotated[str, typer.Argument(metavar="CARDS", help="The five cards dealt. The joker is Jk.")],
    game: GameWords = None,
    hold: Annotated[
        str | None, typer.Option(metavar="CARDS", help='Judge a hold or a hint: "2h 2d", "1 2", HH---, all or none.')
    ] = None,
    bet: Bet = None,
    coins: Coins = None,
    royal: Royal = None,
    top: Top = 5,
    every: All = False,
    json: Json = False,
    output: Output = None,
) -> None:
    """What to hold, and whether a machine's hint is right."""
    from houseedge._answers import vp_hand

    words = [cards, *(game or [])]
    size = 5 if len(cards) <= len("joker,") else 1  # Cards without quotes come as five words.
    dealt, table = " ".join(words[:size]), game_input(words[size:])
    top = 32 if every else top
    show(lambda: vp_hand.hand(dealt, table, hold=hold, bet=bet, coins=coins, royal=royal, top=top), json, output)


@app.command(
    epilog=example(
        'houseedge vp payback "9/6 JoB"',
        "houseedge vp payback 800-50-25-8-5-4-3-2-1 --royal 9000",
        "houseedge vp payback NSUD --coins 1",
    )
)
def payback(
    game: GameWords = None,
    coins: Coins = None,
    royal: Royal = None,
    bet: Bet = None,
    json: Json = False,
    output: Output = None,
) -> None:
    """What a pay table returns, and whether it can be beaten."""
    from houseedge._answers import vp_payback

    show(lambda: vp_payback.payback(game_input(game), coins=coins, royal=royal, bet=bet), json, output)


@app.command(
    epilog=example(
        'houseedge vp visits "9/6 JoB" --rounds 600 --bet 1.25 --bankroll 2000',
        "houseedge vp visits FPDW --lines 10 --rebate 0.25% --years 5",
    )
)
def visits(
    game: GameWords = None,
    rounds: Rounds = usual.ROUNDS,
    visits: Visits = usual.VISITS,
    lines: Annotated[int, typer.Option(metavar="N", help="Hands drawn to one deal, up to 100. Each takes --bet.")] = 1,
    bet: Stake = usual.STAKE,
    bankroll: Bankroll = None,
    rebate: Rebate = usual.REBATE,
    risk: Risk = usual.RISK,
    years: Years = None,
    seed: Seed = None,
    coins: Coins = None,
    royal: Royal = None,
    json: Json = False,
    output: Output = None,
) -> None:
    """A year at the machine: days won and lost, swings and ruin."""
    from houseedge._answers import vp_visits

    show(
        lambda: vp_visits.visits(
            game_input(game),
            rounds=rounds,
            visits=visits,
            lines=lines,
            bet=bet,
            bankroll=bankroll,
            rebate=rebate,
            risk=risk,
            years=years,
            seed=seed,
            coins=coins,
            royal=royal,
        ),
        json,
        output,
    )


@app.command(
    epilog=example('houseedge vp audit log.csv "9/6 JoB" --bet 1.25', "houseedge vp audit log.txt --columns deal,hint")
)
def audit(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A log as CSV, xlsx or text; - for standard input.")],
    game: GameWords = None,
    columns: Annotated[
        str | None,
        typer.Option(metavar="NAMES", help="Each column in turn: deal, hold, discard, hint, final, or - for another."),
    ] = None,
    bet: Bet = None,
    coins: Coins = None,
    royal: Royal = None,
    top: Top = TOP,
    every: All = False,
    json: Json = False,
    output: Output = None,
) -> None:
    """Judge a log of play: errors, hints, luck and a fair deck.

    A row has a deal, and may have the hold taken, the machine's hint and the final hand, as in
    Ah Kh 7c 4d 2s,HH---,Ah Kh As 9d 9c.
    """
    from houseedge._answers import vp_audit

    if output is not None and output.exists() and Path(file).exists() and output.samefile(file):
        raise InputError("output", f"{output} is the log itself, which would be lost. Choose another name.")
    if file == "-" and sys.stdin.isatty():
        print("Paste the log, then press Ctrl-D.", file=sys.stderr)
    log, top = sys.stdin.buffer if file == "-" else Path(file), EVERY if every else top
    show(
        lambda: vp_audit.audit(log, game_input(game), columns=columns, bet=bet, coins=coins, royal=royal, top=top),
        json,
        output,
    )


app.command(epilog=vp_card.EXAMPLES)(vp_card.card)


@app.command(epilog=example("houseedge vp games"))
def games(json: Json = False, output: Output = None) -> None:
    """The games that have ids, by payback."""
    from houseedge._answers import vp_games

    show(vp_games.games, json, output)
