"""The one error for bad input, and the checks that most inputs need."""

import difflib
import math
import numbers
from collections.abc import Iterable


class InputError(ValueError):
    """Input that cannot be used. The message names the cause and what is allowed; ``field`` names the input."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(field, message)
        self.field = field
        self.message = message

    def __str__(self) -> str:
        return f"{self.field}: {self.message}"


def shown(value: object) -> str:
    """A user's value, quoted and cut short, fit to stand in a message."""
    huge = isinstance(value, int) and value.bit_length() > 200  # Python refuses to print a long enough integer.
    text = "a huge number" if huge else repr(value)
    return text if len(text) <= 60 else f"{text[:57]}..."


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known word, with a space before it, or nothing if none is near."""
    spellings = {name.lower(): name for name in known}
    near = difflib.get_close_matches(word.lower()[:60], spellings, n=1, cutoff=0.6)
    return f" Did you mean {spellings[near[0]]}?" if near else ""


def one_of(field: str, value: object, allowed: Iterable[str]) -> str:
    """The value, if it is one of the allowed words."""
    words = list(allowed)
    if not isinstance(value, str) or value not in words:
        hint = did_you_mean(value, words) if isinstance(value, str) else ""
        raise InputError(field, f"{shown(value)} is not one of {', '.join(words)}.{hint}")
    return value


def whole_number(field: str, value: object, low: int, high: int) -> int:
    """The value as an int, if it is a whole number from low to high."""
    if isinstance(value, bool) or not isinstance(value, numbers.Integral) or not low <= int(value) <= high:
        raise InputError(field, f"{shown(value)} is not a whole number from {low:,} to {high:,}.")
    return int(value)


def real_number(field: str, value: object, low: float, high: float) -> float:
    """The value as a float, if it is a number from low to high."""
    try:
        number = float(value) if isinstance(value, numbers.Real) and not isinstance(value, bool) else math.nan
    except OverflowError:
        number = math.inf
    if not low <= number <= high:
        raise InputError(field, f"{shown(value)} is not a number from {low:,.15g} to {high:,.15g}.")
    return number
