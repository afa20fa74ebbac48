"""The distribution of a round's net result. It is exact but for resplits in a finite shoe, which are estimated."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from houseedge._support.errors import InputError
from houseedge._support.runs import progress
from houseedge.blackjack._distribution.endings import finished_hands
from houseedge.blackjack._distribution.nets import nets_of
from houseedge.blackjack._distribution.resplits import Figures, estimate
from houseedge.blackjack._distribution.splits import Split, dealer_results
from houseedge.blackjack._exact import switch
from houseedge.blackjack._exact.odds import Odds
from houseedge.blackjack._exact.reach import Reached
from houseedge.blackjack._model.results import Chances
from houseedge.blackjack._model.rows import SPLIT
from houseedge.blackjack._model.settlement import NATURAL, RESULTS
from houseedge.blackjack._tables import hands
from houseedge.blackjack._tables.hands import NO_RANK, Bytes, Flags, Floats
from houseedge.blackjack._tables.routes import UNSPLIT
from houseedge.blackjack._tables.states import DEALT
from houseedge.risk._distribution import Distribution

ROUND_ERROR = 5e-6
_ROUNDING = 1e-15
"""A result that cannot happen may be left with a chance below this."""
_NO_CARDS = hands.ONE_CARD_OR_NONE[NO_RANK]


def dealer_table(odds: Odds, showing: int) -> dict[int | str, float]:
    """The chance of each result from a showing: given no natural if the dealer peeks."""
    rules = odds.compiled.rules
    odds.shoe.without(odds.compiled.showings[showing], "upcard")  # Refuses cards that the shoe lacks.
    joint = dict(zip(RESULTS, dealer_results(odds, showing, _NO_CARDS).tolist(), strict=True))
    results: list[int | str] = [*range(17, 23 if rules.push_22 else 22), "bust"]
    if not odds.compiled.peeks:
        results.append("blackjack")
    total = sum(joint[result] for result in results)
    if total <= 1e-12 * joint["blackjack"]:
        raise InputError("upcard", "every card left gives the dealer a natural.")
    return {result: joint[result] / total for result in results}


def round_outcomes(odds: Odds, table: Bytes, swaps: Flags | None = None) -> Distribution:
    """The distribution under a strategy's table. With ``swaps`` it is Switch's, and the shoe must be infinite."""
    if swaps is not None:
        return _switch_outcomes(odds, table, swaps)
    nets = nets_of(odds.compiled)
    known = _unsplit(odds, table)
    reached = odds.reach(table)
    suit_error = 0.0
    resplits: dict[Split, float] = {}
    with progress.task("Playing out split hands", len(table)) as advance:
        for showing, shares in enumerate(odds.split_shares(table).T):
            for split, share in _splits(odds, showing, reached, shares).items():
                suit_error += split.chance_of_two_suited_bonuses()
                if split.is_exact:
                    known += share * split.exactly().sum(axis=0)
                else:
                    resplits[split] = share
            advance(1)
    if not resplits:
        method = "exact, but that the suits of split hands are taken as independent" if suit_error else "exact"
        return _distribution(nets.bets, known, method, suit_error)

    spreads, error = estimate(list(resplits), Figures(np.arange(len(known)), NATURAL), ROUND_ERROR)
    sampled = np.array(list(resplits.values())) @ np.sum(spreads, axis=1)
    chance = sum(share * split.dealer.sum() for split, share in resplits.items())
    bets = np.array(nets.bets, np.float64)
    mean = odds.gains(reached)[NO_RANK].sum()
    method = f"estimated by sampling within the {chance:.3%} of rounds with the longest splits, and otherwise exact"
    estimated = tilted(sampled, bets, chance, mean - float(known @ bets))
    return _distribution(nets.bets, known + estimated, method, error + suit_error)


def split_chances(odds: Odds, showing: int, table: Bytes, rank: int, error: float, peeked: bool) -> Chances:
    """The chances that splitting this pair wins, pushes and loses on balance, each within ``error`` if it can be."""
    split = _split(odds, showing, table, rank)
    # The figures are 0 for a loss, 1 for a push and 2 for a win.
    figures = Figures(of_net=np.sign(split.nets.parts) + 1, first_result=NATURAL + 1 if peeked else NATURAL)
    chance = split.dealer[figures.first_result :].sum()
    if split.is_exact:
        spread, joint_error = split.exactly(), 0.0
    else:
        [spread], joint_error = estimate([split], figures, error * chance)
    by_sign = np.maximum(np.bincount(figures.of_net, spread[figures.first_result :].sum(axis=0), 3), 0)
    lose, push, win = (by_sign / by_sign.sum()).tolist()
    of_sample = error if joint_error == error * chance else joint_error / chance
    of_suits = split.chance_of_two_suited_bonuses() / chance
    return Chances(win=win, push=push, lose=lose, error=float(of_sample + of_suits))


def tilted(estimates: Floats, values: Floats, total: float, moment: float) -> Floats:
    """The nearest chances that add up to this total, and whose values add up to this moment."""
    chances = np.maximum(estimates, 0)
    chances *= total / chances.sum()
    offsets = values - chances @ values / total
    squares = chances @ offsets**2
    if squares <= 1e-12 * total:
        return chances
    return np.asarray(chances * (1 + offsets * (moment - chances @ values) / squares))


def _distribution(nets: Sequence[Fraction], chances: Floats, method: str = "exact", error: float = 0.0) -> Distribution:
    possible = {net: chance for net, chance in zip(nets, chances.tolist(), strict=True) if chance > _ROUNDING}
    return Distribution(possible, method=method, error=error)


def _unsplit(odds: Odds, table: Bytes) -> Floats:
    """By net: the chance of a round that is not split."""
    endings = odds.compiled.endings
    nets = nets_of(odds.compiled)
    reached = odds.reach(table, odds.only(UNSPLIT))
    chances = np.zeros(len(nets.parts))
    for net in np.unique(endings.pay):
        comes_to_it = (endings.pay == net).astype(np.float64)
        comes_to_it[endings.split] = 0
        chances[np.searchsorted(nets.parts, net)] = odds.gains(reached, comes_to_it)[NO_RANK].sum()
    return chances


def _split(odds: Odds, showing: int, table: Bytes, rank: int) -> Split:
    reached = odds.reach(table, odds.only(odds.routes.split_rank == rank, showing))
    return Split(odds, showing, reached, rank)


def _splits(odds: Odds, showing: int, reached: Reached, shares: Floats) -> dict[Split, float]:
    """The pairs that can be dealt and are split, each with its share. ``shares`` are the showing's ``split_shares``."""
    dealer = odds.compiled.showings[showing]
    share_of = dict(zip(odds.routes.split_rank.tolist(), shares.tolist(), strict=True))
    return {
        Split(odds, showing, reached, rank): share
        for rank, share in share_of.items()
        if rank != NO_RANK and share and odds.shoe.chance_of([*dealer, rank + 1, rank + 1])
    }


def _switch_outcomes(odds: Odds, table: Bytes, swaps: Flags) -> Distribution:
    """In the infinite shoe the two hands are independent, given their starts and the dealer's result."""
    endings = odds.compiled.endings
    nets = nets_of(odds.compiled)
    draws = np.array(odds.shoe.counts) / sum(odds.shoe.counts)
    four_cards = np.einsum("a,b,c,d->abcd", draws, draws, draws, draws)
    kept = switch.pairs_played(four_cards, np.zeros_like(swaps[0]))
    by_two_nets = np.zeros((len(nets.parts), len(nets.parts)))
    for showing in range(len(table)):
        dealer = dealer_results(odds, showing, _NO_CARDS)
        played = switch.pairs_played(four_cards, swaps[showing])
        by_start = np.array([_one_start(odds, showing, table, start) for start in range(switch.STARTS)])
        for result, chance in enumerate(dealer):
            one_hand = by_start[:, result]
            by_two_nets += chance * one_hand.T @ (kept if result == NATURAL else played) @ one_hand
    sums, which = np.unique(np.add.outer(nets.parts, nets.parts), return_inverse=True)
    halves = [Fraction(net, 2 * endings.parts) for net in sums.tolist()]
    return _distribution(halves, np.bincount(which.ravel(), by_two_nets.ravel()).astype(np.float64))


def _one_start(odds: Odds, showing: int, table: Bytes, start: int) -> Floats:
    """The spread of one of Switch's hands, given its start and the dealer's result."""
    dealt = switch.as_dealt(odds, np.eye(switch.STARTS)[:, [start]])
    hand = hands.TWO_CARDS[dealt[..., showing].sum(axis=0).argmax()]
    nets = nets_of(odds.compiled)
    if not odds.shoe.chance_of([*odds.compiled.showings[showing], *hands.cards_of(hand)]):
        return nets.nothing()
    if table[showing, DEALT, hand] == SPLIT:
        spread = _split(odds, showing, table, hands.cards_of(hand)[0] - 1).if_independent
    else:
        reached = odds.reach(table, odds.only(UNSPLIT, showing), dealt=dealt)
        finished = finished_hands(odds, showing, reached, UNSPLIT, odds.shoe)
        spread = nets.spread(odds.compiled.endings.pay[finished.ending], finished.chance[:, None])
    totals = spread.sum(axis=1, keepdims=True)
    return np.asarray(np.divide(spread, totals, out=np.zeros_like(spread), where=totals > 0))
