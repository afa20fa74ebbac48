"""A table made ready for the kernel: its rules, cut card, seats, strategy and count."""

import functools
import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from houseedge._support.errors import InputError
from houseedge.blackjack._exact.analysis import Analysis
from houseedge.blackjack._model.cards import ACE, TEN
from houseedge.blackjack._model.penetration import check_cut
from houseedge.blackjack._model.rules import Rules
from houseedge.blackjack._model.shoe import Shoe, full_shoe
from houseedge.blackjack._model.strategies import Strategy
from houseedge.blackjack._simulation import kernel
from houseedge.blackjack._simulation.automata import player_of, resplits_of
from houseedge.blackjack._simulation.batch import (
    BATCH,
    CONVERSION,
    ENDINGS,
    KINDS,
    LANES,
    LONGEST_ROUND,
    MOST_CHOICES,
    MOST_ENTRIES,
    MOST_USUAL,
    NO_ENTRY,
    PEEKED_NATURAL,
    RANK_OF,
    RED_SEVEN,
    ROUND_BITS,
    ROW,
    SHOWINGS,
    SWAPPED_21,
    Batch,
    new_batch,
)
from houseedge.blackjack._simulation.count import Count
from houseedge.blackjack._simulation.limits import check_seats
from houseedge.blackjack._simulation.payoffs import Payoffs, payoffs_of, spots_in_a_seat
from houseedge.blackjack._simulation.shuffle import generators
from houseedge.blackjack._tables import hands
from houseedge.blackjack._tables.compiled import CompiledRules, compile_rules
from houseedge.blackjack._tables.hands import Bytes, Flags, Ints
from houseedge.blackjack._tables.routes import copies_in

_RANK: Ints = np.pad(RANK_OF, (0, ROW - KINDS))
"""By kind."""
_FIRST_RANK, _SECOND_RANK = np.repeat(_RANK, ROW), np.tile(_RANK, ROW)
"""By two cards: the first one's kind times ROW, plus the second's."""
_IS_NATURAL: Flags = hands.DEALT_AS[_FIRST_RANK, _SECOND_RANK] == hands.NATURAL

Fields = dict[str, NDArray[Any]]


@dataclass(frozen=True, eq=False)
class Table:
    """All that decides what a seed deals. It is small, and is sent to each worker."""

    rules: Rules
    cut: int | None
    seats: int
    count: Count | None
    fields: Fields
    """Fields of the batch; an array fills the corner of its field."""

    @property
    def counts(self) -> range:
        """The counts that are told apart. Flat play has only 0."""
        return self.count.counts if self.count else range(1)

    @property
    def payoffs(self) -> Payoffs:
        """What its outcomes stand for."""
        return payoffs_of(self.rules)

    @property
    def fingerprint(self) -> str:
        """Differs between tables that play differently."""
        digest = hashlib.sha256()
        for name, values in sorted(self.fields.items()):
            digest.update(f"{name}{values.shape}".encode() + values.astype(values.dtype.newbyteorder("<")).tobytes())
        return digest.hexdigest()[:16]

    def deal(self, seed: int, chunk: int, rounds: int, *, logs: bool = False, stacked: Sequence[Bytes] = ()) -> Batch:
        """The batch after whole shoes of at least this many rounds. ``stacked`` shoes are dealt as they lie."""
        batch = new_batch()
        for name, values in self.fields.items():
            if values.ndim:
                corner = tuple(slice(length) for length in values.shape)
                batch[name][corner] = values
            else:
                batch[name] = values
        batch["after"][:ENDINGS] = np.arange(ENDINGS)[:, None]  # A card leaves a finished hand as it is.
        batch["packed"][: len(self.payoffs.nets)] = (self.payoffs.nets << ROUND_BITS) + 1
        batch["generators"] = generators(seed, chunk)
        batch["counted"] = self.count is not None
        batch["logs"] = logs
        _lay_cards(batch, stacked)
        if not (logs or self.count or self.rules.switch):
            _count_usual_apart(batch, self.payoffs)
        kernel.deal(batch, rounds)
        _add_usual(batch, self.payoffs)
        batch["outcomes"][NO_ENTRY] = 0
        return batch


def _count_usual_apart(batch: Batch, payoffs: Payoffs) -> None:
    if len(payoffs.usual) <= MOST_USUAL:
        batch["usual_outcomes"] = len(payoffs.usual)
        batch["usual_number"][: payoffs.usual_number.size] = payoffs.usual_number.ravel()


def _add_usual(batch: Batch, payoffs: Payoffs) -> None:
    """Add any rounds that the kernel has counted apart to the rest."""
    usual = payoffs.usual[: batch["usual_outcomes"]]
    times = batch["times_usual"][: len(usual)].astype(np.int64)
    batch["outcomes"][usual] += times.sum(axis=1)
    batch["sums"][0] += batch["packed"][usual] @ times


def _lay_cards(batch: Batch, stacked: Sequence[Bytes]) -> None:
    """Put any stacked shoes in the first lanes."""
    size = int(batch["size"])
    shoes = batch["cards"].reshape(-1, LANES)  # [depth, lane]
    for lane, cards in enumerate(stacked):
        # Each place gets its card and the three before it, as four digits in base ROW.
        shoes[:size, lane] = np.convolve(cards, ROW ** np.arange(4))[:size]
    batch["stacked"] = len(stacked) > 0


def flat_table(rules: Rules, strategy: Strategy, cut: int | None = None, seats: int = 1) -> Table:
    """A table at which every seat plays this strategy and nobody counts."""
    cut = check_cut(cut, rules)
    seats = check_seats(seats)
    # A function may answer differently the next time, so its play is never kept.
    play = _uncounted(analysis_of(rules), strategy) if callable(strategy) else _flat_play(rules, strategy)
    return Table(rules, cut, seats, None, _fixed_fields(rules, full_shoe(rules), cut, seats) | play)


def table_for(analysis: Analysis, strategy: Strategy) -> Table:
    """A table at which one seat plays every round off the top of an analysis's own shoe."""
    rules = analysis.rules
    return Table(rules, None, 1, None, _fixed_fields(rules, analysis.shoe, None, 1) | _uncounted(analysis, strategy))


def counted_table(
    rules: Rules,
    count: Count,
    actions: Callable[[int], Bytes],
    *,
    insure_from: int | None = None,
    cut: int | None,
    seats: int = 1,
) -> Table:
    """A table at which every seat keeps this count.

    ``actions(n)`` is the strategy table, as ``Analysis.table`` gives one, for a decision made at count n. Insurance
    is taken at ``insure_from`` and above. A pair is resplit unless the count has moved so that it would not be split.
    """
    cut = check_cut(cut, rules)
    seats = check_seats(seats)
    if rules.decks == "infinite":
        raise InputError("rules", "there is nothing to count in the infinite shoe. Give a number of decks.")
    by_level = [np.asarray(actions(each), np.uint8) for each in count.counts]
    distinct = {table.tobytes(): table for table in by_level}
    numbers = {key: number for number, key in enumerate(distinct)}
    table_of_level = np.array([numbers[table.tobytes()] for table in by_level])
    play = _play(analysis_of(rules), np.array(list(distinct.values())), table_of_level, "basic")
    fields = _fixed_fields(rules, full_shoe(rules), cut, seats) | play | _count_fields(rules, count, insure_from)
    return Table(rules, cut, seats, count, fields)


def _count_fields(rules: Rules, count: Count, insure_from: int | None) -> Fields:
    uninsured = [each for each in count.counts if rules.exposed or insure_from is None or each < insure_from]
    return _as_fields(
        {
            "tags": np.pad(count.tags_by_kind, (0, ROW - KINDS)),
            "first_count": count.start,
            "conversion": np.array(count.conversion(rules.deck.size), CONVERSION),
            "levels": len(count.counts),
            "insures_from": len(uninsured),
        }
    )


@functools.lru_cache(maxsize=4)
def analysis_of(rules: Rules) -> Analysis:
    """The full shoe, solved."""
    return Analysis(rules, full_shoe(rules))


def by_kind(counts: Sequence[int]) -> Ints:
    """Counts by rank, as counts by kind of card."""
    seven = RANK_OF[RED_SEVEN]
    kinds = np.append(counts, counts[seven] // 2)
    kinds[seven] -= kinds[RED_SEVEN]
    return kinds


def _fixed_fields(rules: Rules, shoe: Shoe, cut: int | None, seats: int) -> Fields:
    """The fields that no strategy changes."""
    compiled = compile_rules(rules)
    payoffs = payoffs_of(rules)
    return _as_fields(
        {
            "size": LONGEST_ROUND if shoe.infinite else sum(shoe.counts),
            "full_up_to": by_kind(shoe.counts).cumsum(),
            "infinite": shoe.infinite,
            "cut": cut or 1,  # With no cut card, a shoe deals one round.
            "spots": seats * spots_in_a_seat(rules),
            "switches": rules.switch,
            "peeks": compiled.peeks,
            "exposed": rules.exposed,
            "hidden": compiled.peeks and not rules.exposed,
            "columns": _columns(compiled) if rules.exposed else [0],
            "most_hands": compiled.most_hands,
            "rank_of": _RANK,
            "ranks_of": 10 * _FIRST_RANK + _SECOND_RANK,
            "once_swapped": np.where(_IS_NATURAL, SWAPPED_21, np.arange(ROW * ROW)),
            "pips": np.pad(RANK_OF + 1, (0, ROW - KINDS)),
            "stands_with_ace": 8 if rules.dealer_hits_soft_17 else 7,
            "waiting_endings": payoffs.waiting,
            "pays": payoffs.pays,
            "split": payoffs.number[compiled.endings.split],
            "before_pays": payoffs.nothing + np.outer([0, 1], payoffs.insurance),
            "outcomes_in_a_level": len(payoffs.nets),
            "tags": np.zeros(ROW),
            "first_count": 0,
        }
    )


def _columns(compiled: CompiledRules) -> list[int]:
    """By the dealer's two cards, where both show."""
    showings = (tuple(sorted(ranks)) for ranks in zip(_FIRST_RANK + 1, _SECOND_RANK + 1, strict=True))
    return [compiled.showings.index(cards) + PEEKED_NATURAL * (cards == (ACE, TEN)) for cards in showings]


@functools.lru_cache(maxsize=16)
def _flat_play(rules: Rules, strategy: Strategy) -> Fields:
    return _uncounted(analysis_of(rules), strategy)


def _uncounted(analysis: Analysis, strategy: Strategy) -> Fields:
    return _play(analysis, analysis.table(strategy)[None], np.zeros(1, np.int64), strategy)


def _play(analysis: Analysis, tables: Bytes, table_of_level: Ints, swaps_by: Strategy) -> Fields:
    """The fields for playing by one of these tables at each level of the count."""
    rules = analysis.rules
    player = player_of(tables, analysis.compiled, copies_in(rules, analysis.shoe))
    choice = player.choice[:, table_of_level].ravel()
    if len(choice) > MOST_CHOICES or len(table_of_level) * len(payoffs_of(rules).nets) > MOST_ENTRIES:
        raise InputError("strategy", "it tells too many hands and counts apart. Narrow the range of counts.")

    blocks, showings, *_ = player.dealt.shape
    dealt = np.zeros((blocks, SHOWINGS, ROW * ROW), np.int64)
    dealt[:, :showings] = player.dealt[..., _FIRST_RANK, _SECOND_RANK]
    dealt[0, :showings, SWAPPED_21] = player.swapped_21
    swaps = analysis.swaps(swaps_by)
    return _as_fields(
        {
            "dealt": dealt.ravel(),
            "after": player.after[:, _RANK],
            "choice": choice,
            "tosses": player.tosses,
            "suited": len(player.tosses) > 0,
            "resplits": resplits_of(tables, analysis.compiled)[table_of_level],
            "swaps": np.zeros((0, 0, 0)) if swaps is None else swaps.reshape(BATCH["swaps"].shape),
        }
    )


def _as_fields(values: Mapping[str, Any]) -> Fields:
    return {name: np.asarray(value).astype(BATCH[name].base) for name, value in values.items()}
