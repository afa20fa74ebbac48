"""The dealing loop. It knows no rule and no strategy: it follows the pit's tables.

A processor cannot foresee cards, and a branch on one costs as much as half a round. So each step of a round is
taken for all the lanes in turn, and a vector comparison then finds the lanes that need another. Many processors also
hold back every load until the addresses of earlier stores are known, so no store here is addressed by a card.

With a count, ``dealt`` and ``after`` give a *decision*, which ``choice`` turns into a state by the count at that
moment. Without one they give the state at once.
"""

import numpy as np

from houseedge._support.jit import inlined, kernel, subroutine
from houseedge.blackjack._simulation import _masks as masks
from houseedge.blackjack._simulation._masks import Mask
from houseedge.blackjack._simulation._payoffs import HALF_WON, NOTHING
from houseedge.blackjack._simulation._pit import (
    COUNT_BITS,
    DEALER_BUST,
    DEALER_DRAWS,
    DEALER_NATURAL,
    ENDINGS,
    LANES,
    OUTCOMES,
    ROW,
    SPLIT_HAND,
    SPLITS,
    Number,
    Pit,
)
from houseedge.blackjack._simulation._shuffle import new_shoes, shuffle_more


@kernel
def deal(pit: Pit, rounds: int) -> None:
    """Deal whole shoes until this many rounds are played."""
    seats = np.int64(pit.seats)
    most_in_a_shoe = (pit.cut - 1) // (2 * seats + 2) + 1
    while rounds > 0:
        # So few shoes are started that only the last can pass the number of rounds.
        shoes = max(1, min(LANES, rounds // most_in_a_shoe))
        new_shoes(pit, shoes)
        playing = ~(-2 << (shoes - 1))
        while playing:
            rounds -= masks.size(playing)
            _deal_cards(pit, playing)
            if pit.counted:
                _count_the_deal(pit, playing)
            for seat in range(seats):
                _play_seat(pit, playing, seat)
            if not pit.peeks:
                _deal_second_cards(pit, playing)
            _play_dealer(pit, playing)
            if seats > 1 or pit.logs:
                _finish_round(pit, playing)
            playing &= masks.above(pit.cut_at, pit.next_at)
        pit.shoes += shoes


@inlined
def _level(pit: Pit, lane: Number, running: Number, seen_to: Number) -> Number:
    """The level of the count, when as many cards have been seen as lie before this place."""
    per_deck = pit.per_deck[np.uint64(seen_to - pit.top_at[lane])]
    level = (running * per_deck + pit.rounding[np.uint64(running < 0)]) >> COUNT_BITS
    return np.uint64(max(0, min(level, pit.top_level)))


@inlined
def _level_now(pit: Pit, lane: Number) -> Number:
    return _level(pit, lane, np.int64(pit.running[lane]), np.int64(pit.next_at[lane]) - pit.peeks)


@inlined
def _choose(pit: Pit, decision: Number, level: Number) -> Number:
    return pit.choice[np.uint64(decision * (pit.top_level + 1) + level)]


@inlined
def _draw(pit: Pit, lane: Number) -> Number:
    place = pit.next_at[lane]
    if place == pit.shuffled_to[lane]:
        shuffle_more(pit, lane)
    pit.next_at[lane] = place + 1
    return pit.cards[place]


@subroutine
def _deal_cards(pit: Pit, playing: Mask) -> None:
    """Set aside a card for each seat, the upcard, a second for each seat, and the hole card if there is one."""
    dealt = 2 * pit.seats + 1 + pit.peeks
    for lane in range(LANES):
        pit.round_at[lane] = pit.next_at[lane]
        pit.next_at[lane] += dealt
        pit.others_wait[lane] = 0
    short = playing & masks.above(pit.next_at, pit.shuffled_to)
    while short:
        shuffle_more(pit, masks.first(short))
        short &= masks.above(pit.next_at, pit.shuffled_to)


@subroutine
def _count_the_deal(pit: Pit, playing: Mask) -> None:
    """Note the count that the bet is made on, and then count the cards that are dealt face up."""
    cards, tags, lanes = pit.cards, pit.tags, playing
    while lanes:
        lane, lanes = masks.first(lanes), lanes & (lanes - 1)
        start, running = np.int64(pit.round_at[lane]), np.int64(pit.running[lane])
        pit.bet_level[lane] = _level(pit, lane, running, start)
        pit.running[lane] = running + tags[cards[start]] + tags[cards[start + 1]] + tags[cards[start + 2]]
    for seat in range(1, pit.seats):
        lanes = playing
        while lanes:
            lane, lanes = masks.first(lanes), lanes & (lanes - 1)
            place = np.uint32(pit.round_at[lane] + 2 * seat)
            pit.running[lane] += tags[cards[place + 1]] + tags[cards[place + 2]]


@subroutine
def _play_seat(pit: Pit, playing: Mask, seat: int) -> None:
    cards, states, counted = pit.cards, pit.state[np.uint64(seat)], pit.counted
    seats, own, lanes = np.int64(pit.seats), np.uint8(seat), playing
    while lanes:
        lane, lanes = masks.first(lanes), lanes & (lanes - 1)
        start = np.int64(pit.round_at[lane])
        # Without a hole card the dealer's second is any card: it has no say in the column, and is replaced later.
        upcard = cards[start + seats]
        opening = upcard * ROW + cards[start + 2 * seats + 1]
        state = pit.dealt[pit.column[opening], cards[start + own], cards[start + seats + 1 + own]]
        if counted:
            level = _level_now(pit, lane)
            state = _choose(pit, state, level)
            if seat == 0:
                pit.insured[lane] = pit.insures[level, upcard]
        pit.opening[lane], states[lane] = opening, state
    splitting, drawing = playing & masks.equal(states, SPLITS), playing & masks.above(states, SPLITS)
    while drawing:
        lanes = drawing
        while lanes:
            lane, lanes = masks.first(lanes), lanes & (lanes - 1)
            card = _draw(pit, lane)
            state = pit.after[states[lane], card]
            if counted:
                pit.running[lane] += pit.tags[card]
                state = _choose(pit, state, _level_now(pit, lane))
            states[lane] = state
        drawing &= masks.above(states, SPLITS)
    while splitting:
        lane, splitting = masks.first(splitting), splitting & (splitting - 1)
        _split(pit, lane, seat)
    lanes = playing if seat else 0
    while lanes:
        lane, lanes = masks.first(lanes), lanes & (lanes - 1)
        pit.others_wait[lane] |= pit.waits[states[lane]]


@subroutine
def _split(pit: Pit, lane: Number, seat: int) -> None:
    """Play a pair's hands, each to its end before the next gets a card, and give the seat a row of payoffs."""
    rank = pit.rank_of[pit.cards[np.uint64(pit.round_at[lane] + seat)]]
    upcard = pit.rank_of[pit.opening[lane] // ROW]
    row = np.uint64(ENDINGS + seat * LANES + lane)
    pit.state[seat, lane], pit.waits[row] = row, 0
    for result in range(DEALER_DRAWS):
        pit.pays[row, result] = NOTHING
    hands, finished, state, level = 2, 0, np.uint16(SPLITS), np.uint64(0)
    while finished < hands:
        card = _draw(pit, lane)
        if pit.counted:
            pit.running[lane] += pit.tags[card]
            level = _level_now(pit, lane)
        if state != SPLITS:
            state = pit.after[state, card]
        elif pit.rank_of[card] == rank and hands < pit.most_hands[rank] and pit.resplits[level, upcard, rank]:
            hands += 1
            continue
        else:
            state = pit.dealt[SPLIT_HAND + upcard, rank, card]
        if pit.counted:
            state = _choose(pit, state, level)
        if state < ENDINGS:
            pit.waits[row] |= pit.waits[state]
            for result in range(DEALER_DRAWS):
                pit.pays[row, result] += pit.pays[state, result] - NOTHING
            finished, state = finished + 1, np.uint16(SPLITS)
    if not pit.natural_takes_all:
        pit.pays[row, DEALER_NATURAL] = pit.pays[row, DEALER_BUST + 1] - 2 * HALF_WON


@subroutine
def _deal_second_cards(pit: Pit, lanes: Mask) -> None:
    while lanes:
        lane, lanes = masks.first(lanes), lanes & (lanes - 1)
        pit.opening[lane] = pit.opening[lane] // ROW * ROW + _draw(pit, lane)


@inlined
def _pay(pit: Pit, lane: Number, state: Number, result: Number, counted: bool) -> None:
    """Add up a seat's outcome. It waits in ``unentered`` for the lane's next, by when its address is long known."""
    pit.outcomes[pit.unentered[lane]] += 1
    outcome, level = pit.pays[state, result], np.uint8(0)
    if counted:
        outcome, level = np.uint16(outcome + pit.insurance_pays[pit.insured[lane], result]), pit.bet_level[lane]
    pit.unentered[lane] = level * OUTCOMES + outcome
    pit.sums[level, lane] += pit.packed[outcome]


@subroutine
def _play_dealer(pit: Pit, lanes: Mask) -> None:
    """Show the second card, draw if any hand waits for that, and pay the first seat."""
    cards, counted = pit.cards, pit.counted
    while lanes:
        lane, lanes = masks.first(lanes), lanes & (lanes - 1)
        state, opening, place = pit.state[0, lane], pit.opening[lane], np.int64(pit.next_at[lane])
        opened = pit.dealer_opens[pit.waits[state] | pit.others_wait[lane], opening]
        # Four cards nearly always finish the hand, and a finished hand takes none of those that it is offered.
        near, far = cards[place] * ROW + cards[place + 1], cards[place + 2] * ROW + cards[place + 3]
        halfway = pit.dealer_after_two[opened, near]
        result = pit.dealer_after_two[halfway, far]
        place += np.int64(pit.dealer_takes[opened, near]) + pit.dealer_takes[halfway, far]
        if result < DEALER_DRAWS and place <= pit.shuffled_to[lane]:
            pit.next_at[lane] = place
            if counted:
                pit.running[lane] += pit.dealer_tags[opened, near] + pit.dealer_tags[halfway, far]
        else:
            result = _draw_for_dealer(pit, lane, opened)
        if counted:
            pit.running[lane] += pit.tags[opening % ROW]
        pit.result[lane] = result
        _pay(pit, lane, state, result, counted)


@subroutine
def _draw_for_dealer(pit: Pit, lane: Number, state: Number) -> Number:
    """The dealer's result, one card at a time."""
    while state >= DEALER_DRAWS:
        card = _draw(pit, lane)
        state = pit.dealer_after[state, card]
        pit.running[lane] += pit.tags[card]
    return state


@subroutine
def _finish_round(pit: Pit, playing: Mask) -> None:
    """Pay the other seats, and write the log if one is kept."""
    counted, logs = pit.counted, pit.logs
    for seat in range(pit.seats):
        lanes = playing if seat or logs else 0
        while lanes:
            lane, lanes = masks.first(lanes), lanes & (lanes - 1)
            if seat:
                _pay(pit, lane, pit.state[seat, lane], pit.result[lane], counted)
            if logs:
                row = np.uint64(pit.logged)
                pit.log[row, 0], pit.log[row, 1] = pit.shoes + lane, pit.unentered[lane]
                pit.log[row, 2], pit.log[row, 3] = pit.next_at[lane] - pit.top_at[lane], pit.running[lane]
                pit.logged += 1
