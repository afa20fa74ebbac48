"""A side bet's exact odds, as the library offers them. NumPy is loaded only once the inputs have been checked."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from houseedge._support.cautions import caution
from houseedge._support.errors import InputError, real_number
from houseedge._support.records import Listing, Record, Tabular
from houseedge._support.runs import progress
from houseedge.blackjack._model.cards import RANKS, card_name
from houseedge.blackjack._model.deck import SUITS
from houseedge.blackjack._model.rules import Rules, as_rules
from houseedge.blackjack._sidebets import cards
from houseedge.blackjack._sidebets.bet import (
    FIELD,
    Result,
    SideBet,
    conditions_of,
    likeness,
    line_in_words,
    name_of,
    net_of,
    with_pays,
)
from houseedge.blackjack._sidebets.cards import KINDS, NAME_OF, RANK_OF, SUIT_OF, VALUE_OF, Pattern, SuitedShoe
from houseedge.blackjack._sidebets.notation import Bet, as_bet, names, shipped, tables_at
from houseedge.risk._distribution import Distribution

if TYPE_CHECKING:
    from houseedge.blackjack._sidebets.settlement import Settlement

_LARGEST_JACKPOT = 1e12
_FIRST_CARDS = 4
"""The player's two and the dealer's two."""
_DEALER_STANDS = 17


@dataclass(frozen=True, kw_only=True)
class LineOdds:
    """One result of a side bet: a line, a line for each card, or "nothing"."""

    name: str
    cards: str
    """What the line asks of the cards, as it was understood."""
    net: float
    """What a bet of one wins or loses."""
    probability: float
    share: float
    """Its part of the return, with the stake. The shares add up to ``1 + ev``."""

    def record(self) -> Record:
        return dict(vars(self))


class RemovalEffects(Tabular, Mapping[str, float]):
    """The exact change in a side bet's value for one card removed, by card, as in ``effects["Qh"]``.

    Cards that the shoe lacks are left out. In the infinite shoe every effect is 0.
    """

    def __init__(self, by_kind: Mapping[int, Fraction], shoe: SuitedShoe) -> None:
        self._by_card = {NAME_OF[kind]: float(effect) for kind, effect in by_kind.items()}
        self._by_kind = by_kind
        self._shoe = shoe

    @property
    def by_rank(self) -> dict[str, float]:
        """For a card of each rank, "A" to "K", whatever its suit."""
        return self._means([cards.RANKS[rank] for rank in RANK_OF])

    @property
    def by_suit(self) -> dict[str, float]:
        """For a card of each suit, "clubs" to "spades", whatever its rank."""
        return dict(sorted(self._means([SUITS[suit] for suit in SUIT_OF]).items()))

    def _means(self, labels: Sequence[str]) -> dict[str, float]:
        means = {}
        for label in dict.fromkeys(labels[kind] for kind in self._by_kind):
            counts = {kind: self._shoe.counts[kind] for kind in self._by_kind if labels[kind] == label}
            total = sum(self._by_kind[kind] * count for kind, count in counts.items())
            means[label] = float(total / sum(counts.values()))
        return means

    def records(self) -> list[Record]:
        """A row for each card."""
        return [{"card": card, "effect": effect} for card, effect in self.items()]

    def __getitem__(self, card: str) -> float:
        return self._by_card[card]

    def __iter__(self) -> Iterator[str]:
        return iter(self._by_card)

    def __len__(self) -> int:
        return len(self._by_card)

    def __repr__(self) -> str:
        return f"<effects of removal: {min(self.values()):+.6f} to {max(self.values()):+.6f}>"


class Wager(NamedTuple):
    """A bet at a table, checked and with its pays settled."""

    bet: SideBet
    rules: Rules
    jackpot: Fraction
    assumed: bool

    @property
    def full_shoe(self) -> SuitedShoe:
        return cards.full_shoe(self.rules)

    @property
    def settlement(self) -> "Settlement":
        """The tables that settle it. This loads NumPy."""
        from houseedge.blackjack._sidebets.settlement import settlement_of

        return settlement_of(self.bet, self.rules.dealer_hits_soft_17)

    def net(self, result: Result) -> Fraction:
        """What a bet of one wins or loses."""
        return net_of(self.bet, result, self.jackpot)


@dataclass(frozen=True, kw_only=True, repr=False)
class SideOdds(Tabular):
    """A side bet's exact figures for the next round from one shoe, per bet made. Get one from ``side_bet``."""

    bet: SideBet
    rules: Rules
    assumed: bool
    """Whether the pays were not given, and are the commonest ones."""
    cards_left: int | None
    """None for the infinite shoe."""
    ev: float
    """The expected net result. The house edge is its negative."""
    variance: float
    hit_rate: float
    """The chance that some line is paid."""
    offered: float
    """The share of rounds in which the bet can be made: 1, but for one such as insurance."""
    lines: Listing[LineOdds]
    """In the order of the pays, and "nothing" last."""
    jackpot: float | None
    """The jackpot that was counted, in bets, if the bet has one."""
    break_even_jackpot: float | None
    """The jackpot, in bets, at which ``ev`` is 0. None if no line that can come pays from one."""
    _wager: Wager = field(compare=False)
    _shoe: SuitedShoe

    @property
    def shoe(self) -> tuple[int, ...] | None:
        """The ten counts that are left, ace first, as ``analyze`` takes them; None for the infinite shoe."""
        if self._shoe.infinite:
            return None
        return tuple(sum(self._shoe.counts[kind] for kind in KINDS if VALUE_OF[kind] == value) for value in RANKS)

    @property
    def probabilities(self) -> dict[str, float]:
        """By line, with "nothing". Where each card is paid on its own, two lines together are one result."""
        return {line.name: line.probability for line in self.lines}

    def outcomes(self) -> Distribution:
        """The distribution of the bet's net result."""
        chances: dict[float, float] = {}
        for line in self.lines:
            chances[line.net] = chances.get(line.net, 0) + line.probability
        return Distribution(chances)

    def removal_effects(self) -> RemovalEffects:
        """The change in ``ev`` for one card removed: by card, ``.by_rank`` and ``.by_suit``."""
        present = [kind for kind in KINDS if self._shoe.counts[kind]]
        now = _mean(self._wager, chances_of(self._wager, self._shoe))
        effects = {}
        with progress.task("Removing each card", len(present)) as advance:
            for kind in present:
                fewer = chances_of(self._wager, self._shoe.without(kind), f"with one {NAME_OF[kind]} removed, ")
                effects[kind] = _mean(self._wager, fewer) - now
                advance(1)
        return RemovalEffects(effects, self._shoe)

    def records(self) -> list[Record]:
        """A row for each line."""
        return self.lines.records()

    def record(self) -> Record:
        """The bet as one row of a ranking."""
        figures = {"ev": self.ev, "variance": self.variance, "hit_rate": self.hit_rate}
        return {"bet": self.bet.name, "pays": str(self.bet.tables[0]), **figures}

    def __repr__(self) -> str:
        return f"<SideOdds {self.bet}: ev {self.ev:+.6f}>"


def side_bet(
    text: Bet, rules: Rules | str = "", seen: str | Iterable[str] | None = None, *, jackpot: float | None = None
) -> SideOdds:
    """A side bet's exact odds. Of the rules, the decks and soft 17 matter.

    ``text`` is a name, with pays "to one" or else the commonest ones; or a ``SideBet``, or the ``Path`` of one.
    ``seen`` is the cards that are out of the shoe, with their suits. ``jackpot`` is a progressive meter, in bets.

    >>> side_bet("21+3 100-40-30-10-5", "8D")
    <SideOdds 21+3 100-40-30-10-5: ev -0.037039>
    >>> round(side_bet("lucky-ladies jackpot-125-19-9-4", "6D").break_even_jackpot)
    17967
    """
    wager = read_wager(text, rules, jackpot)
    out = cards.read_seen(seen)
    _check_suits_known(wager.bet, out)
    odds = odds_of(wager, cards.shoe_after(wager.rules, out))
    if not (out or wager.bet.each_card):
        _doubt_the_order(odds)
    return odds


def _doubt_the_order(odds: SideOdds) -> None:
    """Warn of lines that never come and pay more than an earlier one, which has probably taken their cards."""
    *paid, _nothing = odds.lines
    least_so_far = math.inf
    hidden = []
    for line in paid:
        if line.probability:
            least_so_far = min(least_so_far, line.net)
        elif line.net > least_so_far:
            hidden.append(line.name)
    if hidden:
        caution(f"Never paid: {'; '.join(hidden)}. The first line that fits is paid, so put higher lines first.")


def side_bets(rules: Rules | str = "", seen: str | Iterable[str] | None = None) -> Listing[SideOdds]:
    """Every shipped side bet, with each pay table that is common for this shoe, best for the player first."""
    table = as_rules(rules)
    out = cards.read_seen(seen)
    bets = [with_pays(bet, pays.pays) for bet in map(shipped, names()) for pays in tables_at(bet, table)]
    for bet in bets:
        _check_suits_known(bet, out)
    shoe = cards.shoe_after(table, out)
    found = [odds_of(Wager(bet, table, Fraction(0), assumed=True), shoe) for bet in bets if _is_dealt(bet, table, shoe)]
    return Listing("side bets", sorted(found, key=lambda odds: -odds.ev))


def read_wager(text: Bet, rules: Rules | str, jackpot: float | None) -> Wager:
    """The bet and its table, checked. Doubts about the pays become cautions."""
    table = as_rules(rules)
    bet, assumed = as_bet(text, table)
    if bet.offered_against and table.exposed:
        raise InputError(FIELD, f"{bet.name} is made after the deal, and here both of the dealer's cards show by then.")
    if jackpot is not None and not bet.progressive:
        raise InputError("jackpot", f'{bet} has no progressive line. Write "jackpot" in place of that line\'s pay.')
    meter = real_number("jackpot", 0 if jackpot is None else jackpot, 0, _LARGEST_JACKPOT)
    for note in bet.notes:
        caution(note)
    return Wager(bet, table, Fraction(meter), assumed)


def odds_of(wager: Wager, shoe: SuitedShoe) -> SideOdds:
    """``side_bet``, for inputs that have been checked."""
    bet = wager.bet
    chances = chances_of(wager, shoe)
    mean = _mean(wager, chances)
    from_jackpot = sum(chance * bet.pays[line].share for result, chance in chances.items() for line in result)
    never_alone = {(line,) for line in range(len(bet.lines))} - set(chances)
    results = sorted({*chances, *never_alone}, key=lambda result: (-len(result), result))
    return SideOdds(
        bet=bet,
        rules=wager.rules,
        assumed=wager.assumed,
        cards_left=None if shoe.infinite else sum(shoe.counts),
        ev=float(mean),
        variance=float(sum(chance * (wager.net(result) - mean) ** 2 for result, chance in chances.items())),
        hit_rate=float(1 - chances[()]),
        offered=float(_offered(bet, shoe)),
        lines=Listing("lines", (_line_odds(wager, result, chances.get(result, Fraction(0))) for result in results)),
        jackpot=float(wager.jackpot) if bet.progressive else None,
        break_even_jackpot=max(0.0, float(wager.jackpot - mean / from_jackpot)) if from_jackpot else None,
        _wager=wager,
        _shoe=shoe,
    )


def _line_odds(wager: Wager, result: Result, chance: Fraction) -> LineOdds:
    bet = wager.bet
    return LineOdds(
        name=name_of(bet, result),
        cards=line_in_words(bet, bet.lines[result[0]]) if len(result) == 1 else "",
        net=float(wager.net(result)),
        probability=float(chance),
        share=float(chance * (wager.net(result) + 1)),
    )


def chances_of(wager: Wager, shoe: SuitedShoe, when: str = "") -> dict[Result, Fraction]:
    """Of each result, given that the bet is offered. ``when`` opens a refusal: "with one Qh removed, "."""
    from houseedge.blackjack._sidebets.polynomial import polynomial_of

    settlement = wager.settlement
    polynomial = polynomial_of(settlement)
    _check_lasts(shoe, polynomial.most_cards, when)
    if not (offered := _offered(wager.bet, shoe)):
        upcard = card_name(wager.bet.offered_against or 0)
        raise InputError("seen", f"{when}no {upcard} is left, and {wager.bet.name} is offered only against one.")
    chances = [chance / offered for chance in polynomial.chances(shoe)]
    chances[0] = 1 - sum(chances, Fraction(0))
    return dict(zip(settlement.results, chances, strict=True))


def _mean(wager: Wager, chances: Mapping[Result, Fraction]) -> Fraction:
    return sum((chance * wager.net(result) for result, chance in chances.items()), Fraction(0))


def _offered(bet: SideBet, shoe: SuitedShoe) -> Fraction:
    upcards = sum(shoe.counts[kind] for kind in KINDS if bet.offered_against in (None, VALUE_OF[kind]))
    return Fraction(upcards, sum(shoe.counts) or 1)


def _is_dealt(bet: SideBet, rules: Rules, shoe: SuitedShoe) -> bool:
    return bet.offered_against is None or (not rules.exposed and _offered(bet, shoe) > 0)


def _check_lasts(shoe: SuitedShoe, most_cards: int, when: str) -> None:
    """Refuse a shoe that could run out before the bet is settled."""
    size = sum(shoe.counts)
    if shoe.infinite:
        return
    if size < _FIRST_CARDS:
        raise InputError("seen", f"{when}the shoe has {size} left, and a deal takes {_FIRST_CARDS} cards.")
    if most_cards > _FIRST_CARDS and size < 2 + _DEALER_STANDS:
        lowest_first = [VALUE_OF[kind] for kind in KINDS for _ in range(shoe.counts[kind])]
        if sum(lowest_first[:-2]) < _DEALER_STANDS:
            raise InputError("seen", f"{when}the dealer could run out of cards: only {size} are left.")


def _check_suits_known(bet: SideBet, seen: Sequence[Pattern]) -> None:
    """Refuse a card that is written too loosely for this bet. Where its suit changes nothing, it needs none."""
    keys = likeness(conditions_of(bet))
    for card in dict.fromkeys(seen):
        if len({keys[kind] for kind in card.kinds}) > 1:
            example = NAME_OF[max(card.kinds)]
            raise InputError("seen", f"{card.text} needs its suit, as in {example}: {bet.name} tells them apart.")
