"""Splits in a finite shoe that have too many ways to end for all to be listed, as most do that may be split again.

If each hand drew from a shoe of its own, the spread would be known exactly. That is the control variate, and only
the difference from it is estimated. Every way for the hands to end is given a stretch of the line from 0 to 1, as
long as its chance would then be. The line is cut into strata of equal width, and one random point is taken in each
(stratified sampling). A way that spans two strata cannot be missed, and is counted exactly, once. The dealer's chances
against each way are exact. A fixed seed makes the estimate the same every time.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from houseedge._support.kernels.jit import kernel
from houseedge._support.runs import progress
from houseedge.blackjack._distribution.endings import joined
from houseedge.blackjack._distribution.splits import Split
from houseedge.blackjack._exact.levels import ANY, LOWEST
from houseedge.blackjack._model.settlement import BUST, RESULTS
from houseedge.blackjack._tables import hands
from houseedge.blackjack._tables.hands import Bytes, Floats, Ints

STANDARD_ERRORS = 5
"""An estimate's stated error, in standard errors."""

_SEED = 21
_FIRST_STRATA, _MOST_STRATA = 8_000, 40_000_000
"""Over all splits together."""
_AT_ONCE = 1 << 14
_CONVERGENCE = 1.6
"""The strata grow as this power of the precision: less than 2, because with more of them more ways are exact."""
_RESULTS = len(RESULTS)
_COLUMNS = hands.ONE_CARD.shape[1]


class Figures(NamedTuple):
    """The sums of chances whose error is to be held."""

    of_net: Ints
    """By net: the figure that it counts toward."""
    first_result: int
    """The dealer's results before this one count toward none."""


class _Options(NamedTuple):
    """How a hand can end: the first hand's unpaired ways and its paired ones, and then the same for any other."""

    bounds: Ints
    """[role, 3], for the first hand or another: where its unpaired ways begin, and its paired ones begin and end."""
    before: Floats
    """[way]: the sum of the chances of its role's ways before it."""
    chance: Floats
    """[way]."""
    orders: Floats
    """[way]."""
    cards: Bytes
    """[way, column]: compositions."""
    pay: Ints
    """[way, dealer's result]."""


class _Ways(NamedTuple):
    """Sampled ways for all of a split's hands to end. The fields are as in ``_Options``, for the hands together."""

    cards: Bytes
    net: Ints
    """[way, dealer's result]."""
    orders: Floats
    chance: Floats
    """[way]: if each hand had a shoe of its own."""


def estimate(splits: Sequence[Split], figures: Figures, error: float) -> tuple[list[Floats], float]:
    """Each split's spread, and the largest error of a figure of their sum.

    That is ``error``; or more, if resplits are so common in this shoe that reaching it would take a long time.
    """
    generator = np.random.default_rng(_SEED)
    options = [_options(split) for split in splits]
    chances = np.array([split.dealer.sum() for split in splits])
    # The share by which a way's true chance may differ from its control's: about two cards' of the scarcest rank.
    one_way = min(1, 2 / min(filter(None, splits[0].odds.shoe.counts)))
    strata: float = _FIRST_STRATA
    while True:
        # A sample that meets few narrow ways seems too good, so the variance starts at that of one more.
        variances = np.full(figures.of_net.max() + 1, (one_way * chances.sum() / strata) ** 2)
        spreads = []
        with progress.task("Combining resplit hands", len(splits)) as advance:
            for split, own, share in zip(splits, options, chances / chances.sum(), strict=True):
                spreads.append(_spread(split, own, math.ceil(strata * share), generator, figures, variances))
                advance(1)
        reached = STANDARD_ERRORS * math.sqrt(variances.max())
        if reached <= error or strata >= _MOST_STRATA:
            # A sample that misses something very rare seems too good, so no less than the aim is ever claimed.
            return spreads, max(reached, error)
        strata = min(1.2 * strata * (reached / error) ** _CONVERGENCE, _MOST_STRATA)


def _options(split: Split) -> _Options:
    roles = [joined(*role) for role in (split.first, split.other)]
    both = joined(*roles)
    sizes = [len(each.ending) for each in (*split.first, *split.other)]
    ends = np.cumsum([0, *sizes])
    return _Options(
        bounds=np.array([ends[:3], ends[2:]]),
        before=np.concatenate([role.chance.cumsum() - role.chance for role in roles]),
        chance=both.chance,
        orders=both.orders,
        cards=both.cards,
        pay=split.odds.compiled.endings.pay[both.ending],
    )


def _spread(
    split: Split, options: _Options, strata: int, generator: np.random.Generator, figures: Figures, variances: Floats
) -> Floats:
    """One split's spread. A bound on the variance of each figure is added to ``variances``."""
    endings = split.odds.compiled.endings
    spread = split.if_independent.copy()
    start = _Start(
        cards=split.pair,
        net=endings.pay[endings.split],
        most_resplits=split.resplits,
        resplit_chance=split.pair_chance,
        resplit_card=hands.ONE_CARD[split.rank],
    )
    sums = _Sums(spread, variances, by_figure=np.zeros(len(variances)), touched=np.zeros(_RESULTS, np.int64))
    room = _Ways(
        cards=np.empty((_AT_ONCE, _COLUMNS), np.uint8),
        net=np.empty((_AT_ONCE, _RESULTS), np.int64),
        orders=np.empty(_AT_ONCE),
        chance=np.empty(_AT_ONCE),
    )
    for first in range(0, strata, _AT_ONCE):
        points = generator.random(min(_AT_ONCE, strata - first))
        count = _sample(options, start, points, first, strata, np.empty(2 + split.resplits, np.int64), room)
        ways = _Ways._make(column[:count] for column in room)
        chances = split.by_level(ways.cards, LOWEST)
        _add_differences(ways, chances, split.dealer, strata, split.nets.parts, figures, sums)
    return spread


class _Sums(NamedTuple):
    """What the sampled ways are added to, and room to work on one of them."""

    spread: Floats
    """[dealer's result, net]."""
    variances: Floats
    """[figure]."""
    by_figure: Floats
    """[figure]: one way's differences."""
    touched: Ints
    """By the dealer's result: the figure that the way counts toward."""


class _Start(NamedTuple):
    """The pair, and what a resplit adds to it."""

    cards: Bytes
    net: Ints
    most_resplits: int
    resplit_chance: float
    resplit_card: Bytes


@kernel
def _sample(options: _Options, pair: _Start, points: Floats, first: int, strata: int, path: Ints, ways: _Ways) -> int:
    """Fill in the ways that the points fall in, and count them. The points are within the strata from ``first`` on.

    Each resplit, and each hand's way to end, narrows the stretch that holds the point. ``path`` is room for those ways.
    """
    count = 0
    stratum = first
    while stratum < first + len(points):
        point = (stratum + points[stratum - first]) / strata
        start, width = 0.0, 1.0
        finished, resplits = 0, 0
        while finished < 2 + resplits:
            role = 1 if finished else 0
            low, paired, high = options.bounds[role, 0], options.bounds[role, 1], options.bounds[role, 2]
            within = (point - start) / width
            if resplits < pair.most_resplits and within >= 1 - pair.resplit_chance:
                start += width * (1 - pair.resplit_chance)
                width *= pair.resplit_chance
                resplits += 1
                continue
            if resplits < pair.most_resplits:
                high = paired
            while high - low > 1:  # The last way that begins at or before the point.
                middle = (low + high) >> 1
                low, high = (middle, high) if options.before[middle] <= within else (low, middle)
            start += width * options.before[low]
            width *= options.chance[low]
            path[finished] = low
            finished += 1

        # A way that cannot be missed is counted at the first stratum that lies within it.
        is_wide = width * strata >= 2
        counts_at = math.ceil(start * strata)
        if not is_wide or stratum == counts_at:
            ways.chance[count] = width
            ways.orders[count] = 1.0
            for rank in range(_COLUMNS):
                ways.cards[count, rank] = pair.cards[rank] + resplits * pair.resplit_card[rank]
            for result in range(_RESULTS):
                ways.net[count, result] = pair.net[result]
            for hand in range(finished):
                way = path[hand]
                ways.orders[count] *= options.orders[way]
                for rank in range(_COLUMNS):
                    ways.cards[count, rank] += options.cards[way, rank]
                for result in range(_RESULTS):
                    ways.net[count, result] += options.pay[way, result]
            count += 1
        # Once a wide way is counted, the other strata that lie within it are skipped.
        is_counted = is_wide and stratum >= counts_at
        stratum = max(stratum + 1, math.floor((start + width) * strata) if is_counted else 0)
    return count


@kernel
def _add_differences(
    ways: _Ways, chances: Floats, dealer: Floats, strata: int, nets: Ints, figures: Figures, sums: _Sums
) -> None:
    """Add each way's true chances, less those that it has with shoes of their own. ``chances`` are by way and level."""
    spread, variances, by_figure, touched = sums
    for way in range(len(ways.chance)):
        is_wide = ways.chance[way] * strata >= 2
        stands_for = 1.0 if is_wide else 1 / (ways.chance[way] * strata)
        so_far = 0.0
        place = 0
        for result in range(_RESULTS):
            down_to = chances[way, ANY if result == BUST else 1 + result]
            difference = stands_for * (ways.orders[way] * (down_to - so_far) - ways.chance[way] * dealer[result])
            so_far = down_to
            while nets[place] < ways.net[way, result]:
                place += 1
            while nets[place] > ways.net[way, result]:
                place -= 1
            spread[result, place] += difference
            touched[result] = figures.of_net[place]
            if not is_wide and result >= figures.first_result:
                by_figure[touched[result]] += difference
        for figure in touched:
            variances[figure] += by_figure[figure] ** 2
            by_figure[figure] = 0
