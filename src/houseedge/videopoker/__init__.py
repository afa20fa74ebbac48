"""Video poker, exactly: every hold of every deal, and the payback of any pay table."""

from typing import TYPE_CHECKING

from houseedge._support.lazy import exports

if TYPE_CHECKING:
    from houseedge.videopoker._analysis import Analysis, analyze, break_even
    from houseedge.videopoker._files import read_game
    from houseedge.videopoker._holds import Hold, holds
    from houseedge.videopoker._notation import game
    from houseedge.videopoker._paytable import Game, PayLine
    from houseedge.videopoker._strategy.card import Card, make_card, read_card

__all__ = [
    "Analysis",
    "Card",
    "Game",
    "Hold",
    "PayLine",
    "analyze",
    "break_even",
    "game",
    "holds",
    "make_card",
    "read_card",
    "read_game",
]
__getattr__ = exports(
    __name__,
    {
        "Analysis": "_analysis",
        "Card": "_strategy.card",
        "Game": "_paytable",
        "Hold": "_holds",
        "PayLine": "_paytable",
        "analyze": "_analysis",
        "break_even": "_analysis",
        "game": "_notation",
        "holds": "_holds",
        "make_card": "_strategy.card",
        "read_card": "_strategy.card",
        "read_game": "_files",
    },
)
