"""A text cut at its punctuation, so that a "no" stays with the rule that it belongs to."""

import contextlib
import re
import unicodedata
from collections.abc import Iterator

from houseedge._support.cautions import caution, collected
from houseedge._support.errors import InputError, shown
from houseedge.blackjack._model.notation import refusals
from houseedge.blackjack._model.notation.sentences import PERMITTING, read_sentence
from houseedge.blackjack._model.notation.statements import GAME, Statement
from houseedge.blackjack._model.notation.tokens import read_tokens, words_in

_BULLET = re.compile(r"^[ \t]*\d\d?[.)][ \t]+(?=[a-z])", re.MULTILINE)
_COMMA_IN_NUMBERS = re.compile(r"(?:(?<=[89])|(?<=10)), ?(?=(?:and |or )?(?:9|1[01])\b(?![ -]?d|:))")
"""As in "double on 9, 10 or 11". It and the next two are commas that do not end a clause."""
_COMMA_IN_CLAUSE = re.compile(r",(?= *(?:except|including|for a total|making)\b)")
_COMMA_IN_MONEY = re.compile(r"(?<=\d),(?=\d{3}\b)")
_ROW_OF_TWO = re.compile(r"^\|?([^,;|\n]+)(?:[,;]| *\| *)(yes|no|true|false|\d{1,4})[ |\r]*$", re.MULTILINE)
"""A name and its value, as a spreadsheet saves them."""
_BREAK = re.compile(r"[,;|\n\r•·!]|\.(?!\d)(?<!\bvs\.)(?<!\bmax\.)(?=\s|$)|\bbut\b(?! once| tens| 10s)")
_COLON = re.compile(r"(?<!\d)[:=]|[:=](?! ?\d)")
_YES = "yes|true"
_NO = "no|false|none|null|never"
_ANSWER = re.compile(
    rf"""
      [:=]["'\s]*(?:(?P<short_yes>y|on)|n|off|{_NO}) (?=\W*$ | \s[^:=]*[a-z]\w*["']?\s*[:=])
    | \b(?P<yes>{_YES})\b
    | \b(?:{_NO}) (?=\W*$)
    | \b(?:not\ (?:allowed|permitted|offered|available)|prohibited|forbidden|disallowed|unavailable)\b
      (?!\ (?:to|on|after|against)\b)
    """,
    re.VERBOSE,
)
_LABEL = re.compile(
    r"((table|house|game) )?(rules?|game|table|variant)|dealer|soft 17|doubl(e|es|ing)( down| on)?|split(s|ting)?"
    r"|aces|surrender( rule)?|hole card|(dealer )?peeks?|(number of )?decks|shoe"
)
"""What may stand before a colon and adds nothing to what follows it, if that is a rule."""
_WORDS_ONLY = re.compile(r"pays\b|\(")
"""Tokens would give "5-card Charlie pays 2:1" to a natural, and see two rules in "no double after split (DAS)"."""
_NO_BEFORE_A_SLASH = re.compile(r"\s*no [a-z ]+/[a-z ]+")
"""A whole clause such as "no DAS/RSA", whose slash may be an "and". Between more rules it only parts them."""
_NO_BEFORE_A_LIST = re.compile(r"(?=\b(no [a-z ]+[,/]([a-z ]+)[,/]([a-z ]+))(?:[,/;.\r\n]|$))")
"""As in "no DAS, RSA, LS": the whole, and the two rules after the first. It looks ahead so that matches may overlap."""
_NEVER_DENIED = ("decks", "blackjack_pays", GAME)
"""After one of these and a colon, as in "6 decks: no DAS", a "no" can only be for what follows."""


def statements_in(text: str) -> Iterator[Statement]:
    """All that a text says of the rules."""
    plain = unicodedata.normalize("NFKC", text).lower()
    plain = re.sub("[‐–—−]", "-", plain).replace("’", "'").replace("_", " ")
    plain = _COMMA_IN_MONEY.sub("", _BULLET.sub("", plain))
    plain = _ROW_OF_TWO.sub(r"\1 \2", _COMMA_IN_NUMBERS.sub(" ", plain))
    plain = _COMMA_IN_CLAUSE.sub(" ", plain)
    if refusal := refusals.of_file_name(plain) or refusals.of_signs(plain):
        raise refusal
    for clause in _BREAK.split(plain):
        start = 0
        for answer in _ANSWER.finditer(clause):
            is_yes = bool(answer["yes"] or answer["short_yes"])
            subject = clause[start : answer.start()]
            if not words_in(subject):
                raise refusals.stray_answer(answer[0].strip(":= "))
            yield from _read(subject, answer=is_yes)
            start = answer.end()
        yield from _read_unanswered(clause[start:])
    for whole, *later in _NO_BEFORE_A_LIST.findall(plain):
        if all(map(_only_names_a_play, later)):
            caution(f'In {shown(whole.strip())} only the first rule was read as barred. If not, give each a "no".')


def _only_names_a_play(clause: str) -> bool:
    """Whether it is a bare noun such as "surrender", which might share an earlier "no"."""
    if PERMITTING.search(clause):
        return False
    with collected(), contextlib.suppress(InputError):  # The clause has had its own warnings.
        statements = _read(clause)
        return bool(statements) and all(each.permits for each in statements)
    return False


def _read_unanswered(clause: str) -> list[Statement]:
    label, *rest = _COLON.split(clause, maxsplit=1)
    if not rest:
        statements = _read(clause)
        if _NO_BEFORE_A_SLASH.fullmatch(clause) and statements and statements[-1].permits:
            caution(f'In {shown(clause.strip())} the second rule was read as allowed. If not, give it its own "no".')
        return statements
    if words_in(label) == ["no"]:
        raise refusals.stray_answer("no")
    if _LABEL.fullmatch(" ".join(words_in(label))):
        try:
            return _read(rest[0]) or _read(clause)
        except InputError:
            return _read(clause)
    if words_in(rest[0])[:1] == ["no"] and any(each.field not in _NEVER_DENIED for each in _read(label)[-1:]):
        raise refusals.unclear_no(clause)
    return _read(clause)


def _read(clause: str, answer: bool | None = None) -> list[Statement]:
    if answer is None and not _WORDS_ONLY.search(clause) and (tokens := read_tokens(clause)) is not None:
        return tokens
    return read_sentence(clause, answer)
