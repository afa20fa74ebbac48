"""The decisions that basic play comes to, and what each action is worth in them in other shoes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from houseedge._support.runs import progress
from houseedge.blackjack._exact.analysis import Analysis
from houseedge.blackjack._exact.back_up import Valued
from houseedge.blackjack._exact.odds import Odds
from houseedge.blackjack._exact.optimal import every_hand, solve, unsplit_worths
from houseedge.blackjack._exact.showing_lanes import masks_of
from houseedge.blackjack._model.shoe import Shoe
from houseedge.blackjack._tables import hands
from houseedge.blackjack._tables.compiled import Shorts
from houseedge.blackjack._tables.hands import NO_PLACE, NO_RANK, Floats, Ints
from houseedge.blackjack._tables.routes import UNSPLIT
from houseedge.blackjack._tables.states import DEALT, ONLY_STAND
from houseedge.blackjack.counting._questions import questions_at

_AGAINST_ACE = 0
"""The number of that showing, where one card shows."""
_CORRELATION_OF_HANDS = 0.4
"""About that of two hands against one dealer. It is used only for the risk of a split."""
_RISK_OF_INSURING = -0.1
"""What insurance adds to the mean square of a round, where a third of the cards are tens: 1/2, less what it hedges."""


class Decisions(NamedTuple):
    """Hands that have a choice. Each is at one of the places of ``Questions``."""

    cards: Ints
    """By decision and rank: those of the hand, and those that the dealer shows."""
    place: Ints
    frequency: Floats
    """In a round from the full shoe."""
    worth: Floats
    """By decision, shoe and action, each time that the hand comes. Only differences between actions have a meaning."""
    risk: Floats
    """By decision and action: the same for the square of the result, in the full shoe."""


class Solved(NamedTuple):
    """Exact figures for several shoes."""

    plays: Decisions
    insurance: Decisions | None
    """At one place, with taking it as the only action; None where both of the dealer's cards show."""
    ev: Floats
    """By shoe, under optimal play."""


class _Met(NamedTuple):
    """The hands with a choice that a strategy leads to, each against a showing."""

    showing: Ints
    item: Ints
    """The place in ``every_hand`` of the same cards and stake unsplit."""
    cards: Ints
    place: Ints
    frequency: Floats
    risk: Floats


def solve_shoes(fresh: Analysis, shoes: Sequence[Shoe]) -> Solved:
    """A hand after a split is valued as the same cards unsplit. After each action, play is the best for its shoe."""
    met = _reached(fresh)
    insured = None if fresh.rules.exposed else _insured(fresh)
    worths = []
    insuring = []
    ev = []
    with progress.task("Solving shoes", len(shoes)) as advance:
        for shoe in shoes:
            odds = Odds(fresh.rules, shoe)
            best = solve(odds)
            ev.append(best.ev + fresh.ev - fresh.optimal.ev)  # What Switch's swap adds is taken as in the full shoe.
            valued = unsplit_worths(odds, best)
            worths.append((valued.worth[met.item, :, met.showing], valued.mass[met.item, met.showing]))
            if insured is not None:
                mass, natural = (each[insured.item, insured.showing] for each in (valued.mass, valued.natural))
                insurance = (3 * natural - mass) / 2  # Half a bet, which a natural returns threefold.
                insuring.append((insurance[:, None], mass))
            advance(1)
    plays = _decisions(shoes, met, worths)
    return Solved(plays, None if insured is None else _decisions(shoes, insured, insuring), np.array(ev))


def by_place(places: int, place: Ints, figures: Floats) -> Floats:
    """Figures by decision and anything, summed for each anything and place. Any further axis stays last."""
    sums = np.zeros((places, *figures.shape[1:]))
    np.add.at(sums, place, figures)
    return sums.swapaxes(0, 1)


def _reached(fresh: Analysis) -> _Met:
    compiled = fresh.compiled
    unsplit = every_hand(compiled)
    showing, state, hand, frequency = _frequencies(fresh)
    place_of = questions_at(fresh.rules).place_of.reshape(len(compiled.showings), -1)
    place = place_of[showing, fresh.basic.layout.place[state, hand]]
    item = unsplit.item_of[compiled.states.leader[state], hand]
    has_choice = (fresh.odds.routes.legal[state, hand, showing] != ONLY_STAND) & (place != NO_PLACE)

    # Hands at one place with the same cards are merged.
    sizes = len(place_of), place_of.max() + 1, len(unsplit.reached.hand)
    keys = np.ravel_multi_index((showing[has_choice], place[has_choice], item[has_choice]), sizes)
    distinct, which = np.unique(keys, return_inverse=True)
    total = np.bincount(which, frequency[has_choice]).astype(np.float64)
    showing, place, item = np.unravel_index(distinct, sizes)
    squares = _squares(fresh)
    risk = squares.worth[item, :, showing] / squares.mass[item, showing, None]
    return _Met(showing, item, _cards(fresh, showing, unsplit.reached.hand[item]), place, total, risk)


def _frequencies(fresh: Analysis) -> tuple[Ints, Ints, Ints, Floats]:
    """Each showing, state and hand that basic play comes to, and how many times a round it does."""
    odds = fresh.odds
    table = fresh.table("basic")
    reached = odds.reach(table, dealt=fresh.dealt)
    reached = reached._replace(settled=masks_of(reached.orders > 0))  # So a hand that only hits has a mass too.
    is_reached = np.zeros_like(odds.routes.holds)
    is_reached[reached.state, reached.hand] = True
    state, hand = np.nonzero(is_reached)
    number = np.full(is_reached.shape, NO_PLACE)
    number[state, hand] = np.arange(len(hand))
    mass = odds.value(reached, number, len(hand), shares=odds.split_shares(table, fresh.dealt)).mass
    each, showing = np.nonzero(mass > 0)
    return showing, state[each], hand[each], mass[each, showing]


def _squares(fresh: Analysis) -> Valued:
    """Joint figures for ``every_hand``, of the square of the result."""
    odds = fresh.odds
    figure = fresh.compiled.endings.bets**2
    split_hands = odds.reach(fresh.optimal.actions, ~odds.only(UNSPLIT))
    of_splits = (1 + _CORRELATION_OF_HANDS) * odds.gains(split_hands, figure)
    return unsplit_worths(odds, fresh.optimal._replace(gains=of_splits), figure)


def _insured(fresh: Analysis) -> _Met:
    item = every_hand(fresh.compiled).item_of[DEALT, hands.TWO_CARDS]
    showing = np.full_like(item, _AGAINST_ACE)
    mass = unsplit_worths(fresh.odds, fresh.optimal).mass[item, showing]
    frequency = fresh.odds.routes.starts[UNSPLIT].sum(axis=0) * mass
    risk = np.full((len(item), 1), _RISK_OF_INSURING)
    return _Met(showing, item, _cards(fresh, showing, hands.TWO_CARDS), np.zeros_like(item), frequency, risk)


def _cards(fresh: Analysis, showing: Ints, hand: Ints | Shorts) -> Ints:
    shown = np.array([np.bincount(cards, minlength=NO_RANK + 1)[1:] for cards in fresh.compiled.showings])
    return np.asarray(hands.COMPOSITION[hand, :NO_RANK] + shown[showing])


def _decisions(shoes: Sequence[Shoe], met: _Met, by_shoe: Sequence[tuple[Floats, Floats]]) -> Decisions:
    """From each shoe's joint worths and masses. A shoe too thin to hold a hand borrows from the nearest that can."""
    counts = np.array([shoe.counts for shoe in shoes])
    possible = np.column_stack([(met.cards <= own + 1e-9).all(axis=1) for own in counts])  # [decision, shoe]
    actions = by_shoe[0][0].shape[1]
    worth = np.zeros((*possible.shape, actions))
    for shoe, (joint, mass) in enumerate(by_shoe):
        np.divide(joint, mass[:, None], out=worth[:, shoe], where=possible[:, shoe, None])
    for shoe, own in enumerate(counts):
        lacking = np.flatnonzero(~possible[:, shoe])
        distance = np.abs(counts - own).sum(axis=1)
        nearest = np.where(possible[lacking], distance, np.inf).argmin(axis=1)
        worth[lacking, shoe] = worth[lacking, nearest]
    return Decisions(met.cards, met.place, met.frequency, worth, met.risk)
