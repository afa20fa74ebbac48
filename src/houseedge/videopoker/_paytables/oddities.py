"""Signs that a pay table is not one that a machine would have, and so was probably copied or read wrongly."""

import itertools
from collections.abc import Iterator

from houseedge.videopoker._deck import RANKS
from houseedge.videopoker._paytables.paylines import PayLine, title, write_pay
from houseedge.videopoker._paytables.paytable import Game

_ROYAL_IN_COINS = 4000
_NET_ROYALS = (249, 799)
"""The usual pays, less the stake."""
_ALWAYS_PAID = "natural_royal straight_flush four_of_a_kind full_house flush straight three_of_a_kind"
_NEVER_BELOW = (
    ("natural_royal", "wild_royal"),
    ("natural_royal", "straight_flush"),
    ("straight_flush", "full_house"),
    ("five_of_a_kind", "four_of_a_kind"),
    ("four_of_a_kind", "full_house"),
    ("full_house", "flush"),
    ("flush", "straight"),
    ("straight", "three_of_a_kind"),
    ("three_of_a_kind", "two_pair"),
    ("two_pair", "pair"),
)
"""In no table of the catalogue does the first kind of a pair pay less than the second."""


def odd_lines(game: Game) -> Iterator[str]:
    """A sentence for each usual line that is missing, and for each that pays less than a lower or a wider one."""
    kinds = {line.kind for line in game.lines if line.pays}
    wanted = [
        *_ALWAYS_PAID.split(),
        *(("two_pair", "pair") if game.wild == "none" else ("wild_royal", "five_of_a_kind")),
    ]
    if lacking := [kind for kind in wanted if kind not in kinds]:
        yield f"The table pays nothing for: {', '.join(map(title, lacking))}. Is it complete?"
    elif unpaid := _unpaid_quads(game):
        yield f"The table has no line for four of a kind of these ranks: {' '.join(unpaid)}. Is it complete?"
    royals = {line.pays for line in game.lines if line.kind == "natural_royal" and not line.suits}
    if royals.intersection(_NET_ROYALS):
        yield "These look like net wins, but they are read as a machine's pays, which include the stake. Add 1 to each."
    if _ROYAL_IN_COINS in royals:
        yield "A royal of 4,000 is usually the pay for five coins, and it is read as the pay for each. Write 800."
    for higher_kind, lower_kind in _NEVER_BELOW:
        if higher_kind in kinds and lower_kind in kinds:
            higher = min((line for line in game.lines if line.kind == higher_kind), key=lambda line: line.pays)
            lower = min((line for line in game.lines if line.kind == lower_kind), key=lambda line: line.pays)
            if higher.pays < lower.pays:
                yield (
                    f"No usual machine pays less for {title(higher.name)} ({write_pay(higher.pays)}) than for "
                    f"{title(lower.name)} ({write_pay(lower.pays)}). Check the pays."
                )
    for line, wider in itertools.permutations(game.lines, 2):
        if line.pays < wider.pays and _takes_in(wider, line):
            yield f"The line {line.title} is never paid, because {wider.title} pays more for the same hands."


def _takes_in(wider: PayLine, line: PayLine) -> bool:
    """Whether every hand of the line is one of the wider line's too, by their definitions alone."""
    parts = [(wider.ranks, line.ranks), (wider.kickers, line.kickers), (wider.suits, line.suits)]
    allows_all = all(not allowed or (named and set(named) <= set(allowed)) for allowed, named in parts)
    return wider.kind == line.kind and wider.wilds in (None, line.wilds) and allows_all


def _unpaid_quads(game: Game) -> str:
    quads = [line for line in game.lines if line.kind == "four_of_a_kind" and not line.kickers]
    if game.wild != "none" or any(not line.ranks for line in quads):
        return ""
    return "".join(rank for rank in RANKS if not any(rank in line.ranks for line in quads))
