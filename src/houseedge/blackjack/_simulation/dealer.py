"""The dealer's part of a round. It is plain arithmetic, and so is done for all lanes at once."""

import numpy as np

from houseedge._support.kernels.jit import inlined, subroutine
from houseedge._support.kernels.lanewise import Mask, Vector, mask, where
from houseedge.blackjack._model.settlement import BUST, NATURAL, TWENTY_TWO
from houseedge.blackjack._simulation.batch import LANES, NO_CARD, Batch
from houseedge.blackjack._simulation.shuffle import fetch, nth_card, shuffle_more
from houseedge.blackjack._simulation.vectors import cast, keep_apart, load, look_up, store

_OFFERED = 4
"""So many cards finish the dealer's hand in all but one round of some hundreds."""


@inlined
def _wants(batch: Batch, hard: Vector, lowest: Vector) -> Vector:
    """Whether the dealer draws. ``lowest`` is the lowest kind of card in the hand, which is 0 if it has an ace."""
    return (hard < 17) & ((lowest > 0) | (hard > 11) | (hard < batch.stands_with_ace))


@inlined
def _count(batch: Batch, tags: Vector) -> None:
    store(batch.running, load(batch.running) + cast(tags, np.int32))


@subroutine
def play_dealer(batch: Batch, playing: Mask) -> None:
    """Show or draw the second card, draw on where a hand waits for that, and set ``result``."""
    keep_apart()
    if not batch.peeks:
        place = load(batch.next_at)
        shuffle_more(batch, playing, np.int64(1))
        store(batch.second, nth_card(fetch(batch, batch.cards, place), 0))
        store(batch.next_at, place + LANES)
    upcard, second = load(batch.upcard), load(batch.second)
    hard = look_up(batch.pips, upcard) + look_up(batch.pips, second)
    lowest = where(upcard < second, upcard, second)
    store(batch.result, where((lowest == 0) & (hard == 11), cast(NATURAL, np.uint8), BUST))
    hard = where(load(batch.waits) > 0, hard, 22)  # Where no hand waits, a total that draws nothing.
    if batch.counted and not batch.exposed:
        _count(batch, look_up(batch.tags, second))
    while True:
        place = load(batch.next_at)
        offered = _OFFERED
        if playing & mask(place + (_OFFERED - 1) * LANES >= load(batch.shuffled_to)):
            # Some of those cards are not shuffled, and the shoe may not have them: go on one card at a time.
            shuffle_more(batch, playing & mask(_wants(batch, hard, lowest)), np.int64(1))
            offered = 1
        cards = fetch(batch, batch.cards, place + (offered - 1) * LANES)
        taken = tags = cast(0, np.int8)
        for turn in range(offered):
            card = where(_wants(batch, hard, lowest), nth_card(cards, offered - 1 - turn), NO_CARD)
            hard = hard + look_up(batch.pips, card)
            lowest = where(card < lowest, card, lowest)
            tags = tags + look_up(batch.tags, card)
            taken = taken + cast(card < NO_CARD, np.int8)
        store(batch.next_at, place + cast(taken, np.uint32) * LANES)
        if batch.counted:
            _count(batch, tags)
        if not playing & mask(_wants(batch, hard, lowest)):
            break
    total = where((lowest == 0) & (hard < 12), hard + 10, hard)
    drawn = where(total > 22, BUST, TWENTY_TWO + 22 - total)  # RESULTS run down from 22.
    store(batch.result, where(load(batch.result) == NATURAL, NATURAL, drawn))
