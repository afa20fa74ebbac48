"""One simulated run of visits, as either game's simulator reports it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self


@dataclass(frozen=True, kw_only=True)
class Year:
    """What happened over one run of visits. Amounts are in bets."""

    winning: int
    losing: int
    even: int
    biggest_win: float
    """Positive, and 0 if no visit won."""
    biggest_loss: float
    """Positive, and 0 if no visit lost."""
    total: float
    staked: float
    """Everything put at risk, doubles and splits included."""

    @classmethod
    def of(cls, results: Iterable[float], *, staked: float, per_bet: float = 1) -> Self:
        """The year with these net results of its visits.

        Give the results and the stake as whole numbers of units, ``per_bet`` to a bet, and an even visit is exactly 0.
        """
        nets = [float(result) for result in results]
        return cls(
            winning=sum(net > 0 for net in nets),
            losing=sum(net < 0 for net in nets),
            even=nets.count(0),
            biggest_win=max(0.0, max(nets, default=0.0)) / per_bet,
            biggest_loss=max(0.0, -min(nets, default=0.0)) / per_bet,
            total=sum(nets) / per_bet,
            staked=float(staked) / per_bet,
        )

    @property
    def share(self) -> float:
        """The result as a share of the total staked."""
        return self.total / self.staked if self.staked else 0.0
