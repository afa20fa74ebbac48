"""Charts as values, and the claim that the basic chart is the best of them."""

import random

import pytest

from houseedge import InputError
from houseedge import blackjack as bj
from tests.blackjack import reference
from tests.blackjack.comparing import (
    PAIR_CODES,
    PAIR_ROWS,
    ROUNDING,
    TOTAL_CODES,
    near,
    random_chart,
    random_rules,
    random_shoe,
    upcards,
)

UPCARDS = (2, 3, 4, 5, 6, 7, 8, 9, 10, 1)


def with_cell(chart, row, up, code):
    codes = [code if each == up else old for each, old in zip(UPCARDS, chart.rows[row], strict=True)]
    return bj.Chart(chart.rows | {row: codes})


def improvements(game, cells):
    """Each other code for one of these cells that would gain something, and its gain."""
    chart, ev = game.chart(), game.price("basic").ev
    changes = [(row, up, code) for row, up in cells for code in (PAIR_CODES if row in PAIR_ROWS else TOTAL_CODES)]
    changes = [(row, up, code) for row, up, code in changes if code != chart.cell(row, up)]
    gains = {change: game.price(with_cell(chart, *change)).ev - ev for change in changes}
    return {change: gain for change, gain in gains.items() if gain > ROUNDING}


def cells_in_play(table):
    hands = [(hand, up) for up in upcards(table) for hand in table.hands(up)]
    cells = {(reference.total_row(hand), up) for hand, up in hands}
    return sorted(cells | {(reference.pair_row(hand), up) for hand, up in hands if reference.pair(hand)})


@pytest.mark.parametrize("seed", range(2))
def test_no_one_cell_improves_the_chart_of_a_small_shoe(seed):
    rng = random.Random(seed)
    rules = random_rules(rng)
    shoe = random_shoe(rng, rules)
    assert improvements(bj.analyze(rules, shoe), cells_in_play(reference.Table(rules, shoe))) == {}


@pytest.mark.parametrize("rules", ["1D H17 LS", "2D NDAS ENHC ES10 CHARLIE5"])
def test_no_close_cell_improves_the_chart_of_a_full_shoe(rules):
    cells = [("12", 3), ("12", 4), ("13", 2), ("15", 10), ("16", 10), ("8", 5), ("A,7", 1), ("A,7", 2), ("7,7", 10)]
    assert improvements(bj.analyze(rules), cells) == {}


def test_in_the_infinite_shoe_only_the_total_matters():
    game = bj.analyze("INF H17 LS RSA")
    assert game.price("basic").ev == near(game.ev)


def test_a_charts_actions_are_those_that_it_is_priced_by():
    table = reference.Table(bj.Rules.parse("INF ES"))  # Every first choice is allowed here.
    chart = random_chart(random.Random(5))
    strategy = table.by_chart(chart.rows)
    for up in UPCARDS:
        for hand in table.hands(up):
            allowed = table.allowed(hand, up)
            assert chart.action(hand, up) == (strategy(hand, up, allowed) if len(allowed) > 1 else "stand"), (hand, up)


def test_charts_are_values():
    chart = random_chart(random.Random(6))
    assert (
        len({chart, bj.Chart(chart.rows), bj.Chart({row: " ".join(codes) for row, codes in chart.rows.items()})}) == 1
    )
    assert with_cell(chart, "16", 1, "Rs").cell("16", "A") == "Rs"
    assert with_cell(chart, "16", 1, "Rs") != with_cell(chart, "16", 1, "Rh")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"16": None}, "row 16 needs ten codes"),
        ({"16": "S S S"}, "row 16 needs ten codes"),
        ({"16": "P " * 10}, "row 16: 'P' is not one of"),
        ({"8,8": [1] * 10}, "row 8,8: 1 is not one of"),
        ({"22": "S " * 10}, "'22' is not a row"),
        ({16: "S " * 10}, "16 is not a row"),
    ],
)
def test_bad_rows(change, message):
    with pytest.raises(InputError, match=message):
        bj.Chart(random_chart(random.Random(7)).rows | change)


def test_bad_charts():
    chart = random_chart(random.Random(8))
    for rows in (None, "basic", [], {}):
        with pytest.raises(InputError, match="chart: "):
            bj.Chart(rows)
    with pytest.raises(InputError, match="rules: "):
        bj.Chart(chart.rows, rules=6)
    with pytest.raises(InputError, match="is not a row"):
        chart.cell("A,B", 6)


def test_a_chart_takes_its_rules_as_text():
    rows = with_cell(random_chart(random.Random(9)), "4,4", 5, "Ph").rows
    assert [bj.Chart(rows, rules=rules).action("4,4", 5) for rules in ("DAS", "NDAS")] == ["split", "hit"]


def test_rounding_settles_no_tie():
    """Soft 21 is paid at once here, and a hit cannot bust it: both plays are worth the same against every upcard."""
    game = bj.analyze("6D BONUS(pays=6:5 cards=3+ instant=yes)")
    assert game.chart().rows["A,T"] == ("S",) * 10
