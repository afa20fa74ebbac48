"""Time, memory and quality of strategy cards: python benchmarks/cards.py [GAME ...]"""

import os
import resource
import subprocess
import sys
import tempfile
import time

from houseedge import videopoker as vp

GAMES = ("jacks-9-6", "double-bonus-10-7", "tdb-9-7", "deuces-full-pay", "joker-kings-20-7-5", "joker-two-pair-20-10-6")
LENGTHS = (5, 10, 16, 30, 60)


def first_run_seconds(name: str) -> float:
    """The wall time of a whole command that has to compile."""
    with tempfile.TemporaryDirectory() as cache:
        start = time.perf_counter()
        command = [sys.executable, "-m", "houseedge", "vp", "card", name]
        subprocess.run(command, env={**os.environ, "HOUSEEDGE_CACHE": cache}, capture_output=True, check=True)
        return time.perf_counter() - start


def main() -> None:
    names = sys.argv[1:] or GAMES
    print("CPU seconds for a game's first card, and payback given up by length")
    print(f"{'':26}{'s':>4}" + "".join(f"{lines:>10}" for lines in LENGTHS))
    for name in names:
        game, start = vp.game(name), time.process_time()
        vp.make_card(game)
        seconds, perfect = time.process_time() - start, vp.analyze(game).payback
        costs = [float(perfect - vp.make_card(game, lines).payback) for lines in LENGTHS]
        print(f"{name:26}{seconds:4.1f}" + "".join(f"{cost:10.4%}" for cost in costs))
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")
    print(f"whole process with compiling, {names[-1]}: {first_run_seconds(names[-1]):.1f} s")


if __name__ == "__main__":
    main()
