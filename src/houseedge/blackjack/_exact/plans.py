"""The ways for the dealer to end, as products that hold for any shoe.

The chance of a sequence of cards depends only on how many of each rank it holds: it is a product of one falling
factorial for each rank, over one for the size of the shoe. So each way for the dealer to end is a fixed product,
whatever the shoe. A plan lists those products for all showings together, sharing the parts that they have in common.
Busts are not listed: they are what is left over.
"""

import functools
from collections import Counter, defaultdict
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from houseedge.blackjack._exact import hand_lanes
from houseedge.blackjack._exact.levels import ANY, LEVELS
from houseedge.blackjack._exact.weights import SCALE_WIDTH
from houseedge.blackjack._model.settlement import NATURAL, RESULTS
from houseedge.blackjack._tables.hands import NO_RANK, Floats, Ints

_Counts = tuple[int, ...]
_Places = NDArray[np.uint16]

# The work table has a column for each of the kernel's hands, and begins with these rows.
ONES = 0
OWN = 1
"""The ordered ways to draw the player's own cards."""
FOUND = 2
"""The chances of one showing and level, on their way out."""
HELD = 3
"""The first of ten: the player's cards of each rank."""
FIRST_FACTOR = HELD + NO_RANK

_LOW_RANKS, _HIGH_RANKS = range(2), range(2, 10)
"""Cutting the ranks after the twos leaves the fewest distinct rows."""
_BEYOND_SHAPES = SCALE_WIDTH**2


class Plan(NamedTuple):
    """The dealer's endings from some showings, each as the product of two rows in a work table.

    After its fixed rows the table holds *factors*: for each rank, the ways to draw one, two... of it. Then come
    *stems*, which are products of factors; scales; and *heads*. An ending's *shape* is all that its scale depends on:
    SCALE_WIDTH times its cards of the split rank, plus its other cards. Its head is that scale times the ways to draw
    its low cards, and its other row is the ways to draw its high ones.

    A row is given by its *place*: the number of floats before it in the table. The split ranks are the ten and NO_RANK.
    """

    most: Ints
    """[rank]: the most cards of it that the dealer can hold."""
    stems: _Places
    """[stem, 2]: the two rows that it is the product of."""
    shapes: _Places
    """[split rank, scale]: the distinct shapes, padded. Added to a hand's own, each indexes a context's scale."""
    heads: _Places
    """[split rank, head, 2]: the two rows that it is the product of, padded."""
    scale_count: Ints
    """[split rank]."""
    head_count: Ints
    """[split rank]."""
    endings: _Places
    """[split rank, ending, 2]: the two rows that it is the product of. Endings are sorted by showing and level."""
    orders: Floats
    """[ending]: the orders in which the dealer can draw it. One of no orders pads each level to an even number."""
    bounds: NDArray[np.uint32]
    """[showing, level]: where its endings begin. One more level says where the last ones end."""
    rows: int
    """How many the work table needs."""


def _endings(showing: tuple[int, ...], hits_soft_17: bool, pushes_22: bool) -> list[Counter[_Counts]]:
    """For each level, the dealer's cards that end on it and the number of orders that they can come in."""
    start = tuple(showing.count(rank + 1) for rank in range(10))
    levels: list[Counter[_Counts]] = [Counter() for _ in range(LEVELS)]
    levels[ANY][start] = len(set(showing))  # Two cards of different ranks come in two orders.
    highest = 22 if pushes_22 else 21
    # By total with an ace as 1, which every card raises: so a hand has all its orders before it draws.
    drawing: defaultdict[int, Counter[_Counts]] = defaultdict(Counter, {sum(showing): levels[ANY]})
    for hard in range(1, highest + 1):
        for cards, orders in drawing[hard].items():
            total = hard + 10 * (cards[0] > 0 and hard <= 11)
            if total > 17 or hard == 17 or (total == 17 and not hits_soft_17):
                result = NATURAL if total == 21 and sum(cards) == 2 else RESULTS.index(total)
                levels[1 + result][cards] = orders
            else:
                for rank in range(min(10, highest - hard)):
                    with_card = (*cards[:rank], cards[rank] + 1, *cards[rank + 1 :])
                    drawing[hard + rank + 1][with_card] += orders
    return levels


def _in_pairs(level: Counter[_Counts]) -> list[tuple[_Counts, int]]:
    """A level's endings, made an even number. Sorting brings those of one head together."""
    endings = sorted(level.items())
    if len(endings) % 2:
        last_cards, _ = endings[-1]
        endings.append((last_cards, 0))
    return endings


class _Products:
    """Gives products of factors their rows in the work table. Those that begin alike share a stem."""

    def __init__(self, most: Ints) -> None:
        self._first_of_rank: list[int] = (FIRST_FACTOR + most.cumsum() - most).tolist()
        self._first_stem = FIRST_FACTOR + int(most.sum())
        self.stems: dict[tuple[int, int], int] = {}
        """From the two rows that a stem is the product of, to its own."""

    @property
    def next_row(self) -> int:
        """The row after the last stem."""
        return self._first_stem + len(self.stems)

    def rows_of(self, endings: list[_Counts], ranks: range) -> Ints:
        """For each ending, the row that holds the ways to draw its cards of these ranks."""
        parts = [cards[ranks.start : ranks.stop] for cards in endings]
        rows = {part: self._row_of(part, ranks) for part in dict.fromkeys(parts)}
        return np.array([rows[part] for part in parts])

    def _row_of(self, counts: _Counts, ranks: range) -> int:
        factors = [self._first_of_rank[rank] + count - 1 for rank, count in zip(ranks, counts, strict=True) if count]
        row = factors[0] if factors else ONES
        for factor in factors[1:]:
            row = self.stems.setdefault((row, factor), self.next_row)
        return row


class _Scaled(NamedTuple):
    """One split rank's part of a Plan, with rows by their numbers."""

    shapes: Ints
    heads: Ints
    head_of: Ints
    """[ending]."""


def _scaled(low_row: Ints, shape: Ints, first_scale: int) -> _Scaled:
    """The scales and heads of endings that have these rows for their low cards, and these shapes."""
    keys, head_of = np.unique(low_row * _BEYOND_SHAPES + shape, return_inverse=True)
    low_of_head, shape_of_head = np.divmod(keys, _BEYOND_SHAPES)
    shapes, scale_of_head = np.unique(shape_of_head, return_inverse=True)
    heads = np.column_stack([low_of_head, first_scale + scale_of_head])
    return _Scaled(shapes, heads, first_scale + len(shapes) + head_of)


def _padded(arrays: list[Ints]) -> _Places:
    """The arrays along a new first axis, with zeros after the shorter ones."""
    padded = np.zeros((len(arrays), *max(array.shape for array in arrays)), np.uint16)
    for row, array in zip(padded, arrays, strict=True):
        row[: len(array)] = array
    return padded


@functools.cache
def plan_of(showings: tuple[tuple[int, ...], ...], hits_soft_17: bool, pushes_22: bool) -> Plan:
    """The plan for a dealer who may show any of these."""
    levels = [_in_pairs(level) for showing in showings for level in _endings(showing, hits_soft_17, pushes_22)]
    endings = [cards for level in levels for cards, _ in level]
    counts = np.pad(endings, ((0, 0), (0, 1)))  # [ending, split rank]
    most = counts.max(axis=0)[:NO_RANK]
    size = counts.sum(axis=1)

    products = _Products(most)
    low_row = products.rows_of(endings, _LOW_RANKS)
    high_row = products.rows_of(endings, _HIGH_RANKS)
    by_rank = [_scaled(low_row, SCALE_WIDTH * of_rank + size - of_rank, products.next_row) for of_rank in counts.T]
    scale_count = np.array([len(each.shapes) for each in by_rank])
    head_count = np.array([len(each.heads) for each in by_rank])
    starts = np.cumsum([0, *map(len, levels)], dtype=np.uint32)
    return Plan(
        most=most,
        stems=hand_lanes.WIDTH * np.array(list(products.stems), np.uint16).reshape(-1, 2),
        shapes=_padded([each.shapes for each in by_rank]),
        heads=hand_lanes.WIDTH * _padded([each.heads for each in by_rank]),
        scale_count=scale_count,
        head_count=head_count,
        endings=hand_lanes.WIDTH * _padded([np.column_stack([each.head_of, high_row]) for each in by_rank]),
        orders=np.array([orders for level in levels for _, orders in level], np.float64),
        bounds=np.array([starts[first : first + LEVELS + 1] for first in range(0, len(levels), LEVELS)]),
        rows=products.next_row + int((scale_count + head_count).max()),
    )
