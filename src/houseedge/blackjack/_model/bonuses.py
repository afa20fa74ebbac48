"""Hands that are paid more than even money."""

import dataclasses
import numbers
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Self

from houseedge._support.errors import InputError, did_you_mean, one_of, real_number, shown, whole_number
from houseedge.blackjack._model.cards import card_name, card_names, hand_total, read_card, read_cards
from houseedge.blackjack._model.deck import SUITS

SAME_SUIT = "same"
MOST_BONUSES = 24
MOST_CARDS = 21
_FINEST_STAKE = 1000
_LARGEST_BONUS = 10_000
_SWITCHES = ("after_split", "after_double", "instant")
_YES_OR_NO = {"yes": True, "no": False}


def read_pays(field: str, pays: object) -> Fraction:
    """What is won for a stake of one, from a number or from text such as "6:5"."""
    if isinstance(pays, str) and (ratio := re.fullmatch(r"\s*(\d{1,6})\s*(?::|to)\s*([1-9]\d{0,5})\s*", pays)):
        if not 1 <= int(ratio[1]) / int(ratio[2]) <= _LARGEST_BONUS:
            raise InputError(field, f"{shown(pays)} is not from 1:1 to {_LARGEST_BONUS:,}:1.")
        pays = Fraction(int(ratio[1]), int(ratio[2]))
    number = real_number(field, pays, 1, _LARGEST_BONUS)
    exact = Fraction(number).limit_denominator(_FINEST_STAKE)
    if abs(exact - number) > 1e-12:
        raise InputError(field, f"{number} is not a ratio such as 6:5, to a stake of {_FINEST_STAKE} or less.")
    return exact


def write_pays(pays: Fraction | float | str) -> str:
    """As on the felt: 3:2."""
    ratio = Fraction(pays)
    return f"{ratio.numerator}:{ratio.denominator}"


@dataclass(frozen=True, kw_only=True)
class Bonus:
    """What a winning hand is paid if it meets every condition that is given. Of several that fit, the best is paid.

    >>> Bonus(pays="2:1", ranks="6 7 8", suit="same").words
    '6,7,8 in one suit pays 2:1'
    """

    pays: Fraction | float | str
    """To one. Kept as a Fraction."""
    total: int | None = None
    least_cards: int = 2
    most_cards: int = MOST_CARDS
    ranks: Sequence[int] | str = ()
    """All of the hand's cards, in any order. Kept as a sorted tuple."""
    suit: str | None = None
    """"same" for any one suit, or "clubs", "diamonds", "hearts" or "spades"."""
    upcard: int | str | None = None
    after_split: bool = True
    after_double: bool = False
    instant: bool = False
    """Paid as soon as the player stands, whatever the dealer goes on to draw."""

    def __post_init__(self) -> None:
        for name, value in self._checked().items():
            object.__setattr__(self, name, value)
        if self.ranks and not self.fits(self.cards):
            raise InputError("ranks", f"{card_names(self.cards)} is bust, or has another total or number of cards.")
        if not (self.ranks or self.total or self.suit or self.least_cards > 2):
            raise InputError("bonus", "say which hands it is for: by total, cards, ranks or suit.")

    def _checked(self) -> dict[str, Any]:
        for name in _SWITCHES:
            if not isinstance(getattr(self, name), bool):
                raise InputError(name, f"{shown(getattr(self, name))} is not true or false.")
        for name, cards in {"ranks": self.ranks, "upcard": self.upcard}.items():
            if isinstance(cards, str) and re.search("[jqk]", cards, re.IGNORECASE):
                raise InputError(name, "all ten-value cards are alike here. Write T for any of them.")
        least = whole_number("least_cards", self.least_cards, 2, MOST_CARDS)
        return {
            "pays": read_pays("pays", self.pays),
            "total": None if self.total is None else whole_number("total", self.total, 4, 21),
            "least_cards": least,
            "most_cards": whole_number("most_cards", self.most_cards, least, MOST_CARDS),
            "ranks": tuple(sorted(read_cards(self.ranks, "ranks"))),
            "suit": None if self.suit is None else one_of("suit", self.suit, (SAME_SUIT, *SUITS)),
            "upcard": None if self.upcard is None else read_card(self.upcard),
        }

    @classmethod
    def from_keys(cls, keys: Mapping[str, Any]) -> Self:
        """From a game file's keys: the fields, but with ``cards`` as 5, "5+" or "5-6". A misspelt key is refused."""
        known = ["cards", *(field.name for field in dataclasses.fields(cls) if not field.name.endswith("_cards"))]
        for key in keys:
            if key not in known:
                hint = did_you_mean(key, known) or f" It may have {', '.join(known)}."
                raise InputError("bonus", f"{shown(key)} is not a key of a bonus.{hint}")
        if "pays" not in keys:
            raise InputError("bonus", 'say what it pays, as in pays = "2:1".')
        fields = dict(keys)
        if "cards" in fields:
            fields["least_cards"], fields["most_cards"] = _read_number_of_cards(fields.pop("cards"))
        return cls(**fields)

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read what stands between the brackets of ``str(bonus)``."""
        keys: dict[str, Any] = {}
        for word in text.lower().split():
            key, _, value = word.partition("=")
            if key in keys:
                raise InputError("bonus", f"{shown(key)} is given twice.")
            is_number = key != "ranks" and re.fullmatch("[0-9]{1,6}", value)
            keys[key] = int(value) if is_number else _YES_OR_NO.get(value, value)
        return cls.from_keys(keys)

    @property
    def cards(self) -> tuple[int, ...]:
        """The ranks, as numbers."""
        return tuple(map(int, self.ranks))

    @property
    def counts_cards(self) -> bool:
        """Whether it goes by the number of cards."""
        return not self.ranks and (self.least_cards > 2 or self.most_cards < MOST_CARDS)

    def fits(self, hand: Sequence[int]) -> bool:
        """Whether these ranks earn it, suits aside."""
        total, _ = hand_total(hand)
        if total > 21 or not self.least_cards <= len(hand) <= self.most_cards:
            return False
        return self.total in (None, total) and self.ranks in ((), tuple(sorted(hand)))

    def within_reach(self, hand: Sequence[int]) -> bool:
        """Whether these ranks may earn it by drawing, suits aside."""
        if self.ranks:
            return len(hand) < len(self.ranks) and Counter(hand) <= Counter(self.cards)
        return len(hand) < self.most_cards and sum(hand) < (self.total or 21)

    @property
    def words(self) -> str:
        """The bonus in a sentence."""
        parts = [card_names(self.cards) if self.ranks else str(self.total or "a hand")]
        if self.counts_cards:
            parts.append(f"of {self._number_of_cards.replace('+', ' or more').replace('-', ' to ')} cards")
        if self.suit:
            parts.append("in one suit" if self.suit == SAME_SUIT else f"in {self.suit}")
        if self.upcard:
            parts.append(f"against {card_name(int(self.upcard))}")
        parts.append(f"pays {write_pays(self.pays)}")
        if self.instant:
            parts.append("at once")
        if not self.after_split:
            parts.append("unless split")
        if self.after_double:
            parts.append("doubled too")
        return " ".join(parts)

    @property
    def _number_of_cards(self) -> str:
        if self.least_cards == self.most_cards:
            return str(self.least_cards)
        return f"{self.least_cards}+" if self.most_cards == MOST_CARDS else f"{self.least_cards}-{self.most_cards}"

    def __str__(self) -> str:
        keys = {
            "pays": write_pays(self.pays),
            "total": self.total,
            "cards": self._number_of_cards if self.counts_cards else None,
            "ranks": card_names(self.cards),
            "suit": self.suit,
            "upcard": self.upcard and card_name(int(self.upcard)),
            "after_split": None if self.after_split else "no",
            "after_double": "yes" if self.after_double else None,
            "instant": "yes" if self.instant else None,
        }
        return f"BONUS({' '.join(f'{key}={value}' for key, value in keys.items() if value)})"

    def __repr__(self) -> str:
        return f"<Bonus: {self.words}>"


def check_bonuses(field: str, bonuses: object) -> tuple[Bonus, ...]:
    """A table's own bonuses, each once."""
    if not isinstance(bonuses, Iterable) or isinstance(bonuses, str):
        raise InputError(field, f"{shown(bonuses)} is not a list of Bonus values.")
    checked: dict[Bonus, None] = {}
    for bonus in bonuses:
        if not isinstance(bonus, Bonus):
            raise InputError(field, f"{shown(bonus)} is not a Bonus.")
        checked[bonus] = None
        if len(checked) > MOST_BONUSES:
            raise InputError(field, f"there are more than the limit of {MOST_BONUSES} bonuses.")
    return tuple(checked)


def _read_number_of_cards(cards: object) -> tuple[int, int]:
    if isinstance(cards, numbers.Integral):
        cards = str(cards)
    found = re.fullmatch(r"(\d\d?)(?:(\+)|-(\d\d?))?", cards) if isinstance(cards, str) else None
    if not found:
        raise InputError("cards", f'{shown(cards)} is not a number of cards such as 5, "5+" or "5-6".')
    least, or_more, most = found.groups()
    return int(least), MOST_CARDS if or_more else int(most or least)
