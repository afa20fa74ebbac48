"""What hands and strategies are worth in one shoe.

A *figure* is any amount that a round's endings add up to, by ending and dealer's result: its net result unless
another is named, the bets that it put up, or whether it won.
"""

import functools
import threading
from collections.abc import Sequence

import numpy as np

from houseedge._support.properties import cached_property
from houseedge.blackjack._exact.back_up import Choosing, Entering, Settling, Valued, back_up
from houseedge.blackjack._exact.levels import WITH_NATURAL, Stepped, lowest_levels, stepped
from houseedge.blackjack._exact.plans import Plan, plan_of
from houseedge.blackjack._exact.reach import Course, Reached, reach
from houseedge.blackjack._exact.showdowns import Showdowns
from houseedge.blackjack._exact.showing_lanes import masks_of
from houseedge.blackjack._exact.weights import Weights, hand_weights, plain_weights
from houseedge.blackjack._model.rows import SPLIT
from houseedge.blackjack._model.rules import Rules
from houseedge.blackjack._model.shoe import Shoe
from houseedge.blackjack._tables import hands
from houseedge.blackjack._tables.compiled import CompiledRules, compile_rules
from houseedge.blackjack._tables.hands import NO_PLACE, NO_RANK, Bytes, Flags, Floats, Ints
from houseedge.blackjack._tables.routes import UNSPLIT, contexts_of, copies_in, routes_of
from houseedge.blackjack._tables.strategy import showings_first, showings_last

_PAIR_STARTS = hands.START[hands.PAIRS]
_FOLLOWING = Choosing(among=0, actions=np.zeros((0, 0, 0), np.uint8))

_latest = threading.local()
"""The dealer's chances take megabytes, so each thread keeps only those of its last setting."""


class Odds:
    """One shoe under one table's rules.

    A ``table`` is a strategy's action by showing, state and hand. Every other array has showings as its last axis.
    """

    def __init__(self, rules: Rules, shoe: Shoe) -> None:
        self.compiled = compile_rules(rules)
        self.shoe = shoe
        self.contexts = contexts_of(rules)
        self.routes = routes_of(self.compiled, copies_in(rules, shoe))
        self._lowest = _lowest_by_hand(self.compiled)
        self._dealer_rules = rules.dealer_hits_soft_17, rules.push_22
        players_hands = self.contexts, self.compiled.most_hands, self._lowest.tobytes()
        self._setting = shoe, self.compiled.showings, self._dealer_rules, players_hands
        """All that the dealer's chances turn on. Tables that agree in this share them."""
        self._whole = np.ones((len(self.contexts), len(self.compiled.showings)))
        """By context and showing: shares that leave nothing out."""

    def plan(self, showing: int) -> Plan:
        """How the dealer can end from one showing."""
        return plan_of((self.compiled.showings[showing],), *self._dealer_rules)

    @cached_property
    def plain_weights(self) -> Weights:
        """The shoe, for compositions that hold all of the player's cards."""
        return plain_weights(self.shoe)

    @cached_property
    def usual_deal(self) -> Floats:
        """By state, two-card hand and showing: the orders in which it is dealt, times the chance of its suits."""
        return self.routes.starts[UNSPLIT, ..., None].repeat(len(self.compiled.showings), axis=-1)

    def only(self, contexts: int | slice | Flags, showings: int | slice = slice(None)) -> Flags:
        """By context and showing: whether it is among these."""
        chosen = np.zeros(self._whole.shape, np.bool_)
        chosen[contexts, showings] = True
        return chosen

    def split_shares(self, table: Bytes, dealt: Floats | None = None) -> Floats:
        """By context and showing: the share of its pairs that are split, and 1 for the unsplit hand.

        ``dealt`` takes the place of the ``usual_deal``.
        """
        starts = self.usual_deal if dealt is None else dealt
        is_split = showings_last(table).take(hands.PAIRS, axis=1) == SPLIT
        by_rank = np.ones((NO_RANK + 1, len(table)))
        by_rank[:NO_RANK] = (starts.take(_PAIR_STARTS, axis=1) * is_split).sum(axis=0)
        return by_rank.take(self.routes.split_rank, axis=0)

    def reach(
        self, table: Bytes, among: Flags | None = None, *, detours: Flags | None = None, dealt: Floats | None = None
    ) -> Reached:
        """The hands that a strategy comes to among some contexts and showings: by default, all that it leads to.

        In those that ``detours`` flags, every other legal action is tried too, with the strategy followed after it.
        """
        showings = masks_of(self.split_shares(table, dealt) > 0 if among is None else among)
        course = Course(
            actions=showings_last(table),
            dealt=self.usual_deal if dealt is None else dealt,
            showings=showings,
            detours=np.zeros_like(showings) if detours is None else masks_of(detours),
        )
        return reach(self.routes, course)

    def value(
        self,
        reached: Reached,
        place: Ints,
        places: int,
        *,
        figure: Floats | None = None,
        gains: Floats | None = None,
        shares: Floats | None = None,
    ) -> Valued:
        """The joint worth of each action that was tried. The arguments are as for ``back_up`` and ``Entering``."""
        entering = Entering(place, places, self._whole if shares is None else shares)
        return back_up(self.routes, reached, self._settling(reached, figure), entering, _FOLLOWING, gains)

    def choose(self, reached: Reached, place: Ints, places: int, among: int) -> tuple[Bytes, Valued]:
        """The table of the best of a set of actions, and the worths that it gives. All must have been tried."""
        choosing = Choosing(among, np.zeros_like(self.routes.legal))
        entering = Entering(place, places, self._whole)
        valued = back_up(self.routes, reached, self._settling(reached, None), entering, choosing, None)
        return showings_first(choosing.actions), valued

    def gains(self, reached: Reached, figure: Floats | None = None) -> Floats:
        """Only the ``gains`` of ``value``."""
        return self.value(reached, _no_places(self.routes.holds.shape), 0, figure=figure).gains

    def means(self, table: Bytes, figures: Sequence[Floats]) -> list[float]:
        """The mean of each figure over a round."""
        reached = self.reach(table)
        return [float(self.gains(reached, figure)[NO_RANK].sum()) for figure in figures]

    def _settling(self, reached: Reached, figure: Floats | None) -> Settling:
        showdowns = self._showdowns()
        showdowns.settle(reached)
        steps = self._pays if figure is None else stepped(figure, self.routes.endings)
        return Settling(showdowns.slot_of, showdowns.found.chances, self._lowest, steps)

    @cached_property
    def _pays(self) -> Stepped:
        return stepped(self.compiled.endings.bets, self.routes.endings)

    def _showdowns(self) -> Showdowns:
        if getattr(_latest, "setting", None) != self._setting:
            _latest.setting = _latest.showdowns = None  # The last one's memory is freed for this one.
            plan = plan_of(self.compiled.showings, *self._dealer_rules)
            weights = hand_weights(self.shoe, self.contexts, self.compiled.most_hands)
            _latest.showdowns = Showdowns(plan, weights, self._lowest, int(self.routes.hands_in.sum()))
            _latest.setting = self._setting
        showdowns: Showdowns = _latest.showdowns
        return showdowns


@functools.lru_cache(maxsize=8)
def _no_places(shape: tuple[int, ...]) -> Ints:
    return np.full(shape, NO_PLACE)


@functools.lru_cache(maxsize=64)
def _lowest_by_hand(compiled: CompiledRules) -> Bytes:
    """The lowest level at which the pay of any of its endings has a step."""
    by_ending = lowest_levels(compiled.endings.pay)
    # Showings share one array of endings, unless a bonus names the upcard.
    distinct = {id(stood): stood for stood in compiled.endings.stood}.values()
    lowest = np.max([by_ending[stood] * compiled.states.holds for stood in distinct], axis=(0, 1))
    return np.asarray(np.maximum(lowest, WITH_NATURAL))
