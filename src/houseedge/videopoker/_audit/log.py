"""A log of play, read as a stream of batches. Every line is either used or accounted for."""

import functools
import itertools
import re
from array import array
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from houseedge._support.errors import InputError, shown
from houseedge._support.records import Record
from houseedge._support.storage.sheets import Row, Sheet
from houseedge.videopoker._audit import cells, columns, loose, sources
from houseedge.videopoker._audit.cells import Cards
from houseedge.videopoker._audit.columns import CHOICES, ROLES, Column, Layout
from houseedge.videopoker._deck import CARD_NAMES, JOKER, KEEP_ALL, Deck, kept, mask_among, read_hand, write_cards

MOST_UNUSED = 100_000
"""Lines that are not hands. Each is listed, so past this many the file is refused."""
UNKNOWN = -1
"""In place of a mask or a card that the log does not give."""

_BATCH = 2**14
_ROW_WIDTH = 13
"""The numbers kept for a hand: its line, five cards dealt, the hold, the hint and five final cards."""
_SAMPLE = 300
_NUMBERED = re.compile(r"\b[cdh]1\b.*\b[cdh]2\b", re.IGNORECASE)  # Headings, though c2 is a card.
_NO_HAND = (UNKNOWN,) * 5
_EXAMPLE = "Each row needs a deal of five cards, and may have the hold and the final hand: Ah Kh 7c 4d 2s,Ah Kh"


Split = Callable[[Row], list[str]]
"""How a row is cut into cells."""


class Batch(NamedTuple):
    """Hands of one sheet."""

    sheet: str
    lines: NDArray[np.int64]
    deals: NDArray[np.int64]
    """``[hand, place]``"""
    holds: NDArray[np.int64]
    hints: NDArray[np.int64]
    finals: NDArray[np.int64]
    """``[hand, place]``"""


class Unused(NamedTuple):
    """A line that gave no hand."""

    sheet: str
    line: int
    reason: str
    bad: bool
    """It has cards. The others are titles, totals and the like."""

    def record(self) -> Record:
        """Where it is, and why it gave no hand."""
        return {"sheet": self.sheet, "line": self.line, "reason": self.reason}


class Log:
    """Reads once. What it found along the way is complete when ``batches`` has ended."""

    def __init__(self, source: sources.Source, name: str, deck: Deck, roles: Sequence[str] | None = None) -> None:
        self._source = source
        self._name = name
        self._deck = deck
        self._roles = roles
        self.unused: list[Unused] = []
        self.layouts: list[str] = []
        self.empty_sheets: list[str] = []
        self.assumed = {"blank_hold": 0, "blank_hint": 0, "from_final": 0}
        """How many rows had a "blank_hold" taken as discarding all, a "blank_hint", or a hold "from_final"."""

    def batches(self) -> Iterator[Batch]:
        """The hands that can be read. A log with none is refused."""
        found = False
        for sheet in sources.sheets(self._source, self._name):
            for batch in self._read_sheet(sheet):
                found = True
                yield batch
        if not found:
            raise InputError(self._name, f"has no hand that can be read. {self._first_fault()}")

    def _read_sheet(self, sheet: Sheet) -> Iterator[Batch]:
        rows = (row for row in sheet.rows if row.cells)
        above: list[Row] = []
        for row in rows:
            if _has_hand(row):
                sample = [row, *itertools.islice(rows, _SAMPLE)]
                break
            above.append(row)
            self._check_room(len(above), row)
        else:
            if sheet.name:
                self.empty_sheets.append(sheet.name)
                return
            sample = above[:_SAMPLE]
            above = []
        headings = _headings(above)
        layout, split = self._plan([row for row in sample if _has_hand(row)], headings, sheet)
        titles = {row.text for row in headings}
        rest = itertools.chain((row for row in above if row.text not in titles), sample, rows)
        read = functools.partial(self._read_row, layout, [""] * max(column.stop for column in layout.values()))
        numbers = array("q")
        for row in rest:
            try:
                hand = read(split(row))
            except InputError as error:
                if row.text not in titles:
                    self._pass_over(sheet.name, row, str(error))
                continue
            numbers.append(row.number)
            numbers.extend(hand)
            if len(numbers) >= _ROW_WIDTH * _BATCH:
                yield _batch(sheet.name, numbers)
                numbers = array("q")
        if numbers:
            yield _batch(sheet.name, numbers)

    def _plan(self, rows: list[Row], headings: list[Row], sheet: Sheet) -> tuple[Layout, Split]:
        """The layout of a sheet, and how to cut its rows into cells."""
        split: Split = _own_cells
        titles = [row.cells for row in headings]
        if headings and len(titles[-1]) == 1 and loose.is_aligned(top := headings[-1].text):
            titles = [loose.under(top, top)]
            split = functools.partial(_cells_under, top)
        table = [split(row) for row in rows]
        roles = list(self._roles or _roles(titles))
        if order := columns.gathered(roles):
            roles = [roles[at] for at in order]
            split = functools.partial(_reordered, split, order)
            table = [split(row) for row in rows]
        elif self._roles or (titles and all(titles[0]) and len(roles) + 4 <= max(map(len, table), default=0)):
            roles = columns.spread(roles, table)
        layout = columns.find_layout(table, roles) if table else None
        if table and not layout and "deal" in roles and len(roles) > 1 and sheet.delimiter:
            at = roles.index("deal")
            found = shown(" ".join(table[0][at : at + roles.count("deal")]))
            raise InputError(self._name, f"the deal should begin in column {at + 1}, but {found} is not five cards.")
        if layout and (any(roles) or not columns.leaves_cards(layout, table)) and not _is_loose(layout, table):
            columns.refuse_numbers(layout, table, self._name)
            columns.refuse_unnamed_discards(layout, table, roles, self._name)
            self._note_layout(sheet, columns.describe(layout, order))
            return layout, split
        return self._plan_free_text(rows, headings, sheet)

    def _plan_free_text(self, rows: list[Row], headings: list[Row], sheet: Sheet) -> tuple[Layout, Split]:
        named = self._roles or [columns.role_of(word) for row in headings for word in cells.WORD_GAPS.split(row.text)]
        choices = tuple(dict.fromkeys(role for role in named if role in CHOICES))
        choices = choices if choices or self._roles else ("hold", "hint")
        table = [loose.cut(row.text, choices) for row in rows]
        layout = {
            role: Column(at, at + 1, cells.style_of((row[at] for row in table), lists_discards=role == "discard"))
            for at, role in enumerate(ROLES)
        }
        used = [role for at, role in enumerate(ROLES) if role == "deal" or any(row[at] for row in table)]
        columns.refuse_numbers(layout, table, self._name)
        self._note_layout(sheet, f"free text with {', '.join(used)}")
        return {role: layout[role] for role in used}, lambda row: loose.cut(row.text, choices)

    def _note_layout(self, sheet: Sheet, text: str) -> None:
        self.layouts.append(f"{sheet.name}: {text}" if sheet.name else text)

    def _read_row(self, layout: Layout, padding: list[str], row: list[str]) -> tuple[int, ...]:
        """The deal, hold, hint and final hand, as twelve numbers."""
        row = row + padding
        start, stop, _ = layout["deal"]
        deal = self._hand(" ".join(row[start:stop]), "deal")
        masks = {
            role: cells.mask_of(row[column.start : column.stop], deal, column.style, role)
            for role in CHOICES
            if (column := layout.get(role))
        }
        hold = masks.get("hold")
        hint = masks.get("hint")
        not_discarded = masks.get("discard")
        if not_discarded is not None:
            if hold is not None and hold != not_discarded:
                raise InputError("discard", "the hold and the discards together are not the five cards dealt.")
            hold = not_discarded
        final: Cards = ()
        if column := layout.get("final"):
            text = " ".join(row[column.start : column.stop]).strip()
            final = () if cells.is_blank(text) else cells.cards_of(text, "final hand")
        assumed = ""
        if hold is None and len(final) == 5:
            hold = mask_among(deal, final)
            assumed = "from_final"
        elif hold is None and "hold" in masks:
            hold = 0
            assumed = "blank_hold"
        elif hold is None and "discard" in masks:
            hold = KEEP_ALL
        if final:
            final = self._finished(deal, hold, final)
        elif hold == KEEP_ALL and "final" in layout:
            final = deal
        if assumed:
            self.assumed[assumed] += 1
        if hint is None and "hint" in masks:
            self.assumed["blank_hint"] += 1
        return (*deal, UNKNOWN if hold is None else hold, UNKNOWN if hint is None else hint, *(final or _NO_HAND))

    def _hand(self, text: str, field: str) -> Cards:
        cards = cells.cards_of(text, field)
        return cards if len(cards) == 5 and JOKER not in cards else read_hand(text, self._deck, field)

    def _finished(self, deal: Cards, hold: int | None, cards: Cards) -> Cards:
        """The final hand, from its five cards or from those drawn, if the deal and the hold could lead to it."""
        held = kept(deal, hold or 0)
        if JOKER in cards and self._deck.jokers > 1:
            cards = _with_jokers_told_apart(cards, deal, held if len(cards) == 5 else ())
        final = cards if len(cards) == 5 else held + cards
        if len(set(final)) != 5 or len(final) != 5 or JOKER in final:
            self._hand(write_cards(final if len(final) == 5 else cards), "final hand")
        for card in deal:
            if card in held and card not in final:
                raise InputError("final hand", f"{CARD_NAMES[card]} was held, but is not in {write_cards(final)}.")
            if card in final and card not in held:
                raise InputError("final hand", f"{CARD_NAMES[card]} was discarded, and a discard never comes back.")
        # Held cards stay in their places, and the new ones fill the rest in the order written.
        new = (card for card in final if card not in held)
        return tuple([card if card in held else next(new) for card in deal])

    def _pass_over(self, sheet: str, row: Row, reason: str) -> None:
        bad = cells.mentions_cards(row.text) or _has_hand(row)
        self.unused.append(Unused(sheet, row.number, reason if bad else f"no deal in {shown(row.text.strip())}", bad))
        self._check_room(len(self.unused), row)

    def _check_room(self, unused: int, row: Row) -> None:
        if unused > MOST_UNUSED:
            problem = f"by line {row.number:,}, over {MOST_UNUSED:,} rows cannot be read."
            raise InputError(self._name, f"{problem} {self._first_fault()}")

    def _first_fault(self) -> str:
        return next((f"Line {row.line}: {row.reason}" for row in self.unused if row.bad), _EXAMPLE)


def _with_jokers_told_apart(cards: Cards, deal: Cards, held: Cards) -> Cards:
    """Two jokers are written alike. One among these cards is taken as held, or else as drawn, before as discarded."""
    likeliest = iter(sorted((JOKER, JOKER + 1), key=lambda joker: (joker not in held, joker in deal)))
    return tuple(next(likeliest) if card >= JOKER else card for card in cards)


def _own_cells(row: Row) -> list[str]:
    return row.cells


def _cells_under(headings: str, row: Row) -> list[str]:
    return loose.under(headings, row.text)


def _reordered(split: Split, order: Sequence[int], row: Row) -> list[str]:
    found = split(row) + [""] * len(order)
    return [found[at] for at in order]


def _has_hand(row: Row) -> bool:
    if not cells.mentions_cards(row.text) and " of " not in row.text.lower():
        return False
    sizes = [cells.count_cards(cell) for cell in row.cells]
    if 5 in sizes or (sizes.count(1) >= 5 and not _NUMBERED.search(row.text[:2000])):
        return True
    return cells.count_cards(loose.cut(row.text, ())[0]) == 5


def _is_loose(layout: Layout, table: Sequence[Sequence[str]]) -> bool:
    """Whether the layout fits only because many rows are a bare deal, while others go on in the same cell."""
    deal = layout["deal"]
    odd = sum(cells.count_cards(" ".join(row[deal.start : deal.stop])) != 5 for row in table)
    return len(layout) == 1 and odd > 0


def _headings(above: Sequence[Row]) -> list[Row]:
    """The one or two rows of headings just above the first hand, bad rows and rules aside."""
    rows = [row for row in above[-20:] if _NUMBERED.search(row.text[:2000]) or not cells.mentions_cards(row.text)]
    rows = [row for row in rows if any(map(str.isalnum, row.text))]
    for at in reversed(range(len(rows))):
        words = rows[at].cells if len(rows[at].cells) > 1 else cells.WORD_GAPS.split(rows[at].text)
        roles = [role for word in words if (role := columns.role_of(word))]
        is_title = len(rows[at].cells) == 1 and not loose.is_aligned(rows[at].text) and len(roles) < 0.6 * len(words)
        if roles and not is_title:
            only_numbers_cards = set(roles) <= {"deal", "other"} and len(roles) >= 10  # Card 1 to Card 5, twice over.
            if only_numbers_cards and at and len(rows[at - 1].cells) > 2:
                return rows[at - 1 : at + 1]
            has_row_below = at + 1 < len(rows) and len(rows[at + 1].cells) >= 5
            return rows[at : at + 2] if has_row_below else [rows[at]]
    return []


def _roles(titles: Sequence[Sequence[str]]) -> list[str]:
    """Each column's role. Of two rows of headings, the upper decides."""
    return [columns.role_of(title) for title in titles[0]] if titles else []


def _batch(sheet: str, numbers: "array[int]") -> Batch:
    table = np.frombuffer(numbers, np.int64).reshape(-1, _ROW_WIDTH)
    return Batch(sheet, table[:, 0], table[:, 1:6], table[:, 6], table[:, 7], table[:, 8:])
