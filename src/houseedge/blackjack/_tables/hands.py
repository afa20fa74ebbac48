"""Every hand of two or more cards that is not bust, indexed once. The order of a hand's cards never matters.

Hands are sorted so that drawing a card always leads to a later one: hard up to 11, then soft, then hard from 12,
each by total. Tables here and in every kernel index a rank from 0, the ace.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from houseedge.blackjack._model.cards import ACE, RANKS, TEN, UPCARDS
from houseedge.blackjack._model.rows import ROW_INDEX, Row

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Bytes = NDArray[np.uint8]
Flags = NDArray[np.bool_]

# A *composition* is a row of bytes: a count for each rank, a count that is always 0, and the number of cards.
NO_RANK = 10
SIZE_COLUMN = 11
_COLUMNS = 16
ONE_CARD: Bytes = np.eye(10, _COLUMNS, dtype=np.uint8)
ONE_CARD[:, SIZE_COLUMN] = 1
ONE_CARD_OR_NONE: Bytes = np.pad(ONE_CARD, ((0, 1), (0, 0)))
"""By rank, and then for NO_RANK."""
KEY_PLACES: Ints = 32 ** np.arange(10)
"""One hand's counts, times these, add up to a number that no other hand has."""


def _all_counts() -> Ints:
    counts = np.zeros((1, 10), np.int64)
    for rank in RANKS:
        more = counts[:, None] + np.arange(21 // rank + 1)[:, None] * ONE_CARD[rank - 1, :10]
        counts = more[more @ RANKS <= 21]
    counts = counts[counts.sum(axis=1) >= 2]
    hard = counts @ RANKS
    stage = np.where(hard > 11, 2, counts[:, 0] > 0)  # 0 for hard up to 11, 1 for soft, and 2 for hard from 12.
    return np.asarray(counts[np.lexsort((counts.sum(axis=1), hard, stage))])


_COUNTS = _all_counts()
COUNT = len(_COUNTS)
# The arrays from here on are by hand, unless they say otherwise.
EVERY: Ints = np.arange(COUNT)
COMPOSITION: Bytes = (_COUNTS @ ONE_CARD).astype(np.uint8)
SIZE: Ints = _COUNTS.sum(axis=1)
HARD_TOTAL: Ints = _COUNTS @ RANKS
SOFT: Flags = (_COUNTS[:, 0] > 0) & (HARD_TOTAL <= 11)
TOTAL: Ints = HARD_TOTAL + 10 * SOFT
LOWEST_RANK: Bytes = (_COUNTS > 0).argmax(axis=1).astype(np.uint8)

_KEYS = _COUNTS @ KEY_PLACES
_BY_KEY = np.argsort(_KEYS)


def _find(keys: Ints) -> Ints:
    """The hands with these keys. A key that no hand has gives any hand."""
    return np.asarray(_BY_KEY[np.searchsorted(_KEYS, keys, sorter=_BY_KEY) % COUNT])


def index(cards: Iterable[int]) -> int:
    """The index of the hand with these cards."""
    return int(_find(KEY_PLACES[[card - 1 for card in cards]].sum()))


def cards_of(hand: int) -> tuple[int, ...]:
    """A hand's cards, an ace first and then from high to low."""
    counts = _COUNTS[hand].tolist()
    return tuple(rank for rank in reversed(UPCARDS) for _ in range(counts[rank - 1]))


NO_PLACE = -1
"""In a table that gives some hands a place somewhere else: this hand has none."""
BUST = -1
SAFE_RANKS: Ints = np.minimum(21 - HARD_TOTAL, 10)
"""How many ranks, from the ace up, a hand can draw without busting."""
WITH_CARD: Ints = np.where(np.arange(10) < SAFE_RANKS[:, None], _find(_KEYS[:, None] + KEY_PLACES), BUST)
"""``WITH_CARD[hand, rank]`` is the hand after drawing that rank, or BUST."""
TWO_CARDS: Ints = np.flatnonzero(SIZE == 2)
START: Ints = np.cumsum(SIZE == 2) - 1
"""For a hand of two cards, its place in TWO_CARDS."""
DEALT_AS: Ints = _find(KEY_PLACES[:, None] + KEY_PLACES)
"""``DEALT_AS[rank, rank]`` is the hand of those two cards."""
PAIRS: Ints = DEALT_AS.diagonal().copy()
NATURAL = index([ACE, TEN])

TOTAL_ROW: Ints = TOTAL + np.where(SOFT, ROW_INDEX[Row("soft", 12)] - 12, ROW_INDEX[Row("hard", 4)] - 4)
DEALT_ROW: Ints = TOTAL_ROW.copy()
"""The row of a hand that may be split if it is a pair."""
DEALT_ROW[PAIRS] = [ROW_INDEX[Row("pair", rank)] for rank in RANKS]
