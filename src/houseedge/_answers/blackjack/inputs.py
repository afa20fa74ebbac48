"""What the blackjack answers share: reading the table and the strategy, and printing them back. Loads no NumPy."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from houseedge import blackjack as bj
from houseedge._answers import ROUNDS_PER_HOUR
from houseedge._answers.inputs import check_bet, check_rounds_per_hour
from houseedge._support.cautions import caution
from houseedge._support.errors import one_of
from houseedge._support.storage.files import Upload

StrategyInput = str | Sequence[Upload]
"""A strategy's name, or the files of one chart."""

_TWO_HANDS = ("Figures", "per hand. In money, a bet is the two hands' bets together")


@dataclass(frozen=True)
class Setup:
    """A table and its shoe, as the user gave them."""

    rules: bj.Rules
    given: bool
    """Whether any rules were given."""
    shoe: bj.Shoe
    fresh: bool
    """Whether the shoe is the table's full one."""
    name: str
    """The game's, for a title: "Blackjack" or "Spanish 21"."""
    brief: str
    """For ``Headline.inputs``."""
    understood: list[tuple[str, str]]
    """For ``Report.understood``."""
    inputs: dict[str, Any]
    """For ``Report.inputs``."""

    def game(self) -> "bj.Game":
        """The game. This loads Numba, so check every other input first."""
        return bj.analyze(self.rules, self.shoe)

    @property
    def method(self) -> str:
        """For ``Report.method``, where every figure is exact."""
        if not self.fresh:
            return "Exact, for one player and the next round from this shoe."
        return "Exact, for one player" + ("." if self.shoe.infinite else " and a shoe shuffled before every round.")

    @property
    def exact_by_cell(self) -> bool:
        """Whether the values and costs of a chart's single cells are exact."""
        return self.shoe.infinite or not self.rules.switch

    @property
    def method_by_cell(self) -> str:
        """For ``Report.method``, where such figures are shown."""
        if self.exact_by_cell:
            return self.method
        return self.method_but("the figures of single cells, which overlook the other hand's cards")

    def method_but(self, estimated: str) -> str:
        """For ``Report.method``, where all but these figures are exact."""
        return f"Estimated for {estimated}. The rest is {self.method.replace('Exact', 'exact', 1)}"

    def on_one_hand(self, bet: float | None) -> float | None:
        """The money on a single hand. At Switch a bet is that of both."""
        return bet / 2 if bet and self.rules.switch else bet

    @property
    def is_variant(self) -> bool:
        """Whether the classic chart was made for another game than this."""
        return not self.rules.classic or self.rules.charlie is not None


@dataclass(frozen=True)
class Player:
    """A strategy as the user gave it."""

    name: str
    """A built-in name, or the chart's files."""
    strategy: str | bj.Chart
    understood: list[tuple[str, str]]
    inputs: dict[str, Any]


@dataclass(frozen=True)
class Pace:
    """What turns bets a round into money an hour."""

    bet: float
    rounds_per_hour: float

    def hourly(self, bets: float) -> float:
        """Money an hour, for so many bets a round."""
        return bets * self.bet * self.rounds_per_hour

    @property
    def understood(self) -> tuple[str, str]:
        default = " (default)" if self.rounds_per_hour == ROUNDS_PER_HOUR else ""
        return "Pace", f"a bet of {self.bet:,.2f}, {self.rounds_per_hour:,g} rounds an hour{default}"


def paced(setup: Setup, pace: Pace | None) -> list[tuple[str, str]]:
    """For ``Report.understood``: the table, and the pace if there is one."""
    return [*setup.understood, pace.understood] if pace else setup.understood


def read_setup(rules: str | None, shoe: str | None = None, seen: str | None = None) -> Setup:
    """The table; its shoe, or ten counts in its place; less the cards seen since the shuffle."""
    explained = bj.explain(rules or "")
    table = explained.rules
    cards = bj.Shoe.of(table, shoe, seen)
    out = sum(bj.Shoe.of(table, shoe).counts) - sum(cards.counts)
    fresh = shoe is None and not out
    brief = _in_brief(explained)
    understood = _in_words(explained, own_shoe=shoe is not None)
    if table.switch:
        understood.append(_TWO_HANDS)
    if not fresh:
        size = f"{sum(cards.counts):,} cards"
        after = f", after {out:,} seen" if out else ""
        understood.append(("Shoe", f"{cards} ({size}{after})"))
        brief += f", {size} left"
    inputs = {
        "rules": str(table),
        "game": explained.game,
        "rule_fields": {term.field: _plain(getattr(table, term.field)) for term in explained.terms},
        "defaults": [term.field for term in explained.terms if not term.given],
        "shoe": None if cards.infinite else list(cards.counts),
    }
    return Setup(table, bool(rules), cards, fresh, explained.game or "Blackjack", brief, understood, inputs)


def _in_brief(explained: bj.Explanation) -> str:
    """The tokens; or a named game, and what differs from it."""
    if explained.game is None:
        return str(explained.rules)
    changes = [term.token or term.words for term in explained.terms if not term.usual]
    return ", ".join([explained.game, *changes])


def _in_words(explained: bj.Explanation, *, own_shoe: bool) -> list[tuple[str, str]]:
    """The tokens, and then in words what was given. Defaults get words only where nothing was given."""
    terms = [term for term in explained.terms if not (own_shoe and term.field == "decks")]
    lines = [("Rules", str(explained.rules))]
    if explained.game:
        changes = [term.words for term in terms if not term.usual]
        return [*lines, ("Given", ", ".join([explained.game, *changes]))]
    given = [term.words for term in terms if term.given]
    defaults = [term for term in terms if term.token and not term.given]
    if given:
        lines.append(("Given", ", ".join(given)))
    if defaults:
        said = " ".join(term.token for term in defaults) if given else ", ".join(term.words for term in defaults)
        lines.append(("Defaults", said))
    return lines


def read_player(setup: Setup, strategy: StrategyInput | None, legend: str | None = None) -> Player:
    """A named strategy, basic by default; or a chart, whose private codes the legend settles."""
    if strategy is None or isinstance(strategy, str):
        note_idle_legend(legend)
        names = [*bj.STRATEGIES, "classic"]
        name = one_of("strategy", "basic" if strategy is None else strategy.strip().lower(), names)
        if name == "classic":
            chart = setup.game().classic_chart()
            return Player(name, chart, [("Strategy", f"classic: the chart for {chart.rules}")], {"strategy": name})
        marked = "basic (default)" if strategy is None else name
        return Player(name, name, [("Strategy", f"{marked}: {bj.STRATEGIES[name]}")], {"strategy": name})
    chart = bj.read_chart(*strategy, legend=legend)
    if chart.rules not in (None, setup.rules):
        under = f'"{setup.rules}"' if setup.given else "the default rules. Give `rules` to change that"
        caution(f'The chart was made for "{chart.rules}", and is played under {under}.')
    files = [file.name for file in strategy]
    understood = [("Chart", ", ".join(files)), *(("Note", note) for note in chart.notes)]
    return Player(", ".join(files), chart, understood, {"strategy": "chart", "files": files, "notes": chart.notes})


def note_idle_legend(legend: str | None) -> None:
    """For where no chart was given."""
    if legend:
        caution("The legend is not used: it is for the codes in a chart's files, and none was given.")


def read_pace(bet: float | None, rounds_per_hour: float = ROUNDS_PER_HOUR) -> Pace | None:
    """The pace, if a bet was given."""
    hourly = check_rounds_per_hour(rounds_per_hour)
    if bet is None and hourly != ROUNDS_PER_HOUR:
        caution("The pace is not used: money an hour needs a bet too.")
    return None if bet is None else Pace(check_bet(bet), hourly)


def _plain(value: object) -> object:
    if isinstance(value, tuple):
        return [each if isinstance(each, int) else str(each) for each in value]
    return float(value) if isinstance(value, Fraction) else value
