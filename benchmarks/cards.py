"""Time, memory and quality of strategy cards: python benchmarks/cards.py [GAME ...]"""

import sys
import time

from _timing import report_memory

from houseedge import videopoker as vp

GAMES = ("jacks-9-6", "double-bonus-10-7", "tdb-9-7", "deuces-full-pay", "joker-kings-20-7-5", "joker-two-pair-20-10-6")
LENGTHS = (5, 10, 16, 30, 60)


def main() -> None:
    names = sys.argv[1:] or GAMES
    print("CPU seconds for a game's first card, and payback given up by length")
    print(f"{'':26}{'s':>4}" + "".join(f"{lines:>10}" for lines in LENGTHS))
    for name in names:
        game, start = vp.game(name), time.process_time()
        vp.make_card(game)
        seconds, optimal = time.process_time() - start, vp.analyze(game).payback
        costs = [float(optimal - vp.make_card(game, lines).payback) for lines in LENGTHS]
        print(f"{name:26}{seconds:4.1f}" + "".join(f"{cost:10.4%}" for cost in costs))
    report_memory()


if __name__ == "__main__":
    main()
