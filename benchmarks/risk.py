"""Time and peak memory of the risk figures, as the rounds grow: python benchmarks/risk.py [GAME ...]"""

import json
import sys
import time
import tracemalloc
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path

from houseedge import risk

FIGURES = json.loads((Path(__file__).parents[1] / "tests/data/risk_figures.json").read_text())
BLACKJACK = dict(FIGURES["blackjack"][2]["distribution"])
JACKS = dict(FIGURES["videopoker"]["jacks-9-6"])


def paying(game: dict[float, float], old: float, new: float) -> dict[float, float]:
    return {new if net == old else net: chance for net, chance in game.items()}


def counter() -> dict[float, float]:
    """A spread of 1 to 12 bets, the bigger bets made at a growing edge."""
    mixed: Counter[float] = Counter()
    for bet, share, edge in [(1, 0.7, -0.005), (2, 0.12, 0.006), (4, 0.08, 0.012), (8, 0.05, 0.018), (12, 0.05, 0.028)]:
        for net, chance in BLACKJACK.items():
            mixed[bet * net] += share * (chance + {1: edge / 2, -1: -edge / 2}.get(net, 0))
    return dict(mixed)


GAMES = {
    "3:2": (BLACKJACK, 0.0),
    "6:5": (paying(BLACKJACK, 1.5, 1.2), 0.0),
    "odd-payout": (paying(BLACKJACK, 1.5, 2**0.5), 0.0),
    "counter": (counter(), 0.0),
    "counter-rebate": (counter(), 0.0013),
    "jacks": (JACKS, 0.0),
    "jacks-rebate": (JACKS, 0.0084),
    "progressive": (paying(JACKS, 799, 20_000.2), 0.0),
    "jackpot": (paying(JACKS, 799, 2e8 - 0.8), 0.0),
}


def measure(label: str, job: Callable[[], risk.Figure]) -> None:
    start = time.process_time()
    figure = job()
    seconds = time.process_time() - start
    peak = f"{tracemalloc.get_traced_memory()[1] / 1e6:5.0f} MB" if tracemalloc.is_tracing() else ""
    tracemalloc.reset_peak()
    print(f"  {label:28}{seconds:6.2f} s {peak} {figure:18.10g} ± {figure.error:.1g}")


def ahead(game: dict[float, float], rounds: int, rebate: float) -> risk.Figure:
    return risk.visits(game, rounds, 365, rebate).ahead


def main() -> None:
    """With --memory the peaks are traced too, which slows the work."""
    if "--memory" in sys.argv:
        tracemalloc.start()
    for name in [word for word in sys.argv[1:] if word != "--memory"] or GAMES:
        game, rebate = GAMES[name]
        print(name)
        for rounds in (50, 1000, 100_000):
            measure(f"ahead, 365 x {rounds:,}", partial(ahead, game, rounds, rebate))
        for trip in (1000, 18_250, 100_000, 36_500_000, None):
            label = "bankroll, for ever" if trip is None else f"bankroll, {trip:,}"
            measure(label, partial(risk.bankroll, game, 0.05, trip, rebate))


if __name__ == "__main__":
    main()
