"""``bj chart``: the basic chart, and the hands that overrule it."""

from collections.abc import Sequence
from typing import Any

from houseedge import blackjack as bj
from houseedge._answers import TOP
from houseedge._answers.blackjack import first_cards, grids, printed_chart
from houseedge._answers.blackjack.inputs import read_setup
from houseedge._answers.blackjack.verdict import TIED, ClassicPlay, Worth
from houseedge._answers.inputs import check_top
from houseedge._report import cells
from houseedge._report.model import Block, Headline, Report, Rows, Table
from houseedge._support.cautions import caution


def chart(
    rules: str | None = None,
    *,
    shoe: str | None = None,
    seen: str | None = None,
    values: bool = False,
    chances: bool = False,
    exceptions: bool = False,
    top: int = TOP,
) -> Report:
    """The chart and its edge; and if asked, each action's values and chances, and the hands that overrule it."""
    setup = read_setup(rules, shoe, seen)
    top = check_top(top)
    if top != TOP and not exceptions:
        caution("A chart is always shown whole. `top` and `all` are for the list of `exceptions`.")
    game = setup.game()
    best = game.chart()
    worth = Worth.of(game)
    data: dict[str, Any] = {**best.document(), **worth.fields}
    data["later"] = grids.by_cell(printed_chart.later_codes(best))
    card = chart_blocks(game)
    blocks = [*card, *worth.remarks()]
    figures = []
    warnings = []
    if setup.is_variant:
        classic = ClassicPlay.at(game)
        data |= classic.fields
        figures.append(classic.figure)
    if lacking := setup.shoe.lacking:
        data["never"] = [cell.record() for cell in best.cells if not game.decisions(cell)]
        warnings.append(
            f"This shoe has no {' '.join(lacking)}. Cells that cannot come up are filled as the dealer would play."
        )
    behind = first_cards.tables(game, values=values, chances=chances)
    data |= behind.data
    blocks += behind.blocks
    method = setup.method_by_cell if exceptions else setup.method
    if behind.error:
        method = setup.method_but(f"a split's chances, each within {behind.error:.2%}")
    if exceptions:
        found = game.exceptions()
        data["exceptions"] = found[:top].records()
        blocks.append(_exceptions(found, top))
    verdict = worth.verdict(setup)
    return Report(
        name="bj chart",
        title=f"{setup.name}: basic strategy",
        headline=Headline(verdict.text, setup.brief, verdict.tone, figures, blocks=card, exact=True),
        understood=setup.understood,
        inputs=setup.inputs,
        exact=method == setup.method,
        method=method,
        data=data,
        blocks=blocks,
        warnings=warnings,
        card=not (values or chances or exceptions),
    )


def chart_blocks(game: "bj.Game") -> list[Block]:
    """A game's basic chart as it is printed, with its legend."""
    best = game.chart()
    tables = printed_chart.chart_grids(best)
    if printed_chart.needs_later_grid(best):
        later = printed_chart.later_codes(best)
        doubtful = {cell for cell in later if any(map(_is_outdone_later, game.decisions(cell)))}
        tables.append(printed_chart.later_grid(best, doubtful))
    return [*tables, printed_chart.legend(best), *printed_chart.format_line(best)]


def _is_outdone_later(decision: bj.Decision) -> bool:
    """Whether these are hands of three or more cards that, taken alone, would do better by another action."""
    return decision.occasion == "later" and max(decision.values.values()) > decision.values[decision.action] + TIED


def _exceptions(found: Sequence[bj.Overrule], top: int) -> Table:
    rows: Rows = [
        [
            "{cards} v {upcard}".format(**each.record()) + (f" ({each.case})" if each.case else ""),
            grids.action_cell(each.chart),
            grids.action_cell(each.best),
            cells.number(each.gain, 6),
            cells.one_in(each.frequency),
            cells.number(1e6 * each.gain_per_round, 3),
        ]
        for each in found[:top]
    ]
    columns = ["Hand", "Chart", "Best", "Gain a hand", "Comes", "Gain in a million rounds"]
    total = 1e6 * sum(each.gain_per_round for each in found)
    note = f"In bets. These are {len(rows):,} of {len(found):,} unsplit hands, which together gain {total:,.1f}."
    return Table("Hands whose exact cards overrule the chart", columns, rows, note)
