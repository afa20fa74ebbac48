"""Strategies as tables. One evaluator prices any table, one routine gives its outcomes, one simulator plays it.

*Codes* are a chart's cells, by showing, case and row. *Plays* are the actions that they come to under a table's
rules, by showing, occasion and row. A *table* has an action for every showing, state and hand. The exact kernels
take all showings at once, so in memory a table's showings come last, and it is only viewed with them first.
"""

import functools

import numpy as np

from houseedge._support.errors import InputError, one_of
from houseedge.blackjack._model.cards import UPCARDS
from houseedge.blackjack._model.cases import MAIN
from houseedge.blackjack._model.chart import Chart
from houseedge.blackjack._model.codes import CODES
from houseedge.blackjack._model.rows import (
    ACTIONS,
    DEALER_TOTALS,
    HIT,
    ROW_INDEX,
    ROWS,
    STAND,
    Column,
    column_of,
)
from houseedge.blackjack._model.rules import Rules
from houseedge.blackjack._tables.compiled import CompiledRules
from houseedge.blackjack._tables.hands import NO_PLACE, Bytes, Floats, Ints
from houseedge.blackjack._tables.layout import Layout, layout_of

CODE_NAMES = tuple(CODES)
CODE_NUMBERS = {name: number for number, name in enumerate(CODE_NAMES)}
AS_TOTAL = len(ACTIONS)
"""In place of an action: the pair is played by the row of its total."""

TOTAL_ROWS: Ints = np.array([ROW_INDEX[row.as_total] for row in ROWS])


@functools.cache
def comes_to(double_after_split: bool) -> Bytes:
    """By set of legal actions and code: the first of the code's actions that is legal."""
    sets = np.arange(1 << len(ACTIONS))
    chosen = np.empty((len(sets), len(CODES)), np.uint8)
    for number, code in enumerate(CODES.values()):
        preferences = [ACTIONS.index(action) for action in code.preferences(double_after_split)]
        chosen[:, number] = STAND if HIT in preferences else AS_TOTAL
        for action in reversed(preferences):
            chosen[sets >> action & 1 > 0, number] = action
    return chosen


def columns_at(rules: Rules) -> tuple[Column, ...]:
    """The columns of this table's own chart."""
    return DEALER_TOTALS if rules.exposed else UPCARDS


@functools.lru_cache(maxsize=64)
def showings_by_column(compiled: CompiledRules) -> list[list[int]]:
    """For each of those columns, the numbers of its showings. A natural that shows is in none."""
    columns = [column_of(cards) for cards in compiled.showings]
    return [[showing for showing, own in enumerate(columns) if own == column] for column in columns_at(compiled.rules)]


def by_column(compiled: CompiledRules, figures: Floats) -> Floats:
    """Figures with showings as their last axis, summed for each column. That is the first axis of the result."""
    sums = _is_in_column(compiled) @ figures.reshape(-1, figures.shape[-1]).T
    return sums.reshape(-1, *figures.shape[:-1])


def by_showing(compiled: CompiledRules, codes: Ints) -> Ints:
    """Codes with columns as their first axis, for each showing."""
    # Nothing is played against a natural that shows, so any column will do for it.
    return np.asarray(codes.take(_is_in_column(compiled).argmax(axis=0), axis=0))


@functools.lru_cache(maxsize=64)
def _is_in_column(compiled: CompiledRules) -> Floats:
    """By column and showing: 1 or 0."""
    showings = np.arange(len(compiled.showings))
    return np.array([np.isin(showings, own) for own in showings_by_column(compiled)], np.float64)


def showings_last(table: Bytes) -> Bytes:
    """A table by state, hand and showing."""
    return np.ascontiguousarray(table.transpose(1, 2, 0))


def showings_first(actions: Bytes) -> Bytes:
    """The table that is a view of these actions by state, hand and showing."""
    return actions.transpose(2, 0, 1)


def layout_for(chart: Chart, compiled: CompiledRules) -> Layout:
    """A layout that tells apart all the hands that the chart does."""
    return layout_of(compiled, chart.most_cards)


def codes_of(chart: Chart, layout: Layout, upcard_is: int | None = None) -> Ints:
    """A chart's cells as indices into CODE_NAMES.

    A chart by upcard can be read where both cards show, if ``upcard_is`` says which of the two to go by: 0 or 1.
    """
    showings = layout.compiled.showings
    if upcard_is is not None:
        showings = tuple((cards[upcard_is],) for cards in showings)
    if chart.by_dealer_total and len(showings[0]) == 1:
        raise InputError("strategy", "this chart goes by the dealer's total, and here only one card shows.")
    if not chart.by_dealer_total and len(showings[0]) == 2:
        advice = "It can be priced, taking either card as the upcard. For anything else, use a chart by dealer's total."
        raise InputError("strategy", f"this chart goes by one upcard, and here both cards show. {advice}")
    columns = DEALER_TOTALS if chart.by_dealer_total else UPCARDS
    # Nothing is played against a natural that shows, so any column will do for it.
    places = [columns.index(column) if column in columns else 0 for column in map(column_of, showings)]
    cells = [[[CODE_NUMBERS[code] for code in chart.codes_for(row, case)] for row in ROWS] for case in layout.cases]
    return np.moveaxis(np.array(cells)[..., places], -1, 0)


def chart_of(columns: Ints, layout: Layout, swap: dict[str, list[int]] | None = None) -> Chart:
    """The chart with these codes by column, case and row. A case gets the rows in which it differs from the wider."""
    codes = dict(zip(layout.cases, np.moveaxis(columns, 0, -1).tolist(), strict=True))
    standing = [[CODE_NUMBERS["S"]] * len(columns)] * len(ROWS)
    tables = {}
    for case, own in codes.items():
        wider = standing if case.wider is None else codes[case.wider]
        rows = zip(ROWS, own, wider, strict=True)
        tables[case.title] = {
            row.label: [CODE_NAMES[code] for code in cells]
            for row, cells, usual in rows
            if case == MAIN or cells != usual
        }
    return Chart(tables.pop(MAIN.title), cases=tables, swap=swap, rules=layout.compiled.rules)


def plays_of(codes: Ints, layout: Layout) -> Bytes:
    """The first legal action of each cell."""
    chosen = comes_to(layout.compiled.rules.double_after_split)
    legal, cells = layout.legal, codes[:, layout.case_of]
    own, total = chosen[legal, cells], chosen[legal, cells[..., TOTAL_ROWS]]
    return np.where(own == AS_TOTAL, total, own)


def table_of(plays: Bytes, layout: Layout) -> Bytes:
    """The action for each state and hand."""
    by_place = np.full((plays[0].size + 1, len(plays)), STAND, np.uint8)  # The last is for NO_PLACE.
    by_place[:NO_PLACE] = plays.reshape(len(plays), -1).T
    return showings_first(by_place.take(layout.place, axis=0))


def folk_chart(name: str, rules: Rules) -> Chart:
    """The chart of "mimic-dealer" or "never-bust"."""
    stands_on = {"mimic-dealer": (17, 17 + rules.dealer_hits_soft_17), "never-bust": (12, 18)}
    hard, soft = stands_on[one_of("strategy", name, stands_on)]
    least = {"hard": hard, "soft": soft}
    codes = {row.label: "S" if row.as_total.number >= least[row.as_total.kind] else "H" for row in ROWS}
    return Chart({label: [code] * len(columns_at(rules)) for label, code in codes.items()}, rules=rules)
