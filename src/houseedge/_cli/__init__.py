"""The command line. Commands import their answers late, so that help never waits for NumPy or Numba."""

from typing import Annotated

import typer

from houseedge import __version__
from houseedge._cli import blackjack, serve, videopoker
from houseedge._cli.commands import Command, group
from houseedge._cli.common import run_app

app = group("The exact odds of blackjack and video poker.", 'houseedge bj chart "6D H17 DAS LS"')
app.add_typer(blackjack.app, name="bj")
app.add_typer(videopoker.app, name="vp")
app.command(cls=Command, epilog=serve.EXAMPLES)(serve.serve)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"houseedge {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", help="Print the version.", callback=_print_version, is_eager=True)
    ] = False,
) -> None:
    pass


def main() -> None:
    """Run the command in ``sys.argv``."""
    run_app(app)
