"""The cells of a log: cards, and holds in whichever way a column writes them."""

import functools
import itertools
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from houseedge._support.errors import InputError, shown
from houseedge._support.storage.sheets import date_hint
from houseedge.videopoker._deck import (
    CARD_NAMES,
    JOKER,
    KEEP_ALL,
    RANKS,
    SUITS,
    mask_among,
    read_cards,
    read_hold,
    write_cards,
)

Cards = tuple[int, ...]

WORD_GAPS = re.compile(r"""[\s,;:/|+'"()\[\]{}<>=→]+""")

_USUAL = {
    spelling: card
    for card, (rank, suit) in enumerate(itertools.product(RANKS, SUITS))
    for face in {rank, rank.lower(), rank.replace("T", "10")}
    for sign in (suit, suit.upper(), "♣♦♥♠"[card % 4])
    for spelling in (face + sign, sign + face)
} | {CARD_NAMES[JOKER]: JOKER}
_USUAL_WORD = re.compile(r"""(?:10|[^\s,;'"\[\]-])(?:10|\S)?""")
_KEEPS = frozenset(("h", "held", "hold", "k", "keep", "kept"))
_DISCARDS = frozenset(("d", "discard", "discarded", "draw", "drop"))
_YES = _KEEPS | {"1", "y", "yes", "t", "true", "✓", "✔", "*"}
_NO = _DISCARDS | {"", "0", "n", "no", "f", "false", "-", "--", "_", ".", "✗"}
_FORMATTED_BIT = re.compile(r"[01]([.,]0+)?([eE]\+?0+)?")
_NO_CARD = re.compile(r"0|no|none|nothing|no cards?|[\s-]*")
_EVERY_CARD = re.compile(r"all|all five|all 5|everything")
_KEEP_NONE = re.compile(r"(discard|draw|toss|drop|throw) ?(all|all five|all 5|five|5|everything)|redraw")
_KEEP_EVERY = re.compile(r"(hold|keep) (all|all five|all 5|everything)|(stand )?pat|stand")
_PATTERN = re.compile(r"[hky1txdnf0._-]{5}")
_CARD_RUN = re.compile(r"(?=\w*\d[cdhs])((10|[2-9tjqka])[cdhs]){2}", re.IGNORECASE)
_PUNCTUATION = re.compile(r"""[\s,;|/'"()\[\]{}]+""")
_NOT_RECORDED = frozenset(("", "?", "??", "n/a", "#n/a", "na", "nan", "null"))
_BLANK = -1
"""In place of a mask, where nothing was recorded."""


class Style(NamedTuple):
    """What a whole column shows about its holds that one cell cannot."""

    cross_keeps: bool = True
    """An x is a tick, as in XX---, and not a discard, as in HHXXX."""
    binary: bool = False
    """Ones and noughts, from which a spreadsheet may have taken the leading noughts."""
    from_zero: bool = False
    """Places are counted from 0."""
    dashed: bool = False
    """A hyphen parts places, as in 1-3-4, so 1-3 is no range."""
    spelled: str = ""
    """Marks such as K say what is kept ("keeps"); or else marks such as D say what is not ("discards")."""
    lists_discards: bool = False
    """Its cards, places and ticks are those thrown away. Words such as keep mean what they say all the same."""

    def kept(self, listed: int) -> int:
        """The mask of the cards kept, from that of the cards listed."""
        return KEEP_ALL ^ listed if self.lists_discards else listed


def style_of(cells: Iterable[str], *, lists_discards: bool = False) -> Style:
    """The style of these cells: those of one column, or of five that hold a mark each."""
    texts = [cell.lower() for cell in cells]
    squeezed = [_PUNCTUATION.sub("", text) for text in texts]
    numbers = [text for text in squeezed if text.isdecimal()]
    digits = set("".join(numbers))
    unspaced = all(text.isdecimal() for text in texts if text[:1].isdecimal())
    binary = digits <= set("01") and any(len(text) > (2 if unspaced else 4) for text in numbers)
    other_ticks = any(text in _YES or (_is_pattern(text) and set(text) & set("hky1t")) for text in squeezed)
    from_zero = not binary and "5" not in digits and any(re.fullmatch("01?2?3?4?", n) and n != "0" for n in numbers)
    dashed = any(re.fullmatch(r"\d(-\d){2,}", text) for text in squeezed)
    marks = (mark for text, letters in zip(texts, squeezed, strict=True) for mark in _marks_in(text, letters))
    return Style(
        cross_keeps=not other_ticks,
        binary=binary,
        from_zero=from_zero,
        dashed=dashed,
        spelled=_spelling(set(marks)),
        lists_discards=lists_discards,
    )


def is_blank(cell: str) -> bool:
    """Whether a cell says that nothing was recorded."""
    return len(cell) < 5 and cell.lower() in _NOT_RECORDED


def is_mark(cell: str) -> bool:
    """Whether a cell says yes or no, as under one card."""
    return (word := _mark(cell)) in _YES or word in _NO or word == "x"


@functools.lru_cache(maxsize=2**14)
def word_cards(word: str) -> Cards | None:
    """The cards that one word spells, or None."""
    try:
        return read_cards(word)
    except InputError:
        return None


def cards_of(text: str, field: str) -> Cards:
    """Any number of different cards. The usual spellings are looked up, which is many times quicker."""
    try:
        cards = tuple(map(_USUAL.__getitem__, text.split()))
    except KeyError:
        words = _USUAL_WORD.findall(text)
        if not all(word in _USUAL for word in words):
            return read_cards(text, field)
        cards = tuple(map(_USUAL.__getitem__, words))
    return cards if len(set(cards)) == len(cards) else read_cards(text, field)


def count_cards(text: str) -> int:
    """How many cards a cell is; -1 if it is something else."""
    try:
        return len(cards_of(text, "cell"))
    except InputError:
        return -1


def mentions_cards(text: str) -> bool:
    """Whether text has two or more cards among its words, as a row of play has and a title or a total has not."""
    text = text[:2000]
    return sum(len(word_cards(word) or ()) for word in WORD_GAPS.split(text)) >= 2 or bool(_CARD_RUN.search(text))


def mask_of(cells: Sequence[str], hand: Cards, style: Style, field: str) -> int | None:
    """The cards that are kept, by what one cell or five say; None if they are all blank."""
    mask = _marked(tuple(cells), style) if len(cells) > 1 else _written(cells[0], style)
    if mask is not None:
        return None if mask == _BLANK else mask
    text = cells[0] if len(cells) == 1 else " ".join(cell for cell in cells if not is_mark(cell))
    if len(cells) > 1 and (not text or any(_mark(cell) in _YES for cell in cells)):
        raise InputError(field, f"{shown(','.join(cells))} is not five marks, such as 1 or 0 for each card.")
    try:
        cards = cards_of(text, field)
    except InputError as error:
        if text.replace(" ", "").isdecimal() or date_hint(text):
            places = "0 to 4" if style.from_zero else "1 to 5"
            raise InputError(field, f"{shown(text)} is not different places from {places}.{date_hint(text)}") from None
        raise InputError(field, f"{error.message} A hold may also be places (1 2), HH---, all or none.") from None
    for card in cards:
        if card not in hand:
            raise InputError(field, f"{CARD_NAMES[card]} is not in the deal {write_cards(hand)}.")
    return style.kept(mask_among(hand, cards))


def is_hold_word(text: str, style: Style) -> bool:
    """Whether a cell is a hold whatever the deal: a pattern, places, all or none."""
    return _written(text, style) not in (None, _BLANK)


@functools.lru_cache(maxsize=2**12)
def _marked(cells: tuple[str, ...], style: Style) -> int | None:
    """The mask that five marks keep, ``_BLANK`` if they are blank, or None if they are not marks."""
    if all(map(is_blank, cells)):
        return {"keeps": 0, "discards": KEEP_ALL}.get(style.spelled, _BLANK) if style.lists_discards else _BLANK
    if not all(map(is_mark, cells)):
        return _in_words(" ".join(cells).strip().lower(), style)
    words = [_mark(cell) for cell in cells]
    if "" in words and {"0", "n", "no", "false"} & set(words):
        return None  # Where no is written out, a blank is a mark that is missing.
    spelled = "keeps" if style.spelled == "keeps" else _spelling(set(words)) or style.spelled
    ticks = _YES | {"x"} if style.cross_keeps else _YES
    if spelled == "keeps":
        ticks -= {"t"}  # Beside K for keep, it is toss and not true.
    elif spelled == "discards":
        return sum(1 << place for place, word in enumerate(words) if word not in _DISCARDS)
    ticked = sum(1 << place for place, word in enumerate(words) if word in ticks)
    return ticked if spelled else style.kept(ticked)


@functools.lru_cache(maxsize=2**16)
def _written(cell: str, style: Style) -> int | None:
    """The mask that a cell keeps whatever the deal, ``_BLANK`` if it is blank, or None if it must be cards."""
    text = " ".join(cell.lower().split())
    if text in _NOT_RECORDED:
        return _BLANK
    squeezed = _PUNCTUATION.sub("", text)
    if style.binary and squeezed.isdecimal():
        squeezed = squeezed.zfill(5)
    if _is_pattern(squeezed):
        return _marked(tuple(squeezed), style)
    if re.fullmatch(r"\d([+&-]?\d)*", squeezed) and (squeezed != "0" or style.from_zero):
        return _by_places(squeezed, style)
    if (mask := _in_words(text.strip("()[]") if squeezed.strip("-") else "", style)) is not None:
        return mask
    words = [word for word in _PUNCTUATION.split(text) if word]
    return _marked(tuple(words), style) if len(words) == 5 else None


def _by_places(squeezed: str, style: Style) -> int | None:
    could_be_a_range = re.fullmatch(r"\d-\d", squeezed) and int(squeezed[2]) - int(squeezed[0]) > 1
    if could_be_a_range and not style.dashed:
        return None
    places = "".join(str(int(digit) + style.from_zero) for digit in squeezed if digit.isdecimal())
    try:
        return style.kept(read_hold(places, ())) if len(set(places)) == len(places) else None
    except InputError:
        return None


def _in_words(text: str, style: Style) -> int | None:
    """The mask that words such as "none" or "stand pat" keep."""
    masks = {_NO_CARD: style.kept(0), _EVERY_CARD: style.kept(KEEP_ALL), _KEEP_NONE: 0, _KEEP_EVERY: KEEP_ALL}
    return next((mask for words, mask in masks.items() if words.fullmatch(text)), None)


def _marks_in(text: str, squeezed: str) -> Iterable[str]:
    """The marks of a cell that is a pattern, one mark or five words; none for any other."""
    if _is_pattern(squeezed):
        return squeezed
    words = [word for word in _PUNCTUATION.split(text) if word]
    return words if len(words) in (1, 5) and all(map(is_mark, words)) else ()


def _spelling(marks: set[str]) -> str:
    """Which of a card's two fates these marks spell out, if either."""
    if marks & _KEEPS or (marks & _DISCARDS and marks & (_YES | {"x"})):
        return "keeps"
    return "discards" if marks & _DISCARDS else ""


def _mark(cell: str) -> str:
    return cell[0] if _FORMATTED_BIT.fullmatch(cell) else cell.lower()


def _is_pattern(squeezed: str) -> bool:
    """Whether five letters are marks, and not cards such as Kh-Kd, Th-Td or 10hKh."""
    return bool(_PATTERN.fullmatch(squeezed)) and not re.fullmatch(r"(10|[kt])[hd][._-]?(10|[kt])[hd]", squeezed)
