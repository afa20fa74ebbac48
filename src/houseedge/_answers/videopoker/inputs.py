"""What the video poker answers share: reading the game, and printing it back."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, TypedDict, Unpack

from houseedge import videopoker as vp
from houseedge._answers.inputs import read_bet
from houseedge._report import cells
from houseedge._report.model import Cell, Rows, Table
from houseedge._support.cautions import caution
from houseedge._support.errors import InputError, real_number, shown, whole_number
from houseedge._support.storage.files import Upload

DEFAULT_GAME = "jacks-9-6"
FULL_BET = 5
"""Coins."""

_USUAL_PAYBACKS = (0.9, 1.05)
_SEQUENTIAL_IN_COINS = 40_000
"""A sequential royal's pay from here up is likelier to be for five coins than for each."""

GameInput = str | bytes | Upload | None
"""An id, a name or pays; or a pay table file's contents; or None for the default."""


class Options(TypedDict, total=False):
    """What a request may say of a machine beside its pay table."""

    coins: int | None
    royal: float | str | None
    """In coins for a five-coin bet."""
    denomination: float | None
    sequential: float | str | None
    """Per coin."""
    reversible: bool
    suited_royal: str | None
    """Suits and a pay per coin, as in "hearts=2000"."""


@dataclass(frozen=True)
class Machine:
    """A game as the user plays it."""

    game: "vp.Game"
    """With the pays for the coins played, and the jackpot."""
    full_bet: "vp.Game"
    """The same at five coins."""
    coins: int
    denomination: float | None
    jackpots: list[str]
    """A clause for each royal that the request adds or raises."""
    brief: str
    """For ``Headline.inputs``."""
    understood: list[tuple[str, str]]
    """For ``Report.understood``."""
    inputs: dict[str, Any]
    """For ``Report.inputs``. Its "game" is text that gives ``game`` again, with no need of the coins or royal."""

    def hedged(self, verdict: str) -> str:
        """A verdict, with what had to be guessed about the machine said in its first sentence."""
        return hedged(verdict, self.game.assumptions)

    def bet(self, given: float | None) -> float | None:
        """The money on one hand: as given, or else from the denomination."""
        given = read_bet(given)
        if self.denomination is None:
            return given
        bet = round(self.denomination * self.coins, 10)
        if given is not None and given != bet:
            coins = f"{cells.counted(self.coins, 'coin')} of {self.denomination:g}"
            raise InputError("bet", f"{coins} make {bet:g}, not {given:g}. Give only one.", also="denomination")
        return bet

    def stake(self, bet: float | None) -> list[tuple[str, str]]:
        """For ``Report.understood``: the money on a hand, unless the denomination already says it."""
        return [] if bet is None or self.denomination else [("Money", f"{cells.money(bet).text} a hand")]

    def doubt(self, payback: Fraction) -> str:
        """Warn if no usual machine returns this. Gives a sentence for the verdict, with a space before it, or none."""
        least, most = _USUAL_PAYBACKS
        if least <= payback <= most:
            return ""
        caution(
            f"No usual machine returns {float(payback):.1%}: they run from about {least:.0%} to a little over 100%. "
            "Check the pays, the bet that they are for, and the wild cards."
        )
        return " No usual machine returns that: check the pays."


def read_machine(game: GameInput, **options: Unpack[Options]) -> Machine:
    """The game with all that the request says of it. Loads no NumPy."""
    coins = options.get("coins")
    royal = options.get("royal")
    denomination = options.get("denomination")
    bet = FULL_BET if coins is None else whole_number("coins", coins, 1, FULL_BET)
    if denomination is not None:
        denomination = real_number("denomination", denomination, 0.001, 1e6)
    table = _read(game, denomination)
    notes = [note for note in table.notes if not any(clause in note for clause in table.assumptions)]
    full_bet, changes = _with_royals(table, options)
    if royal is not None and full_bet.line("royal").pays < (usual := table.line("royal").pays):
        notes.append(f"That is less than the table's {pay_cell(FULL_BET * usual).text}.")
        caution("`royal` is in coins, not money, and this one is less than the table's own. Check it.")
    if changes and bet < FULL_BET:
        field = next(name for name in ("royal", "sequential", "suited_royal") if options.get(name) is not None)
        raise InputError(field, f"a jackpot is paid only for five coins, not for {bet}. Leave out one of the two.")
    played = full_bet.with_coins(bet)
    if bet < FULL_BET and not any(line.short_pays for line in full_bet.lines):
        notes.append("Short of five coins a royal is taken to pay at most 250 a coin, and the rest in proportion.")

    name = table.name + (" (default)" if game is None else "")
    stake = cells.counted(bet, "coin") + ("" if denomination is None else f" of {denomination:,g}")
    understood = [
        ("Game", "; ".join(filter(None, [name, table.deck.description]))),
        ("Pays", _pays_in_words(played, is_plain=not table.notes)),
        ("Bet", "; ".join([stake + (" (default)" if coins is None and denomination is None else ""), *changes])),
        *(("Note", note) for note in notes),
    ]
    inputs = {
        "game": str(played),
        "pay_table": (played if played == table else played.renamed()).definition(),
        "coins": bet,
        "royal": None if royal is None else float(FULL_BET * full_bet.line("royal").pays),
        "denomination": denomination,
        "notes": list(dict.fromkeys([*table.notes, *notes])),
        "assumptions": list(table.assumptions),
    }
    brief = ", ".join([name, stake, *changes])
    return Machine(played, full_bet, bet, denomination, changes, brief, understood, inputs)


def hedged(verdict: str, assumptions: tuple[str, ...]) -> str:
    """A verdict that rests on these guesses."""
    if not assumptions:
        return verdict
    is_a_plain_word = re.match(r"[A-Z][a-z]+[ :,]|A ", verdict)
    return f"If {', and '.join(assumptions)}, {verdict[0].lower() if is_a_plain_word else verdict[0]}{verdict[1:]}"


def pay_cell(pay: Fraction) -> Cell:
    """A pay, exactly: 4,000, 2.5 or 1/3."""
    decimal = f"{float(pay):,.15g}"
    return Cell(decimal if Fraction(decimal.replace(",", "")) == pay else str(pay), float(pay))


def line_pays(game: "vp.Game") -> list[Fraction]:
    """The pay of each of ``line_entries``, exactly."""
    return [*(line.pays for line in game.lines), Fraction(0)]


def line_entries(game: "vp.Game") -> list[dict[str, Any]]:
    """Each pay line and then "nothing", as JSON values."""
    entries = [
        {"name": line.name, "title": line.title, "hand": line.description, "pays": float(line.pays)}
        for line in game.lines
    ]
    return [*entries, {"name": "nothing", "title": "nothing", "hand": "any other hand", "pays": 0.0}]


def meanings_tables(game: "vp.Game") -> list[Table]:
    """For a game with lines of its own, the hand that each was understood to mean; else no table."""
    if usual_lines(game).family:
        return []
    return [pay_table("The pay table as understood", game)]


def pay_table(title: str, game: "vp.Game") -> Table:
    """Each line with the hand that it pays for."""
    rows: Rows = [[line.title, line.description, pay_cell(line.pays)] for line in game.lines]
    return Table(title, ["Line", "Hand", "Pays"], rows)


def _read(game: GameInput, denomination: float | None) -> "vp.Game":
    if isinstance(game, bytes | Upload):
        return vp.read_game(Upload("game", game) if isinstance(game, bytes) else game, denomination=denomination)
    return vp.game(DEFAULT_GAME if game is None else game, denomination=denomination)


def _with_royals(game: "vp.Game", options: Options) -> tuple["vp.Game", list[str]]:
    """The game with the royals that the request adds or raises, and a clause for each."""
    changes = []
    if (royal := options.get("royal")) is not None:
        if isinstance(royal, str) and re.fullmatch(r"\d{1,3}(,\d{3})+(\.\d+)?", royal.strip()):
            royal = royal.replace(",", "")
        game = game.with_royal(royal)
        changes.append(f"a royal pays {pay_cell(FULL_BET * game.line('royal').pays).text}")
    if (text := options.get("suited_royal")) is not None:
        found = re.fullmatch(r"(\D{1,50}?)[\s=:]*(\d[\d,.]{0,20})", text.strip())
        if found is None:
            raise InputError("suited_royal", f"{shown(text)} is not suits and a pay per coin, such as hearts=2000.")
        game = game.with_suited_royal(found[1], found[2].replace(",", ""))
        changes.append(f"a {game.lines[0].title} pays {pay_cell(game.lines[0].pays).text} a coin")
    if (sequential := options.get("sequential")) is not None:
        game = game.with_sequential(sequential, options.get("reversible", False))
        pays = game.lines[0].pays
        changes.append(f"a {game.lines[0].title} pays {pay_cell(pays).text} a coin")
        if pays >= _SEQUENTIAL_IN_COINS:
            each = pay_cell(pays / FULL_BET).text
            caution(f"`sequential` is the pay for each coin. If {pay_cell(pays).text} is for all five, give {each}.")
    elif options.get("reversible"):
        raise InputError("reversible", "there is no sequential royal to reverse. Give its pay in `sequential`.")
    return game, changes


def usual_lines(game: "vp.Game") -> "vp.Game":
    """The game without royals that pay by suit or order, which belong to no family."""
    usual = [
        line for line in game.lines if not line.suits and line.kind not in ("sequential_royal", "reversible_royal")
    ]
    return replace(game, lines=tuple(usual)) if usual else game


def _pays_in_words(game: "vp.Game", *, is_plain: bool) -> str:
    """Bare numbers for a known family whose reading raised no question; else each with its line."""
    if is_plain and game.family:
        return f"{'-'.join(pay_cell(line.pays).text for line in game.lines)} (per coin)"
    return f"{', '.join(f'{line.title} {pay_cell(line.pays).text}' for line in game.lines)} (per coin)"
