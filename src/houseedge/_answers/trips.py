"""One trip that may end early, in words and figures. It knows no game, and its amounts are money."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import fields
from typing import Any, NamedTuple

from houseedge import risk
from houseedge._report import cells
from houseedge._report.model import Block, Cell, Facts, Text


class Told(NamedTuple):
    """A trip's part in a report."""

    summary: str
    """A sentence for the verdict."""
    blocks: Sequence[Block]
    data: Mapping[str, Any]
    exact: bool


NO_TRIP = Told("", (), {"trip": None, "goal_ever": None}, exact=True)


def chance(figure: risk.Figure) -> Cell:
    """A percentage that never passes a slim chance off as none."""
    if figure.error >= 5e-5:
        return cells.estimate(cells.percent(figure, 2), cells.percent(math.ceil(1e4 * figure.error) / 1e4, 2))
    if not 1e-4 <= figure <= 1 - 1e-4:
        return Cell("< 0.01%" if figure < 0.5 else "> 99.99%", float(figure))
    return cells.percent(float(figure), 2)


def money(figure: risk.Figure, *, signed: bool = False) -> Cell:
    """To two places, with its error if that reaches them."""
    cell = cells.money(figure, signed=signed)
    if math.isinf(figure.error):
        return Cell(f"{cell.text} or far more", cell.value)
    return cells.estimate(cell, cells.money(math.ceil(100 * figure.error) / 100)) if figure.error >= 0.005 else cell


def in_words(share: float) -> str:
    """A chance, for a sentence."""
    if share < 0.001:
        return "under 0.1%"
    return "over 99.9%" if share > 0.999 else f"{share:.1%}"


def told(trip: "risk.Trip", length: str, goal: float | None, ever: risk.Figure | None, *, json_unit: float = 1) -> Told:
    """``ever`` is the chance of the goal with no limit of time. JSON's amounts are in units of ``json_unit``."""
    in_units = trip.times(1 / json_unit)
    values = {field.name: getattr(in_units, field.name) for field in fields(trip)}
    figures = {name: value for name, value in {**values, "goal_ever": ever}.items() if isinstance(value, risk.Figure)}
    errors = {name: figure.error for name, figure in figures.items() if figure.error}
    data = {"trip": {**values, "errors": errors}, "goal_ever": ever}
    return Told(_summary(trip, length, goal, ever), _blocks(trip, length, goal, ever), data, exact=not errors)


def _summary(trip: "risk.Trip", length: str, goal: float | None, ever: risk.Figure | None) -> str:
    if goal is not None:
        stop = f", and of {_end(trip)} {in_words(trip.stopped)}" if trip.stopped_by else ""
        unlimited = "" if ever is None else f" Given unlimited time, the chance of reaching it is {in_words(ever)}."
        return f"In {length}, the chance of reaching {goal:,.10g} is {in_words(trip.reached)}{stop}.{unlimited}"
    stop = f"the chance of {_end(trip)} is {in_words(trip.stopped)}, and " if trip.stopped_by else ""
    return f"In {length}, {stop}nine trips in ten end between {trip.low:+z,.0f} and {trip.high:+z,.0f}."


def _blocks(trip: "risk.Trip", length: str, goal: float | None, ever: risk.Figure | None) -> list[Block]:
    items: list[tuple[str, Cell | str]] = []
    if goal is not None:
        items.append((f"Chance of reaching {goal:,.10g} first", chance(trip.reached)))
    if ever is not None:
        items.append(("The same, with no limit of time", chance(ever)))
    if trip.stopped_by:
        items.append((f"Chance of {_end(trip)}", chance(trip.stopped)))
    amounts = {"Expected result": trip.mean, "Low (5%)": trip.low, "Median": trip.median, "High (95%)": trip.high}
    items.append(("Chance of ending ahead", chance(trip.ahead)))
    items += [(label, money(amount, signed=True)) for label, amount in amounts.items()]
    if goal is None and not trip.stopped_by:
        return [Facts(f"A trip of {length}", items)]
    items.append(("Rounds played, on average", cells.number(trip.rounds_played)))
    note = "A trip that ends early counts as ending at its limit. Limits change the range, and never the edge."
    return [Facts(f"A trip of {length}, or until you stop", items), Text(note, "muted")]


def _end(trip: "risk.Trip") -> str:
    return "ruin" if trip.stopped_by == "ruin" else "hitting the stop-loss"
