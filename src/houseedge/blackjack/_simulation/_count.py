"""How a count is kept, as the kernel needs to know it."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from houseedge._support.errors import InputError, one_of, shown, whole_number
from houseedge.blackjack._hands import Ints
from houseedge.blackjack._simulation._limits import MOST_COUNTS
from houseedge.blackjack._simulation._pit import COUNT_BITS, LONGEST_ROUND

_LARGEST_TAG = 10
_CARDS_IN_A_STEP = {"exact": 1, "quarter": 13, "half": 26, "whole": 52}
_ONE = 1 << COUNT_BITS
_NUDGE = _ONE >> 20
"""More than the fixed-point error of a count, and less than the gap between any count and the next whole one."""
_ROUNDINGS = {
    "floor": (_NUDGE, _NUDGE),
    "truncate": (_NUDGE, _ONE - _NUDGE),
    "round": (_ONE // 2 + _NUDGE, _ONE // 2 - _NUDGE),
}


@dataclass(frozen=True, kw_only=True)
class Count:
    """A way to turn the cards that have been shown into a whole number, on which bets and plays depend."""

    tags: tuple[int, ...]
    """Ten whole numbers, ace first, in parts of a point."""
    red_seven: int | None = None
    """The tag of a red seven, where it differs from that of a black one."""
    parts: int = 1
    """Parts to a point: 2 for a system with halves, whose tags are then given doubled."""
    start: int = 0
    """The running count after a shuffle, in parts."""
    true: bool = True
    """Whether the running count is divided by the decks not yet seen, the hole card among them."""
    rounding: Literal["floor", "truncate", "round"] = "floor"
    """How the count becomes whole. "round" takes halves away from zero."""
    decks_to: Literal["exact", "quarter", "half", "whole"] = "exact"
    """The decks not yet seen are taken to the nearest such step, halves up, and never as less than one step."""
    lowest: int = -20
    highest: int = 20
    """Counts beyond these two are taken as these."""

    def __post_init__(self) -> None:
        if not isinstance(self.tags, tuple) or len(self.tags) != 10:
            raise InputError("tags", f"{shown(self.tags)} is not a tuple of ten tags, ace first.")
        for tag in self.tags_by_kind:
            whole_number("tags", tag, -_LARGEST_TAG, _LARGEST_TAG)
        whole_number("parts", self.parts, 1, 2)
        whole_number("start", self.start, -100_000, 100_000)
        one_of("rounding", self.rounding, _ROUNDINGS)
        one_of("decks_to", self.decks_to, _CARDS_IN_A_STEP)
        whole_number("lowest", self.lowest, -(MOST_COUNTS // 2), MOST_COUNTS // 2)
        whole_number("highest", self.highest, self.lowest, MOST_COUNTS // 2)

    @property
    def counts(self) -> range:
        """The counts that are told apart."""
        return range(self.lowest, self.highest + 1)

    @property
    def tags_by_kind(self) -> tuple[int, ...]:
        """The ten tags, and then the red seven's."""
        return (*self.tags, self.tags[6] if self.red_seven is None else self.red_seven)

    def per_deck(self, size: int) -> Ints:
        """By the cards seen of a shoe of this size: what a part of running count is worth, in fixed point."""
        step = _CARDS_IN_A_STEP[self.decks_to]
        steps = np.maximum((2 * (size - np.arange(size + LONGEST_ROUND)) + step) // (2 * step), 1)
        divisor = self.parts * (step * steps if self.true else np.full_like(steps, 52))
        return np.asarray((52 * _ONE + divisor // 2) // divisor)

    @property
    def offsets(self) -> list[int]:
        """What to add to a count in fixed point, if positive and if negative, so that its whole part is its level."""
        return [offset - self.lowest * _ONE for offset in _ROUNDINGS[self.rounding]]
