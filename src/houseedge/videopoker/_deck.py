"""Decks, and cards as numbers and as people write them.

A card is 4 x rank + suit, with ranks from 0 (deuce) to 12 (ace) and suits in the order c d h s. The jokers are 52
and 53, so their rank is 13. Bit i of a mask keeps the i-th card of a hand.
"""

import functools
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from houseedge._support.cautions import caution
from houseedge._support.errors import InputError, did_you_mean, one_of, shown, whole_number
from houseedge._support.storage.decoding import plain

RANKS = "23456789TJQKA"
SUITS = "cdhs"
JOKER = 52
MOST_JOKERS = 2
TEN = 8
ACE = 12
JOKER_RANK = 13
CARD_NAMES = (*(rank + suit for rank in RANKS for suit in SUITS), "Jk", "Jk")
RANK_WORDS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king", "ace")
SUIT_WORDS = ("clubs", "diamonds", "hearts", "spades")
STRAIGHTS = tuple(frozenset(rank % 13 for rank in range(low, low + 5)) for low in range(-1, TEN + 1))
"""The ranks of each straight, from A-2-3-4-5 to T-J-Q-K-A."""
KEEP_ALL = 31

_LONGEST_TEXT = 200
_NUMBERS = {name.lower(): card for card, name in enumerate(CARD_NAMES[: JOKER + 1])}
_SPELLINGS = {
    **dict(zip(RANK_WORDS, RANKS.lower(), strict=True)),
    **dict(zip(SUIT_WORDS, SUITS, strict=True)),
    **dict(zip("♣♦♥♠♧♢♡♤", SUITS * 2, strict=True)),
    **{"deuce": "2", "10": "t", "joker": "jk", "🃏": "jk", " of ": ""},
}
_SPELLING = re.compile("|".join(_SPELLINGS))
_SEPARATORS = re.compile(r"""[\s,;:/|_+.'"()\[\]-]+""")
_PATTERN = re.compile(r"[hky1dn0._-]{5}")
_RED_KINGS_AND_TENS = re.compile(r"((k|10)[hd][._-]?)+|[hd]10[hd]k|[hd]k[hd]10")
"""Cards that are spelt with a pattern's letters alone, such as 10h Kh."""

_PLURALS = {rank: f"{word}s" for rank, word in zip(RANKS, RANK_WORDS, strict=True)} | {"2": "deuces", "6": "sixes"}
_WILD_RANK_SPELLINGS = {
    **{plural: rank for rank, plural in _PLURALS.items()},
    **{f"{rank.lower()}{ending}": rank for rank in RANKS for ending in ("", "s")},
    **{"deuce": "2", "twos": "2", "10": "T", "10s": "T"},
}
_JOKERS = re.compile(r"\b(?:(?P<two>two|2|double) jokers?|(?:(?:one|1|a) )?joker)\b")
_WILD_FORMS = "Say none, deuces, joker, two jokers, another rank such as sevens, or both, as in deuces and joker."


@dataclass(frozen=True)
class Deck:
    """The 52 cards, of which one rank may be wild, and up to two jokers. ``str(deck)`` is a game's ``wild``.

    >>> Deck.parse("Deuces + Joker")
    Deck(wild_rank='2', jokers=1)
    """

    wild_rank: str = ""
    """Such as "2" or "7"; empty for none."""
    jokers: int = 0

    def __post_init__(self) -> None:
        if self.wild_rank != "":
            one_of("wild rank", self.wild_rank, RANKS)
        whole_number("jokers", self.jokers, 0, MOST_JOKERS)

    @staticmethod
    def parse(text: str) -> "Deck":
        """The deck whose wild cards these are: "none", "deuces", "joker", "two jokers", "sevens and joker"."""
        if not isinstance(text, str) or len(text) > _LONGEST_TEXT:
            raise InputError("wild", f"{shown(text)} does not name wild cards. {_WILD_FORMS}")
        return _parse_deck(text)

    def __str__(self) -> str:
        parts = [_PLURALS.get(self.wild_rank), ("", "joker", "two jokers")[self.jokers]]
        return " and ".join(filter(None, parts)) or "none"

    def hand(self, cards: str | Iterable[str]) -> tuple[str, ...]:
        """Five of its cards, from any usual way of writing them.

        >>> Deck().hand("10h J♥ QH kh ah")
        ('Th', 'Jh', 'Qh', 'Kh', 'Ah')
        """
        return tuple(CARD_NAMES[card] for card in read_hand(cards, self))

    @property
    def size(self) -> int:
        """How many cards it has."""
        return JOKER + self.jokers

    @property
    def wild_cards(self) -> int:
        """How many of them are wild."""
        return self.jokers + (4 if self.wild_rank else 0)

    @property
    def description(self) -> str:
        """Which cards are wild, as a clause; empty if none is."""
        rank = f"the four {_PLURALS[self.wild_rank]}" if self.wild_rank else ""
        jokers = ("", "the joker", "both jokers")[self.jokers]
        if not self.wild_cards:
            return ""
        clause = " and ".join(filter(None, [rank, jokers])) + (" is wild" if self.wild_cards == 1 else " are wild")
        return f"{self.size} cards, and {clause}" if self.jokers else clause


def wild_ranks(deck: Deck) -> list[int]:
    """The ranks that are wild, the jokers' among them."""
    ranks = [RANKS.index(deck.wild_rank)] if deck.wild_rank else []
    return [*ranks, JOKER_RANK] if deck.jokers else ranks


def wild_noun(deck: Deck) -> str:
    """What players call one of the deck's wild cards."""
    if not deck.wild_rank:
        return "joker"
    return "deuce" if deck == Deck("2") else "wild card"


def read_cards(cards: str | Iterable[str], field: str = "hand") -> tuple[int, ...]:
    """Any number of different cards, from text such as ``Ah Td``, ``Ac2d``, ``10h`` or ``♥5``, or a list of texts."""
    parts = [cards] if isinstance(cards, str) or not isinstance(cards, Iterable) else list(cards)
    if not all(isinstance(part, str) for part in parts):
        raise InputError(field, f"{shown(cards)} is not cards. Write them as text, such as 'Ah Td 2c 2s 9h'.")
    text = " ".join(parts)
    if len(text) > _LONGEST_TEXT:
        raise InputError(field, f"{shown(text)} is too long to be five cards.")
    found = _spelled(text)
    if found is None:
        word = next((word for word in _SEPARATORS.split(text) if _spelled(word) is None), text)
        raise InputError(
            field,
            f"{shown(word)} is not a card. Write a rank (2 to 9, T, J, Q, K, A) and a suit (c, d, h, s), "
            "as in Ah or Td, or Jk for the joker.",
        )
    if found.count(JOKER) > MOST_JOKERS:
        raise InputError(field, f"Jk is there {found.count(JOKER)} times, and no deck has more than {MOST_JOKERS}.")
    if found.count(JOKER) == MOST_JOKERS:
        second = found.index(JOKER, found.index(JOKER) + 1)
        found = (*found[:second], JOKER + 1, *found[second + 1 :])
    if len(set(found)) < len(found):
        twice = next(card for card in found if found.count(card) > 1)
        raise InputError(field, f"{CARD_NAMES[twice]} is there twice, and the deck has only one.")
    return found


def read_hand(hand: str | Iterable[str], deck: Deck, field: str = "hand") -> tuple[int, ...]:
    """Five cards of the deck, in the order written."""
    cards = read_cards(hand, field)
    if len(cards) != 5:
        listed = f" ({write_cards(cards)})" if cards else ""
        raise InputError(field, f"a hand has 5 cards, not {len(cards)}{listed}.")
    if JOKER in cards and not deck.jokers:
        raise InputError(field, "Jk is a joker, and this game has none. Name one that has, such as 'Joker Poker'.")
    if max(cards) >= deck.size:
        raise InputError(field, "Jk is there twice, and this game's deck has only one.")
    return cards


def read_hold(text: str, hand: Sequence[int], field: str = "hold") -> int:
    """The mask for a hold given as cards, places (``1 2``), a pattern (``HH---``, ``11000``), ``all`` or ``none``."""
    if not isinstance(text, str):
        raise InputError(field, f"{shown(text)} is not text. Name the cards to keep, or say all or none.")
    squeezed = re.sub(r"[\s,;]+", "", plain(text).lower())
    if squeezed in ("", "-", "none", "nothing", "discardall"):
        return 0
    if squeezed in ("all", "pat", "holdall"):
        return KEEP_ALL
    if _PATTERN.fullmatch(squeezed) and not _RED_KINGS_AND_TENS.fullmatch(squeezed):
        return sum(1 << place for place, letter in enumerate(squeezed) if letter in "hky1")
    if re.fullmatch("[0-9]+", squeezed):
        if not set(squeezed) <= set("12345") or len(set(squeezed)) < len(squeezed):
            raise InputError(field, f"{shown(text)} is not different places from 1 to 5. Cards need their suits: 2h.")
        mask = sum(1 << (int(place) - 1) for place in squeezed)
        _doubt_places(squeezed, hand, mask)
        return mask
    cards = read_cards(text, field)
    for card in cards:
        if card not in hand:
            raise InputError(field, f"{CARD_NAMES[card]} is not in the hand {write_cards(hand)}.")
    return mask_among(hand, cards)


def _doubt_places(digits: str, hand: Sequence[int], mask: int) -> None:
    """Warn if the places are also ranks in the hand, and as ranks would name other cards."""
    by_rank = [card for card in hand if CARD_NAMES[card][0] in digits]
    is_ranks_too = {CARD_NAMES[card][0] for card in by_rank} == set(digits)
    if is_ranks_too and tuple(by_rank) != kept(hand, mask):
        caution(f"The hold was read as places from the left. For ranks, give their suits: {write_cards(by_rank)}.")


def write_cards(cards: Iterable[int]) -> str:
    """Cards as text that reads back: ``Ah Td``."""
    return " ".join(CARD_NAMES[card] for card in cards)


def kept(hand: Sequence[int], mask: int) -> tuple[int, ...]:
    """The cards that a mask keeps."""
    return tuple(card for place, card in enumerate(hand) if mask >> place & 1)


def mask_among(hand: Sequence[int], cards: Sequence[int]) -> int:
    """The mask of a hand's cards that are among these."""
    return sum(1 << place for place, card in enumerate(hand) if card in cards)


@functools.lru_cache(maxsize=64)
def _parse_deck(text: str) -> Deck:
    words = " ".join(re.findall(r"[a-z0-9]+", plain(text).lower().replace("'", "")))
    if words == "none":
        return Deck()
    found = _JOKERS.search(words)
    jokers = 0 if not found else 2 if found["two"] else 1
    rest = [word for word in _JOKERS.sub("", words, count=1).split() if word not in ("and", "with", "the", "wild")]
    if jokers and not rest:
        return Deck(jokers=jokers)
    if len(rest) != 1 or rest[0] not in _WILD_RANK_SPELLINGS:
        hint = did_you_mean(words, ["none", "joker", "two jokers", *_PLURALS.values()])
        raise InputError("wild", f"{shown(text)} does not name wild cards.{hint} {_WILD_FORMS}")
    return Deck(_WILD_RANK_SPELLINGS[rest[0]], jokers)


def _spelled(text: str) -> tuple[int, ...] | None:
    letters = _SEPARATORS.sub("", _SPELLING.sub(lambda found: _SPELLINGS[found[0]], plain(text).lower()))
    pairs = [letters[start : start + 2] for start in range(0, len(letters), 2)]
    cards = tuple(_NUMBERS.get(pair[::-1] if pair[0] in SUITS else pair, -1) for pair in pairs)
    return None if -1 in cards else cards
