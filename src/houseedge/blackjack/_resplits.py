"""An estimate of how the rounds of three or more hands end, in a finite shoe.

Only the player's cards are dealt at random. The dealer's chances against each such table are exact, which takes
away most of the noise. The seed is fixed, so the estimate is the same every time.
"""

import itertools
import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from houseedge._support import progress
from houseedge._support.jit import inlined, kernel
from houseedge.blackjack import _hands as hands
from houseedge.blackjack._dealer import dealer_chances, plan_of
from houseedge.blackjack._endings import each_result, results, spread_of
from houseedge.blackjack._hands import BUST, SIZE_COLUMN, Bytes, Floats, Ints
from houseedge.blackjack._house import ANY, LEVELS, SEVENTEEN, House
from houseedge.blackjack._rows import DOUBLE, HIT
from houseedge.blackjack._shoe import Shoe
from houseedge.blackjack._weights import UNSPLIT, plain_weights

STANDARD_ERRORS = 5
"""An estimate's stated error, in standard errors."""
_BATCH, _LEAST_IN_A_SPLIT, _LEAST_BATCHES = 1 << 14, 16, 48
_SEED = 21


class Resplit(NamedTuple):
    """A pair that is split against an upcard, and then split again."""

    upcard: int
    rank: int
    actions: Bytes
    """By hand, after the split."""
    chance: float


def chance_of_resplit(shoe: Shoe, upcard: int, rank: int) -> float:
    """The chance of the upcard, the pair, and a third card of its rank as one of the next two."""
    chance, left = 1.0, list(shoe.counts)
    for card in (upcard, rank, rank):
        chance *= max(left[card], 0) / sum(left)
        left[card] -= 1
    others, cards = sum(left) - left[rank], sum(left)
    return chance * (1 - others * (others - 1) / (cards * (cards - 1)))


def estimate(
    house: House, shoe: Shoe, resplits: Sequence[Resplit], figures: Callable[[Floats], Floats], error: float
) -> tuple[Floats, float]:
    """The ``figures`` that follow from the spread of these rounds, and their largest error, at most ``error``."""
    generator, weights = np.random.default_rng(_SEED), plain_weights(shoe)
    total = sum(resplit.chance for resplit in resplits)

    def sample(resplit: Resplit) -> Floats:
        count = max(_LEAST_IN_A_SPLIT, round(_BATCH * resplit.chance / total))
        left = np.array(shoe.counts) - np.bincount([resplit.upcard, resplit.rank, resplit.rank], minlength=10)
        cards, codes = np.zeros((count, hands.ONE_CARD.shape[1]), np.uint8), np.zeros((count, LEVELS), np.int64)
        play = _Play(resplit.actions, hands.DEALT_AS[resplit.rank], hands.WITH_CARD, results(house, True))
        _deal(generator, left, resplit.rank, house.most_hands[resplit.rank], play, cards, codes)
        plan = plan_of(resplit.upcard, house.rules.dealer_hits_soft_17)
        chances = dealer_chances(plan, weights, np.full(count, UNSPLIT), cards, np.full(count, SEVENTEEN))
        return spread_of(codes.T, each_result(chances / chances[ANY]), house, split=True) * (resplit.chance / count)

    batches, share_done = [], 0.0
    with progress.task("Dealing resplits", 1) as advance:
        for count in itertools.count(1):
            batches.append(figures(np.sum([sample(resplit) for resplit in resplits], axis=0)))
            if count % _LEAST_BATCHES == 0:
                reached = STANDARD_ERRORS * float(np.std(batches, axis=0, ddof=1).max()) / math.sqrt(count)
                if reached <= error:
                    break
                advance(-share_done + (share_done := (error / reached) ** 2))
    return np.mean(batches, axis=0), reached


class _Play(NamedTuple):
    actions: Bytes
    with_second_card: Ints
    with_card: Ints
    results: Ints


@inlined
def _draw(generator: np.random.Generator, left: Ints, among: int, never: int) -> int:
    """Take one of the ``among`` cards that are left and are not of rank ``never``."""
    place, rank, passed = int(generator.random() * among), 0, 0
    for lower in range(9):
        passed += left[lower] * (lower != never)
        rank += passed <= place
    left[rank] -= 1
    return rank


@kernel
def _deal(
    generator: np.random.Generator, shoe: Ints, pair: int, most_hands: int, play: _Play, cards: Bytes, codes: Ints
) -> None:
    """Fill in the player's cards and the codes of each sample. All second cards come first: order changes nothing."""
    left, seconds = np.empty(10, np.int64), np.empty(most_hands, np.int64)
    actions, with_second_card, with_card, hand_results = play
    full = 0
    for rank in range(10):
        full += shoe[rank]
    # The third card of the rank comes at once, or after one other card.
    at_once = 1 / (1 + (full - shoe[pair]) / (full - 1))
    for sample in range(len(cards)):
        for rank in range(10):
            left[rank] = shoe[rank]
        dealt = 0
        if generator.random() >= at_once:
            seconds[0], dealt = _draw(generator, left, full - shoe[pair], pair), 1
        left[pair] -= 1
        in_play, among = 3, full - 1 - dealt
        while dealt < in_play:
            seconds[dealt] = _draw(generator, left, among, -1)
            among -= 1
            if seconds[dealt] == pair and in_play < most_hands:
                in_play += 1
            else:
                dealt += 1
        for each in range(in_play):
            hand, bets = with_second_card[seconds[each]], 1
            while hand != BUST and bets == 1 and (actions[hand] == HIT or actions[hand] == DOUBLE):
                bets += actions[hand] == DOUBLE
                hand = with_card[hand, _draw(generator, left, among, -1)]
                among -= 1
            for level in range(LEVELS):
                codes[sample, level] += bets * hand_results[hand, level]
        for rank in range(10):
            cards[sample, rank] = shoe[rank] - left[rank] + 2 * (rank == pair)
        cards[sample, SIZE_COLUMN] = full - among + 2
