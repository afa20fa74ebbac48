"""A game as one line of text: an id, a name such as "9/6 JoB", or a list of pays."""

import functools
import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from houseedge._support.errors import InputError, in_a_list, shown
from houseedge._support.storage.decoding import plain
from houseedge.videopoker._deck import Deck
from houseedge.videopoker._paytables.amounts import CURRENCY, Amount, read_amount
from houseedge.videopoker._paytables.catalogue import (
    Family,
    Listing,
    distance,
    families,
    is_rearranged,
    label_of,
    listings,
    name_of,
)
from houseedge.videopoker._paytables.columns import Pays, Scale, per_coin
from houseedge.videopoker._paytables.gamenames import (
    FORMS,
    FULL_PAY,
    known_tables,
    named_tables,
    without_names,
    words_of,
)
from houseedge.videopoker._paytables.paylines import FULL_BET, read_pay, title, write_pay
from houseedge.videopoker._paytables.paytable import Game
from houseedge.videopoker._paytables.remarks import Remarks
from houseedge.videopoker._paytables.titles import other_wild_rank

_LINE_WORDS = re.compile("flush|royal|pays", re.IGNORECASE)
_NUMBER = re.compile(rf"{CURRENCY}?(?:\d+(?:\.\d+)?|\.\d+)(?:e\d+)?[€£]?")
_NEGATIVE = re.compile(r"(?:^|[\s,;/:=(\[-])(-\.?\d[\d.]*)")
_COIN_SIZE = re.compile(
    r"(?<!\S)([$€£]\d*\.?\d+|0?\.\d\d|\d+ ?(c|¢|cents?)|(penny|nickel|dime|quarter|dollar)s?)(?![^\s,])",
    re.IGNORECASE,
)
_MOST_IN_A_SHORT_NAME = 7
"""Numbers, with the coin's value."""
_MOST_UNUSUAL = 4
"""A short name's number may be this many times the known pay, or this many times less."""
_MOST_NAMED = 4
"""Other tables that an assumption lists."""
_LONGEST_NAME = 200


def is_table(text: str) -> bool:
    """Whether the text is a whole pay table, and not a name or a list of pays."""
    tidy = _tidy(text)
    if tidy.startswith("{"):
        return True
    is_a_name = len(tidy) <= _LONGEST_NAME and (_key(tidy) in _by_name() or known_tables(tidy))
    return bool(_LINE_WORDS.search(tidy)) and not is_a_name


def named_game(text: str, scale: Scale, remarks: Remarks) -> Game:
    """A game from an id, a name or a list of pays."""
    text = _without_coin_size(text, remarks)
    tidy = _tidy(text)
    if listing := _by_name().get(tidy) or _by_name().get(_key(tidy)):
        return listed_game(listing)
    amounts = _amounts(without_names(tidy))
    is_named = bool(words_of(tidy))
    if not (amounts or is_named):
        raise InputError("game", f"{shown(text)} names no game. {FORMS}")
    if is_named and not known_tables(tidy) and (deck := other_wild_rank(tidy)):
        return _with_wild_rank(deck, amounts, scale, remarks)
    candidates = named_tables(text) if is_named else list(listings())
    is_full_pay = bool(FULL_PAY.search(tidy))
    if not amounts:
        is_nickname = len(candidates) == 1 and candidates[0].nicknames
        if not (is_nickname or is_full_pay):
            remarks.notes.append("No pays were given.")
            remarks.assumptions.append(f"the table is {candidates[0].name}")
        return listed_game(candidates[0])
    if len(candidates) > 1 or not candidates[0].nicknames:
        return _from_numbers(candidates, amounts, text, scale, remarks)
    (nicknamed,) = candidates
    others = [each for each in listings() if each.family is nicknamed.family and each is not nicknamed]
    game = _from_numbers([nicknamed, *others], amounts, text, scale, remarks)
    if any(game.name == each.name for each in others):
        remarks.assumptions.append(f"the table is {game.name}, as the numbers say, and not {nicknamed.label}")
    return game


def _from_numbers(candidates: list[Listing], amounts: list[Amount], text: str, scale: Scale, remarks: Remarks) -> Game:
    if fitting := [each for each in candidates if _is_whole_list(amounts, each.family)]:
        pays = _listed_pays(amounts, len(fitting[0].pays), scale, remarks)
        return _from_list(fitting, pays, bool(words_of(text)), remarks)
    numbers = [amount.value for amount in amounts]
    for_each_coin = [number / FULL_BET for number in numbers]
    if any(_fits(each, for_each_coin) for each in candidates) and not any(_fits(each, numbers) for each in candidates):
        remarks.assumptions.append("the numbers are the pays for five coins")
        numbers = for_each_coin
    return _from_short_name(candidates, numbers, text, remarks)


def listed_game(listing: Listing) -> Game:
    """The game that a listing stands for."""
    return Game(listing.name, listing.family.wild, listing.family.pay_lines(listing.pays))


def _without_coin_size(text: str, remarks: Remarks) -> str:
    """A name without the coin's value that players put beside it, as in "$1 9/6 JoB"."""
    found = _COIN_SIZE.search(text) if len(text) <= _LONGEST_NAME else None
    if found is None or len(_NUMBER.findall(text)) > _MOST_IN_A_SHORT_NAME:
        return text
    remarks.notes.append(f"{shown(found[0])} is passed over: a coin's value is given apart, as the denomination.")
    return f"{text[: found.start()]} {text[found.end() :]}"


def _tidy(text: str) -> str:
    return " ".join(plain(text).lower().split())


def _key(text: str) -> str:
    return " ".join(re.findall(r"[^\W\d_]+|[\d.]+|\+", text.lower()))


@functools.cache
def _by_name() -> dict[str, Listing]:
    """Each table by its id as it is, and by the ``_key`` of its name."""
    return {key: listing for listing in listings() for key in (listing.id, _key(listing.name))}


def _amounts(tidy: str) -> list[Amount]:
    if negative := _NEGATIVE.search(re.sub(r"(?<=[\w)]) - ", " ", tidy)):
        read_pay("pays", negative[1].rstrip("."))
    tidy = re.sub(r"\(?\d+\.\d+ ?%\)?", " ", tidy)  # A return beside the name.
    if re.search(r"\d\s*[-/;|\s]\s*\d|\d,\s+\d", tidy):  # Something else parts the pays, so commas mark thousands.
        tidy = re.sub(r"(?<![\d,.])\d{1,3}(,\d{3})+(?!\d|,\d)", lambda found: found[0].replace(",", ""), tidy)
    return [read_amount(number, "pays") for number in _NUMBER.findall(tidy)]


def _is_whole_list(amounts: list[Amount], family: Family) -> bool:
    return len(amounts) in (len(family.lines), FULL_BET * len(family.lines))


def _with_wild_rank(deck: Deck, amounts: list[Amount], scale: Scale, remarks: Remarks) -> Game:
    """A game such as Sevens Wild, which has the lines of the game with deuces wild."""
    family = next(each for each in families() if each.wild == str(Deck("2", min(deck.jokers, 1))))
    name = f"{str(deck).title().replace(' And ', ' and ')} Wild"
    if not _is_whole_list(amounts, family):
        hands = ", ".join(map(title, family.line_names)).replace("deuces", "wild cards")
        raise InputError("pays", f"no table of {name} is known, so give all {len(family.lines)} pays: {hands}.")
    lines = family.pay_lines(*_listed_pays(amounts, len(family.lines), scale, remarks))
    lines = tuple(
        replace(line, name="four_wilds", kind="four_wilds") if line.kind == "four_deuces" else line for line in lines
    )
    return Game(name, str(deck), lines)


def _listed_pays(amounts: list[Amount], lines: int, scale: Scale, remarks: Remarks) -> Pays:
    """The pays per coin, top line first, from one number for each line or five."""
    rows = [[amount] for amount in amounts]
    if len(amounts) > lines:
        by_row = [amounts[start : start + FULL_BET] for start in range(0, len(amounts), FULL_BET)]
        by_column = [amounts[line::lines] for line in range(lines)]
        rows = max(by_row, by_column, key=_in_proportion)
        if 2 * _in_proportion(rows) <= lines:
            raise InputError("pays", f"these {len(amounts)} numbers are not columns for bets of one to five coins.")
    pays = per_coin(rows, scale, remarks)
    half = lines // 2
    if pays.full[0] < pays.full[-1] and sum(pays.full[:half]) < sum(pays.full[-half:]):
        remarks.notes.append("Read from the lowest hand up.")
        return Pays(pays.full[::-1], pays.short[::-1])
    return pays


def _in_proportion(rows: Sequence[Sequence[Amount]]) -> int:
    """How many rows pay twice as much for two coins as for one, from either end."""
    return sum(row[1].value == 2 * row[0].value or row[-2].value == 2 * row[-1].value for row in rows)


def _from_list(candidates: list[Listing], pays: Pays, is_named: bool, remarks: Remarks) -> Game:
    """The game with a whole list of pays, in the family that it fits best."""
    jacks = listings()[0].family
    if not is_named and len(pays.full) == len(jacks.lines):
        candidates = [each for each in candidates if each.family.hands == jacks.hands]
    nearest = min(candidates, key=lambda each: distance(pays.full, each.pays))
    if nearest.pays != tuple(pays.full) and not any(pays.short):
        for listing in candidates:
            if is_rearranged(pays.full, listing):
                remarks.assumptions.append(f"these are the pays of {listing.name}, with the top hands in another order")
                return listed_game(listing)
    family = nearest.family
    # The royal is left out of the comparison, since a meter or a short bet changes it in any family.
    alike = [each.family for each in candidates if each.pays[1:] == tuple(pays.full[1:])]
    others = [each.name for each in dict.fromkeys(alike) if each.hands != family.hands or each.wild != family.wild]
    if not is_named and family.hands != jacks.hands:
        remarks.notes.append(f"No family was named, and the pays fit {family.name}.")
    if others:
        remarks.assumptions.append(f"the game is {family.name}, and not {_either(others)}")
    elif not alike and any(each.family.hands != family.hands for each in candidates):
        remarks.assumptions.append(f"the game is {family.name}")
    return _build(family, pays)


def _from_short_name(candidates: list[Listing], numbers: list[Fraction], text: str, remarks: Remarks) -> Game:
    """The real table that has these pays; or failing that, the nearest one with them put in."""
    is_named = bool(words_of(text))
    fitting = [each for each in candidates if _fits(each, numbers)]
    if not is_named:
        jacks = listings()[0].family
        fitting = [each for each in fitting if each.family is jacks] or fitting
        candidates = [each for each in candidates if each.family is jacks]
    if not fitting:
        return _with_other_pays(candidates, numbers, text, remarks)
    labelled = [each for each in fitting if numbers in _short_names(each)]
    likeliest = [each for each in fitting if each.likeliest_for == "/".join(map(write_pay, numbers))]
    chosen = (labelled or likeliest or fitting)[0]
    if FULL_PAY.search(text.lower()) and fitting[0] is candidates[0]:
        return listed_game(fitting[0])
    # A table that is called by just these numbers is not in doubt for others of its family that share them.
    rivals = [each for each in fitting if each is not chosen and not (labelled and each.family is chosen.family)]
    if rivals:
        names = [each.label if each.family is chosen.family else each.name for each in rivals]
        remarks.assumptions.append(f"the table is {chosen.name}, and not {_either(names)}")
    elif not is_named and chosen.family is not candidates[0].family:
        remarks.assumptions.append(f"the table is {chosen.name}")
    return listed_game(chosen)


def _short_names(listing: Listing) -> list[list[Fraction]]:
    """The numbers that players call a table by. A label with a bracket does not name its table by numbers alone."""
    names = [name for name in (listing.label, *listing.aliases) if "(" not in name]
    return [[Fraction(number) for number in re.findall(r"\d+", name)] for name in names]


def _starts(family: Family, count: int) -> list[int]:
    """The places at which a short name of so many numbers may begin."""
    places = map(family.line_names.index, family.short)
    return [start for start in places if 2 <= count <= len(family.lines) - start]


def _fits(listing: Listing, numbers: list[Fraction]) -> bool:
    runs = [list(listing.pays[start : start + len(numbers)]) for start in _starts(listing.family, len(numbers))]
    return numbers in runs or numbers in _short_names(listing)


def _with_other_pays(candidates: list[Listing], numbers: list[Fraction], text: str, remarks: Remarks) -> Game:
    readings = []
    for listing in candidates:
        for start in _starts(listing.family, len(numbers)):
            known = listing.pays[start : start + len(numbers)]
            ratios = [max(new, Fraction(1)) / old for new, old in zip(numbers, known, strict=True)]
            if all(1 / _MOST_UNUSUAL <= ratio <= _MOST_UNUSUAL for ratio in ratios):
                readings.append((distance(numbers, known), start, listing))
    if not readings:
        family = candidates[0].family
        hands = ", ".join(map(title, family.line_names))
        raise InputError(
            "pays",
            f"{shown(text)} has {len(numbers)}, and {family.name} needs {len(family.lines)} ({hands}), or a short "
            f"name like {label_of(family, candidates[0].pays)}. For another family, put its name beside the pays.",
        )
    _, start, listing = min(readings, key=lambda reading: reading[0])
    pays = list(listing.pays)
    pays[start : start + len(numbers)] = numbers
    named = zip(listing.family.line_names[start:], numbers, strict=False)
    given = ", ".join(f"{title(name)} {write_pay(pay)}" for name, pay in named)
    remarks.notes.append(f"Read as {given}. No known {listing.family.name} table pays that.")
    remarks.assumptions.append(f"the other pays are those of {listing.name}")
    return _build(listing.family, Pays(pays, []))


def _either(names: list[str]) -> str:
    """A few names joined by "or", and a count of the rest."""
    listed = names[:_MOST_NAMED]
    if len(names) > _MOST_NAMED:
        listed.append(f"{len(names) - _MOST_NAMED} more")
    return in_a_list(listed, "or")


def _build(family: Family, pays: Pays) -> Game:
    return Game(name_of(family, pays.full), family.wild, family.pay_lines(pays.full, pays.short))
