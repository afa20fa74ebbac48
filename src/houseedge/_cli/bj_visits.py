"""``houseedge bj visits``."""

from houseedge._cli import visit_options as options
from houseedge._cli.bj_options import Legend, RuleWords, StrategyWords, joined, strategy_input
from houseedge._cli.common import Json, Output, example, show

EXAMPLES = example(
    'houseedge bj visits "1D S17 NDAS SP2" --strategy optimal --years 10',
    'houseedge bj visits "6D H17" --rounds 300 --visits 3 --bet 25 --bankroll 1000',
)


def visits(
    rules: RuleWords = None,
    strategy: StrategyWords = None,
    legend: Legend = None,
    rounds: options.Rounds = options.ROUNDS,
    visits: options.Visits = options.VISITS,
    bet: options.Stake = options.STAKE,
    bankroll: options.Bankroll = None,
    rebate: options.Rebate = options.REBATE,
    risk: options.Risk = options.RISK,
    years: options.Years = None,
    seed: options.Seed = None,
    json: Json = False,
    output: Output = None,
) -> None:
    """Days won and lost, the biggest swings, and the risk of ruin."""
    from houseedge._answers import bj_visits

    show(
        lambda: bj_visits.visits(
            joined(rules),
            strategy_input(strategy),
            legend=legend,
            rounds=rounds,
            visits=visits,
            bet=bet,
            bankroll=bankroll,
            rebate=rebate,
            risk=risk,
            years=years,
            seed=seed,
        ),
        json,
        output,
    )
