"""The end of a round: each seat's outcome, counted and added to its lane's sums."""

import numpy as np

from houseedge._support.kernels.bits import first
from houseedge._support.kernels.jit import inlined, subroutine
from houseedge._support.kernels.lanewise import Mask, mask, where
from houseedge.blackjack._model.settlement import RESULTS
from houseedge.blackjack._simulation.batch import (
    ENDINGS,
    LANES,
    LOG_CARDS_OUT,
    LOG_ENTRY,
    LOG_OUT_BEFORE_DEALER,
    LOG_RUNNING,
    LOG_SHOE,
    NO_ENTRY,
    Batch,
    Number,
)
from houseedge.blackjack._simulation.shuffle import fetch
from houseedge.blackjack._simulation.vectors import cast, flags_of, keep_apart, load, store

_RESULTS = len(RESULTS)


@subroutine
def pay_seat(batch: Batch, playing: Mask, spot: int) -> None:
    """Add up the outcomes of the seat that starts at this spot."""
    keep_apart()
    steps = batch.step[np.uint64(spot)]
    counted, switches, logs = batch.counted, batch.switches, batch.logs
    nothing = batch.before_pays[0, 0]
    in_a_level = batch.outcomes_in_a_level
    entries, outcomes = batch.entries, batch.outcomes

    lanes = playing
    if batch.usual_outcomes:
        unsplit = playing & mask(load(steps) < ENDINGS)
        _count_usual(batch, unsplit, spot)
        lanes ^= unsplit
    count = np.uint64(0)
    store(entries, NO_ENTRY)
    while lanes:
        lane, lanes = first(lanes), lanes & (lanes - 1)
        result = batch.result[lane]
        before = nothing
        level = np.uint8(0)
        if counted:
            before = batch.before_pays[batch.insured[lane], result]
            level = batch.bet_level[lane]
        outcome = np.uint32(before + batch.pays[steps[lane], result])
        if switches:
            outcome = np.uint32(outcome + batch.pays[batch.step[np.uint64(spot + 1), lane], result])
        entries[count] = level * in_a_level + outcome
        batch.sums[level, lane] += batch.packed[outcome]
        if logs:
            _log(batch, lane, entries[count])
        count += np.uint64(1)
    for start in range(0, count, 4):  # Four addresses are loaded before any store to one can hold the rest back.
        one, two, three, four = entries[start], entries[start + 1], entries[start + 2], entries[start + 3]
        outcomes[one] += 1
        outcomes[two] += 1
        outcomes[three] += 1
        outcomes[four] += 1


@inlined
def _count_usual(batch: Batch, lanes: Mask, spot: int) -> None:
    """Count the outcomes of these lanes, which have one hand each, in ``times_usual``."""
    is_among = flags_of(lanes)
    ending = where(is_among, load(batch.step[np.uint64(spot)]), 0)
    found = fetch(batch, batch.usual_number, ending * _RESULTS + cast(load(batch.result), np.uint16))
    found = where(is_among, found, batch.usual_outcomes)
    for number in range(batch.usual_outcomes):
        times = batch.times_usual[np.uint64(number)]
        store(times, where(found == number, load(times) + 1, load(times)))


@inlined
def _log(batch: Batch, lane: Number, entry: Number) -> None:
    row = np.uint64(batch.logged)
    batch.log[row, LOG_SHOE] = batch.shoes + lane
    batch.log[row, LOG_ENTRY] = entry
    batch.log[row, LOG_CARDS_OUT] = batch.next_at[lane] // LANES
    batch.log[row, LOG_RUNNING] = batch.running[lane]
    batch.log[row, LOG_OUT_BEFORE_DEALER] = batch.dealer_at[lane] // LANES
    batch.logged += 1
