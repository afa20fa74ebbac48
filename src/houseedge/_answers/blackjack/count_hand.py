"""``bj hand --count``: one hand's values at a count, and the indices that it goes by."""

import math
from typing import Any

from houseedge._answers.blackjack import count_inputs as given
from houseedge._answers.blackjack import grids
from houseedge._answers.blackjack.inputs import Setup
from houseedge._report import cells
from houseedge._report.model import Cell, Headline, Report, Rows, Table
from houseedge._support.errors import InputError
from houseedge._support.numerals import signed
from houseedge.blackjack import counting


def refuse_idle(system: str | None, penetration: str | None) -> None:
    """Without a count these would change nothing."""
    for field, text in {"system": system, "penetration": penetration}.items():
        if text is not None:
            raise InputError(field, "it matters only at a count. Add `count`.")


def report(
    setup: Setup,
    cards: str,
    upcard: str,
    count: int,
    *,
    system: str | None,
    penetration: str | None,
    bet: float | None,
    **state: Any,
) -> Report:
    """``state`` says whether the hand has doubled or is a free one, as for ``Game.hand``."""
    if not setup.fresh:
        raise InputError("count", "the cards left say more than any count. Give one or the other.", also="seen")
    depth = counting.Penetration(penetration or given.PENETRATION, setup.rules)
    found = counting.hand(setup.rules, cards, upcard, count, system or "hi-lo", penetration=depth, **state)
    hand = found.fresh
    held = cards if hand.weighed else hand.cards_text
    return Report(
        name="bj hand",
        title=f"{setup.name}: one hand at a count",
        headline=Headline(
            _advice(found), f"{held} v {hand.upcard_text}, {setup.brief}, {found.system}", figures=_asides(found)
        ),
        understood=[
            ("Hand", f"{hand}, at a count of {signed(count)} with these cards"),
            *setup.understood,
            *given.system_lines(found.system, int(setup.rules.decks), is_default=system is None),
            ("Penetration", given.marked(str(depth), is_default=penetration is None)),
        ],
        inputs={
            **setup.inputs,
            **given.system_inputs(found.system),
            **{"cards": held, "upcard": hand.upcard_text, "bet": bet, "count": count, "cut": depth.cut},
        },
        exact=False,
        method="Estimated from exact values of the mean shoes that give this count; ± is the method's error.",
        data={
            "best": found.best,
            "values": found.values,
            "errors": found.errors,
            "fresh_values": hand.values,
            "chances": {},
            "conditioned": hand.conditioned,
            "insurance": found.insurance,
            "indices": [index.record() for index in found.indices],
        },
        blocks=[_actions(found, setup.on_one_hand(bet))],
    )


def _advice(found: "counting.CountedHand") -> str:
    value = found.values[found.best]
    said = f"{found.best.title()} at {signed(found.count)}. It is worth about {value:+.3f} bets"
    rivals = {action: worth for action, worth in found.values.items() if action != found.best}
    if not rivals:
        return f"{said}."
    rival = max(rivals, key=rivals.__getitem__)
    said += f", {value - rivals[rival]:.3f} more than if you {rival}."
    if any(_disagrees(index, found, rival) for index in found.indices):
        said += " It is a near thing: the index is for all hands of this total, and says otherwise here."
    return said


def _disagrees(index: "counting.Index", found: "counting.CountedHand", rival: str) -> bool:
    """Whether the index has the second best play at this count in place of the best."""
    if found.count >= index.index:
        return index.action == rival and index.below == found.best
    return index.action == found.best and index.below == rival


def _asides(found: "counting.CountedHand") -> list[tuple[str, Cell | str]]:
    asides: list[tuple[str, Cell | str]] = [("Index", str(index)) for index in found.indices if index.cell]
    if found.insurance is not None:
        index = next((f"; {index}" for index in found.indices if index.cell is None), "")
        advice = "Take" if found.insurance > 0 else "Decline"
        asides.append((f"{advice} insurance", f"it is worth about {found.insurance:+.3f} bets{index}"))
    return asides or [("Index", "none: no usual count changes this play")]


def _actions(found: "counting.CountedHand", bet: float | None) -> Table:
    rows: Rows = []
    for action in sorted(found.values, key=lambda action: -found.values[action]):
        cost = found.values[found.best] - found.values[action]
        error = cells.number(math.ceil(1e4 * found.errors[action]) / 1e4, 4)
        value = cells.estimate(cells.value(found.values[action], 4), error)
        fresh = found.fresh.values[action]
        money = [cells.money(bet * cost)] if bet else []
        rows.append([grids.action_cell(action), value, cells.number(cost, 4), *money, cells.value(fresh, 4)])
    columns = ["Action", f"Value at {signed(found.count)}", "Cost", *(["Cost in money"] if bet else []), "Off the top"]
    note = (
        "Per initial bet. An index is for all hands of a total, so near its count these cards may do better otherwise."
    )
    return Table("", columns, rows, note)
