"""What many rounds of any game come to: visits, ruin and bankrolls, from the distribution of one round."""

from typing import TYPE_CHECKING

from houseedge._support.lazy import exports

if TYPE_CHECKING:
    from houseedge.risk._distribution import Distribution
    from houseedge.risk._year import Year

__all__ = ["Distribution", "Year"]
__getattr__ = exports(__name__, {"Distribution": "_distribution", "Year": "_year"})
