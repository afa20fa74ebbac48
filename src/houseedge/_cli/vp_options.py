"""The arguments that video poker commands share."""

import os
import re
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from houseedge._answers.vp_inputs import GameInput

_GAME_HELP = 'An id from "vp games", a name ("9/6 JoB"), pays or a file. Default: jacks-9-6.'
_FILE_ENDING = re.compile(r"\.[a-z]{2,5}$", re.IGNORECASE)

GameWords = Annotated[list[str] | None, typer.Argument(metavar="GAME", help=_GAME_HELP, show_default=False)]
Coins = Annotated[int | None, typer.Option(metavar="N", help="Coins bet, 1 to 5. Default: 5.")]
Royal = Annotated[str | None, typer.Option(metavar="COINS", help="A progressive royal, in coins for a five-coin bet.")]
Bet = Annotated[float | None, typer.Option(metavar="MONEY", help="Money bet on a hand, all coins together.")]


def game_input(words: list[str] | None) -> "GameInput":
    """The GAME argument as an answer takes it: a file's contents if it names a file, else its text."""
    if not words:
        return None
    text = " ".join(words)
    if not (os.path.exists(text) or _FILE_ENDING.search(text)):  # noqa: PTH110  Path raises on a long text.
        return text
    from houseedge._support.files import Upload, read_bytes
    from houseedge.videopoker._sheets import LIMITS

    return Upload(text, read_bytes(text, LIMITS.size))
