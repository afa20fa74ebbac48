"""The named games against published edges. docs/methods/variants.md has the sources."""

from fractions import Fraction
from pathlib import Path

import pytest

from houseedge import blackjack as bj

SUPER_BONUS = Path(__file__).parents[3] / "examples" / "super-bonus.toml"


def edge(rules):
    """In percent, under optimal play."""
    return -100 * bj.analyze(rules).ev


@pytest.mark.parametrize(("changes", "published"), [("", 0.78), ("S17", 0.37), ("DOUBLES3", 0.42)])
def test_spanish_21_by_its_chart(changes, published):
    by_chart = -100 * bj.analyze(f"Spanish 21 {changes}").price("basic").ev
    assert by_chart == pytest.approx(published, abs=0.005)  # Half of the last place published.


def test_double_exposure_with_one_split():
    by_chart = -100 * bj.analyze("Double Exposure S17 NDAS SP2").price("basic").ev
    assert by_chart == pytest.approx(0.96, abs=0.005)


def test_double_exposure_with_resplits():
    """The figure is from a separate recursion. The published 0.68% seems to let soft 19 and 20 double."""
    assert bj.analyze("Double Exposure").ev == pytest.approx(-0.007707389114699, abs=1e-14)


@pytest.mark.slow
@pytest.mark.parametrize("rules", [*(game.name for game in bj.games()), "6D H17 LS CHARLIE5"])
def test_a_chart_comes_close_to_optimal_play(rules):
    game = bj.analyze(rules)
    assert 0 <= game.ev - game.price("basic").ev < 3e-4


def test_super_fun_21():
    assert edge("Super Fun 21") == pytest.approx(0.94, abs=0.005)  # Half of the last place published.


def test_australian_pontoon():
    # The published figure is simulated, and for the table's own rules on soft doubles and surrender.
    assert edge("Australian Pontoon") == pytest.approx(0.62, abs=0.025)


def test_the_super_bonus():
    """The published 0.030% is the prize times its chance. To win it, the player gives up a split and a lesser bonus."""
    suited_sevens_v_7 = Fraction(24 * 5 * 22, 288 * 287 * 286)
    third_seven = Fraction(3, 285) * Fraction(4, 22) + Fraction(4, 285) * Fraction(18, 22)
    prize = 100 * 200 * float(suited_sevens_v_7 * third_seven)
    assert prize == pytest.approx(0.030, abs=0.0005)

    hands = [bj.analyze("Spanish 21").hand(f"7{suit} 7{suit}", 7).values for suit in "cdhs"]
    split_given_up = sum(values["split"] - values["hit"] for values in hands) / 4
    lesser_bonus = float(third_seven) * (2 + 2 + 2 + 3) / 4
    given_up = 100 * float(suited_sevens_v_7) * (split_given_up + lesser_bonus)
    assert edge("Spanish 21") - edge(SUPER_BONUS) == pytest.approx(prize - given_up, abs=1e-8)
    assert edge(SUPER_BONUS) == pytest.approx(edge("Spanish 21 with the super bonus"), abs=1e-12)
