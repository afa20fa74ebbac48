"""What decides a ramp: the bets or limits, the bankroll and the risk. Loads no NumPy."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from houseedge._support.cautions import caution
from houseedge._support.errors import InputError, real_number, whole_number
from houseedge._support.numerals import amount, percentage, signed
from houseedge.blackjack.counting._bet_text import (
    LEAST_MONEY,
    MOST_MONEY,
    ONE_SPOT,
    Bets,
    Spots,
    Spread,
    Steps,
    read_bets,
    read_limits,
    read_spots,
)
from houseedge.risk import _limits

SPREAD, RISK, CHIP = "1-12", 0.05, 5.0
"""The defaults. The chip is that of a ramp whose least bet follows from the bankroll."""
MOST_STEPS = 20
_LOOKS_LIKE_MONEY = 5
"""A spread that starts this high is likelier to be money than multiples of a bet."""
_REAL_CHIPS = (1000, 500, 100, 25, 5, 1, 0.5, 0.25, 0.05, 0.01)

Aim = Literal["given", "score", "sized", "limits"]


@dataclass(frozen=True, init=False)
class Betting:
    """How a counter bets. Amounts are money, on each spot.

    ``bets`` are a spread such as "1-12", within which the ramp of highest SCORE is found; "0-12" may also sit out.
    Or they are bets by count, as {0: 1, 2: 4} or "0:1,2:4,3:2x8": each holds from its count up, the first holds
    below too, 0 sits out, and 2x8 is two spots of 8. They are multiples of ``bet``. With a ``bankroll`` and no
    ``bet``, a spread from 1 starts at the most chips that keep the chance of ruin within ``risk``.

    ``limits`` such as "25-1000" take the place of ``bets``: the ramp is then the one that wins most at that risk.
    ``kelly`` takes the place of the risk: 0.5 bets half as much as makes the bankroll grow fastest. A ramp that is
    found is made of whole ``chip``s, and has at most ``steps`` different bets. ``spots`` is 2, or "2 from +3".

    >>> print(Betting(limits="25-1000", bankroll=40_000, steps=4))
    the best within limits of 25 to 1,000 at a 5% risk, in at most 4 steps, in chips of 25
    """

    aim: Aim
    """Whether the bets are given; or found for SCORE, for SCORE and then sized to the bankroll, or within limits."""
    bets: Spread | Steps = field(repr=False)
    spots: Steps = field(repr=False)
    chip: float
    bankroll: float | None
    risk: float
    """With ``kelly``, the chance of ruin at that fraction if the bets never change."""
    kelly: float | None
    steps: int | None
    _given: Mapping[str, Any] = field(compare=False)

    def __init__(
        self,
        bets: Bets | None = None,
        *,
        bet: float | None = None,
        bankroll: float | None = None,
        chip: float | None = None,
        risk: float | None = None,
        limits: str | tuple[float, float] | None = None,
        kelly: float | None = None,
        steps: int | None = None,
        spots: Spots | None = None,
    ) -> None:
        asked = {"bets": bets, "bet": bet, "bankroll": bankroll, "chip": chip, "risk": risk, "limits": limits}
        asked |= {"kelly": kelly, "steps": steps, "spots": spots}
        given = {name: value for name, value in asked.items() if value is not None}
        for name, value in {**_checked(given), "_given": given}.items():
            object.__setattr__(self, name, value)

    def at(self, count: int) -> float:
        """The bet on each spot at a count, where bets were given by count. A ramp that is found is ``Ramp.bets``."""
        if not isinstance(self.bets, Steps):
            raise InputError("bets", "a spread has no bet for each count until a run has found its ramp.")
        return self.bets.at(count)

    def spots_at(self, count: int) -> int:
        """The spots that are played at a count."""
        return int(self.spots.at(count))

    @property
    def in_money(self) -> bool:
        """Whether the bets are real amounts, and not multiples of a least bet of 1."""
        return self.bets.least != 1 or self.bankroll is not None

    def check_trip(self, hours: float | None, *, goal: float | None = None, stop_loss: float | None = None) -> None:
        """Refuse a trip that ``Ramp.trip`` would, or without hours one that ``Ramp.goal`` would, before any dealing."""
        _limits.check_ends(self.bankroll, goal, stop_loss)
        if hours is not None:
            _limits.rounds_in(hours, 1)
        elif goal is None:
            raise InputError("stop_loss", "say how long the trip is. Add `hours`, or a `goal`.")
        elif self.bankroll is None:
            raise InputError("goal", "say what may end the trip first. Add `bankroll` or `hours`.")

    @property
    def brief(self) -> str:
        """For a table's cell: the spread, or the bets as they were given."""
        return str(self._given.get("limits") or self._given.get("bets", SPREAD))

    def __str__(self) -> str:
        spots = "" if self.spots.most == 1 else f"; {_steps_in_words(self.spots, _spots_in_words)}"
        if isinstance(self.bets, Steps):
            return _steps_in_words(self.bets, amount) + spots
        span = f"{amount(self.bets.least)} to {amount(self.bets.most)}"
        safety = f"{percentage(self.risk)} risk" if self.kelly is None else f"Kelly fraction of {self.kelly:g}"
        aims = {
            "score": f"the best spread of {span}",
            "sized": f"the best spread of 1 to {self.bets.most / self.bets.least:g}, sized for a {safety}",
            "limits": f"the best within limits of {span} at a {safety}",
        }
        words = [aims[self.aim]]
        if self.steps is not None:
            words.append(f"in at most {self.steps} step{'' if self.steps == 1 else 's'}")
        if self.chip != 1:
            words.append(f"in chips of {amount(self.chip)}")
        if self.bets.sits_out:
            words.append("sitting out bad counts")
        return ", ".join(words) + spots

    def __repr__(self) -> str:
        return f"Betting({', '.join(f'{name}={value!r}' for name, value in self._given.items())})"


class Purpose(NamedTuple):
    """What indices are to earn most for."""

    betting: Betting
    lowest_played: int | None
    risk_averse: bool


def as_betting(bets: Betting | Bets) -> Betting:
    """A way to bet, from itself or its bets."""
    return bets if isinstance(bets, Betting) else Betting(bets)


def changed(betting: Betting, **changes: Any) -> Betting:
    """The way to bet with the settings that are not None replaced, and without those that these take the place of."""
    changes = {name: value for name, value in changes.items() if value is not None}
    rivals = {"bets": ("limits", "bet", "chip"), "limits": ("bets", "bet"), "risk": ("kelly",), "kelly": ("risk",)}
    replaced = {rival for name in changes for rival in rivals.get(name, ())}
    return Betting(**{name: value for name, value in betting._given.items() if name not in replaced} | changes)


def _steps_in_words(steps: Steps, words: Callable[[float], str]) -> str:
    (_, last), *later = steps.steps
    said = [words(last)]
    for count, each in later:
        if each != last:
            said.append(f"{words(each)} from {signed(count)}")
        last = each
    return ", ".join(said)


def _spots_in_words(spots: float) -> str:
    return "1 spot" if spots == 1 else f"{spots:g} spots"


def _checked(given: Mapping[str, Any]) -> dict[str, Any]:
    """The fields of a Betting."""

    def money(name: str, most: float = MOST_MONEY) -> float | None:
        return real_number(name, given[name], LEAST_MONEY, most) if name in given else None

    unit = money("bet")
    chip = money("chip")
    bankroll = money("bankroll", 1000 * MOST_MONEY)
    _refuse_contradictions(given)
    if "limits" in given:
        bets = read_limits(given["limits"])
        spots = None
    else:
        bets, spots = read_bets(given.get("bets", SPREAD), unit or 1.0)  # type: ignore[assignment]
    if unit is not None and unit > 1 and isinstance(bets, Spread) and bets.least >= _LOOKS_LIKE_MONEY * unit:
        caution(f"The bets are multiples of `bet`, so the least is {amount(bets.least)}. For money, leave out `bet`.")
    if spots is not None and "spots" in given:
        raise InputError("bets", "the bets already give the spots, as in 2x8.", also="spots")

    aim: Aim = "score"
    if isinstance(bets, Steps):
        aim = "given"
    elif "limits" in given:
        aim = "limits"
        chip = chip or _real_chip(bets)
    elif unit is None and bets.least == 1 and (bankroll is not None or (chip or 0) > 1):
        aim = "score" if bankroll is None else "sized"
        chip = chip or CHIP
        bets = Spread(chip, chip * bets.most, bets.sits_out)
    _refuse_idle_settings(given, aim)
    if isinstance(bets, Spread):
        chip = chip or (bets.least if _is_made_of(bets.most, bets.least) else _real_chip(bets))
        if not _is_made_of(bets.least, chip):
            raise InputError("chip", f"the least bet, {bets.least:,g}, cannot be made of chips of {chip:,g}.")
    kelly = real_number("kelly", given["kelly"], 0.01, 2) if "kelly" in given else None
    usual_risk = RISK if kelly is None else max(math.exp(-2 / kelly), _limits.LEAST_RISK)
    return {
        "aim": aim,
        "bets": bets,
        "spots": read_spots(given["spots"]) if "spots" in given else spots or ONE_SPOT,
        "chip": chip or unit or 1.0,
        "bankroll": bankroll,
        "risk": _limits.risk(given.get("risk", usual_risk)),
        "kelly": kelly,
        "steps": whole_number("steps", given["steps"], 1, MOST_STEPS) if "steps" in given else None,
    }


def _refuse_contradictions(given: Mapping[str, Any]) -> None:
    reasons = {
        ("limits", "bets"): "the limits take the place of a spread. Give one or the other.",
        ("limits", "bet"): "limits are money, and need no betting unit.",
        ("kelly", "risk"): "each says how boldly to bet. Give one or the other.",
    }
    for (one, other), reason in reasons.items():
        if one in given and other in given:
            raise InputError(one, reason, also=other)
    for name in ("limits", "kelly"):
        if name in given and "bankroll" not in given:
            raise InputError(name, "the bets follow from your bankroll. Add `bankroll`.")


def _refuse_idle_settings(given: Mapping[str, Any], aim: Aim) -> None:
    if aim == "given" and "chip" in given:
        raise InputError("chip", "bets that are given by count are not rounded to chips.", also="bets")
    if aim == "given" and "steps" in given:
        raise InputError("steps", "bets that are given by count have their own steps.", also="bets")
    if aim in ("given", "score") and "kelly" in given:
        fixes = "bet" if "bet" in given else "bets"
        raise InputError(
            "kelly", "the size of the bets is already fixed. Use `limits`, or a spread from 1.", also=fixes
        )


def _real_chip(spread: Spread) -> float:
    """The largest that makes both the least and the greatest bet."""
    ends = (spread.least, spread.most)
    return next((chip for chip in _REAL_CHIPS if all(_is_made_of(bet, chip) for bet in ends)), spread.least)


def _is_made_of(bet: float, chip: float) -> bool:
    return math.isclose(bet / chip, round(bet / chip), rel_tol=1e-9)
