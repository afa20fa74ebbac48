"""``bj hand``: every action's value and chances."""

import itertools
from collections.abc import Mapping
from typing import Any

from houseedge import blackjack as bj
from houseedge._answers.blackjack import count_hand, grids, swap
from houseedge._answers.blackjack.inputs import read_setup
from houseedge._answers.blackjack.verdict import TIED, ahead_of
from houseedge._answers.inputs import read_bet
from houseedge._report import cells
from houseedge._report.model import Cell, Headline, Report, Table, Text
from houseedge._support.errors import InputError

_Odds = Mapping[bj.Action, bj.Chances]
_Asides = list[tuple[str, Cell | str]]

_SUITS = {"s": "spades", "h": "hearts", "d": "diamonds", "c": "clubs"}
_ALONE = 'This hand is valued alone. To learn whether to swap, give both hands, as in "T,6 and 5,T".'


def hand(
    cards: str,
    upcard: str,
    rules: str | None = None,
    *,
    doubled: int = 0,
    free: bool = False,
    shoe: str | None = None,
    seen: str | None = None,
    bet: float | None = None,
    count: int | None = None,
    system: str | None = None,
    penetration: str | None = None,
    chances: bool = True,
) -> Report:
    """One hand against one upcard. Leave out ``chances`` for a quick answer: a split's can take a second."""
    setup = read_setup(rules, shoe, seen)
    stake = read_bet(bet)
    if count is None:
        count_hand.refuse_idle(system, penetration)
    if hands := swap.two_hands(cards, setup.rules):
        for field, is_given in {"doubled": doubled, "free": free, "count": count is not None}.items():
            if is_given:
                raise InputError(field, "this is for the play of one hand, and not for the swap. Give one hand.")
        return swap.report(setup, hands, upcard, stake)
    if count is not None:
        return count_hand.report(
            setup, cards, upcard, count, system=system, penetration=penetration, bet=stake, doubled=doubled, free=free
        )
    game = setup.game()
    found = game.hand(cards, upcard, doubled=doubled, free=free)
    odds = dict(found.chances) if chances else {}
    held = cards if found.weighed else found.cards_text
    asides = [*_by_cards(found), *_by_suits(game, found), *_insurance(found)]
    advice = _advice(found, setup.on_one_hand(stake))
    remarks = [found.remark, _ALONE if setup.rules.switch else ""]
    return Report(
        name="bj hand",
        title=f"{setup.name}: one hand",
        headline=Headline(advice, f"{held} v {found.upcard_text}, {setup.brief}", figures=asides, exact=True),
        understood=[("Hand", str(found)), *setup.understood],
        inputs=setup.inputs
        | {"cards": held, "upcard": found.upcard_text, "doubled": doubled, "free": free, "bet": bet},
        exact=not any(each.error for each in odds.values()),
        method=method(found, odds),
        data={"best": found.best, **fields(found, odds), "insurance": found.insurance},
        blocks=[
            actions_table(found.values, odds, setup.on_one_hand(stake)),
            *(Text(remark, "muted") for remark in remarks if remark),
        ],
    )


def fields(found: bj.Hand | None, odds: _Odds) -> dict[str, Any]:
    """A hand's figures, for JSON."""
    return {
        "values": found.values if found else {},
        "chances": {action: vars(chances) for action, chances in odds.items()},
        "conditioned": found is not None and found.conditioned,
    }


def method(found: bj.Hand, odds: _Odds) -> str:
    """For ``Report.method``."""
    error = max((each.error for each in odds.values()), default=0)
    start = f"Estimated for the split's chances, each within {error:.3%}; the rest is exact" if error else "Exact"
    peek = "given that the dealer has no natural" if found.conditioned else "counting the chance of a dealer's natural"
    parts = [start, "with the best play after each action"]
    if found.upcard_text in ("A", "T"):
        parts.append(f"and {peek}")
    after_split = " A split hand is played as its cards would be unsplit." if bj.Action.SPLIT in found.values else ""
    return f"{', '.join(parts)}.{after_split}"


def _advice(found: bj.Hand, bet: float | None) -> str:
    value = found.values[found.best]
    rivals = {action: worth for action, worth in found.values.items() if action != found.best}
    if not rivals:
        return f"Stand: this hand has no other play. It is worth {value:+.6f} bets."
    rival = max(rivals, key=rivals.__getitem__)
    margin = value - rivals[rival]
    money = f" On your bet that difference is {cells.money(bet * margin).text}." if bet and margin > TIED else ""
    return f"{found.best.title()}. It is worth {value:+.6f} bets, {ahead_of(rival, margin)}.{money}"


def _by_cards(found: bj.Hand) -> _Asides:
    """The cards of a total that are played another way."""
    either_dealer = found.upcard_text.startswith("hard")
    otherwise: dict[bj.Action, list[str]] = {}
    for each, _ in found.weighed:
        if each.best != found.best:
            deal = f"{each.cards_text} v {each.upcard_text}" if either_dealer else each.cards_text
            otherwise.setdefault(each.best, []).append(deal)
    return [(f"But {action}", f"with exactly {' or '.join(deals)}") for action, deals in otherwise.items()]


def _by_suits(game: "bj.Game", found: bj.Hand) -> _Asides:
    """Where no suits were given, those in which the cards are played another way for the sake of a bonus."""
    if found.weighed or found.suits or not game.rules.pays_by_suit:
        return []
    ranks = found.cards_text.split(",")

    def best_in(letters: str) -> bj.Action:
        cards = [rank + letter for rank, letter in zip(ranks, itertools.cycle(letters))]
        return game.hand(cards, found.upcard_text, doubled=found.doubled, free=found.free).best

    by_suit = {suit: best_in(letter) for letter, suit in _SUITS.items()}
    if len(set(by_suit.values())) == 1:
        by_suit = {"one suit": by_suit["spades"]}
    if game.rules.decks == 1 and len(set(ranks)) < len(ranks):
        by_suit = {}
    otherwise: dict[bj.Action, list[str]] = {}
    for suits, best in {"mixed suits": best_in("shdc"), **by_suit}.items():
        if best != found.best:
            otherwise.setdefault(best, []).append(suits)
    return [(f"But {action}", f"if the cards are in {' or '.join(suits)}") for action, suits in otherwise.items()]


def _insurance(found: bj.Hand) -> _Asides:
    if found.insurance is None:
        return []
    advice = "Take" if found.insurance > TIED else "Decline"
    return [(f"{advice} insurance", f"for half a bet it is worth {found.insurance:+.6f} bets")]


def actions_table(values: Mapping[bj.Action, float], odds: _Odds, bet: float | None) -> Table:
    """Each action's value, cost and chances, best first."""
    ranked = sorted(values, key=lambda action: -values[action])
    costs = [values[ranked[0]] - values[action] for action in ranked]
    columns = {
        "Action": [grids.action_cell(action) for action in ranked],
        "Value": [cells.value(values[action]) for action in ranked],
        "Cost": [cells.number(cost, 6) for cost in costs],
    }
    if bet:
        columns["Cost in money"] = [cells.money(bet * cost) for cost in costs]
    note = "Per initial bet, added stakes included."
    if odds:
        for result in ("win", "push", "lose"):
            columns[result.title()] = [cells.percent(getattr(odds[action], result), 2) for action in ranked]
        if bj.Action.RESCUE in values:
            note += " A rescue is a loss."
        if bj.Action.SPLIT in values:
            note += " A split wins or loses by the net result of its hands."
    return Table("", list(columns), list(zip(*columns.values(), strict=True)), note)
