"""A game from any text or file. JSON and TOML are read here, names in ``notation``, and tables in ``sheets``."""

import re
from decimal import Decimal
from pathlib import Path
from typing import Any

from houseedge._support.cautions import caution
from houseedge._support.errors import InputError, did_you_mean, shown
from houseedge._support.storage.decoding import decode_text, without_asides
from houseedge._support.storage.documents import load_document
from houseedge._support.storage.files import FilePath, Upload, check_size, read_bytes
from houseedge._support.storage.sheets import is_workbook
from houseedge.videopoker._paytables.amounts import Money, read_denomination
from houseedge.videopoker._paytables.assembly import UNNAMED, Entry, assemble
from houseedge.videopoker._paytables.columns import Scale
from houseedge.videopoker._paytables.gamenames import FORMS
from houseedge.videopoker._paytables.linenames import SOME_KICKER, meaning
from houseedge.videopoker._paytables.notation import is_table, named_game
from houseedge.videopoker._paytables.oddities import odd_lines
from houseedge.videopoker._paytables.paylines import FULL_BET, Hand, PayLine, check_name, read_pay
from houseedge.videopoker._paytables.paytable import FILE_VERSION, MOST_LINES, Game
from houseedge.videopoker._paytables.remarks import Remarks, assumption_note
from houseedge.videopoker._paytables.sheets import LIMITS, read_pairs, read_table

LONGEST_TEXT = 50_000

_GAME_KEYS = ("version", "name", "wild", "lines", "id", "note", "source")
_LINE_KEYS = ("name", "kind", "pays", "ranks", "kickers", "suits", "wilds", "short_pays", "note")
_OTHER_KEYS = {"hand": "name", **dict.fromkeys(("pay", "payout", "payouts", "payoff", "prize", "multiplier"), "pays")}
_JSON = re.compile(r'\{\s*["}]|\[\s*(\{|\[\s*")|\{.*\Z')
_TOML = re.compile(r"^[ \t]*(\[\[ *(game\.)?lines *\]\]|lines *=)", re.MULTILINE | re.IGNORECASE)


def game(text: str, *, denomination: Money | None = None) -> Game:
    """A game from an id, a name, a list of pays, or the text of a pay table.

    A short name means a real table. Nine pays are for Jacks or Better unless a family is named, and any other number
    finds its family. What had to be guessed is in the game's ``assumptions``, and raises a warning.
    ``denomination`` is a coin's value, for a table that has meters in money beside pays in coins.

    >>> game("9/6 JoB") == game("jacks-9-6") == game("800-50-25-9-6-4-3-2-1")
    True
    """
    if not isinstance(text, str):
        raise InputError("game", f"{shown(text)} is not text. {FORMS}")
    if len(text) > LONGEST_TEXT:
        raise InputError("game", f"the text is longer than the limit of {LONGEST_TEXT:,} characters.")
    if is_table(text):
        return parse_game(text.encode(errors="replace"), "game", denomination)
    remarks = Remarks()
    return _finished(named_game(text, _scale(denomination), remarks), remarks)


def as_game(given: Game | str) -> Game:
    """The argument of a public function that takes a game or its text."""
    if isinstance(given, Path):
        raise InputError("game", f"{shown(str(given))} is a path. Open it with read_game.")
    if not isinstance(given, Game | str):
        raise InputError("game", f"{shown(given)} is not a Game or its text. {FORMS}")
    return given if isinstance(given, Game) else game(given)


def read_game(path: FilePath | Upload, *, denomination: Money | None = None) -> Game:
    """A game from a JSON or TOML definition, or from a CSV, text or xlsx table of line names and pays.

    ``denomination`` is a coin's value, for a table that has meters in money beside pays in coins.
    """
    if isinstance(path, Upload):
        return parse_game(path.data, path.name, denomination)
    if not isinstance(path, str) and not hasattr(path, "__fspath__"):
        raise InputError("path", f"{shown(path)} is not the path of a file.")
    return parse_game(read_bytes(path, LIMITS.size), str(Path(path)), denomination)


def parse_game(data: bytes, source: str, denomination: Money | None = None) -> Game:
    """A game from a file's contents, whose kind is told from them. ``source`` names the file in messages."""
    check_size(source, len(data), LIMITS.size)
    scale = _scale(denomination)
    remarks = Remarks()
    try:
        table = _parse(data, source, scale, remarks)
    except InputError as error:
        raise (error if error.field in (source, "denomination") else InputError(source, str(error))) from None
    return _finished(table.renamed() if table.name == UNNAMED else table, remarks)


def _scale(denomination: Money | None) -> Scale:
    return Scale(denomination=None if denomination is None else read_denomination(denomination))


def _finished(table: Game, remarks: Remarks) -> Game:
    table = remarks.attached_to(table)
    for clause in table.assumptions:
        caution(assumption_note(clause))
    for sentence in odd_lines(table):
        caution(sentence)
    return table


def _parse(data: bytes, source: str, scale: Scale, remarks: Remarks) -> Game:
    if is_workbook(data):
        return read_table(data, source, scale, remarks)
    text = without_asides(decode_text(data, source)).strip()
    if not text:
        raise InputError(source, "is empty.")
    if _JSON.match(text):
        return _from_document(load_document(text, "JSON", source, Decimal), source, scale, remarks)
    if _TOML.search(text):
        return _from_document(load_document(text, "TOML", source, Decimal), source, scale, remarks)
    is_one_name = "\n" not in text or not any(map(str.isalpha, text))
    if is_one_name and len(text) <= LONGEST_TEXT and not is_table(text):
        return named_game(text, scale, remarks)
    return read_table(data, source, scale, remarks)


def _from_document(document: Any, source: str, scale: Scale, remarks: Remarks) -> Game:
    if isinstance(document, list):
        if pairs := _listed_names_and_pays(document):
            return read_pairs(pairs, scale, remarks)
        document = {"lines": document}
    document = document.get("inputs", document)  # What a report's JSON prints holds the game too.
    for wrapper in ("pay_table", "game"):
        if isinstance(document, dict) and isinstance(document.get(wrapper), dict):
            document = document[wrapper]
    if isinstance(document, dict) and (pairs := _names_and_pays(document)):
        return read_pairs(pairs, scale, remarks)
    fields = _fields(document, _GAME_KEYS, "the game")
    if fields.get("version", FILE_VERSION) not in (FILE_VERSION, str(FILE_VERSION)):
        version = shown(fields["version"])
        raise InputError(source, f"is of version {version}, and this houseedge reads version {FILE_VERSION}.")
    lines = fields.get("lines")
    if not isinstance(lines, list) or not 1 <= len(lines) <= MOST_LINES:
        raise InputError(source, f"needs 'lines': a list of 1 to {MOST_LINES} lines, each with name, kind and pays.")
    entries = [_entry(_fields(line, _LINE_KEYS, f"line {number}"), number) for number, line in enumerate(lines, 1)]
    wild = fields.get("wild")
    name = fields.get("name", UNNAMED)
    check_name("game name", name)
    return assemble(name, wild, [], entries, remarks)


def _names_and_pays(document: dict[str, Any]) -> dict[str, list[str]]:
    """The rows of an object that maps hands to pays, at its top or under one key; none if it is no such object."""

    def hand_name(key: str) -> str:
        return re.sub("(?<=[a-z])(?=[A-Z][a-z]|[A-Z]{2})|(?<=OfA)", " ", key)  # As in fourOfAKind.

    for table in (document, *document.values()):
        if isinstance(table, dict) and len(table) <= LIMITS.rows and any(meaning(hand_name(key)) for key in table):
            settings = {"game" if key == "name" else key: document[key] for key in ("name", "wild") if key in document}
            lines = {hand_name(key): value for key, value in table.items() if key not in ("name", "wild")}
            return {key: _cells(value) for key, value in (settings | lines).items()}
    return {}


def _listed_names_and_pays(items: list[Any]) -> dict[str, list[str]]:
    """The rows of a list in which each item is just a hand and its pay, and each hand is different; else none."""
    pairs = {}
    for item in items[: LIMITS.rows]:
        name, *pays = (list(item.values()) if isinstance(item, dict) else _cells(item)) or [""]
        if len(pays) == 1 and meaning(str(name)) and (isinstance(item, list) or "kind" not in item):
            pairs[name] = _cells(pays[0])
    return pairs if len(pairs) == len(items) else {}


def _cells(value: Any) -> list[str]:
    return [str(item) for item in (value if isinstance(value, list) else [value])]


def _fields(item: Any, keys: tuple[str, ...], what: str) -> dict[str, Any]:
    """An object's values by key. An unknown key is refused: a misspelt one would change the game unseen."""
    if not isinstance(item, dict):
        raise InputError(what, f"{shown(item)} is not an object with the keys {', '.join(keys)}.")
    fields = {}
    for written, value in item.items():
        key = written.strip().lower()
        key = _OTHER_KEYS.get(key, key)
        if value is None:
            continue
        if key not in keys or key in fields:
            raise InputError(
                what, f"{shown(written)} is not one of the keys {', '.join(keys)}.{did_you_mean(key, keys)}"
            )
        fields[key] = value
    return fields


def _entry(fields: dict[str, Any], number: int) -> Entry:
    where = f"line {number}"
    name = fields.get("name", fields.get("kind"))
    if name is None or "pays" not in fields:
        raise InputError(where, f"it has no {'name' if name is None else 'pays'}.")
    hand = {key: fields[key] for key in Hand._fields if fields.get(key, "") not in ("", [])}
    if isinstance(hand.get("kind"), str):
        hand["kind"] = re.sub(r"[\s-]+", "_", hand["kind"].strip().lower())
    elif "kind" not in hand:
        if not (said := meaning(str(name))):
            raise InputError(where, f"{shown(name)} is not a known hand, so it needs a kind.")
        hand = said._asdict() | hand
    some_kicker = hand.get("kickers") == SOME_KICKER
    if some_kicker:
        del hand["kickers"]
    pays = fields["pays"]
    short = fields.get("short_pays", ())
    if isinstance(pays, list):
        if len(pays) != FULL_BET:
            raise InputError(where, f"give one pay, or five for one to five coins, not {len(pays)}.")
        totals = [read_pay(where, pay) for pay in pays]
        rising = totals if totals[0] <= totals[-1] else totals[::-1]
        *short, pays = (total / bet for bet, total in enumerate(rising, 1))
    if not isinstance(short, list | tuple):
        raise InputError(where, f"short_pays is {shown(short)}, not a list of four pays.")
    line = PayLine(name, pays=pays, short_pays=tuple(short), **hand)
    return Entry(line, "kind" not in fields, some_kicker)
