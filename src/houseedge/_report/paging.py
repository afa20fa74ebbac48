"""Strips arranged in columns and pages."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from houseedge._report import shading, shared, typesetting
from houseedge._report.model import Block, HeatMap, Report, Table
from houseedge._report.typesetting import Mark, Paint, Strip

PAGE_WIDTH = 520.0
PAGE_HEIGHT = 700.0
"""The printed area in points. It fits both A4 and US Letter."""

_GUTTER = 16.0
_NARROWEST_COLUMN = 230.0
_TALLEST_BAND = 520.0


class Card(NamedTuple):
    """A whole report on one page, once it is shrunk by ``scale``."""

    face: Strip
    scale: float
    columns: int


def flow(blocks: Sequence[Block], width: float) -> list[Strip]:
    """Blocks one under another, but grids side by side where they fit."""
    strips: list[Strip] = []
    for are_grids, run in groupby(blocks, shared.is_grid):
        if are_grids:
            strips += _side_by_side([block for block in run if isinstance(block, Table)], width, typesetting.toned)
            continue
        for block in run:
            if isinstance(block, HeatMap):
                scale = shading.Scale.of(block)
                strips += typesetting.heading(block.title, width)
                strips += _side_by_side(block.grids, width, scale.paint)
                strips[-1] = strips[-1]._replace(keep=True)
                strips += typesetting.key(scale, block.scale_label, width)
            else:
                strips += typesetting.strips(block, width)
    return strips


def cut(strips: Sequence[Strip], height: float) -> list[list[Strip]]:
    """Columns or pages of at most this height. Strips that keep together are parted only if no column holds them."""
    columns: list[list[Strip]] = [[]]
    used = 0.0
    for run in _runs(strips):
        for piece in [run] if _height(run) + _height(run[0].resume) <= height else [[strip] for strip in run]:
            if columns[-1] and used + _height(piece) > height:
                columns.append(list(piece[0].resume))
                used = _height(piece[0].resume)
            columns[-1] += piece
            used += _height(piece)
    return columns


def stack(strips: Sequence[Strip], left: float = 0) -> Strip:
    """Strips as one."""
    marks: list[Mark] = []
    top = 0.0
    for strip in strips:
        marks += [mark._replace(x=mark.x + left, y=mark.y + top) for mark in strip.marks]
        top += strip.height
    return Strip(top, marks)


def card(report: Report) -> Card:
    """The largest type at which the report fits one page, in the number of columns that makes it shortest."""
    blocks = shared.warned_blocks(report)
    tables = [block for block in blocks if isinstance(block, Table)]
    narrowest = _narrowest(tables)
    scale = 1.0
    while True:
        width = PAGE_WIDTH / scale
        opening = typesetting.opening(report, width)
        options = {
            count: _balanced(flow(blocks, _column_width(width, count)), count)
            for count in _counts(_most_columns(width, narrowest))
        }
        count = min(options, key=lambda count: max(map(_height, options[count])))
        height = _height(opening) + max(map(_height, options[count]))
        if height * scale <= PAGE_HEIGHT:
            return Card(stack([*opening, _band(options[count], _column_width(width, count))]), scale, count)
        scale *= min(0.95, (PAGE_HEIGHT / (height * scale)) ** 0.25)


def width_across(grids: Sequence[Table], count: int) -> float:
    """The width that holds this many of the grids side by side."""
    return count * (_narrowest(grids) + 2 * _GUTTER) - _GUTTER


def _narrowest(tables: Sequence[Table]) -> float:
    return max([_NARROWEST_COLUMN, *map(typesetting.least_width, tables)])


def _counts(most: int) -> range:
    return range(max(1, most - 1), most + 1)


def _most_columns(width: float, narrowest: float) -> int:
    return max(1, int((width + _GUTTER) // (narrowest + _GUTTER)))


def _column_width(width: float, count: int) -> float:
    return (width + _GUTTER) / count - _GUTTER


def _height(strips: Sequence[Strip]) -> float:
    return sum(strip.height for strip in strips)


def _runs(strips: Sequence[Strip]) -> Iterator[list[Strip]]:
    run = []
    for strip in strips:
        run.append(strip)
        if not strip.keep:
            yield run
            run = []
    if run:
        yield run


def _balanced(strips: Sequence[Strip], count: int) -> list[list[Strip]]:
    """At most this many columns, as short as they can be."""
    low = max((_height(run) + _height(run[0].resume) for run in _runs(strips)), default=0)
    high = max(low, _height(strips)) + 1
    while high - low > 1:
        middle = (low + high) / 2
        low, high = (low, middle) if len(cut(strips, middle)) <= count else (middle, high)
    return cut(strips, high)


def _band(columns: Sequence[Sequence[Strip]], width: float) -> Strip:
    stacks = [stack(column, index * (width + _GUTTER)) for index, column in enumerate(columns)]
    return Strip(max(each.height for each in stacks), [mark for each in stacks for mark in each.marks])


def _side_by_side(grids: Sequence[Table], width: float, paint: Paint) -> list[Strip]:
    count = min(len(grids), _most_columns(width, _narrowest(grids)))
    narrow = _column_width(width, max(count, 1))
    strips = [strip for grid in grids for strip in typesetting.strips(grid, narrow, paint)]
    if count <= 1:
        return strips
    columns = cut(strips, _TALLEST_BAND)
    full = (len(columns) - 1) // count * count
    last = _balanced([strip for column in columns[full:] for strip in column], count)
    return [*(_band(columns[start : start + count], narrow) for start in range(0, full, count)), _band(last, narrow)]
