"""``bj price``: what strategies return, and what each mistake in a chart costs."""

from collections.abc import Mapping, Sequence
from typing import Any

from houseedge import blackjack as bj
from houseedge._answers import EVERY, ROUNDS_PER_HOUR
from houseedge._answers.blackjack.edge import hourly_figure, returns_table
from houseedge._answers.blackjack.inputs import Pace, note_idle_legend, paced, read_pace, read_player, read_setup
from houseedge._answers.blackjack.review import review
from houseedge._answers.blackjack.verdict import SHOWN, Worth
from houseedge._answers.inputs import check_top
from houseedge._report.model import Block, Headline, Report, Text
from houseedge._support.storage.files import Upload

_THEIRS = "your chart"
_CLASSIC = "classic"
_IN_A_SENTENCE = {_THEIRS: _THEIRS, _CLASSIC: "the classic chart"}


def price(
    names: Sequence[str] = (),
    files: Sequence[Upload] = (),
    rules: str | None = None,
    *,
    legend: str | None = None,
    shoe: str | None = None,
    seen: str | None = None,
    top: int = EVERY,
    bet: float | None = None,
    rounds_per_hour: float = ROUNDS_PER_HOUR,
) -> Report:
    """The named strategies, and the chart in these files; with neither, all the built-in ones.

    The document's ``ev`` is the chart's, or else the first name's, or else basic play's.
    """
    setup = read_setup(rules, shoe, seen)
    pace = read_pace(bet, rounds_per_hour)
    top = check_top(top)
    if not files:
        note_idle_legend(legend)
    players = {_THEIRS: read_player(setup, files, legend)} if files else {}
    players |= {player.name: player for player in (read_player(setup, name) for name in names)}
    game = setup.game()
    strategies = {name: player.strategy for name, player in players.items()}
    main = next(iter(strategies), "basic")
    strategies |= {name: name for name in (["basic"] if players else bj.STRATEGIES)}
    if setup.is_variant and not players:
        strategies[_CLASSIC] = game.classic_chart()
    values = {name: game.price(strategy).ev for name, strategy in strategies.items()}
    data: dict[str, Any] = {
        "ev": values[main],
        "house_edge": -values[main],
        "basic_ev": values["basic"],
        "strategies": {"chart" if name == _THEIRS else name: ev for name, ev in values.items()},
    }
    worth = Worth.of(game)
    blocks: list[Block] = [returns_table(values, pace, basic=values["basic"]), *worth.remarks()]
    verdict = worth.verdict(setup) if main == "basic" else _beside_basic(main, values, pace)
    figures = hourly_figure(values[main], pace)
    chart = strategies[main]
    method = setup.method
    if isinstance(chart, bj.Chart):
        found = review(game, chart, _IN_A_SENTENCE[main], top, pace)
        data |= found.data
        blocks += found.blocks
        figures += found.figures
        method = setup.method_by_cell if found.data["mistakes"] else method
    return Report(
        name="bj price",
        title=f"{setup.name}: what a strategy is worth",
        headline=Headline(verdict.text, setup.brief, verdict.tone, figures),
        understood=[*paced(setup, pace), *(line for player in players.values() for line in player.understood)],
        inputs=setup.inputs
        | (players[main].inputs if players else {})
        | {"bet": bet, "rounds_per_hour": rounds_per_hour},
        exact=method == setup.method,
        method=method,
        data=data,
        blocks=blocks,
    )


def _beside_basic(name: str, values: Mapping[str, float], pace: Pace | None) -> Text:
    ev = values[name]
    shortfall = values["basic"] - values[name]
    by = _IN_A_SENTENCE.get(name, f"{name} play")
    result = f"By {by} you have an edge of {ev:.4%}." if ev > 0 else f"By {by} the house edge is {-ev:z.4%}."
    if abs(shortfall) < SHOWN:
        return Text(f"{result} That is the same as by basic strategy.")
    money = f", or {pace.hourly(abs(shortfall)):,.2f} an hour" if pace else ""
    side = "worse" if shortfall > 0 else "better"
    return Text(f"{result} That is {side} than basic strategy by {abs(shortfall):.4%} of each bet{money}.")
