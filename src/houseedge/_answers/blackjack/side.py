"""``bj side``: what a side bet costs beside the main bet, or all of them ranked."""

import math
from typing import Any

from houseedge import blackjack as bj
from houseedge._answers import ROUNDS_PER_HOUR
from houseedge._answers.blackjack import side_count, side_tables
from houseedge._answers.blackjack.inputs import Setup, read_setup
from houseedge._answers.blackjack.side_inputs import (
    SideInput,
    Stakes,
    named,
    read_side,
    read_stakes,
    side_fields,
    side_understood,
)
from houseedge._answers.inputs import check_rounds_per_hour
from houseedge._report import cells
from houseedge._report.model import Block, Cell, Headline, Report, Rows, Table, Text
from houseedge._support.cautions import caution
from houseedge._support.errors import InputError


def side(
    side: SideInput | None = None,
    rules: str | None = None,
    *,
    seen: str | None = None,
    bet: float | None = None,
    stake: float | None = None,
    jackpot: float | None = None,
    rounds_per_hour: float = ROUNDS_PER_HOUR,
    effects: bool = False,
    count: bool = False,
    penetration: str | None = None,
    system: str | None = None,
    level: int | None = None,
    seats: int | None = None,
    rounds: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
) -> Report:
    """One bet's exact figures; or, with no bet, those of all that are known. Any setting of a count asks for one."""
    setup = read_setup(rules)
    stakes = read_stakes(side, bet, stake, jackpot)
    pace = check_rounds_per_hour(rounds_per_hour)
    if side is None:
        _refuse("this is for one side bet. Name it.", bet=bet, stake=stake, jackpot=jackpot, effects=effects or None)
        if pace != ROUNDS_PER_HOUR:
            caution("The list of side bets has no figures by the hour. Name one for `rounds_per_hour` to count.")
    if count or any(setting is not None for setting in (penetration, system, level, seats, rounds, seed)):
        _refuse("a count deals whole shoes from the shuffle. Leave out the cards seen.", seen=seen)
        usual_rounds = side_count.ROUNDS_FOR_EACH if side is None else side_count.ROUNDS
        counting = side_count.read_counting(
            setup,
            penetration=penetration,
            system=system,
            level=level,
            seats=seats,
            rounds=usual_rounds if rounds is None else rounds,
            seed=seed,
            workers=workers,
        )
        if side is None:
            return side_count.ranking(setup, counting)
        return side_count.one_bet(setup, read_side(side), counting, stakes, pace)
    if side is None:
        return _ranking(setup, seen)
    odds = bj.side_bet(read_side(side), setup.rules, seen, jackpot=stakes.jackpot_in_stakes)
    return _one_bet(setup, odds, stakes, pace, seen, effects=effects, own=not isinstance(side, str))


def _refuse(reason: str, **fields: object) -> None:
    """If any of these was given."""
    for field, value in fields.items():
        if value is not None:
            raise InputError(field, reason)


def _one_bet(
    setup: Setup, odds: "bj.SideOdds", stakes: Stakes, pace: float, seen: str | None, *, effects: bool, own: bool
) -> Report:
    main_ev = _main_ev(odds)
    hourly = pace * stakes.stake * odds.offered * odds.ev
    main_hourly = None if main_ev is None else pace * stakes.bet * main_ev
    data: dict[str, Any] = {
        **side_tables.odds_fields(odds),
        "main_ev": main_ev,
        "money_an_hour": hourly,
        "main_money_an_hour": main_hourly,
    }
    blocks: list[Block] = [_beside_the_main_bet(odds, main_ev, stakes, pace), side_tables.lines_table(odds)]
    if own:
        blocks.append(side_tables.meanings_table(odds))
    if effects:
        data["removal_effects"], table = side_tables.removal_effects(odds)
        blocks.append(table)
    if odds.cards_left is not None and not seen:
        blocks.append(Text("To see whether counting can beat it, add `count`.", "muted"))
    figures: list[tuple[str, Cell | str]] = [("Side bet, money an hour", cells.money(hourly, signed=True))]
    if main_hourly is not None:
        figures.append(("Main bet, money an hour", cells.money(main_hourly, signed=True)))
    if odds.break_even_jackpot is not None:
        figures.append(("Break-even jackpot", cells.money(odds.break_even_jackpot * stakes.stake)))
    money = f"{stakes.words}; {pace:,g} rounds an hour"
    return Report(
        name="bj side",
        title=f"{setup.name} side bet: {odds.bet.name}",
        understood=[side_understood(odds), *setup.understood, *_seen(odds, seen), ("Money", money)],
        inputs={**setup.inputs, **side_fields(odds), **stakes.inputs, **_shoe(odds, seen), "rounds_per_hour": pace},
        exact=True,
        method=_method(odds, seen),
        data=data,
        blocks=blocks,
        headline=Headline(
            _verdict(odds, main_ev, stakes),
            f"{odds.bet}, {setup.brief}",
            "good" if odds.ev > 0 else "bad",
            figures,
        ),
    )


def _ranking(setup: Setup, seen: str | None) -> Report:
    ranked = bj.side_bets(setup.rules, seen)
    best, worst = ranked[0], ranked[-1]
    main_ev = _main_ev(best)
    if best.ev > 0:
        verdict = f"You have the edge on {best.bet}: it wins {best.ev:.2%} of its stake from this shoe."
    else:
        main = "" if main_ev is None else f" The main game {_main_in_words(main_ev)}."
        finding = "The house has the edge on every side bet" if best.ev < 0 else "You have the edge on no side bet"
        verdict = (
            f"{finding} at its common pays. They cost from {-best.ev:z.2%} ({best.bet.name}) to {-worst.ev:.2%} "
            f"({worst.bet.name}).{main}"
        )
    table = side_tables.ranking_table(ranked, main_ev)
    return Report(
        name="bj side",
        title=f"{setup.name}: side bets ranked",
        understood=[*setup.understood, *_seen(best, seen)],
        inputs={**setup.inputs, **_shoe(best, seen)},
        exact=True,
        method=_method(best, seen),
        data={"main_ev": main_ev, "bets": [side_tables.odds_fields(odds) for odds in ranked]},
        blocks=[table],
        headline=Headline(verdict, setup.brief, "good" if best.ev > 0 else "bad"),
    )


def _main_ev(odds: "bj.SideOdds") -> float | None:
    """By basic strategy, from the same shoe. None if that has too few cards for a whole round."""
    try:
        return bj.analyze(odds.rules, odds.shoe).price("basic").ev
    except InputError:
        return None


def _main_in_words(main_ev: float) -> str:
    return f"costs {-main_ev:.2%}" if main_ev < 0 else f"wins {main_ev:.2%}"


def _verdict(odds: "bj.SideOdds", main_ev: float | None, stakes: Stakes) -> str:
    if odds.ev > 0:
        return f"{named(odds)} is worth making: it wins {odds.ev:.2%} of its stake on average."
    if odds.break_even_jackpot is not None:
        meter = f"{odds.break_even_jackpot * stakes.stake:,.0f} for a stake of {stakes.stake:,.10g}"
        until = f"It is not worth it until the jackpot is {meter}."
        return f"{named(odds)} loses {-odds.ev:z.2%} of its stake. {until}"
    if odds.ev == 0:
        return f"{named(odds)} is a fair bet: on average it neither wins nor loses."
    keeps = f"{named(odds)} is not worth it: the house keeps {-odds.ev:.2%} of it"
    if main_ev is None:
        return f"{keeps}."
    times = side_tables.times_the_main(odds.ev, main_ev)
    if times is None or times < 1:
        return f"{keeps}. The main game {_main_in_words(main_ev)}."
    return f"{keeps}, {times:,.1f} times the main game's {-main_ev:.2%}."


def _beside_the_main_bet(odds: "bj.SideOdds", main_ev: float | None, stakes: Stakes, pace: float) -> Table:
    def row(name: str, ev: float, stake: float, offered: float) -> list[Cell | str]:
        hourly = cells.money(pace * offered * stake * ev, signed=True)
        return [name, cells.percent(-ev), cells.money(stake), cells.value(stake * ev, 4), hourly]

    rows: Rows = [row(odds.bet.name, odds.ev, stakes.stake, odds.offered)]
    if main_ev is not None:
        rows.append(row("Main bet, basic strategy", main_ev, stakes.bet, 1))
    note = (
        f"It hits {odds.hit_rate:.4%} of the time. Its variance is {odds.variance:,.4f}, and its standard deviation "
        f"{math.sqrt(odds.variance):,.4f} stakes."
    )
    if odds.offered < 1:
        note += f" It is offered in {odds.offered:.2%} of rounds."
    return Table("", ["Bet", "House edge", "Stake", "Money a bet", "Money an hour"], rows, note)


def _seen(odds: "bj.SideOdds", seen: str | None) -> list[tuple[str, str]]:
    if not seen or odds.cards_left is None:
        return []
    return [("Shoe", f"{odds.cards_left:,} cards left, after those seen")]


def _shoe(odds: "bj.SideOdds", seen: str | None) -> dict[str, Any]:
    return {"seen": seen, "shoe": odds.shoe}


def _method(odds: "bj.SideOdds", seen: str | None) -> str:
    if odds.cards_left is None:
        return "Exact, over every deal."
    return f"Exact, over every deal from {'this' if seen else 'a freshly shuffled'} shoe."
