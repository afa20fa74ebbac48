"""What many rounds of any game come to: visits, ruin and bankrolls, from the distribution of one round."""

from typing import TYPE_CHECKING

from houseedge._support.lazy import exports

if TYPE_CHECKING:
    from houseedge.risk._distribution import Distribution
    from houseedge.risk._figure import Figure
    from houseedge.risk._ruin import bankroll, ruin
    from houseedge.risk._visits import Visits, fan, visits
    from houseedge.risk._year import Year

__all__ = ["Distribution", "Figure", "Visits", "Year", "bankroll", "fan", "ruin", "visits"]
__getattr__ = exports(
    __name__,
    {
        "Distribution": "_distribution",
        "Figure": "_figure",
        "Visits": "_visits",
        "Year": "_year",
        "bankroll": "_ruin",
        "fan": "_visits",
        "ruin": "_ruin",
        "visits": "_visits",
    },
)
