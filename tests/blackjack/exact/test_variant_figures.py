"""The variants in full shoes, against figures from a separate recursion."""

import itertools
import json
from pathlib import Path

import pytest

from houseedge import InputError
from houseedge import blackjack as bj
from tests.blackjack.comparing import near

CASES = json.loads((Path(__file__).parents[2] / "data" / "blackjack_variants.json").read_text("utf-8"))["cases"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["rules"])
def test_values(case):
    game = bj.analyze(case["rules"])
    assert game.rules == bj.Rules(**case["fields"])
    assert game.ev == near(case["ev"], case["within"])
    for hand in case["hands"]:
        assert game.hand(hand["cards"], hand["upcard"]).values == near(hand["values"], 1e-10), hand


def test_a_free_ace_and_ten_is_a_plain_21():
    game = bj.analyze("FREEBET INF")
    dealer = game.dealer(6)
    assert game.hand("A,T", 6, free=True).values == near({"stand": 1 - dealer[21] - dealer[22]})
    assert bj.analyze("FREEBET INF SPLITBJ").hand("A,T", 6, free=True).values == near({"stand": 1.5})


def with_bonuses(pays):
    hands = itertools.combinations(range(2, 9), 3)
    bonuses = [bj.Bonus(pays=each, ranks=next(hands), after_double=True) for each in pays]
    return bj.analyze(bj.Rules(decks="infinite", bonuses=bonuses))


def test_pays_too_fine_to_add_up_are_refused():
    with pytest.raises(InputError, match="common stake"):
        _ = with_bonuses(["998:997", "992:991", "984:983"]).ev


def test_a_distribution_of_too_many_results_is_refused():
    game = with_bonuses([int(1.45**power) + power + 2 for power in range(24)])
    with pytest.raises(InputError, match="net results"):
        game.outcomes("optimal")


def test_a_free_hand_says_when_it_counts_a_bonus_that_a_split_forfeits():
    game = bj.analyze("FREEBET SUPERBONUS")
    assert "not paid after a split" in game.hand("7,7", 7, free=True).remark
    assert not game.hand("7,7", 7).remark
    assert not bj.analyze("FREEBET").hand("7,7", 7, free=True).remark
