import os
import subprocess
import sys

import pytest
from pypdf import PdfReader

from houseedge import InputError
from houseedge import blackjack as bj
from tests.cli.reading import unwrapped

INFINITE = "INF S17 DAS SP2"
UPCARDS = "23456789TA"


def process(*words, **environment):
    command = [sys.executable, "-m", "houseedge", *words]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | environment, check=False)


def places(entries):
    return {f"{entry['row']} v {entry['upcard']}" for entry in entries}


def changed(chart, *cells):
    rows = {label: list(codes) for label, codes in chart.rows.items()}
    for row, upcard, code in cells:
        rows[row][UPCARDS.index(upcard)] = code
    return bj.Chart(rows)


def as_csv(chart):
    return "\n".join(";".join([label, *codes]) for label, codes in {"": UPCARDS, **chart.rows}.items())


def test_the_chart_fits_a_terminal_and_reads_without_colour(printed):
    lines = printed("bj", "chart", "6D", "H17", "DAS", "LS", "--values", "--exceptions").splitlines()
    assert max(map(len, lines)) <= 80
    assert ["16", *"SSSSSHH", "Rh", "Rs", "Rh"] in [line.split() for line in lines]
    text = " ".join(lines)
    for part in ("Rp = surrender, else split", "0.5283%", "0.5272%", "cannot be beaten", "Defaults:", "Exact"):
        assert part in text


def test_the_chart_document_holds_every_cell(answered):
    found = answered("bj", "chart", "1D NDAS SP2", "--values", "--chances")
    game = bj.analyze("1D NDAS SP2")
    assert {row: tuple(codes.values()) for row, codes in found["chart"].items()} == game.chart().rows
    assert (found["ev"], found["optimal_ev"], found["exact"]) == (game.price("basic").ev, game.ev, True)
    assert (found["later"]["16"]["T"], found["later"]["A,7"]["A"], found["later"]["A,7"]["3"]) == ("H", "S", "S")
    assert found["values"]["5,5"]["A"] == pytest.approx(game.hand("5,5", 1).values, abs=1e-14)
    assert found["chances"]["8,8"]["6"]["split"]["win"] == pytest.approx(game.hand("8,8", 6).chances["split"].win)
    # Against a 6, hard 16 is T,6 in 16 x 3 ways and 9,7 in 4 x 4.
    weighed = (48 * game.hand("T,6", 6).values["hit"] + 16 * game.hand("9,7", 6).values["hit"]) / 64
    assert found["values"]["16"]["6"]["hit"] == pytest.approx(weighed, abs=1e-14)


@pytest.mark.parametrize(
    ("words", "warning"),
    [("chart --top 3", "exceptions"), ("chart --all", "exceptions"), ("side --rounds-per-hour 50", "by the hour")],
)
def test_a_flag_that_changes_nothing_is_warned_of(answered, words, warning):
    [said] = answered("bj", *words.split())["warnings"]
    assert warning in said


def test_exceptions_account_for_the_gap_between_basic_and_optimal_when_nothing_splits(answered):
    found = answered("bj", "chart", "1D SP1 LS", "--exceptions", "--all")
    gains = [each["gain_per_round"] for each in found["exceptions"]]
    assert gains == sorted(gains, reverse=True)
    assert sum(gains) == pytest.approx(found["optimal_ev"] - found["ev"], abs=1e-13)
    first = found["exceptions"][0]
    values = bj.analyze("1D SP1 LS").hand(first["cards"], first["upcard"]).values
    assert first["gain"] == pytest.approx(values[first["best"]] - values[first["chart"]], abs=1e-14)


def test_the_card_is_one_page(printed, tmp_path):
    printed("bj", "chart", "2D H17 HSA ES CHARLIE5", "-o", tmp_path / "card.pdf")
    pages = PdfReader(tmp_path / "card.pdf").pages
    assert len(pages) == 1
    assert "Soft totals" in pages[0].extract_text()


def test_the_edge_is_that_of_basic_play(answered):
    found = answered("bj", "edge", "2D H17")
    game = bj.analyze("2D H17")
    assert (found["ev"], found["optimal_ev"], found["beatable"]) == (game.price("basic").ev, game.ev, False)
    assert found["inputs"]["rules"] == "2D H17 DOA DAS SP4 NS PEEK 3:2"


def test_seen_cards_leave_the_shoe(answered):
    seen = answered("bj", "edge", "1D", "--seen", "5 5 5 5 6h")
    assert seen["ev"] == answered("bj", "edge", "--shoe", "4,4,4,4,0,3,4,4,4,16")["ev"] > 0.02
    assert seen["beatable"]


def test_a_hand(answered):
    found = answered("bj", "hand", "A,8", "T", "6D S17")
    assert found["values"] == pytest.approx({"stand": 0.063321, "hit": -0.087616, "double": -0.233592}, abs=5e-7)
    assert (found["best"], found["conditioned"], found["insurance"]) == ("stand", True, None)
    assert answered("bj", "hand", "T,T", "A", "1D SP1")["insurance"] == pytest.approx(1.5 * 14 / 49 - 0.5)
    assert not answered("bj", "hand", "8,8", "6")["exact"]


def test_the_dealer(answered):
    assert answered("bj", "dealer", "1D")["dealer"]["6"]["bust"] == pytest.approx(0.420823, abs=5e-7)
    assert answered("bj", "dealer", "1D ENHC")["dealer"]["A"]["blackjack"] == pytest.approx(16 / 51)


@pytest.mark.parametrize(
    ("row", "upcard", "best", "value", "runner_up", "its_value"),
    [
        ("16", "T", "hit", -0.539826, "stand", -0.540430),
        ("12", "4", "stand", -0.211063, "hit", -0.213537),
        ("A,7", "9", "hit", -0.100744, "stand", -0.183163),
        ("A,7", "6", "double", 0.381506, "stand", 0.283444),
        ("T,T", "6", "stand", 0.703959, "split", 0.575590),
        ("8,8", "T", "split", -0.489488, "hit", -0.539826),
        ("A,2", "5", "hit", 0.133363, "double", 0.125954),
        ("A,3", "5", "double", 0.125954, "hit", 0.111894),
    ],
)
def test_close_calls(answered, row, upcard, best, value, runner_up, its_value):
    (call,) = (c for c in answered("bj", "calls", INFINITE)["calls"] if (c["row"], c["upcard"]) == (row, upcard))
    assert (call["best"], call["runner_up"]) == (best, runner_up)
    assert (call["value"], call["runner_up_value"]) == pytest.approx((value, its_value), abs=5e-7)


def test_a_calls_cost_is_the_price_of_changing_its_cell(answered):
    game = bj.analyze("2D H17")
    calls = answered("bj", "calls", "2D H17")["calls"]
    for row, upcard, code in [("12", "3", "S"), ("11", "T", "H"), ("9,9", "7", "P"), ("A,7", "4", "S")]:
        (call,) = (c for c in calls if (c["row"], c["upcard"]) == (row, upcard))
        lost = game.price("basic").ev - game.price(changed(game.chart(), (row, upcard, code))).ev
        assert call["cost_per_round"] == pytest.approx(lost, abs=1e-14)


MOVES = {
    "H17": {"11 v A", "A,4 v 4", "A,7 v 2", "A,8 v 6"},
    "NDAS": {"2,2 v 2", "2,2 v 3", "3,3 v 2", "3,3 v 3", "4,4 v 5", "4,4 v 6", "6,6 v 2"},
    "ENHC": {"11 v T", "8,8 v T", "8,8 v A", "A,A v A"},
}


@pytest.mark.parametrize("rule", MOVES)
def test_compare_gives_exactly_the_cells_that_move(answered, rule):
    found = answered("bj", "compare", "INF SP2", f"INF SP2 {rule}")
    assert places(move for move in found["moves"] if not move["fallback_only"]) == MOVES[rule]
    here = bj.analyze(f"INF SP2 {rule}")
    move = found["moves"][0]
    wrong = here.price(changed(here.chart(), (move["row"], move["upcard"], move["from"]))).ev
    assert move["cost_at_b"] == pytest.approx(found["b"]["ev"] - wrong, abs=1e-14)
    assert found["b"]["ev_with_other_chart"] == here.price(bj.analyze("INF SP2").chart()).ev


def test_effects_change_one_rule_each(answered):
    found = answered("bj", "edge", INFINITE, "--effects")
    effects = {effect["rules"]: effect for effect in found["effects"]}
    assert len({effect["field"] for effect in found["effects"]}) == 12  # All but DSA, which needs HSA.
    for rule, moved in MOVES.items():
        effect = effects[str(bj.Rules.parse(f"INF SP2 {rule}"))]
        assert places(effect["moves"]) == moved
        assert effect["gain"] == bj.analyze(f"INF SP2 {rule}").price("basic").ev - found["ev"]


def test_the_named_strategies(printed, answered):
    text = printed("bj", "price", "--rules", INFINITE)
    for returned in ("99.4296%", "97.5792%", "94.3254%", "93.9207%"):
        assert returned in text
    assert answered("bj", "price", "--rules", INFINITE)["ev"] == pytest.approx(-0.005703880122736, abs=1e-14)
    assert answered("bj", "price", "never-bust", "--rules", INFINITE)["ev"] == pytest.approx(-0.060792852124, abs=1e-12)


def test_a_pasted_chart_has_its_mistakes_ranked_and_priced(printed, answered):
    game = bj.analyze("6D H17")
    errors = [("16", "7", "S"), ("T,T", "6", "P"), ("A,7", "9", "S")]
    theirs = changed(game.chart(), *errors, ("15", "T", "Rh"))
    found = answered("bj", "price", "-", "--rules", "6D H17", paste=as_csv(theirs))
    assert found["ev"] == game.price(theirs).ev
    alone = {cell[:2]: found["basic_ev"] - game.price(changed(game.chart(), cell)).ev for cell in errors}
    assert [(each["row"], each["upcard"]) for each in found["mistakes"]] == sorted(alone, key=alone.get, reverse=True)
    assert {(m["row"], m["upcard"]): m["cost_per_round"] for m in found["mistakes"]} == pytest.approx(alone, abs=1e-14)
    assert found["fallbacks"] == [{"row": "15", "upcard": "T", "wanted": "surrender", "played": "hit"}]
    text = printed("bj", "price", "-", "--rules", "6D H17", "--bet", 25, "--rounds-per-hour", 80, paste=as_csv(theirs))
    assert f"{25 * 80 * (found['basic_ev'] - found['ev']):.2f} an hour" in unwrapped(text)


@pytest.mark.parametrize("command", [["calls"], pytest.param(["visits", "SP2"], marks=pytest.mark.slow)])
def test_figures(printed, tmp_path, command):
    printed("bj", *command, "-o", tmp_path / "figure.png")
    assert (tmp_path / "figure.png").read_bytes().startswith(b"\x89PNG")


def test_a_year_at_the_table(answered):
    found = answered("bj", "visits", "1D S17 NDAS SP2", "--strategy", "optimal", "--years", 2, "--seed", 1)
    names = ("winning", "losing", "even", "biggest_win", "biggest_loss", "total")
    assert [found[name] for name in names] == pytest.approx([177.73, 178.25, 9.02, 23.81, 23.37, 4.43], abs=0.005)
    assert [year["winning"] + year["losing"] + year["even"] for year in found["years"]] == [365, 365]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["chart", "6D H71"], "Did you mean H17"),
        (["edge", "S17 H17"], "contradict"),
        (["hand", "T,T,5", "6"], "bust"),
        (["hand", "A,A,A,A", "A", "1D"], "of rank A"),
        (["edge", "--shoe", "1 1 1 1 1 1 1 1 1 4"], "run out"),
        (["edge", "INF", "--seen", "5"], "infinite"),
        (["price", "basci"], "Did you mean basic"),
        (["price", "missing.csv"], "cannot be read"),
        (["compare", "6D", "7Q"], "table B"),
        (["calls", "--top", "0"], "top"),
    ],
)
def test_bad_input_names_its_cause(printed, words, cause):
    with pytest.raises(InputError, match=cause):
        printed("bj", *words)


def test_bad_input_exits_2_before_numba_loads():
    done = process("bj", "chart", "6D H71", PYTHONPROFILEIMPORTTIME="1")
    assert (done.returncode, done.stdout) == (2, "")
    assert "Traceback" not in done.stderr
    assert "numba" not in done.stderr


def test_a_terminal_that_has_only_ascii():
    done = process("bj", "edge", PYTHONIOENCODING="ascii")
    assert done.returncode == 0
    assert "House edge" in done.stdout
    assert "?" not in done.stdout


def test_where_the_chart_beats_optimal_play_nothing_is_called_the_best(printed, answered):
    words = ("bj", "edge", "--shoe", "0 8 20 2 8 2 8 0 20 2")
    found = answered(*words)
    assert found["optimal_ev"] < found["ev"] < 0
    assert "best" not in found["headline"]
    assert "cannot be beaten" not in found["headline"]
    assert "the chart does better than optimal play" in unwrapped(printed(*words))


def test_a_shoe_that_only_insurance_beats(answered):
    found = answered("bj", "edge", "1D 1:1 H17", "--shoe", "4 4 4 4 4 4 4 4 4 21")
    assert -found["insurance_gain"] < found["optimal_ev"] < 0
    assert found["beatable"]
    assert "Insurance" in found["headline"]


def test_a_chart_made_for_other_rules_is_priced_with_a_warning(printed, answered, tmp_path):
    printed("bj", "chart", INFINITE, "-o", tmp_path / "mine.csv")
    assert answered("bj", "price", tmp_path / "mine.csv", "--rules", INFINITE)["warnings"] == []
    assert "was made for" in answered("bj", "price", tmp_path / "mine.csv", "--rules", "INF H17")["warnings"][0]


@pytest.mark.parametrize(
    ("words", "idle"),
    [
        (("edge", "INF SP2", "--rounds-per-hour", 80), "pace"),
        (("price", "basic", "--rules", "INF SP2", "--legend", "X=H"), "legend"),
        (("simulate", "INF SP2", "--rounds", 1000, "--legend", "X=H"), "legend"),
    ],
)
def test_a_flag_that_changes_nothing_draws_a_warning(answered, words, idle):
    (warning,) = answered("bj", *words)["warnings"]
    assert warning.startswith(f"The {idle} is not used")


def test_an_upcard_that_is_always_a_natural_is_left_out_of_the_dealers_table(answered):
    assert list(answered("bj", "dealer", "--shoe", "1 0 0 0 0 0 0 0 0 30")["dealer"]) == ["T"]
