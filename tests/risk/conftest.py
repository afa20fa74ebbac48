import json
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def figures():
    return json.loads((Path(__file__).parents[1] / "data/risk_figures.json").read_text())


@pytest.fixture(scope="session")
def blackjack(figures):
    """Six decks, with resplits and surrender."""
    return dict(figures["blackjack"][2]["distribution"])


@pytest.fixture(scope="session")
def jacks(figures):
    return dict(figures["videopoker"]["jacks-9-6"])


@pytest.fixture(scope="session")
def counter(blackjack):
    """A spread of 1 to 8 bets with a small edge overall."""
    mixed = {}
    for bet, share, edge in [(1, 0.75, -0.005), (3, 0.15, 0.012), (8, 0.1, 0.025)]:
        for net, chance in blackjack.items():
            mixed[bet * net] = mixed.get(bet * net, 0) + share * (chance + {1: edge / 2, -1: -edge / 2}.get(net, 0))
    return mixed
