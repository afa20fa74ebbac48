"""``vp payback``: what a pay table returns under optimal play, where that comes from, and whether it can be beaten."""

import math
from dataclasses import asdict
from fractions import Fraction
from typing import Any, Unpack

from houseedge import videopoker as vp
from houseedge._answers import HANDS_PER_HOUR, HOURS, REBATE, RISK
from houseedge._answers.videopoker import money
from houseedge._answers.videopoker.inputs import (
    FULL_BET,
    GameInput,
    Machine,
    Options,
    line_entries,
    line_pays,
    meanings_tables,
    pay_cell,
    read_machine,
)
from houseedge._report import cells
from houseedge._report.model import Block, Cell, Facts, Headline, Report, Rows, Table
from houseedge._support.cautions import caution
from houseedge._support.errors import InputError


def payback(
    game: GameInput = None,
    *,
    bet: float | None = None,
    rebate: float = REBATE,
    points: float = 0.0,
    point_multiplier: float = 1.0,
    comps: float = 0.0,
    hands_per_hour: float = HANDS_PER_HOUR,
    hours: float = HOURS,
    risk: float = RISK,
    threshold: float | None = None,
    details: bool = False,
    **options: Unpack[Options],
) -> Report:
    """A game's exact figures; and with a denomination or a ``bet``, what they come to in money."""
    machine = read_machine(game, **options)
    bet = machine.bet(bet)
    rewards = vp.Rewards(rebate=rebate, points=points, point_multiplier=point_multiplier, comps=comps)
    hands_per_hour = money.check_pace(hands_per_hour)
    if threshold is not None and bet is None:
        raise InputError("threshold", "it is an amount of money, so the coin size is needed. Give `denomination`.")

    if bet is None and (hands_per_hour, hours, risk) != (HANDS_PER_HOUR, HOURS, RISK):
        caution("`hands_per_hour`, `hours` and `risk` change only amounts of money. Give `denomination` to see those.")
    result = vp.analyze(machine.game)
    data = _figures(machine, result, rewards, bet)
    blocks: list[Block] = [*meanings_tables(machine.game)]
    data["money"] = None
    if bet is not None:
        coin = Fraction(str(bet)) / machine.coins
        earned = vp.earnings(
            machine.full_bet, coin, rewards=rewards, hands_per_hour=hands_per_hour, coins=machine.coins
        )
        data["money"] = money.hour_data(earned) | _risk_data(earned, hours, risk, threshold)
        blocks += [money.hour_facts(earned), _risk_facts(data["money"], hours, risk, threshold)]
    blocks.append(_final_table(result, data["lines"]))
    if details:
        blocks += [_facts(data), _dealt_table(data["lines"], data["deals"]), _class_table(data["classes"])]
    method = (
        f"Exact, if the machine deals from a fairly shuffled deck: the best of 32 holds for each of {data['deals']:,} "
        "deals, over every draw."
    )
    if data["money"] and (data["money"]["bankroll_error"] or data["money"]["lasting_bankroll_error"]):
        method += money.BANKROLL_ERROR
    plan = {"hands_per_hour": hands_per_hour, "hours": hours, "risk": risk, "threshold": threshold}
    return Report(
        name="vp payback",
        title="Video poker: payback under optimal play",
        headline=_headline(machine, result.payback, rewards, data, threshold),
        understood=[*machine.understood, *machine.stake(bet), *money.rewards_understood(rewards)],
        inputs={**machine.inputs, "bet": bet, **asdict(rewards), **plan},
        exact=True,
        method=method,
        data=data,
        blocks=blocks,
    )


def _figures(machine: Machine, result: "vp.Analysis", rewards: "vp.Rewards", bet: float | None) -> dict[str, Any]:
    dealt = result.dealt
    deals = sum(dealt.values())
    lines = _lines(result, dealt)
    paid = [line for line in lines if line["pays"]]
    at_full_bet = result if machine.coins == FULL_BET else vp.analyze(machine.full_bet)
    try:
        break_even = vp.break_even(machine.full_bet, rewards)
    except InputError:  # The game has no royal, or one that cannot be made.
        break_even = None
    return {
        "payback": float(result.payback),
        "payback_fraction": str(result.payback),
        "total_return": float(result.payback + rewards.total),
        "ev": float(result.payback - 1),
        "ev_money": None if bet is None else float(result.payback - 1) * bet,
        "beatable": result.payback + rewards.total > 1,
        "variance": result.variance,
        "sd": math.sqrt(result.variance),
        "covariance": result.covariance,
        "win_chance": float(sum(result.probabilities[line["name"]] for line in paid)),
        "break_even_royal": break_even,
        "full_bet_payback": float(at_full_bet.payback),
        "deals": deals,
        "dealt_win_chance": sum(line["dealt"] for line in paid) / deals,
        "lines": lines,
        "classes": result.hold_kinds().records(),
    }


def _risk_data(earned: "vp.Earnings", hours: float, risk: float, threshold: float | None) -> dict[str, Any]:
    for_a_visit = earned.bankroll(risk, hours)
    for_ever = earned.bankroll(risk)
    chance = None if threshold is None else float(earned.chance_of_at_least(threshold))
    return {
        "bankroll": float(for_a_visit),
        "bankroll_error": for_a_visit.error,
        "lasting_bankroll": float(for_ever) if math.isfinite(for_ever) else None,
        "lasting_bankroll_error": for_ever.error,
        "threshold_chance": chance,
        "threshold_hours": 1 / chance / earned.hands_per_hour if chance else None,
    }


def _risk_facts(data: dict[str, Any], hours: float, risk: float, threshold: float | None) -> Facts:
    lasting = data["lasting_bankroll"] or math.inf
    items: list[tuple[str, Cell | str]] = [
        (
            f"Bankroll for {hours:,g} hour{'' if hours == 1 else 's'}",
            money.bankroll_cell(data["bankroll"], data["bankroll_error"]),
        ),
        ("Bankroll for ever", money.bankroll_cell(lasting, data["lasting_bankroll_error"])),
    ]
    if threshold is not None:
        items.append(_large_pays(data, threshold))
    return Facts(f"At a {100 * risk:g}% risk of ruin", items)


def _large_pays(data: dict[str, Any], threshold: float) -> tuple[str, Cell]:
    often = cells.one_in(data["threshold_chance"])
    if data["threshold_hours"]:
        often = Cell(f"{often.text}, or once in {data['threshold_hours']:,.1f} hours", often.value)
    return f"Hands that pay {cells.money(threshold).text} or more", often


def _headline(
    machine: Machine, returned: Fraction, rewards: "vp.Rewards", data: dict[str, Any], threshold: float | None
) -> Headline:
    verdict, tone = money.verdict(returned, rewards)
    figures: list[tuple[str, Cell | str]] = []
    if data["money"]:
        figures.append(("An hour's mean result", cells.money(data["money"]["per_hour"], signed=True)))
    if threshold is not None:
        figures.append(_large_pays(data["money"], threshold))
    if machine.coins < FULL_BET:
        figures.append(("Payback at five coins", cells.percent(data["full_bet_payback"])))
    if coins := data["break_even_royal"]:
        amount = f", or {cells.money(coins * machine.denomination).text}" if machine.denomination else ""
        figures.append(("Break-even royal", Cell(f"{coins:,} coins for a five-coin bet{amount}", coins)))
    figures.append(("Variance, bets squared", cells.number(data["variance"], 2)))
    return Headline(machine.hedged(verdict) + machine.doubt(returned), machine.brief, tone, figures[:3])


def _lines(result: "vp.Analysis", dealt: dict[str, int]) -> list[dict[str, Any]]:
    lines = line_entries(result.game)
    for line, pay in zip(lines, line_pays(result.game), strict=True):
        chance = result.probabilities[line["name"]]
        count = dealt[line["name"]]
        contribution = chance * pay
        line.update(
            probability=float(chance),
            probability_fraction=str(chance),
            one_in=float(1 / chance) if chance else None,
            contribution=float(contribution),
            share=float(contribution / result.payback) if result.payback else 0.0,
            dealt=count,
            dealt_probability=count / sum(dealt.values()),
        )
    return lines


def _facts(data: dict[str, Any]) -> Facts:
    items: list[tuple[str, Cell | str]] = [
        ("Payback", cells.percent(data["payback"], 6, "strong")),
        ("As a fraction", data["payback_fraction"]),
        ("Hands that win something", cells.percent(data["win_chance"])),
        ("Deals that win as dealt", cells.percent(data["dealt_win_chance"])),
        ("Variance, bets squared", cells.number(data["variance"], 6)),
        ("Standard deviation, in bets", cells.number(data["sd"], 6)),
        ("Covariance between lines", cells.number(data["covariance"], 6)),
    ]
    if data["ev_money"] is not None:
        items.append(("Money per 1,000 hands", cells.money(1000 * data["ev_money"], signed=True)))
    return Facts("In full", items)


def _one_in(chance: float) -> Cell | str:
    return cells.number(1 / chance, 2) if chance else "never"


def _final_table(result: "vp.Analysis", lines: list[dict[str, Any]]) -> Table:
    rows: Rows = [
        [
            line["title"],
            pay_cell(pay),
            cells.number(line["probability"], 8),
            _one_in(line["probability"]),
            cells.percent(line["contribution"]),
            cells.percent(line["share"], 2),
        ]
        for line, pay in zip(lines, line_pays(result.game), strict=True)
    ]
    columns = ["Final hand", "Pays", "Probability", "One in", "Returns", "Share"]
    return Table("After the draw", columns, rows)


def _dealt_table(lines: list[dict[str, Any]], deals: int) -> Table:
    rows: Rows = [
        [
            line["title"],
            cells.number(line["dealt"]),
            cells.number(line["dealt_probability"], 8),
            _one_in(line["dealt_probability"]),
        ]
        for line in lines
    ]
    rows.append(["all deals", cells.number(deals, tone="strong")])
    return Table("As dealt", ["Dealt hand", "Deals", "Probability", "One in"], rows)


def _class_table(classes: list[dict[str, Any]]) -> Table:
    rows: Rows = [
        [
            each["name"],
            cells.number(each["deals"]),
            cells.percent(each["probability"]),
            cells.number(each["ev"], 4),
            cells.percent(each["contribution"]),
        ]
        for each in classes
    ]
    note = "Value is the mean of bets returned where that hold is best. The order is not a strategy."
    return Table("What optimal play holds", ["Hold", "Deals", "Frequency", "Value", "Returns"], rows, note)
