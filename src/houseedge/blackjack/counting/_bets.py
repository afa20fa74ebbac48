"""Bets as users give them: a spread to make the best of, or a bet for each count. Loads no NumPy."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from houseedge._support.errors import InputError, real_number, shown, whole_number
from houseedge.blackjack.counting._system import FARTHEST_COUNT, with_plain_signs
from houseedge.risk import _limits

SPREAD, RISK, CHIP = "1-12", 0.05, 5.0
"""The defaults. The chip is that of a ramp whose least bet follows from the bankroll."""
WIDEST_SPREAD = 1000
_LEAST_MONEY, _MOST_MONEY = 0.01, 1e9
_AMOUNT = r"[$€£]?(\d{1,10}(?:\.\d{1,2})?)"
_FORMS = 'Give a spread such as 1-12, or count:bet pairs such as "0:1,2:4,3:8,4:12".'

Bets = str | Mapping[int, float]


@dataclass(frozen=True)
class Spread:
    """The least and the greatest bet."""

    least: float
    most: float
    sits_out: bool


@dataclass(frozen=True)
class Steps:
    """Counts in rising order, each with the bet from there up. The first bet also holds below its count."""

    steps: tuple[tuple[int, float], ...]

    def at(self, count: int) -> float:
        return next((bet for start, bet in reversed(self.steps) if start <= count), self.steps[0][1])


@dataclass(frozen=True)
class Betting:
    """All that decides a ramp and its risk. Amounts are money."""

    bets: Spread | Steps
    chip: float
    sized: bool
    """Whether a spread is to be scaled to the bankroll."""
    bankroll: float | None
    risk: float


def read_betting(
    bets: Bets = SPREAD,
    bet: float | None = None,
    bankroll: float | None = None,
    chip: float | None = None,
    risk: float = RISK,
) -> Betting:
    """``bets`` are multiples of ``bet``. Without one they are money, unless a bankroll is to size a spread from 1."""
    unit = 1.0 if bet is None else real_number("bet", bet, _LEAST_MONEY, _MOST_MONEY)
    funds = None if bankroll is None else real_number("bankroll", bankroll, _LEAST_MONEY, 1000 * _MOST_MONEY)
    step = None if chip is None else real_number("chip", chip, _LEAST_MONEY, _MOST_MONEY)
    plan, chance = _read_bets(bets, unit), _limits.risk(risk)
    if isinstance(plan, Steps):
        if step is not None:
            raise InputError("chip", "bets that are given by count are not rounded to chips. Leave the chip out.")
        return Betting(plan, unit, False, funds, chance)
    if bet is None and plan.least == 1 and (funds is not None or (step or 0) > 1):
        step = step or CHIP
        return Betting(Spread(step, step * plan.most, plan.sits_out), step, funds is not None, funds, chance)
    if step is not None and abs(plan.least / step - round(plan.least / step)) > 1e-9 * plan.least / step:
        raise InputError("chip", f"the least bet, {plan.least:,g}, cannot be made of chips of {step:,g}.")
    return Betting(plan, step or plan.least, False, funds, chance)


def _read_bets(bets: Bets, unit: float) -> Spread | Steps:
    if isinstance(bets, Mapping):
        return _steps(list(bets.items()), unit)
    if not isinstance(bets, str) or len(bets) > 10_000:
        raise InputError("bets", f"{shown(bets)} is not a spread or a mapping from count to bet. {_FORMS}")
    text = with_plain_signs(bets).lower().strip()
    if spread := re.fullmatch(rf"{_AMOUNT}\s*(?:-|to|\.\.)\s*{_AMOUNT}", "1-1" if text == "flat" else text):
        least, most = float(spread[1]) or 1.0, float(spread[2])
        if not 1 <= most / least <= WIDEST_SPREAD:
            raise InputError("bets", f"in {shown(bets)} the top bet must be 1 to {WIDEST_SPREAD:,} times the least.")
        return Spread(least * unit, most * unit, sits_out=not float(spread[1]))
    item = rf"([+-]?\d{{1,4}})\+?\s*[:=]\s*{_AMOUNT}"
    if not re.fullmatch(rf"{item}(?:[\s,;]+{item})*[\s,;]*", text):
        raise InputError("bets", f"{shown(bets)} is not a way to bet. {_FORMS}")
    pairs = [(int(count), float(bet)) for count, bet in re.findall(item, text)]
    if len(pairs) == 1:
        count, bet = pairs[0]
        choices = f"Write {count}-{bet:g} for a spread, or give bets for two counts or more."
        raise InputError("bets", f"{shown(bets)} may be a spread or one count's bet. {choices}")
    return _steps(pairs, unit)


def _steps(pairs: list[tuple[int, float]], unit: float) -> Steps:
    steps: dict[int, float] = {}
    for count, bet in pairs:
        if whole_number("bets", count, -FARTHEST_COUNT, FARTHEST_COUNT) in steps:
            raise InputError("bets", f"there are two bets for the count {count:+}.")
        steps[int(count)] = unit * real_number("bets", bet, 0, _MOST_MONEY)
    placed = [bet for bet in steps.values() if bet]
    if not placed:
        raise InputError("bets", "every round is sat out. Give a bet above 0 for some count.")
    if max(placed) > WIDEST_SPREAD * min(placed):
        raise InputError("bets", f"the top bet must be at most {WIDEST_SPREAD:,} times the least.")
    return Steps(tuple(sorted(steps.items())))
