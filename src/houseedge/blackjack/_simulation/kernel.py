"""The dealing loop. It knows no strategy and no payoff: it follows the batch's tables.

A processor cannot foresee cards, and a branch on one costs as much as half a round. So each step of a round is
taken for all the lanes in turn, and a vector comparison then finds the lanes that need another. Many processors also
hold back every load until the addresses of earlier stores are known, so no store here waits for a card.

Vector operations take in the lanes that have finished their shoes too, where they do no harm. A loop over a set of
lanes takes the ``first``, and drops it with ``lanes & (lanes - 1)``.
"""

import numpy as np

from houseedge._support.kernels.bits import first, size
from houseedge._support.kernels.jit import kernel, subroutine
from houseedge._support.kernels.lanewise import Mask, mask, where
from houseedge.blackjack._simulation.batch import CARD, LANES, PEEKED_NATURAL, RED_SEVEN, ROW, Batch
from houseedge.blackjack._simulation.dealer import play_dealer
from houseedge.blackjack._simulation.paying import pay_seat
from houseedge.blackjack._simulation.players import find_levels, play_spot
from houseedge.blackjack._simulation.shuffle import fetch, new_shoes, nth_card, shuffle_more
from houseedge.blackjack._simulation.vectors import cast, keep_apart, load, look_up, store

_ACE, _TEN = 0, 9
_SEVEN = 6


@kernel
def deal(batch: Batch, rounds: int) -> None:
    """Deal whole shoes until this many rounds are played."""
    spots = np.int64(batch.spots)
    most_in_a_shoe = (batch.cut - 1) // (2 * spots + 2) + 1
    while rounds > 0:
        # So few shoes are played that only the last can pass the number of rounds.
        shoes = max(1, min(LANES, rounds // most_in_a_shoe))
        new_shoes(batch)
        playing = ~(-2 << (shoes - 1))  # The first so many lanes. No shift may be by a whole word.
        while playing:
            rounds -= size(playing)
            _deal_cards(batch, playing)
            if batch.switches:
                _swap(batch, playing)
            for spot in range(spots):
                play_spot(batch, playing, spot)
            store(batch.dealer_at, load(batch.next_at))
            play_dealer(batch, playing)
            for spot in range(0, spots, 1 + batch.switches):
                pay_seat(batch, playing, spot)
            playing &= mask(load(batch.next_at) < batch.cut * LANES)
        batch.shoes += shoes
        if batch.pauses:
            return


@subroutine
def _deal_cards(batch: Batch, playing: Mask) -> None:
    """A card for each spot, the upcard, a second for each spot, and the hole card if there is one."""
    keep_apart()
    spots = np.int64(batch.spots)
    start = load(batch.next_at)
    dealt = 2 * spots + 1 + batch.peeks
    if batch.counted:
        find_levels(batch, np.uint8(0))
        store(batch.bet_level, load(batch.level))
    start = where(start < batch.cut * LANES, start, 0)  # A finished lane must not run off the cards.
    store(batch.round_at, start)
    store(batch.next_at, start)
    shuffle_more(batch, playing, dealt)
    store(batch.next_at, start + dealt * LANES)
    store(batch.waits, np.uint8(batch.draws_out))
    if spots == 1 and batch.peeks and batch.cut + dealt <= batch.size:
        cards = fetch(batch, batch.cards, start + 3 * LANES)  # The usual deal lies in one place.
        store(batch.hand[0], nth_card(cards, 3) * ROW + nth_card(cards, 1))
        store(batch.upcard, nth_card(cards, 2))
        store(batch.second, nth_card(cards, 0))
    else:
        for turn in range(dealt):
            card = nth_card(fetch(batch, batch.cards, start + turn * LANES), 0)
            dealt_to = np.uint64(turn % (spots + 1))  # A spot, or after them the dealer.
            if dealt_to < spots:
                # A byte holds two cards, so these push out those of the last round.
                store(batch.hand[dealt_to], load(batch.hand[dealt_to]) * ROW + card)
            else:
                store(batch.upcard if turn == spots else batch.second, card)
    upcard, second = load(batch.upcard), load(batch.second)
    if batch.exposed:
        store(batch.column, fetch(batch, batch.columns, upcard * ROW + second))
    else:
        natural = ((upcard == _ACE) & (second == _TEN)) | ((upcard == _TEN) & (second == _ACE))
        showing = where(upcard == RED_SEVEN, _SEVEN, upcard)
        store(batch.column, where(natural, showing + PEEKED_NATURAL * batch.peeks, showing))
    if batch.counted:
        tags = cast(look_up(batch.tags, upcard) + look_up(batch.tags, second) * batch.exposed, np.int16)
        for spot in range(spots):
            hand = load(batch.hand[np.uint64(spot)])
            tags = tags + cast(look_up(batch.tags, hand >> 4) + look_up(batch.tags, hand & CARD), np.int16)
        store(batch.running, load(batch.running) + cast(tags, np.int32))
        find_levels(batch, batch.hidden)
        store(batch.insured, (upcard == _ACE) & (load(batch.level) >= batch.insures_from))


@subroutine
def _swap(batch: Batch, playing: Mask) -> None:
    """Swap each seat's second cards where the strategy says so, unless the peek has found a natural."""
    keep_apart()
    for spot in range(0, batch.spots, 2):
        ones, others = batch.hand[np.uint64(spot)], batch.hand[np.uint64(spot + 1)]
        lanes = playing & mask(load(batch.column) < PEEKED_NATURAL)
        while lanes:
            lane, lanes = first(lanes), lanes & (lanes - 1)
            one, other = ones[lane], others[lane]
            swaps = batch.swaps[batch.column[lane], batch.ranks_of[one], batch.ranks_of[other]] > 0
            changes = np.uint8((one ^ other) & CARD)  # The bits that turn either second card into the other.
            ones[lane] = where(swaps, batch.once_swapped[one ^ changes], one)
            others[lane] = where(swaps, batch.once_swapped[other ^ changes], other)
