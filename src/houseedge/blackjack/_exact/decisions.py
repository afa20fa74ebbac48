"""The basic chart's ledger cell by cell, and the hands whose exact cards overrule the chart."""

import numpy as np

from houseedge.blackjack._exact.analysis import Analysis
from houseedge.blackjack._exact.back_up import TIE
from houseedge.blackjack._exact.optimal import every_hand, unsplit_worths
from houseedge.blackjack._model.cards import as_upcard
from houseedge.blackjack._model.chart import Chart
from houseedge.blackjack._model.decisions import Decision, Occasion, Overrule
from houseedge.blackjack._model.playing import Origin
from houseedge.blackjack._model.rows import ACTIONS, ROW_INDEX, ROWS, ChartCell
from houseedge.blackjack._tables import hands
from houseedge.blackjack._tables.routes import UNSPLIT
from houseedge.blackjack._tables.states import actions_of
from houseedge.blackjack._tables.strategy import codes_of, columns_at, layout_for, plays_of, showings_by_column

_NEVER = 1e-15
"""Times a round. Less than this is rounding."""
_OCCASIONS: dict[Origin | None, Occasion] = {Origin.DEALT: "dealt", None: "later"}


class Decisions:
    """What basic play meets in each cell of its chart, beside what another chart does there."""

    def __init__(self, analysis: Analysis, theirs: Chart) -> None:
        self.theirs = theirs
        self._layout = layout_for(theirs, analysis.compiled)
        self._their_plays = plays_of(codes_of(theirs, self._layout), self._layout)
        self._basic = analysis.basic_in(self._layout)
        self._columns = columns_at(analysis.rules)
        self._showings = [showings[0] for showings in showings_by_column(analysis.compiled)]
        self._exact = analysis.shoe.infinite or not analysis.rules.switch

    def of(self, cell: ChartCell) -> list[Decision]:
        """Those that a basic cell governs. A doubled hand with no row is under the first that it lacks."""
        chart, layout, plays, ledger = self._basic
        column = self._columns.index(cell.upcard)
        row = ROW_INDEX[cell.row]
        found = []
        for number, frequency in enumerate(ledger.weight[column, :, row].tolist()):
            if frequency <= _NEVER:
                continue
            case, origin, _ = layout.occasions[number]
            giver = chart.giver_of(cell.row, case)
            if cell.case != (case.widening()[-1] if giver is None else giver):
                continue
            place = self._showings[column], number, row
            worths = dict(zip(ACTIONS, ledger.worth[column, number, row].tolist(), strict=True))
            found.append(
                Decision(
                    occasion=_OCCASIONS.get(origin, "split"),
                    frequency=frequency,
                    values={action: worths[action] / frequency for action in actions_of(int(layout.legal[place]))},
                    action=ACTIONS[plays[place]],
                    theirs=ACTIONS[self._their_plays[place]],
                    case=case.title,
                    exact=self._exact,
                )
            )
        return found


def overrules(analysis: Analysis) -> list[Overrule]:
    """Of the unsplit hands that basic play reaches, those that optimal play treats differently, best first."""
    odds, compiled, layout = analysis.odds, analysis.compiled, analysis.basic.layout
    reached = odds.reach(analysis.table("basic"), odds.only(UNSPLIT), dealt=analysis.dealt)
    # From here on, arrays are by hand that is played against a showing.
    showing, played = np.nonzero(reached.orders.T > 0)
    state, hand = reached.state[played], reached.hand[played]
    item = every_hand(compiled).item_of[state, hand]
    valued = unsplit_worths(odds, analysis.optimal)
    chart = reached.taken[played, showing]
    best = analysis.optimal.actions[showing, state, hand]
    gain = valued.worth[item, best, showing] - valued.worth[item, chart, showing]
    mass = valued.mass[item, showing]
    weight = mass - valued.peeked[item, showing]
    frequency = reached.orders[played, showing] * weight
    occasion = layout.place[state, hand] // len(ROWS)
    is_decided = weight > 1e-12 * mass
    is_overruled = gain > 10 * TIE * mass
    found = [
        Overrule(
            cards=hands.cards_of(hand[each]),
            upcard=as_upcard(compiled.showings[showing[each]]),
            chart=ACTIONS[chart[each]],
            best=ACTIONS[best[each]],
            gain=float(gain[each] / weight[each]),
            frequency=float(frequency[each]),
            case=layout.occasions[occasion[each]].case.title,
        )
        for each in np.flatnonzero(is_decided & is_overruled)
    ]
    return sorted(found, key=lambda overrule: -overrule.gain_per_round)
