"""The parts of ``bj visits`` and ``vp visits`` that know no game.

``outlook`` answers a plan for a round's distribution, and ``years`` lays out simulated years. Reports show money;
JSON fields are in bets.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from houseedge import risk
from houseedge._answers import BET, trips
from houseedge._answers.plans import Asked
from houseedge._report import cells
from houseedge._report.model import Block, Cell, Facts, Plot, Series, Table, Text
from houseedge._support.numerals import percentage
from houseedge.risk import Figure, Plan

_FAN_STEPS = 24
_FEW_RESULTS = 200
"""With more results than this each point of the fan is slow, so it has fewer."""
_AMOUNTS = {"visit": "One visit", "biggest_win": "Biggest win", "biggest_loss": "Biggest loss", "total": "All visits"}


@dataclass(frozen=True)
class Outlook:
    """The fields of a report that come from the round's distribution."""

    verdict: Text
    data: Mapping[str, Any]
    blocks: Sequence[Block]
    exact: bool
    method: str


def outlook(
    distribution: risk.Distribution,
    asked: Asked,
    *,
    mean_error: float | None = None,
    rivals: Sequence[risk.Distribution] = (),
) -> Outlook:
    """What the plan comes to, given the net result of one round in bets.

    For an estimated distribution, give as ``mean_error`` how far its mean may be off: 0 if the mean is exact. Left
    out, it is the worst that the error of the chances allows. ``rivals`` are other estimates of the same round: how
    far they move a figure is added to its error.
    """
    plan = asked.plan
    others = [*risk.neighbours(distribution, mean_error), *rivals]
    figures, run = _figures(distribution, plan)
    for other in others:
        moved, _ = _figures(other, plan)
        figures = {name: figure.widened(moved[name]) for name, figure in figures.items()}
    trip = _trip(distribution, others, asked) if asked.is_trip else trips.NO_TRIP
    errors = {name: figure.error for name, figure in figures.items() if figure.error}
    histogram = run.histogram()
    fan = _fan(distribution, plan)
    data = {
        **{name: _finite(figure) for name, figure in figures.items()},
        "variance": distribution.variance,
        "beatable": figures["ev"] > 0,
        "errors": {name: _finite(error) for name, error in errors.items()},
        "visit_histogram": {"results": histogram[0], "chances": histogram[1]},
        "fan": fan,
        **trip.data,
    }
    blocks: list[Block] = [*trip.blocks]
    if plan.visits > 1 or not asked.is_trip:
        blocks += [_chances(figures, plan), _amounts(figures, plan)]
    blocks += [_ruin(figures, plan), _visit_plot(*histogram, plan), _fan_plot(fan, plan)]
    verdict = _verdict(figures, plan, trip.summary)
    has_errors = bool(errors) or not trip.exact
    return Outlook(verdict, data, blocks, distribution.exact and not has_errors, _method(distribution, has_errors))


def years(played: Sequence[risk.Year], bet: float = BET) -> tuple[list[dict[str, Any]], Table]:
    """Simulated years as JSON objects, in bets, and as a table, in money."""

    def row(label: str, year: risk.Year) -> list[Cell | str]:
        counts = map(cells.number, (year.winning, year.losing, year.even))
        extremes = (cells.money(bet * amount) for amount in (year.biggest_win, year.biggest_loss))
        result = cells.money(bet * year.total, signed=True)
        staked = cells.money(bet * year.staked)
        return [label, *counts, *extremes, result, staked, cells.percent(year.share, 2, signed=True)]

    rows = [row(str(number), year) for number, year in enumerate(played, 1)]
    if len(played) > 1:
        sums = {name: sum(getattr(year, name) for year in played) for name in ("winning", "losing", "even", "staked")}
        together = risk.Year(
            **sums,
            biggest_win=max(year.biggest_win for year in played),
            biggest_loss=max(year.biggest_loss for year in played),
            total=math.fsum(year.total for year in played),
        )
        rows.append(row("All", together))
    columns = ["Year", "Days won", "Days lost", "Days even", "Biggest win", "Biggest loss", "Result", "Staked", "Share"]
    note = (
        "Each year is one deal of many that could happen, with every visit played to its end. Share is the result "
        "over the total staked."
    )
    data = [{"year": number, **asdict(year), "share": year.share} for number, year in enumerate(played, 1)]
    return data, Table("Simulated years", columns, rows, note)


def _figures(distribution: risk.Distribution, plan: Plan) -> tuple[dict[str, Figure], "risk.Visits"]:
    """Every figure, by its name in JSON."""
    run = risk.visits(distribution, plan.rounds, plan.visits, plan.rebate)
    figures = {name: getattr(run, name) for name in ("winning", "losing", "even", "ahead")}
    figures["ev"] = Figure(run.total / (plan.rounds * plan.visits))
    for name in _AMOUNTS:
        figures[name] = Figure(run.total / plan.visits) if name == "visit" else getattr(run, name)
        figures[f"{name}_low"], figures[f"{name}_high"] = getattr(run, f"{name}_range")
    spans = {"visit": plan.rounds, "all_visits": plan.rounds * plan.visits, "for_ever": None}
    for name, rounds in spans.items():
        figures[f"bankroll_{name}"] = risk.bankroll(distribution, plan.risk, rounds, plan.rebate)
        if plan.bankroll is not None:
            figures[f"ruin_{name}"] = risk.ruin(distribution, plan.bankroll / plan.bet, rounds, plan.rebate)
    return figures, run


def _trip(distribution: risk.Distribution, others: Sequence[risk.Distribution], asked: Asked) -> trips.Told:
    plan = asked.plan
    trip = plan.trip(distribution)
    ever = plan.chance_of_goal(distribution)
    for other in others:
        trip = trip.widened(plan.trip(other))
        ever = None if ever is None else ever.widened(plan.chance_of_goal(other) or 0)
    return trips.told(trip, asked.length, plan.goal, ever, json_unit=plan.bet)


def _fan(distribution: risk.Distribution, plan: Plan) -> dict[str, Any]:
    # The fan opens fastest at its start, so the points crowd there.
    total = plan.rounds * plan.visits
    steps = _FAN_STEPS if len(distribution) <= _FEW_RESULTS else _FAN_STEPS // 3
    rounds = sorted({round(total * (step / steps) ** 1.5) for step in range(steps + 1)})
    lines = risk.fan(distribution, rounds, rebate=plan.rebate)
    return {
        "rounds": rounds,
        "shares": list(lines),
        "results": [[float(point) for point in line] for line in lines.values()],
        "error": max(point.error for line in lines.values() for point in line),
    }


def _method(distribution: risk.Distribution, has_errors: bool) -> str:
    if not distribution.exact:
        within = f" has each chance within {distribution.error:.1g}" if distribution.error else " is an estimate"
        return (
            f"Estimated: one round's distribution{within}, and ± shows how far that or the arithmetic could move a "
            "figure, where it reaches the digits shown. Rounds are independent."
        )
    if has_errors:
        return "Estimated, with ± where an error reaches the digits shown. Rounds are independent."
    return "Exact, from the distribution of one round. Rounds are independent."


def _verdict(figures: Mapping[str, Figure], plan: Plan, trip: str) -> Text:
    """``trip`` is a sentence on how a trip ends, which takes the place of those on the long run."""
    edge = figures["ev"]
    end = trip
    share = f"{abs(edge):,.3%}" if abs(edge) >= 1e-4 else f"{100 * abs(edge):.2g}%"
    total = cells.money(abs(edge) * plan.bet * plan.rounds * plan.visits).text
    cost = f"{share} of a bet each round"
    if not trip:
        cost += f", or {total} over {cells.counted(plan.rounds * plan.visits, 'round')}"
        if plan.bankroll is not None:
            end = f"The chance of losing your bankroll in that time is {trips.in_words(figures['ruin_all_visits'])}."
    elif plan.visits > 1 and plan.bankroll is not None and plan.goal is None and plan.stop_loss is None:
        end = f"Over {plan.visits:,} visits the chance of ruin is {trips.in_words(figures['ruin_all_visits'])}. {trip}"
    rebate = ", rebate included," if plan.rebate else ""
    if edge.error > abs(edge):
        side = "win" if edge > 0 else "lose"
        return Text(
            f"The edge is too small to tell from its error. By the estimate{rebate} you {side} {cost}. {end}".strip()
        )
    if edge < 0:
        end = end or "Play long enough and any bankroll is lost."
        return Text(f"This game cannot be beaten this way. On average{rebate} you lose {cost}. {end}", "bad")
    if edge > 0:
        end = end or "Luck can still break you."
        return Text(f"You have the edge. On average{rebate} you win {cost}. {end}", "good")
    return Text(f"The game is fair: on average{rebate} you neither win nor lose. {end}".strip())


def _chances(figures: Mapping[str, Figure], plan: Plan) -> Facts:
    labels = {"winning": "won", "losing": "lost", "even": "even"}
    if plan.visits == 1:
        return Facts(
            "Chances of the visit, played to its end",
            [(word.title(), trips.chance(figures[name])) for name, word in labels.items()],
        )
    items = [(f"Expected visits {word}", trips.money(figures[name])) for name, word in labels.items()]
    return Facts(f"Over {plan.visits:,} visits", [*items, ("Chance of ending ahead", trips.chance(figures["ahead"]))])


def _amounts(figures: Mapping[str, Figure], plan: Plan) -> Table:
    rows: list[list[Cell | str]] = []
    for name in ["visit"] if plan.visits == 1 else _AMOUNTS:
        signed = not name.startswith("biggest")
        amounts = [figures[name + end].times(plan.bet) for end in ("", "_low", "_high")]
        rows.append([_AMOUNTS[name], *(trips.money(amount, signed=signed) for amount in amounts)])
    note = "Nine times in ten a figure falls in its range. Every visit is played to its end."
    losses = -figures["visit_low"], -figures["total_low"], figures["biggest_loss_high"]
    if plan.bankroll is not None and plan.bet * max(losses) > plan.bankroll:
        note += (
            " A loss here can be more than your bankroll, because these figures go on as if you brought more money. "
            "The chance of running out is under Ruin."
        )
    return Table("Results in money", ["", "Expected", "Low (5%)", "High (95%)"], rows, note)


def _ruin(figures: Mapping[str, Figure], plan: Plan) -> Table:
    def row(name: str, label: str) -> Iterator[Cell | str]:
        yield label
        if plan.bankroll is not None:
            ruin = figures[f"ruin_{name}"]
            certain = name == "for_ever" and ruin >= 1 and not ruin.error
            yield Cell("certain", 1.0, "bad") if certain else trips.chance(ruin)
        needed = figures[f"bankroll_{name}"]
        if math.isfinite(needed):
            yield trips.money(needed.times(plan.bet))
        else:
            yield Cell("perhaps none is enough" if needed.error else "none is enough", tone="bad")

    labels = {"visit": "One visit", "all_visits": f"{plan.visits:,} visits", "for_ever": "For ever"}
    rows = [list(row(name, label)) for name, label in labels.items() if plan.visits > 1 or name != "all_visits"]
    chance = [] if plan.bankroll is None else [f"Chance with {cells.money(plan.bankroll).text}"]
    note = "Ruin is being left with less than one bet, at any time on the way."
    return Table("Ruin", ["Playing", *chance, f"Bankroll for a {percentage(plan.risk)} risk"], rows, note)


def _visit_plot(results: Sequence[float], chances: Sequence[float], plan: Plan) -> Plot:
    bars = Series("Chance", "bars", [plan.bet * result for result in results], [100 * chance for chance in chances])
    unseen = 1 - math.fsum(chances)
    beyond = f" (the best {unseen:.1%} are off the scale)" if unseen >= 1e-3 else ""
    axis = "Result in money" if plan.bankroll is None else "Result in money, if play never stops"
    return Plot(f"One visit of {cells.counted(plan.rounds, 'round')}{beyond}", axis, "Chance (%)", [bars])


def _fan_plot(fan: Mapping[str, Any], plan: Plan) -> Plot:
    start = plan.bankroll or 0.0
    x = [rounds / (plan.rounds if plan.visits > 1 else 1) for rounds in fan["rounds"]]
    lowest, low, middle, high, highest = ([start + plan.bet * net for net in line] for line in fan["results"])
    series = [
        Series("5% to 95%", "band", x, lowest, highest),
        Series("25% to 75%", "band", x, low, high),
        Series("Median", "line", x, middle),
    ]
    what = "Result so far" if plan.bankroll is None else "Bankroll"
    return Plot(f"{what}, if play never stops", "Visits" if plan.visits > 1 else "Rounds", f"{what} in money", series)


def _finite(number: float) -> float | None:
    return float(number) if math.isfinite(number) else None
