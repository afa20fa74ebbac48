"""``houseedge vp``."""

from typing import Annotated

import typer

from houseedge._cli import visit_options as usual
from houseedge._cli.common import All, Json, Output, Top, example, group, show
from houseedge._cli.visit_options import Bankroll, Rebate, Risk, Rounds, Seed, Stake, Visits, Years
from houseedge._cli.vp_options import Bet, Coins, GameWords, Royal, game_input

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


@app.command(epilog=example("houseedge vp games"))
def games(json: Json = False, output: Output = None) -> None:
    """The games that have ids, by payback."""
    from houseedge._answers import vp_games

    show(vp_games.games, json, output)
