"""``houseedge vp card``."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from houseedge._answers import EVERY
from houseedge._cli.common import All, Json, Output, example, show
from houseedge._cli.vp_options import Bet, Coins, GameWords, Royal, game_input
from houseedge._support.errors import InputError

if TYPE_CHECKING:
    from houseedge._report.model import Report

EXAMPLES = example(
    'houseedge vp card "9/6 JoB" --lines 16 -o card.pdf',
    "houseedge vp card FPDW --lines 26 --per-line 1 -o card.txt",
    "houseedge vp card NSUD --read card.txt",
)


def card(
    game: GameWords = None,
    lines: Annotated[int | None, typer.Option(metavar="N", help="The most lines, 1 to 100. Default: 20.")] = None,
    per_line: Annotated[
        int | None, typer.Option(metavar="N", help='The most holds joined by "or" in a line, 1 to 3. Default: 3.')
    ] = None,
    read: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Price a card saved as .txt, on GAME or else on its own game.")
    ] = None,
    coins: Coins = None,
    royal: Royal = None,
    bet: Bet = None,
    top: Annotated[int, typer.Option(metavar="N", help="How many exceptions to show.")] = 5,
    every: All = False,
    json: Json = False,
    output: Output = None,
) -> None:
    """A strategy card to carry, and exactly what it returns.

    -o writes a pocket card as .pdf or .html, or as .txt to cut or reorder by hand and price with --read.
    """

    def answer() -> "Report":
        from houseedge._answers import vp_card
        from houseedge._support.files import Upload, read_bytes
        from houseedge.videopoker._strategy.text import MOST_BYTES

        saved = None if read is None else Upload(str(read), read_bytes(read, MOST_BYTES))
        if read is not None and output is not None and output.exists() and output.samefile(read):
            raise InputError(
                "output", f"{output} is the card itself, whose comments would be lost. Choose another name."
            )
        return vp_card.card(
            game_input(game),
            lines=lines,
            per_line=per_line,
            read=saved,
            coins=coins,
            royal=royal,
            bet=bet,
            top=EVERY if every else top,
        )

    show(answer, json, output)
