"""Whether a counter can beat a game, in words."""

import math

from houseedge._report.model import Headline, Tone
from houseedge._support.numerals import amount, percentage, signed
from houseedge.blackjack import counting

_CLEAR = 3
"""Standard errors by which a figure must pass a line before the verdict says so."""
_LIFETIME = 1_000_000
"""Rounds. An edge that takes longer than this to reach one standard deviation is of no use."""
_THIN = 200_000
_SLACK_IN_RISK = 1.1
_LONGEST_RAMP = 70
"""Characters."""
_WITH_WHAT = {
    "given": "with these bets",
    "kelly": "with Kelly bets on this bankroll",
    "limits": "even with the best ramp within these limits",
    "score": "even with the best ramp of this spread",
    "sized": "even with the best ramp of this spread",
}
"""By the ramp's aim."""


def headline(ramp: counting.Ramp, inputs: str, trip: str, *, with_side_bet: bool = False) -> Headline:
    """The verdict and the ramp. ``trip`` is a sentence on a trip, if one was asked about."""
    aim = _aim(ramp.betting, with_side_bet)
    verdict, tone = _verdict(ramp, aim)
    if ramp.beatable and is_too_risky(ramp):
        verdict += f" {_too_risky(ramp, aim)}"
        tone = "bad"
    elif ramp.beatable and not trip:
        hours = rounded(ramp.n0 / ramp.rounds_per_hour)
        verdict += f" After {hours:,.10g} hours you are still behind one time in six."
    return Headline(f"{verdict} {trip}".strip(), inputs, tone, [("Ramp", _in_a_line(ramp))])


def hourly(ramp: counting.Ramp) -> str:
    """The size of the win or loss, for a sentence."""
    size = abs(ramp.win_per_hour)
    money = f"{rounded(size, 3):,.0f}" if size >= 10 else f"{size:.2f}"
    return f"{money}{'' if ramp.betting.in_money else ' least bets'} an hour"


def rounded(number: float, digits: int = 2) -> float:
    """To so many significant digits."""
    return float(f"{number:.{digits}g}")


def is_thin(ramp: counting.Ramp) -> bool:
    """Whether the edge takes very long to show."""
    return ramp.n0 > _THIN


def is_too_thin(ramp: counting.Ramp) -> bool:
    """Whether any edge is clearly too small to be of use."""
    return ramp.win + _CLEAR * ramp.win.error < ramp.sd / math.sqrt(_LIFETIME)


def too_thin(ramp: counting.Ramp) -> str:
    """That, for a sentence."""
    return f"any edge is too thin to outweigh luck in {rounded(_LIFETIME / ramp.rounds_per_hour):,.0f} hours"


def is_too_risky(ramp: counting.Ramp) -> bool:
    """Whether the chance of ruin is more than the player allows."""
    return ramp.ruin is not None and ramp.ruin > _SLACK_IN_RISK * ramp.risk


def _aim(betting: counting.Betting, with_side_bet: bool) -> str:
    """What may be claimed of the ramp. Neither of the first two is the best or the safest that is allowed."""
    if with_side_bet:
        return "given"  # It was chosen for the main bet alone.
    if betting.aim == "limits" and betting.kelly is not None:
        return "kelly"
    return betting.aim


def _verdict(ramp: counting.Ramp, aim: str) -> tuple[str, Tone]:
    if ramp.beatable is False:
        advice = " Bolder bets may win: leave out `kelly` to see." if aim == "kelly" else ""
        loss = f"you lose about {hourly(ramp)}"
        return f"This game cannot be beaten by this count, {_WITH_WHAT[aim]}: {loss}.{advice}", "bad"
    if is_too_thin(ramp):
        return f"In practice this game cannot be beaten, {_WITH_WHAT[aim]}: {too_thin(ramp)}.", "bad"
    if ramp.beatable is None:
        return "These rounds are too few to tell whether this game can be beaten. Ask for a finer `precision`.", ""
    risk = ""
    if ramp.ruin is not None and not is_too_risky(ramp):
        chance = percentage(rounded(ramp.ruin)) if ramp.ruin >= 1e-4 else "under 0.01%"
        risk = f", at a risk of ruin of {chance}"
    if is_thin(ramp):
        return f"This game can barely be beaten: you win about {hourly(ramp)}{risk}.", ""
    return f"This game can be beaten: you win about {hourly(ramp)}{risk}.", "good"


def _too_risky(ramp: counting.Ramp, aim: str) -> str:
    risk = percentage(rounded(ramp.ruin or 0))
    allowed = percentage(rounded(ramp.risk))
    if aim == "kelly":
        return f"But the risk of ruin is {risk}, not Kelly's {allowed}: the least bet is more than Kelly would bet."
    subjects = {
        "sized": f"even bets from one chip of {amount(ramp.betting.chip)} are",
        "limits": "even the safest ramp within these limits is",
    }
    subject = subjects.get(aim, "these bets are")
    remedy = f"For {allowed} you need about {rounded(ramp.bankroll_needed, 3):,.0f}"
    if aim == "score":
        remedy += ", or smaller bets: `limits` finds them"
    elif aim == "sized":
        remedy += ", or a smaller `chip`"
    return f"But {subject} too big for your bankroll: the risk of ruin is {risk}. {remedy}."


def _in_a_line(ramp: counting.Ramp) -> str:
    """In words if they fit, and otherwise as the bets would be typed."""
    first, *later = ramp.records()

    def bet(step: dict[str, float]) -> str:
        return f"{step['spots']}x{step['bet']:.10g}" if step["spots"] > 1 else f"{step['bet']:.10g}"

    opening = bet(first) if first["bet"] else "sit out"
    in_words = ", ".join([opening, *(f"{bet(step)} from {signed(step['lowest'])}" for step in later)])
    if len(in_words) <= _LONGEST_RAMP:
        return in_words if later else f"{in_words} at every count"
    return " ".join([f"{first['highest']}:{bet(first)}", *(f"{step['lowest']}:{bet(step)}" for step in later)])
