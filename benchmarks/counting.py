"""Times for counting: python benchmarks/counting.py. With --accuracy [SHOES], indices beside those of sampled shoes."""

import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from houseedge import blackjack as bj

RULES, CUT, ROUNDS = "6D H17 DAS LS", 234, 50_000_000
TABLES = [(RULES, "hi-lo", CUT), ("2D H17 DAS", "hi-lo", 68), ("1D H17 NDAS SP2", "hi-lo", 26), (RULES, "ko", CUT)]


def timed(job: Callable[[], object]) -> float:
    start = time.process_time()
    job()
    return time.process_time() - start


def speed() -> None:
    bj.counting.simulate("5D", rounds=10_000, seed=1)  # Load the kernels.
    for rules, system in [(RULES, "hi-lo"), (RULES, "halves"), ("1D H17", "omega ii"), ("8D", "ko")]:
        print(f"All indices, {rules:14} {system:9}{timed(partial(bj.counting.indices, rules, system)):6.2f} s")
    print(f"Correlations{timed(partial(bj.counting.correlations, RULES)):32.2f} s")
    for seats in (1, 7):
        settings = {"rounds": ROUNDS // seats, "seed": 1, "seats": seats, "workers": 1}
        flat = partial(bj.simulate, RULES, cut=CUT, **settings)
        counted = partial(bj.counting.simulate, RULES, penetration=CUT, **settings)
        flat_time, counted_time = map(min, zip(*((timed(flat), timed(counted)) for _ in range(3)), strict=True))
        rates = f"{ROUNDS / flat_time / 1e6:.1f} flat, {ROUNDS / counted_time / 1e6:.1f} counted"
        print(f"Million hands a second, {seats} seated: {rates} ({flat_time / counted_time:.0%})")
    run = counted()
    print(f"Best ramp and its risk{timed(partial(run.ramp, bankroll=10_000)):22.2f} s")


def accuracy(shoes: int) -> None:
    sys.path.insert(0, str(Path(__file__).parents[1]))
    from tests.blackjack.counting.sampled import break_evens

    for rules, system, cut in TABLES:
        found = bj.counting.indices(rules, system, penetration=cut)
        chosen = [index for index in found[:18] if index.error]
        print(f"{rules}, {system}, cut at {cut}: break-even ± stated error, and sampled ± standard error")
        sampled = zip(
            chosen, *break_evens(found, chosen, cut, shoes, window=3 if system == "hi-lo" else 4), strict=True
        )
        for index, value, stderr in sampled:
            print(
                f"  {index!s:48}{index.break_even:+6.2f} ± {index.error:.2f}  {value:+6.2f} ± {stderr:.2f}", flush=True
            )


if __name__ == "__main__":
    accuracy(int(sys.argv[2]) if sys.argv[2:] else 4000) if "--accuracy" in sys.argv else speed()
