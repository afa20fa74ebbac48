"""The simulator's estimates beside exact values. Seeds are fixed, and each bound is four standard errors."""

import math
from collections import Counter

import numpy as np
import pytest

from houseedge import InputError, risk
from houseedge import blackjack as bj
from houseedge.blackjack._simulation import run as dealing
from houseedge.blackjack._simulation import simulate, years
from houseedge.blackjack._simulation.count import Count
from houseedge.blackjack._simulation.replay import rounds_of
from houseedge.blackjack._simulation.table import analysis_of, counted_table, flat_table
from houseedge.blackjack._simulation.tally import part_of

HI_LO = Count(tags=(-1, 1, 1, 1, 1, 1, 0, 0, 0, -1))


@pytest.mark.parametrize(
    ("rules", "strategy", "seats"),
    [
        ("1D S17 NDAS SP2", "optimal", 1),
        ("1D H17 RSA HSA DSA SPLITBJ LS", "optimal", 2),
        ("2D ENHC ES10 D9", "basic", 1),
        ("2D OBO LS RSA SPLITBJ 6:5", "optimal", 1),
        ("6D ES CHARLIE5 SP3", "basic", 7),
        ("8D H17 ENHC CHARLIE6 HSA 7:5", "optimal", 1),
        ("INF S17 DAS SP2", "basic", 1),
        ("INF OBO ES RSA", "never-bust", 4),
        ("1000D D10 SP1", "mimic-dealer", 1),
        ("4D 1:1", "no-double-split", 1),
        ("Spanish 21 1D", "optimal", 1),
        ("Free Bet", "basic", 2),
        ("Double Exposure", "basic", 1),
        ("Switch INF", "basic", 3),
    ],
)
def test_a_fresh_shoe_deals_the_exact_price(rules, strategy, seats):
    run = simulate(rules, strategy, rounds=5_000_000 // seats, seed=1, seats=seats)
    assert run.rounds == 5_000_000 // seats
    assert abs(run.ev - analysis_of(bj.Rules.parse(rules)).price(strategy).ev) < 4 * run.stderr < 0.004


@pytest.mark.parametrize("rules", ["1D H17 SP2 LS 6:5", "INF ENHC RSA SPLITBJ", "INF OBO ES HSA DSA"])
def test_each_net_result_comes_as_often_as_it_should(rules):
    exact, rounds = bj.analyze(rules).outcomes("basic"), 6_000_000
    dealt = dealing.run(flat_table(bj.Rules.parse(rules), "basic"), rounds, 2).distribution()
    assert set(dealt) <= set(exact)
    for net, chance in exact.items():
        assert abs(dealt.get(net, 0) - chance) < 4 * math.sqrt(chance / rounds) + 2 / rounds


def test_the_cut_card_effect_is_as_published():
    """hhoppe/blackjack dealt billions of shoes: a house edge of 0.0121% off the top, and 0.1505% with a cut at 26."""
    run = simulate("1D H17 DAS LS", rounds=40_000_000, seed=3, cut=26)
    assert abs(run.ev + 0.001505) < 4 * run.stderr < 0.001505 - 0.000121


def test_a_run_ends_with_the_shoe_in_which_its_rounds_are_reached():
    table = flat_table(bj.Rules(), "basic", 234)
    for rounds in (1, 44, 1000, 5000):
        batch = table.deal(4, 0, rounds, logs=True)
        shoes = [rounds_of(table, batch, shoe) for shoe in range(batch["shoes"])]
        assert all(shoe[-2].cards_out < 234 <= shoe[-1].cards_out for shoe in shoes)
        assert sum(map(len, shoes[:-1])) < rounds <= sum(map(len, shoes))


@pytest.mark.parametrize("rules", ["1D H17 LS", "2D ENHC ES 6:5", "spanish-21", "free-bet", "double-exposure"])
@pytest.mark.parametrize(("cut", "seats"), [(None, 1), (40, 1), (40, 7)])
def test_lanes_that_are_paid_together_get_what_each_gets_alone(rules, cut, seats):
    table = flat_table(bj.Rules.parse(rules), "basic", cut, seats)
    together, alone = (table.deal(8, 0, 20_000, logs=logs) for logs in (False, True))
    assert together["times_usual"].any()
    assert not alone["times_usual"].any()
    np.testing.assert_equal(part_of(table, together), part_of(table, alone))


@pytest.mark.parametrize(("seats", "least_ratio"), [(1, 0.9), (7, 1.6)])
def test_the_standard_error_is_the_spread_of_repeated_runs(seats, least_ratio):
    runs = [simulate("2D", rounds=10_000, seed=seed, cut=65, seats=seats) for seed in range(300)]
    stated = math.sqrt(np.mean([run.stderr**2 for run in runs]))
    assert np.std([run.ev for run in runs]) / stated == pytest.approx(1, abs=4 / math.sqrt(2 * 300))
    assert stated > least_ratio * runs[0].sd / math.sqrt(seats * 10_000)  # Seats share the dealer's luck.


def test_one_shoe_gives_no_error_and_only_doubles_and_splits_add_to_the_stake():
    assert simulate("6D", rounds=1, seed=0, cut=234).stderr == math.inf
    plain, basic = (simulate("6D", name, rounds=100_000, seed=0) for name in ("mimic-dealer", "basic"))
    assert (plain.staked, plain.ev_per_staked) == (1, plain.ev)
    assert basic.staked > 1.1
    assert basic.ev_per_staked == basic.ev / basic.staked


def counted(count, rounds, seats=1, insure_from=None, cut=70):
    rules = bj.Rules.parse("2D H17 LS")
    basic = analysis_of(rules).table("basic")
    table = counted_table(rules, count, lambda _: basic, insure_from=insure_from, cut=cut, seats=seats)
    return dealing.run(table, rounds, 5)


@pytest.mark.parametrize(("seats", "cut"), [(1, 70), (4, 70), (7, 90)])
def test_zero_tags_reproduce_flat_play(seats, cut):
    flat = simulate("2D H17 LS", rounds=300_000, seed=5, cut=cut, seats=seats)
    tally = counted(Count(tags=(0,) * 10), 300_000, seats, insure_from=1, cut=cut)
    assert (tally.price().ev, tally.rounds) == ((flat.ev, flat.stderr), flat.rounds)
    assert [row.level for row in tally.by_count()] == [0]


def test_one_tally_prices_any_ramp_as_its_rounds_would():
    tally = counted(HI_LO, 20_000, seats=2, insure_from=3)
    ramp = {count: 0 if count < -1 else min(max(count, 1), 6) for count in HI_LO.counts}
    batch = tally.table.deal(5, 0, 20_000, logs=True)
    rounds = [each for shoe in range(batch["shoes"]) for each in rounds_of(tally.table, batch, shoe)]
    nets = [ramp[each.bet_count] * net for each in rounds for net in each.nets]
    priced = tally.price(list(ramp.values()))
    assert (priced.ev.value, priced.variance) == pytest.approx((np.mean(nets), np.var(nets)))
    assert priced.staked == pytest.approx(np.mean([np.multiply(ramp[each.bet_count], each.staked) for each in rounds]))
    assert dict(tally.distribution(list(ramp.values()))) == {net: n / len(nets) for net, n in Counter(nets).items()}
    for row in tally.by_count():
        here = [net for each in rounds if each.bet_count == row.level for net in each.nets]
        expected = (len(here) / len(nets), np.mean(here), np.var(here))
        assert (row.frequency.value, row.ev.value, row.variance) == pytest.approx(expected)


@pytest.mark.parametrize(("cut", "seats"), [(None, 1), (30, 3)])
def test_years_are_the_first_seats_rounds_in_order(monkeypatch, cut, seats):
    monkeypatch.setattr(years, "LOG_ROWS", 2 * 90 * seats)  # Chunks of 90 rounds, so that visits straddle them.
    table, rounds = flat_table(bj.Rules.parse("1D 6:5 LS"), "basic", cut, seats), []
    for chunk in range(5):
        batch = table.deal(6, chunk, min(90, 420 - 90 * chunk), logs=True)
        rounds += [each for shoe in range(batch["shoes"]) for each in rounds_of(table, batch, shoe)]
    tenths = np.reshape([(round(10 * each.nets[0]), 10 * each.staked[0]) for each in rounds[:420]], (3, 20, 7, 2))
    expected = [risk.Year.of(year[..., 0].sum(axis=1), staked=year[..., 1].sum(), per_bet=10) for year in tenths]
    assert years.play_years(table, years=3, visits=20, rounds=7, seed=6).played == expected


def test_dealt_years_agree_with_the_exact_year():
    rules = bj.Rules.parse("1D S17 NDAS SP2")
    exact = risk.visits(bj.analyze(rules).outcomes("optimal"), 50, 365)
    played = years.play_years(flat_table(rules, "optimal"), years=150, visits=365, rounds=50, seed=7).played
    for name in ("winning", "losing", "even", "biggest_win", "biggest_loss", "total"):
        values = [getattr(year, name) for year in played]
        assert abs(np.mean(values) - getattr(exact, name)) < 4 * np.std(values) / math.sqrt(len(values))


@pytest.mark.parametrize(
    "bad",
    [
        {"rounds": 0},
        {"rounds": 1.5},
        {"rounds": 10**14},
        {"seed": -1},
        {"cut": 313},
        {"cut": 0.75},
        {"cut": 20, "rules": "INF"},
        {"seats": 8},
        {"workers": 0},
        {"executor": "dask"},
        {"checkpoint": 3},
        {"strategy": "best"},
    ],
)
def test_bad_input_names_its_field(bad):
    with pytest.raises(InputError) as caught:
        simulate(**{"rules": "6D", "rounds": 10, **bad})
    assert caught.value.field == next(iter(bad))


@pytest.mark.slow
def test_switch_from_a_large_shoe_has_the_distribution_of_the_infinite_one():
    game, exact = bj.analyze("Switch 1000D SP2"), bj.analyze("Switch INF SP2").outcomes("optimal")
    dealt = game.outcomes("optimal")
    assert "dealt" in dealt.method
    assert dealt.mean == pytest.approx(game.ev, abs=1e-12)
    card_removal = 1e-4  # A few cards out of 52,000 move no chance by more.
    for net in {*exact, *dealt}:
        assert dealt.get(net, 0) == pytest.approx(exact.get(net, 0), abs=dealt.error + card_removal)


def test_a_function_is_asked_again_in_each_run():
    def policy(cards, upcard, legal):
        return "hit" if sum(cards) < policy.stands_on else "stand"

    for stands_on in (12, 20):
        policy.stands_on = stands_on
        dealt = bj.simulate("6D", policy, rounds=100_000, seed=1)
        assert abs(dealt.ev - bj.analyze("6D").price(policy).ev) < 4 * dealt.stderr
