"""The ways in which cards lead from hand to hand at one table, as the exact kernels take them.

A split is worth the sum of its hands, and cards that a hand never sees change nothing on average. So one hand can be
valued alone, given the kind of past that came before its second card. Each kind is a *context*.
"""

import functools
import math
from collections import Counter
from typing import NamedTuple

import numpy as np

from houseedge.blackjack._model import playing
from houseedge.blackjack._model.bonuses import MOST_CARDS
from houseedge.blackjack._model.cards import RANKS
from houseedge.blackjack._model.deck import SUITS
from houseedge.blackjack._model.playing import State
from houseedge.blackjack._model.rules import Rules
from houseedge.blackjack._model.shoe import Shoe
from houseedge.blackjack._tables import hands
from houseedge.blackjack._tables.compiled import CompiledRules, Endings, Shorts
from houseedge.blackjack._tables.hands import NO_RANK, TWO_CARDS, Bytes, Flags, Floats, Ints

UNSPLIT = 0
"""The number of the context of a hand that was not split."""

_WITH_CARD = hands.WITH_CARD.astype(np.uint16)
_SAFE_RANKS = hands.SAFE_RANKS.astype(np.uint8)


class Context(NamedTuple):
    """The hands of a split that start alike, or the unsplit hand."""

    rank: int
    """The rank that was split, from 0 for the ace, or NO_RANK."""
    paired: bool
    """Whether the second card is of that rank too, when the pair cannot be split again."""
    state: State
    first: bool
    others: bool
    """Whether it is for the first hand of the split, and for the others. They differ only in a free split."""


class Routes(NamedTuple):
    """A field with no more than its shape is the table of that name in ``hands``, ``States`` or ``Endings``."""

    showing_lanes: tuple[int, ...]
    """The numbers of the showings. A kernel is compiled for their count."""
    with_card: Shorts
    """[hand, rank]."""
    safe_ranks: Bytes
    """[hand]."""
    composition: Bytes
    """[hand, column]."""
    lowest_rank: Bytes
    """[hand]."""
    two_cards: Ints
    """The hands of two cards."""
    holds: Flags
    """[state, hand]."""
    legal: Bytes
    """[state, hand, showing]."""
    ever_legal: Bytes
    """By state and hand: the actions that are legal against any showing."""
    after_peek: Flags
    """[state, hand]."""
    doubles_to: Bytes
    """[state, hand]."""
    mixed: Bytes
    """[state]."""
    next_follower: Ints
    """By state: the next that has the same leader, or -1. A leader comes first."""
    hands_in: Ints
    """By context: no play comes to more hands than this."""
    most_states: int
    """No hand comes in more states than this in one context.

    A hand keeps its origin through doubles and suits. At Switch the unsplit context also has the swapped 21.
    """
    endings: Ints
    """[route's ending, showing]: the table's ending. The two are the same but where a bonus names the upcard."""
    stood: Shorts
    """By state and hand: its route's ending."""
    busted: Shorts
    """[state]."""
    given_up: Shorts
    """[state]."""
    split: int
    keeps: Floats
    """By rank, and by how many of it a hand of one suit has: the chance that one more is of that suit too."""
    starts: Floats
    """By context, state and two-card hand: the orders in which it can be dealt, times the chance of its suits."""
    split_rank: Ints
    """By context."""


@functools.lru_cache(maxsize=64)
def contexts_of(rules: Rules) -> tuple[Context, ...]:
    """The unsplit hand, and then the hands of each rank's split."""
    contexts = [Context(NO_RANK, False, State(), first=True, others=False)]
    for rank in RANKS if rules.max_hands > 1 else ():
        first, other = (playing.split_hand(rules, rank, first=is_first) for is_first in (True, False))
        for state in dict.fromkeys([first, other]):
            contexts += [Context(rank - 1, paired, state, state == first, state == other) for paired in (False, True)]
    return tuple(contexts)


def copies_in(rules: Rules, shoe: Shoe) -> tuple[int, ...] | None:
    """By rank, its cards of one suit in the full shoe; None where the shoe is infinite or no suit matters.

    The suits of the cards that have gone are not known, so a part-dealt shoe has the chances of the full one.
    """
    if shoe.infinite or not rules.pays_by_suit:
        return None
    full = (int(rules.decks) * count for count in rules.deck.counts)
    return tuple(math.ceil(max(counts) / len(SUITS)) for counts in zip(full, shoe.counts, strict=True))


def suit_kept(copies: tuple[int, ...] | None) -> tuple[Ints, Ints]:
    """``Routes.keeps`` as whole numbers: so many chances in so many."""
    if copies is None:
        return np.ones((10, MOST_CARDS + 1), np.int64), np.full((10, MOST_CARDS + 1), len(SUITS))
    held = np.arange(MOST_CARDS + 1)
    each = np.array(copies)[:, None]
    return np.maximum(each - held, 0), np.maximum(len(SUITS) * each - held, 1)


def suits_of(rules: Rules) -> Counter[str]:
    """How many of the four suits each suit of a State stands for."""
    return Counter(playing.suit_class(rules, suit) for suit in SUITS)


@functools.lru_cache(maxsize=64)
def routes_of(compiled: CompiledRules, copies: tuple[int, ...] | None) -> Routes:
    """The routes at a table whose shoe has so many copies of each card."""
    states, endings = compiled.states, compiled.endings
    contexts = contexts_of(compiled.rules)
    keeps = np.divide(*suit_kept(copies))
    split_rank = np.array([context.rank for context in contexts])
    fewest_of_rank = [0, *(1 + context.paired for context in contexts[1:])]
    may_hold = np.array(fewest_of_rank)[:, None] <= hands.COMPOSITION[:, split_rank].T
    showings = range(len(compiled.showings))
    by_showing, stood = _endings_by_showing(endings)
    return Routes(
        showing_lanes=tuple(showings),
        with_card=_WITH_CARD,
        safe_ranks=_SAFE_RANKS,
        composition=hands.COMPOSITION,
        lowest_rank=hands.LOWEST_RANK,
        two_cards=TWO_CARDS,
        holds=states.holds,
        legal=np.stack([compiled.legal(showing) for showing in showings], axis=-1),
        ever_legal=states.legal,
        after_peek=compiled.after_peek,
        doubles_to=states.doubles_to,
        mixed=states.mixed,
        next_follower=_next_followers(states.leader),
        hands_in=may_hold.sum(axis=1),
        most_states=max(Counter(state.origin for state in states.each).values()) + compiled.rules.switch,
        endings=by_showing,
        stood=stood,
        busted=endings.busted,
        given_up=endings.given_up,
        split=endings.split,
        keeps=keeps,
        starts=np.array([_orders(context) * suit_shares(compiled, context.state, keeps) for context in contexts]),
        split_rank=split_rank,
    )


def _endings_by_showing(endings: Endings) -> tuple[Ints, Shorts]:
    """``Routes.endings`` and ``Routes.stood``."""
    plain = np.arange(len(endings.pay))[:, None].repeat(len(endings.stood), axis=1)
    usual = endings.stood[0]
    if all(stood is usual for stood in endings.stood):
        return plain, usual
    every = np.stack(endings.stood, axis=-1)
    differs = (every != usual[..., None]).any(axis=-1)
    special, which = np.unique(every[differs], axis=0, return_inverse=True)
    stood = usual.copy()
    stood[differs] = len(plain) + which.ravel()
    return np.concatenate([plain, special]), stood


def _next_followers(leader: Bytes) -> Ints:
    """A linked list for each leader, with each follower put in just after it."""
    following = np.full(len(leader), -1)
    for state, its_leader in enumerate(leader):
        if state != its_leader:
            following[state] = following[its_leader]
            following[its_leader] = state
    return following


def _orders(context: Context) -> Floats:
    """By two-card hand: the orders in which it can be dealt in a context."""
    if context.rank == NO_RANK:
        dealt = hands.DEALT_AS.ravel()
    else:
        dealt = hands.DEALT_AS[context.rank, (np.arange(10) == context.rank) == context.paired]
    return np.bincount(hands.START[dealt], minlength=len(TWO_CARDS)).astype(np.float64)


def suit_shares(compiled: CompiledRules, mixed: State, keeps: Floats) -> Floats:
    """By state and two-card hand: the chance that its suits put it in that state, in place of this one."""
    states = compiled.states
    shares = np.zeros((len(states.each), len(TWO_CARDS)))
    for suit, count in suits_of(compiled.rules).items():
        if (suited := mixed._replace(suit=suit)) in states.each:
            same_suit = np.full(len(TWO_CARDS), 1 / len(SUITS))
            same_suit[hands.START[hands.PAIRS]] = keeps[:, 1]
            number = states.number(suited)
            shares[number] = count / len(SUITS) * same_suit * states.holds[number, TWO_CARDS]
    shares[states.number(mixed)] = 1 - shares.sum(axis=0)
    return shares
