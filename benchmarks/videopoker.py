"""Time and peak memory of video poker on one thread: python benchmarks/videopoker.py"""

import functools
import os
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable

import numpy as np

from houseedge import videopoker as vp
from houseedge.videopoker._batches import final_lines, hold_values
from houseedge.videopoker._cards import write_cards
from houseedge.videopoker._scoring import _scoring

GAMES = ("jacks-9-6", "ddb-9-6", "deuces-full-pay", "joker-kings-20-7-5")


def median_seconds(jobs: Iterable[Callable[[], object]]) -> float:
    """The median CPU time of all jobs but the first, which sets up."""
    times = []
    for job in jobs:
        start = time.process_time()
        job()
        times.append(time.process_time() - start)
    return statistics.median(times[1:])


def process_seconds(*arguments: str) -> float:
    """The best wall time of a whole Python process, after one run to fill the caches."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    times = []
    for _ in range(6):
        start = time.perf_counter()
        subprocess.run([sys.executable, *arguments], env=environment, capture_output=True, check=True)
        times.append(time.perf_counter() - start)
    return min(times[1:])


def with_new_lines(game: vp.Game) -> None:
    """Solve a game as if no table with its lines, in its order of pay, had been seen."""
    _scoring.cache_clear()
    vp.analyze(game)


def report(label: str, amount: float, unit: str) -> None:
    print(f"{label:<58}{amount:>10,.2f} {unit}")


def main() -> None:
    for name in GAMES:
        tables = [vp.game(name).with_royal(coins) for coins in range(4001, 4031)]
        for label, solve in (("one more pay table", vp.analyze), ("a table with other lines", with_new_lines)):
            seconds = median_seconds(functools.partial(solve, table) for table in tables)
            report(f"{label}, {name}", 1e3 * seconds, "ms")

    jacks = vp.game(GAMES[0])
    report("break-even royal", 1e3 * median_seconds([lambda: vp.break_even(jacks)] * 6), "ms")
    decks = np.random.default_rng(0).permuted(np.tile(np.arange(52, dtype=np.uint8), (100_000, 1)), axis=1)
    hands = np.ascontiguousarray(decks[:, :5])
    texts = [write_cards(hand) for hand in hands[:2000].tolist()]
    report("vp.holds, a hand", 1e6 * median_seconds(functools.partial(vp.holds, jacks, text) for text in texts), "us")
    for label, batch in (("32 values", hold_values), ("the pay line", final_lines)):
        report(f"{label} of 100,000 hands", 1e3 * median_seconds([functools.partial(batch, jacks, hands)] * 4), "ms")
    report("peak memory", resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024, "MB")

    numba = process_seconds("-c", "import numba")
    report("whole process: import numba", numba, "s")
    for command in (["hand", "2h 2d 5c 8s Tc"], ["payback"], ["games"]):
        seconds = process_seconds("-m", "houseedge", "vp", *command)
        report(f"whole process: vp {command[0]}", seconds, f"s, {seconds / numba:.1f} times that")


if __name__ == "__main__":
    main()
