"""The dealer's results as running totals of chances, so that a hand needs only those down to its own total."""

from typing import NamedTuple

import numpy as np

from houseedge.blackjack._model.settlement import BUST, NATURAL, RESULTS
from houseedge.blackjack._tables.hands import Bytes, Floats, Ints

LEVELS = len(RESULTS)
"""The first level is ANY: all results together. Level n + 1 is ``RESULTS[n]`` together with those before it."""
ANY, WITH_NATURAL = 0, 1 + NATURAL
LOWEST = LEVELS - 1


class Stepped(NamedTuple):
    """A figure, by the endings that ``Routes`` numbers. An ending's worth is its steps times the chances."""

    steps: Floats
    """By ending, level and showing: what the figure changes by there."""
    levels: Ints
    """By ending: the set of levels after that of a natural at which it has a step."""
    against_natural: Floats
    """By ending and showing: the figure itself, where the dealer has a natural."""


def stepped(figure: Floats, endings: Ints) -> Stepped:
    """A figure that is given by the table's endings and the dealer's results. ``endings`` are those of ``Routes``."""
    by_level = np.column_stack([figure[:, BUST], -np.diff(figure, axis=1)])
    steps = np.ascontiguousarray(by_level.take(endings, axis=0).swapaxes(1, 2))
    later = np.arange(WITH_NATURAL + 1, LEVELS)
    return Stepped(steps, steps[:, later].any(axis=2) @ (1 << later), figure[endings, NATURAL])


def lowest_levels(figure: Floats | Ints) -> Bytes:
    """By ending: the lowest level at which a figure has a step. It is never above that of a natural."""
    has_step = np.diff(figure, axis=1) != 0
    return np.asarray(np.where(has_step, np.arange(WITH_NATURAL, LEVELS), WITH_NATURAL).max(axis=1), np.uint8)


def each_result(chances: Floats) -> Floats:
    """From the chances by level, those by result. Results below the last level that is given are counted as busts."""
    down_to = np.pad(chances[WITH_NATURAL:], (0, LEVELS - len(chances)), "edge")
    return np.diff(down_to, prepend=0, append=chances[ANY])
