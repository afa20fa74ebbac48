"""Close calls: how far the basic chart's action in each cell is ahead of the runner-up."""

from collections.abc import Sequence
from dataclasses import dataclass

from houseedge._support.records import Listing, Record
from houseedge.blackjack._model.decisions import Decision
from houseedge.blackjack._model.rows import Action, ChartCell
from houseedge.blackjack._studies.solved import Solved


@dataclass(frozen=True, kw_only=True)
class Call:
    """The basic chart's action in a cell beside the runner-up, over the hands that could take either."""

    cell: ChartCell
    best: Action
    value: float
    runner_up: Action
    runner_up_value: float
    frequency: float
    """Such hands in a round, split hands included."""
    exact: bool = True
    """As for a Decision."""

    @property
    def cost(self) -> float:
        """Of taking the runner-up once, in bets."""
        return self.value - self.runner_up_value

    @property
    def cost_per_round(self) -> float:
        """Of always taking it."""
        return self.cost * self.frequency

    def record(self) -> Record:
        """As one row."""
        return self.cell.record() | {
            "best": self.best.value,
            "value": self.value,
            "runner_up": self.runner_up.value,
            "runner_up_value": self.runner_up_value,
            "cost": self.cost,
            "frequency": self.frequency,
            "cost_per_round": self.cost_per_round,
        }

    def __repr__(self) -> str:
        return f"<Call {self.cell}: {self.best} by {self.cost:.6f} over {self.runner_up}>"


def calls(game: Solved) -> Listing[Call]:
    """Every cell in which basic play has a choice, closest first."""
    found = (_closest_call(cell, game.decisions(cell)) for cell in game.chart().cells)
    return Listing("close calls", sorted(filter(None, found), key=lambda call: call.cost))


def _closest_call(cell: ChartCell, decisions: Sequence[Decision]) -> Call | None:
    if not decisions:
        return None
    best = decisions[0].action
    rivals = []
    for rival in Action:
        either = [decision for decision in decisions if decision.action == best and rival in decision.values]
        if rival != best and either:
            rivals.append(
                Call(
                    cell=cell,
                    best=best,
                    value=_mean_value(either, best),
                    runner_up=rival,
                    runner_up_value=_mean_value(either, rival),
                    frequency=sum(decision.frequency for decision in either),
                    exact=decisions[0].exact,
                )
            )
    return min(rivals, key=lambda call: round(call.cost, 12), default=None)  # Of those that tie, the first.


def _mean_value(decisions: Sequence[Decision], action: Action) -> float:
    worth = sum(decision.frequency * decision.values[action] for decision in decisions)
    return worth / sum(decision.frequency for decision in decisions)
