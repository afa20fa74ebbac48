"""What newcomers type by mistake is put right, warned of or refused; and the verdict answers what they asked."""

import pytest

from houseedge import InputError
from houseedge import blackjack as bj
from houseedge import videopoker as vp

SEVENS = [("any seven", 3, "7"), ("two sevens", 50, "7 7")]
JACKS = "Royal,800 Straight_flush,50 Quads,25 Full_house,9 Flush,6 Straight,4 Trips,3 Two_pair,2 Jacks_or_better,1"


def side_bet_file(folder, lines):
    written = [f'[[lines]]\nname = "{name}"\npays = {pays}\nplayer = {{ has = "{has}" }}' for name, pays, has in lines]
    path = folder / "sevens.toml"
    path.write_text("\n".join(['version = 1\nname = "Sevens"', *written]))
    return path


def verdict(printed, *words):
    return " ".join(printed(*words, "--brief").split())


@pytest.mark.parametrize(
    ("slip", "meant", "warning"),
    [
        (["vp", "hand", "3c4c5cKh9d", "--hold", "3 4 5"], ["vp", "hand", "Kh9d3c4c5c", "--hold", "3 4 5"], "3c 4c 5c"),
        (["vp", "payback", "--royal", 1200], ["vp", "payback", "--royal", 4800], "coins, not money"),
    ],
)
def test_a_slip_is_warned_of_and_what_was_meant_is_not(answered, slip, meant, warning):
    [said] = answered(*slip)["warnings"]
    assert warning in said
    assert not answered(*meant)["warnings"]


def test_a_spread_in_money_that_is_multiplied_again():
    with pytest.warns(UserWarning, match="the least is 625"):
        bj.counting.Betting("25-300", bet=25)


def test_a_side_bets_line_that_an_earlier_one_hides(answered, tmp_path):
    [said] = answered("bj", "side", side_bet_file(tmp_path, SEVENS))["warnings"]
    assert said.startswith("Never paid: two sevens.")
    assert not answered("bj", "side", side_bet_file(tmp_path, SEVENS[::-1]))["warnings"]


@pytest.mark.parametrize(("pay", "warnings"), [(20, 1), (200, 0)])
def test_a_pay_line_that_a_wider_one_outbids(answered, tmp_path, pay, warnings):
    path = tmp_path / "table.csv"
    path.write_text("\n".join([*JACKS.split(), f"Four 7s,{pay}"]).replace("_", " "))
    assert sum("never paid" in said for said in answered("vp", "payback", path)["warnings"]) == warnings


@pytest.mark.parametrize(("slip", "meant"), [("45/30", "9/6"), ("40/25 bonus poker", "8/5 bonus poker")])
def test_a_short_name_from_the_five_coin_column(slip, meant):
    with pytest.warns(UserWarning, match="pays for five coins"):
        assert vp.game(slip).lines == vp.game(meant).lines


def test_a_chart_that_is_played_at_another_table(answered, printed, tmp_path):
    path = tmp_path / "mine.csv"
    printed("bj", "chart", "INF H17", "-o", path)
    assert "was made for" in answered("bj", "visits", "INF S17", "--strategy", path)["warnings"][0]
    assert not answered("bj", "visits", "INF H17", "--strategy", path)["warnings"]


def test_changes_to_the_table_that_is_not_played(answered, printed, tmp_path):
    path = tmp_path / "mine.csv"
    printed("bj", "chart", "INF", "-o", path)
    before, heading, later = path.read_text(encoding="utf-8").partition("Three or more cards")
    path.write_text(before + heading + later.replace(",H", ",S", 1), encoding="utf-8")
    [said] = answered("bj", "price", path, "--rules", "INF")["warnings"]
    assert "is not played" in said


@pytest.mark.parametrize(
    ("fields", "message"), [({"pays": 2, "upcard": "K"}, "ten-value cards are alike"), ({"pays": "1:2"}, "'1:2'")]
)
def test_a_bonus_that_cannot_be_meant(fields, message):
    with pytest.raises(InputError, match=message):
        bj.Bonus(total=21, **fields)


@pytest.mark.parametrize(
    ("words", "field"), [("--hours 4 --visits 3", "ruin_all_visits"), ("--goal 1500", "goal_ever")]
)
def test_the_verdict_on_visits_covers_all_that_was_asked(answered, printed, words, field):
    command = ["bj", "visits", "INF", "--bet", 25, "--bankroll", 1000, *words.split()]
    assert f"is {answered(*command)[field]:.1%}" in verdict(printed, *command)


@pytest.mark.parametrize(("count", "disagrees"), [(-3, False), (0, True), (3, False)])
def test_a_hand_that_goes_against_its_index_says_why(printed, count, disagrees):
    assert ("says otherwise" in verdict(printed, "bj", "hand", "T,6", "T", "--count", count)) == disagrees


def test_a_brief_answer_has_the_figure_that_a_flag_asks_for(printed):
    values = bj.analyze("INF").hand("A,7", 9).values
    cost = 25 * (values["hit"] - values["stand"])
    assert f"is {cost:.2f}." in verdict(printed, "bj", "hand", "A,7", 9, "INF", "--bet", 25)
    assert "1,000.00 or more 1 in 40,39" in verdict(printed, "vp", "payback", "--bet", 1.25, "--threshold", 1000)
    edge = -bj.side_bet("21+3", "INF").ev
    assert f"edge of {edge:.4%}" in verdict(printed, "bj", "report", "INF", "--side", "21+3", "--rounds", "1e5")
