"""Which columns of a log are the deal, the hold, the hint and the final hand: by heading, else by contents."""

import contextlib
import itertools
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from houseedge._support.errors import InputError, shown
from houseedge.videopoker._audit import cells
from houseedge.videopoker._audit.cells import Cards, Style
from houseedge.videopoker._deck import SUITS, mask_among

ROLES = ("deal", "hold", "discard", "hint", "final")
CHOICES = ("hold", "discard", "hint")
"""The roles that name some cards of the deal."""

_HINT = r"hint|suggest|\bauto|advi[cs]|recommend"
_HOLD = r"hold|held|keep|kept"
_DISCARD = r"discard|thr[eo]w|toss|dropped|\b(drop|swap(ped)?|(ex)?changed|removed|(muck|dump|ditch|reject)(ed)?)\b"
_DENIED = r"\b(not |\w+n t |un|non ?)"
_HEADINGS = [
    ("other", r"\b(best|optimal|correct|right|perfect|should|book|ideal|proper|expert|strategy)\b"),
    ("other", r"\b(ev|cost|count|num|number|no|id|type|name|rank|value)\b|#$"),
    ("other", rf"({_HINT}).*({_DISCARD})"),  # A hint is read as cards to keep.
    ("hint", rf"{_HINT}|(machine|game|trainer)\D*(hold|held|pick|choice)"),
    ("hold", rf"{_DENIED}({_DISCARD})|({_HOLD}) (or )?({_DISCARD})"),
    ("discard", rf"{_DISCARD}|{_DENIED}({_HOLD})"),
    ("hold", rf"{_HOLD}|\b[hk] ?\d$"),
    ("deal", r"\b(pre|before|initial|start|open|original|dealt?\b)"),
    ("final", r"final|result|\bend|after|\bpost|outcome|dr[ae]w|replace|\bnew\b|\b[fr] ?\d$"),
    ("deal", r"hand|card|\b[cd] ?\d$"),
    ("hold", r"play|choice|chose|taken|decision|action"),
]
"""A role and a pattern in a heading's words. The first that fits decides."""


class Column(NamedTuple):
    """One role's place in a row."""

    start: int
    stop: int
    style: Style = Style()


Layout = dict[str, Column]
"""By role."""
Played = Sequence[tuple[Sequence[str], Cards]]
"""Rows whose deal can be read, each with its cards."""


def role_of(heading: str) -> str:
    """The role that a heading names, "other" for one that is known to be none of them, or "" if it is unknown."""
    words = re.sub(r"[\W_]+(?<!#)", " ", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading[:80])).lower().strip()
    return next((role for role, pattern in _HEADINGS if re.search(pattern, words)), "")


def read_roles(text: str) -> list[str]:
    """A user's own list of columns, such as ``-,deal,hold,final``."""
    words = [word.strip() for word in text.split(",")] if "," in text else text.split()
    roles = [role_of(word) for word in words]
    for word, role in zip(words, roles, strict=True):
        if role not in ROLES and word not in ("", "-"):
            raise InputError("columns", f"{shown(word)} is not one of {', '.join(ROLES)}, or - for any other column.")
    if "deal" not in roles:
        raise InputError("columns", "one of them must be the deal, as in -,deal,hold,final.")
    return [role or "other" for role in roles]


def spread(roles: Sequence[str], rows: Sequence[Sequence[str]]) -> list[str]:
    """A role for every column, from a user's list in which one name may stand for five cells."""
    width = max(map(len, rows), default=0)
    table = _padded(rows, width + 5 * len(roles))
    found: list[str] = []
    for role, run in itertools.groupby(roles):
        count = len(list(run))
        found += [role] * (5 if count == 1 and role in ROLES and _are_singles(len(found), table) else count)
    return found + ["other"] * (width - len(found))


def gathered(roles: Sequence[str]) -> list[int] | None:
    """For columns that alternate, as Card 1, Hold 1, Card 2 and so on: an order that puts each role's together."""
    deals = [at for at, role in enumerate(roles) if role == "deal"]
    if len(deals) != 5 or deals[-1] - deals[0] == 4:
        return None
    return sorted(range(len(roles)), key=lambda at: roles.index(roles[at]))


def _hand_spans(row: Sequence[str]) -> Iterator[tuple[int, int]]:
    """The places in a row that hold five cards, in one cell or in five."""
    sizes = [cells.count_cards(cell) for cell in row]
    at = 0
    while at < len(row):
        width = 5 if sizes[at : at + 5] == [1] * 5 else 1
        if width == 5 or sizes[at] == 5:
            yield at, at + width
        at += width


def find_layout(rows: Sequence[Sequence[str]], roles: Sequence[str]) -> Layout | None:
    """The layout of these rows of play, under headings with these roles; None if no column is a deal."""
    width = max(map(len, rows))
    table = _padded(rows, width + 5)
    roles = [*roles, *[""] * (width + 5 - len(roles))]
    deal = _find_deal(table, roles)
    if deal is None:
        return None
    played = _played(table, deal)
    layout = {"deal": deal}
    for role in ROLES[1:]:
        named = [column for column in _named(roles, role, table) if _is_free(column, layout)]
        if role == "discard":
            named = [column._replace(style=column.style._replace(lists_discards=True)) for column in named]
        scores = [_fit(role, column, played) for column in named]
        # A column that is called the hold is kept even if it cannot be read, so that its rows are listed.
        if named and (max(scores) >= 0.5 or (role in CHOICES and _looks_like_play(named, played))):
            layout[role] = named[scores.index(max(scores))]
    for column in _unnamed(roles, table, deal, width):
        if _is_free(column, layout) and (guess := _guess(column, played, layout, headed=any(roles))):
            layout[guess] = column
    return layout


def refuse_numbers(layout: Layout, rows: Sequence[Sequence[str]], name: str) -> None:
    """Counts of cards, wins and bit masks can be read as places, and would be misread."""
    table = _padded(rows, max(column.stop for column in layout.values()))
    played = _played(table, layout["deal"])
    for role, column in layout.items():
        texts = _texts(column, played)
        if role not in CHOICES or column.style.binary or len(texts) < 8 or not all(map(str.isdecimal, texts)):
            continue
        unlikely = sum(len(text) == 1 or text.endswith("0") for text in texts) > 0.8 * len(texts)
        if unlikely or _fit(role, column, played) < 0.75:
            raise InputError(
                name,
                f"the numbers in the place of the {role} ({', '.join(texts[:5])[:40]}) look like wins, counts or bit "
                "masks, not places. Write holds as cards, as places (1 2) or as HH---, or name the columns.",
            )


def refuse_unnamed_discards(layout: Layout, rows: Sequence[Sequence[str]], roles: Sequence[str], name: str) -> None:
    """A column that is only guessed to be the hold may list the discards, which would make every hold an error."""
    hold = layout.get("hold")
    if hold is None or "hold" in roles[hold.start : hold.stop]:
        return
    table = _padded(rows, max(column.stop for column in layout.values()))
    leaves_them_out = []
    for row, hand in _played(table, layout["deal"]):
        final = _cards(row, layout["final"]) if "final" in layout else ()
        with contextlib.suppress(InputError):
            listed = cells.mask_of(row[hold.start : hold.stop], hand, hold.style, "hold")
            if listed and (kept := _likely_kept(hand, final)):
                leaves_them_out.append(not listed & kept)
    if len(leaves_them_out) >= 8 and sum(leaves_them_out) >= 0.9 * len(leaves_them_out):
        raise InputError(
            name,
            f"column {hold.start + 1} seems to list the cards thrown away, but its heading does not say. "
            "Head it Discard or Hold, or name the `columns`, as in deal,discard.",
        )


def _likely_kept(hand: Cards, final: Cards) -> int:
    """The mask of the cards that are in the final hand; or, without one, of those that are paired."""
    if len(final) == 5:
        return mask_among(hand, final)
    ranks = [card // len(SUITS) for card in hand]
    return sum(1 << place for place, rank in enumerate(ranks) if ranks.count(rank) > 1)


def leaves_cards(layout: Layout, rows: Sequence[Sequence[str]]) -> bool:
    """Whether cards often stand outside the layout's columns, as when a hold takes as many cells as it has cards."""
    used = {at for column in layout.values() for at in range(column.start, column.stop)}
    stray = sum(any(cells.count_cards(cell) == 1 for at, cell in enumerate(row) if at not in used) for row in rows)
    return stray > len(rows) / 4


def describe(layout: Layout, order: Sequence[int] | None = None) -> str:
    """The layout in words, with columns counted from 1. ``order`` is that of ``gathered``."""

    def place(start: int, stop: int) -> str:
        if order:
            return " ".join(str(at + 1) for at in order[start:stop])
        return str(stop) if stop - start == 1 else f"{start + 1} to {stop}"

    words = {"discard": "discards", "final": "final hand"}
    return ", ".join(
        f"{words.get(role, role)} in {place(start, stop)}" + (" (places from 0)" if style.from_zero else "")
        for role, (start, stop, style) in sorted(layout.items(), key=lambda item: item[1].start)
    )


def _played(table: Sequence[Sequence[str]], deal: Column) -> Played:
    return [(row, hand) for row in table if len(hand := _cards(row, deal)) == 5]


def _padded(rows: Sequence[Sequence[str]], width: int) -> list[list[str]]:
    return [[*row, *[""] * (width - len(row))] for row in rows]


def _find_deal(table: Sequence[Sequence[str]], roles: Sequence[str]) -> Column | None:
    found = [span for row in table for span in _hand_spans(row)]
    spans = sorted(span for span in set(found) if found.count(span) >= len(table) / 2)
    spans = [span for span in spans if roles[span[0]] == "deal"] or [span for span in spans if not roles[span[0]]]
    return Column(*spans[0]) if spans else None


def _cards(row: Sequence[str], column: Column) -> Cards:
    try:
        return cells.cards_of(" ".join(row[column.start : column.stop]), "cell")
    except InputError:
        return ()


def _styled(start: int, stop: int, table: Sequence[Sequence[str]]) -> Column:
    """The column at these places, with the style that its cells show."""
    return Column(start, stop, cells.style_of(cell for row in table for cell in row[start:stop]))


def _is_free(column: Column, layout: Layout) -> bool:
    return all(column.stop <= other.start or other.stop <= column.start for other in layout.values())


def _named(roles: Sequence[str], role: str, table: Sequence[Sequence[str]]) -> Iterator[Column]:
    """Columns under a role's headings: five in a run, one heading over five cells, or one."""
    at = 0
    while at < len(roles):
        following = set(roles[at + 1 : at + 5])
        width = 1
        if roles[at] == role:
            if at + 5 <= len(roles) and (following == {role} or (following == {""} and _are_singles(at, table))):
                width = 5
            yield _styled(at, at + width, table)
        at += width


def _are_singles(start: int, table: Sequence[Sequence[str]]) -> bool:
    """Whether five columns hold only marks, or only single cards and blanks, and more than the first is used."""
    parts = [row[start : start + 5] for row in table]
    marks = sum(all(map(cells.is_mark, part)) for part in parts)
    cards = sum(all(cells.count_cards(cell) in (0, 1) for cell in part) for part in parts)
    return max(marks, cards) >= 0.7 * len(table) and any(any(part[1:]) for part in parts)


def _unnamed(roles: Sequence[str], table: Sequence[Sequence[str]], deal: Column, width: int) -> Iterator[Column]:
    """Columns whose headings say nothing, or say only "cards": those after the deal first."""
    for at in itertools.chain(range(deal.stop, width), range(deal.stop)):
        if roles[at] in ("", "deal"):
            if set(roles[at : at + 5]) <= {"", "deal"} and _are_singles(at, table):
                yield _styled(at, at + 5, table)
            yield _styled(at, at + 1, table)


def _texts(column: Column, played: Played) -> list[str]:
    texts = (" ".join(row[column.start : column.stop]).strip() for row, _ in played)
    return [text for text in texts if not cells.is_blank(text)]


def _fit(role: str, column: Column, played: Played) -> float:
    """The share of a column's filled cells that can be read in a role."""
    good = 0
    for row, hand in played:
        if role == "final":
            good += bool(_cards(row, column))
            continue
        try:
            good += cells.mask_of(row[column.start : column.stop], hand, column.style, role) is not None
        except InputError:
            continue
    filled = len(_texts(column, played))
    return good / filled if filled else 0.5


def _looks_like_play(named: Sequence[Column], played: Played) -> bool:
    """Whether cells differ from row to row, as holds do and a player's name does not."""
    return any(len(set(texts := _texts(column, played))) > len(texts) / 20 for column in named)


def _guess(column: Column, played: Played, layout: Layout, *, headed: bool) -> str | None:
    """The role that the contents of a column without a telling heading show, if any."""
    texts = _texts(column, played)
    if not texts:
        return None
    hands = [(_cards(row, column), hand) for row, hand in played]
    if sum(len(cards) == 5 and set(cards) != set(hand) for cards, hand in hands) > len(texts) / 2:
        return None if "final" in layout else "final"
    if column.stop - column.start == 1 and all(text.isdecimal() for text in texts) and not column.style.binary:
        # Bets, wins and row numbers read as places too. Only what cannot be one of those is taken.
        numbers = [int(text[:9]) for text in texts]
        counting = sum(later - earlier == 1 for earlier, later in itertools.pairwise(numbers)) > len(numbers) / 2
        plausible = any(number > 10 and number % 5 for number in numbers) and not counting
        if not plausible or column.start != layout["deal"].stop or _fit("hold", column, played) < 0.9:
            return None
    elif _fit("hold", column, played) < 0.6 or set(map(str.lower, texts)) <= {"-", "no", "none", "nothing", "0"}:
        return None
    if "hold" not in layout and "discard" not in layout:
        return "hold"
    return None if headed or "hint" in layout else "hint"
