"""``bj report``: a game's whole mathematics in one document, for a designer or a regulator."""

import math

from houseedge import blackjack as bj
from houseedge import risk
from houseedge._answers import QUICK_ROUNDS, REPORT_SEED, full_report
from houseedge._answers.blackjack import side_tables
from houseedge._answers.blackjack.chart import chart_blocks
from houseedge._answers.blackjack.inputs import Setup, read_setup
from houseedge._answers.blackjack.side_inputs import SideInput, read_side, side_fields, side_understood
from houseedge._answers.full_report import Section
from houseedge._report import cells
from houseedge._report.model import Block, Cell, Facts, Headline, Report, Rows, Table, Text
from houseedge._support.errors import whole_number

_MOST_ROUNDS = 10**12
_DIGITS = 8
_USUAL_PLAY = (
    "Unless a rule above says otherwise: an ace counts 1 or 11; a natural is 21 in the first two cards; a hand over 21 "
    "loses at once; the dealer draws to 17; the higher total wins even money; and equal totals push."
)


def report(
    rules: str | None = None, *, side: SideInput | None = None, rounds: int = QUICK_ROUNDS, seed: int = REPORT_SEED
) -> Report:
    """With every known side bet ranked, or with the one that is named line by line."""
    setup = read_setup(rules)
    rounds = whole_number("rounds", rounds, full_report.FEWEST_ROUNDS, _MOST_ROUNDS)
    odds = None if side is None else bj.side_bet(read_side(side), setup.rules)
    run = bj.simulate(setup.rules, "basic", rounds=rounds, seed=seed)
    game = setup.game()
    price = game.price("basic")
    outcomes = game.outcomes("basic")
    whole = full_report.joined(
        [
            _rules(setup),
            _edges(game),
            full_report.spread(outcomes, "round"),
            _distribution(outcomes),
            full_report.ranges(outcomes, "round"),
            _strategy(game),
            _side_bets(setup, odds, price.ev),
            full_report.simulation(
                ev=run.ev, stderr=run.stderr, exact=price.ev, rounds=run.rounds, seed=run.seed, noun="round"
            ),
            _method(setup, outcomes),
        ]
    )
    holder = "The house edge" if price.ev <= 0 else "The player's edge"
    verdict = (
        f"{holder} is {abs(price.ev):.4%} of the initial bet, or {abs(price.ev_per_staked):.4%} of all that is "
        "staked, by basic strategy."
    )
    if odds:
        holder = "the house" if odds.ev <= 0 else "the player"
        jackpot = ", leaving out its jackpot" if odds.bet.progressive else ""
        verdict += f" On {odds.bet} {holder} has an edge of {abs(odds.ev):.4%}{jackpot}."
    basis = "" if outcomes.exact else " (estimated)"
    figures = [
        ("Return", cells.percent(1 + price.ev)),
        (f"Hit rate{basis}", cells.percent(whole.data["hit_rate"], 2)),
        (f"Standard deviation{basis}", cells.number(math.sqrt(outcomes.variance), 4)),
    ]
    return Report(
        name="bj report",
        title=f"{setup.name}: mathematics report",
        headline=Headline(verdict, setup.brief, figures=figures),
        understood=[*setup.understood, *([side_understood(odds)] if odds else [])],
        inputs={**setup.inputs, **(side_fields(odds) if odds else {}), "rounds": rounds, "seed": run.seed},
        exact=True,
        method=f"{setup.method} A figure that is estimated says so, with its error.",
        data=whole.data,
        blocks=whole.blocks,
        warnings=whole.warnings,
    )


def _rules(setup: Setup) -> Section:
    """Every classic rule, on or off, and the variant rules that are on. Those are less known, so they are explained."""
    terms = [term for term in bj.explain(setup.rules).terms if term.token or term.classic]
    rows: Rows = []
    for term in terms:
        words_are_enough = term.classic or isinstance(getattr(setup.rules, term.field), tuple)
        rows.append([_sentence(term.words) + ("" if words_are_enough else f" {term.meaning}"), term.token])
    table = Table("Rules", ["Rule", "Written"], rows, _USUAL_PLAY)
    return Section({"rules_in_words": [term.words for term in terms]}, [table])


def _strategy(game: "bj.Game") -> Section:
    """The chart, with its legend first, where no page break can part it from the heading."""
    blocks = chart_blocks(game)
    legend = " ".join(word for block in blocks if isinstance(block, Text) for word in block.text.split())
    about = Facts(
        "Basic strategy", [("Charts", "The best play for each total and what the dealer shows."), ("Key", legend)]
    )
    charts = [block for block in blocks if not isinstance(block, Text)]
    return Section({"strategy": game.chart().document()}, [about, *charts])


def _edges(game: "bj.Game") -> Section:
    prices = {"Basic, by the chart": game.price("basic"), "Optimal, by the exact cards": game.price("optimal")}
    rows: Rows = [
        [
            name,
            cells.percent(1 + price.ev),
            cells.percent(-price.ev),
            cells.number(price.staked, 4),
            cells.percent(-price.ev_per_staked),
        ]
        for name, price in prices.items()
    ]
    columns = ["Strategy", "Return", "Per initial bet", "Staked", "Per staked"]
    note = (
        "The return is 100% less the edge per initial bet. Staked is the mean of initial bets put up in a round, with "
        "doubles and splits. Insurance is never taken. The figures below are for basic strategy."
    )
    if game.rules.switch:
        note += " A round's initial bet is that of both hands together."
    basic, optimal = prices.values()
    data = {
        "ev": basic.ev,
        "house_edge": -basic.ev,
        "staked": basic.staked,
        "ev_per_staked": basic.ev_per_staked,
        "optimal_ev": optimal.ev,
    }
    return Section(data, [Table("House edge", columns, rows, note)])


def _distribution(outcomes: risk.Distribution) -> Section:
    digits = min(_DIGITS, math.ceil(-math.log10(outcomes.error))) if outcomes.error else _DIGITS
    rows: Rows = [
        [
            cells.net(net),
            cells.number(chance, digits),
            cells.one_in(chance) if chance > 10 * outcomes.error else Cell("rare", chance),
            cells.percent(net * chance, signed=True),
        ]
        for net, chance in outcomes.items()
    ]
    rows.append(["all", "", "", cells.percent(outcomes.mean, tone="strong", signed=True)])
    note = f"Estimated: each chance is within {outcomes.error:.{digits}f}." if outcomes.error else "Exact."
    data = {"results": list(outcomes), "chances": list(outcomes.values()), "error": outcomes.error}
    table = Table("Distribution of one round", ["Net bets", "Chance", "Odds", "Adds to the mean"], rows, note)
    return Section({"distribution": data}, [table])


def _side_bets(setup: Setup, odds: "bj.SideOdds | None", main_ev: float) -> Section:
    ranked = [odds] if odds else list(bj.side_bets(setup.rules))
    blocks: list[Block] = [side_tables.ranking_table(ranked, main_ev)]
    if odds:
        blocks += [side_tables.meanings_table(odds), side_tables.lines_table(odds)]
    if odds and odds.break_even_jackpot is not None:
        meter = f"{odds.break_even_jackpot:,.0f} times its stake"
        blocks.append(Text(f"These figures leave out the jackpot. The bet breaks even when that is {meter}."))
    return Section({"side_bets": [side_tables.odds_fields(each) for each in ranked]}, blocks)


def _method(setup: Setup, outcomes: risk.Distribution) -> Section:
    shoe = "an infinite shoe" if setup.shoe.infinite else "a freshly shuffled shoe. A cut card moves the edge a little"
    distribution = "Exact, over the same hands." if outcomes.exact else _sentence(outcomes.method)
    return full_report.method(
        [
            ("Conditions", f"One player, and every round from {shoe}."),
            ("Edges", "Exact, over every hand of the player's and the dealer's, in floating point."),
            ("Splits", "A pair is split again when it may be. Optimal play treats a split hand as if it were unsplit."),
            ("Distribution", distribution),
            ("Side bets", "Exact, over every deal by rank and suit, in whole numbers."),
            ("Simulation", "Shuffled cards, played by the chart. ± is one standard error."),
        ]
    )


def _sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:].rstrip('.')}."
