"""Rounds a second and peak memory of the blackjack simulator: python benchmarks/simulation.py [MILLION_ROUNDS]

The headline game is 6D H17 DAS with basic strategy and a cut card at 234. Each figure is the best of several runs.
"""

import sys
import time
from collections.abc import Callable
from functools import partial

from _timing import report_memory

from houseedge import blackjack as bj
from houseedge._support.runs.chunks import Running
from houseedge.blackjack._exact.analysis import Analysis
from houseedge.blackjack._model.shoe import full_shoe
from houseedge.blackjack._simulation.count import Count
from houseedge.blackjack._simulation.run import run
from houseedge.blackjack._simulation.table import counted_table

RULES, CUT, REPEATS = bj.Rules(dealer_hits_soft_17=True), 234, 5
HI_LO = Count(tags=(-1, 1, 1, 1, 1, 1, 0, 0, 0, -1))


def flat(rounds: int, seed: int, rules: bj.Rules | str = RULES, **options: object) -> int:
    return bj.simulate(rules, rounds=rounds, seed=seed, **{"cut": CUT, "workers": 1, **options}).rounds


def counting() -> Callable[[int, int], int]:
    """Hi-Lo with insurance, and a strategy that changes at every other count, as a full set of indices does."""
    fresh = full_shoe(RULES)
    shoes = {
        n: fresh.without(([2, 3, 4, 5, 6] if n > 0 else [1, 10, 10, 10, 10]) * 2 * abs(n), "") for n in range(-4, 5)
    }
    tables = {n: Analysis(RULES, shoe).table("basic") for n, shoe in shoes.items()}
    table = counted_table(RULES, HI_LO, lambda count: tables[max(-4, min(count // 2, 4))], insure_from=3, cut=CUT)
    return lambda rounds, seed: run(table, rounds, seed, Running(workers=1)).rounds


def speed(job: Callable[[int, int], int], rounds: int) -> float:
    """Million rounds a second, by the wall clock."""
    job(1000, 0)
    rates = []
    for seed in range(REPEATS):
        start = time.perf_counter()
        rates.append(job(rounds, seed) / (time.perf_counter() - start) / 1e6)
    return max(rates)


def main() -> None:
    rounds = int(float(sys.argv[1] if sys.argv[1:] else 40) * 1e6)
    for length in (rounds // 4, 10 * (rounds // 4)):
        flat(length, 0)
        report_memory(f"peak memory after {length:,} rounds")
    jobs = {
        "two threads": partial(flat, workers=2),
        "counting Hi-Lo": counting(),
        "optimal play": partial(flat, strategy="optimal"),
        "shuffled every round": partial(flat, cut=None),
        "60 decks": partial(flat, rules="60D H17", cut=10 * CUT),
        "seven seats": lambda rounds, seed: flat(rounds // 7, seed, seats=7),
    }
    headline = speed(flat, rounds)
    print(f"{'one thread':22}{headline:7.1f} million rounds/s")
    for name, job in jobs.items():
        rate = speed(job, rounds)
        print(f"{name:22}{rate:7.1f} million rounds/s {rate / headline:5.2f}x")


if __name__ == "__main__":
    main()
