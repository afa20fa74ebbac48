"""The arguments that blackjack commands share."""

import os
import re
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from houseedge._support.errors import InputError

if TYPE_CHECKING:
    from houseedge._answers.bj_inputs import StrategyInput
    from houseedge._support.files import Upload

RULES_HELP = 'Rules such as "6D H17 DAS LS". Default: 6D S17 DOA DAS SP4 NS PEEK 3:2.'

RuleWords = Annotated[list[str] | None, typer.Argument(metavar="[RULES]", help=RULES_HELP, show_default=False)]
ShoeCounts = Annotated[
    str | None, typer.Option("--shoe", metavar="COUNTS", help="Ten counts, ace first, in place of the full decks.")
]
Seen = Annotated[
    str | None, typer.Option(metavar="CARDS", help="Cards out of the shoe, apart from the hand and the upcard.")
]
StrategyWords = Annotated[
    list[str] | None,
    typer.Option(
        "--strategy",
        metavar="NAME|FILE",
        help="basic (default), optimal, no-double-split, mimic-dealer, never-bust, or a chart; repeat for more files.",
    ),
]
Legend = Annotated[str | None, typer.Option(metavar="CODES", help='A chart\'s private codes, as in "B=Ds,X=Rh".')]
Bet = Annotated[float | None, typer.Option(metavar="MONEY", help="The initial bet, to see amounts in money.")]
RoundsPerHour = Annotated[float, typer.Option(metavar="N", help="Rounds played in an hour.")]


def joined(words: Sequence[str] | None) -> str:
    """Rules that came as several words."""
    return " ".join(words or ())


def is_file(word: str) -> bool:
    """Whether a word in place of a strategy means a file. A dash is standard input."""
    from houseedge.blackjack._names import STRATEGIES

    # os.path, because a Path raises on a long text.
    return word.lower() not in STRATEGIES and (word == "-" or bool(re.search(r"[./\\]", word)) or os.path.exists(word))  # noqa: PTH110


def upload(word: str) -> "Upload":
    """A chart file's contents."""
    from houseedge._support.files import Upload, read_bytes
    from houseedge.blackjack._reading import SIZE_LIMIT

    if word != "-":
        return Upload(word, read_bytes(word, SIZE_LIMIT))
    if sys.stdin.isatty():
        print("Paste the chart, then press Ctrl-D.", file=sys.stderr)
    return Upload("standard input", sys.stdin.buffer.read(SIZE_LIMIT + 1))


def strategy_input(words: Sequence[str] | None) -> "StrategyInput | None":
    """One strategy as an answer takes it: a name, or the contents of a chart's files."""
    if not words:
        return None
    if all(map(is_file, words)):
        return [upload(word) for word in words]
    if len(words) > 1:
        raise InputError("strategy", "give one name, or the files of one chart.")
    return words[0]
