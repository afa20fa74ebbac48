import subprocess
import sys

import pytest

from houseedge import InputError
from houseedge import blackjack as bj

GAME = "6D H17 DAS LS"
QUICK = ("--rounds", "4M", "--seed", 1)


def words(text):
    return " ".join(text.split())


def test_from_rules_and_a_bankroll_to_a_ramp_a_win_and_a_risk(printed, answered):
    command = ("bj", "count", GAME, "--penetration", "75%", "--system", "hi-lo", "--bets", "1-12", "--bankroll", 10000)
    command += ("--rounds", "20M", "--seed", 1, "--rounds-per-hour", 80)
    found, text = answered(*command), words(printed(*command))
    ramp = bj.counting.simulate(GAME, rounds=20_000_000, seed=1).ramp("1-12", bankroll=10_000)
    assert (found["win_per_hour"], found["ruin"], found["errors"]["win"]) == (80 * ramp.win, ramp.ruin, ramp.win.error)
    assert (found["beatable"], found["exact"], len(found["indices"])) == (True, False, 18)
    assert sum(row["frequency"] for row in found["by_count"]) == pytest.approx(1)
    for part in ("This game can be beaten", f"Win an hour {80 * ramp.win:+.2f} ±", "Risk of ruin with 10,000", "SCORE"):
        assert part in text


def test_a_first_look_marks_its_defaults_and_fits_the_screen(printed):
    text = printed("bj", "count", *QUICK)
    assert max(map(len, text.splitlines())) <= 80
    for part in ("Hi-Lo (default)", "(default: 1-12)", "4.5 decks) (default)", "Bet ramp", "By count", "insurance"):
        assert part in words(text)


@pytest.mark.parametrize("table", [("6D H17 6:5",), ("8D H17 NDAS", "--penetration", "25%", "--bets", "1-4")])
def test_a_game_that_cannot_be_beaten(printed, table):
    text = words(printed("bj", "count", *table, "--bankroll", 10000, *QUICK))
    assert "This game cannot be beaten" in text
    assert "none is enough" in text
    assert "SCORE" not in text


def test_a_short_run_gives_no_verdict(answered):
    assert answered("bj", "count", GAME, "--rounds", 20000, "--seed", 1)["beatable"] is None


def test_bets_too_big_for_the_bankroll(printed):
    text = printed("bj", "count", "2D S17", "--bet", 100, "--bankroll", 5000, *QUICK)
    assert "too big for your bankroll" in words(text)


@pytest.mark.parametrize("table", [("INF",), ("INF", "--indices"), ("6D", "--penetration", "none")])
def test_nothing_to_count(printed, answered, table):
    assert "There is nothing to count" in printed("bj", "count", *table)
    assert answered("bj", "count", *table)["flat_ev"] == bj.analyze(table[0]).price("basic").ev


@pytest.mark.parametrize("ending", ["csv", "xlsx", "md", "txt", "json"])
def test_saved_indices_read_back(printed, tmp_path, ending):
    file, system = tmp_path / f"mine.{ending}", bj.counting.System("ko", start=-4)
    printed("bj", "count", GAME, "--system", "ko", "--start", -4, "--indices", "--all", "-o", file)
    assert bj.counting.read_indices(file) == bj.counting.indices(GAME, system)


def test_a_file_brings_its_system_and_an_idle_index_draws_a_warning(answered, tmp_path):
    file = tmp_path / "mine.csv"
    file.write_text("System,Zen\nRounding,truncate\n\nHand,Upcard,Index,Action\n16,T,0,stand\n15,T,0,surrender\n")
    found = answered("bj", "count", "6D", "--plays", file, "--rounds", "10k")
    assert (found["inputs"]["system"], found["inputs"]["rounding"], len(found["indices"])) == ("Zen", "truncate", 2)
    assert found["warnings"] == ['The index "15 v T: surrender at 0 or more" changes nothing here.']


def test_systems_side_by_side_with_tags_that_end_in_the_ace(answered):
    found = answered("bj", "count", GAME, "--systems", "--system", "1 1 1 1 1 0 0 0 -1 -1")
    assert found["removal_effects"] == list(bj.analyze(GAME).removal_effects())
    assert len(found["systems"]) == 9
    assert "ace first" in found["warnings"][0]


def test_the_plots(printed, tmp_path):
    printed("bj", "count", *QUICK, "-o", tmp_path / "count.html")
    assert all(title in (tmp_path / "count.html").read_text() for title in ("Edge by count", "Frequency by count"))


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (("--penetration", "0.8"), "may mean"),
        (("--indices", "--systems"), "one at a time"),
        (("--plays", "no-such-file.csv"), "cannot be read"),
        (("--top", -1), "top"),
    ],
)
def test_bad_input(printed, flags, message):
    with pytest.raises(InputError, match=message):
        printed("bj", "count", *flags)


def test_inputs_are_checked_before_numpy_loads():
    script = (
        "import sys; from houseedge._answers.bj_count import count\n"
        "try: count('6D', system='zen', bets='1-8', bankroll=100, seats=9)\n"
        "except ValueError as error: print(error.field, 'numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "seats False\n"
