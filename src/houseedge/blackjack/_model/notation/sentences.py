"""One clause in words: the fewest phrases and tokens that use up all of it, each with any "no" that it holds."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from houseedge._support.cautions import caution
from houseedge._support.errors import InputError, shown
from houseedge.blackjack._model.notation import refusals
from houseedge.blackjack._model.notation.phrasebook import PHRASES, Phrase
from houseedge.blackjack._model.notation.statements import Statement
from houseedge.blackjack._model.notation.tokens import read_token, read_tokens
from houseedge.blackjack._model.notation.vocabulary import AND, NO, OR, plain_words, respelt

_LONGEST_PHRASE = 14
"""In words."""
PERMITTING = re.compile(r"\b(allow\w*|permitted|offered|available|may|can)\b(?! not|'t)")


class _Part(NamedTuple):
    """Neighbouring words that say one thing."""

    words: Sequence[str]
    statements: list[Statement]
    passed_over: bool = False


def read_sentence(clause: str, answer: bool | None) -> list[Statement]:
    """What a lower-case clause says. ``answer`` is the yes or no that followed it, which is about its last rule."""
    words = plain_words(clause)
    parts = _fewest_parts(words, answer)
    if parts is None:
        suggestion = respelt(words, lambda others: _fewest_parts(others, answer) is not None)
        raise refusals.of_clause(clause, words, words[_first_unknown(words) :] or words[-1:], suggestion)
    if _is_answer_unclear(parts, answer) or _is_list_unclear(parts, clause):
        raise refusals.unclear_no(clause)
    for part in parts:
        if part.passed_over:
            caution(f"{shown(' '.join(part.words))} was passed over: it is no rule of play, and changes no figure.")
    statements = [statement for part in parts for statement in part.statements]
    return _without_glosses(statements) if "(" in clause else statements


def _without_glosses(statements: Sequence[Statement]) -> list[Statement]:
    """In "no double after split (DAS)" the rule is named twice, and denied once."""
    denied = {(each.field, each.value) for each in statements if each.denied}
    return [each for each in statements if each.denied or (each.field, each.value) not in denied]


def _is_answer_unclear(parts: Sequence[_Part], answer: bool | None) -> bool:
    """As in "DAS no LS yes", or in "DAS and RSA not allowed"."""
    if answer is None or len(parts) < 2:
        return False
    is_list = not answer and parts[-1].words[0] in (AND, OR)
    return is_list or any(part.words[0] == NO for part in parts[1:])


def _is_list_unclear(parts: Sequence[_Part], clause: str) -> bool:
    """Whether a rule may share an earlier "no": in "no DAS and surrender", or at the end of "no DAS, RSA or LS"."""
    if PERMITTING.search(clause):
        return False
    for place, part in enumerate(parts[1:], 1):
        follows_a_no = any(NO in earlier.words for earlier in parts[:place])
        may_share = part.words[0] == (AND if follows_a_no else OR)
        if may_share and NO not in part.words and any(each.permits for each in part.statements):
            return True
    return False


def _fewest_parts(words: Sequence[str], answer: bool | None) -> list[_Part] | None:
    return _parts_up_to(words, answer).get(len(words))


def _first_unknown(words: Sequence[str]) -> int:
    return max(_parts_up_to(words, None))


def _parts_up_to(words: Sequence[str], answer: bool | None) -> dict[int, list[_Part]]:
    """For each place that can be reached, the fewest parts that reach it. Of equals, earlier parts are longer."""
    best: dict[int, list[_Part]] = {0: []}
    for start in range(len(words)):
        if start not in best:
            continue
        # "No DAS or surrender" denies both.
        carried = words[start] == OR and NO in words[:start]
        for end in range(start + 1, min(start + _LONGEST_PHRASE, len(words)) + 1):
            if end in best and len(best[end]) <= len(best[start]):
                continue
            span = words[start:end]
            answered_no = answer is False and end == len(words)
            denied = (NO in span or carried) != answered_no  # "No DAS: no" allows it.
            if span[-1] not in (NO, AND, OR) and (part := _read_part(span, denied)):
                best[end] = [*best[start], part]
    return best


def _read_part(span: Sequence[str], denied: bool) -> _Part | None:
    core = " ".join(word for word in span if word not in (NO, AND, OR))
    for phrase in PHRASES:
        if match := re.fullmatch(phrase.pattern, core):
            return _part_of_phrase(phrase, match, span, denied)
    if token := read_token(core):
        return _Part(span, [token._replace(words=_as_said(core, denied), denied=denied)])
    if " " not in core and not denied and (tokens := read_tokens(core)):
        return _Part(span, tokens)
    return None


def _part_of_phrase(phrase: Phrase, match: re.Match[str], span: Sequence[str], denied: bool) -> _Part | None:
    if phrase.problem:
        raise InputError("rules", f"{shown(' '.join(span))} {phrase.problem}")
    said = _as_said(match[0], denied)
    if denied and phrase.if_denied is not None:
        return _Part(span, _statements(phrase.if_denied, said), phrase.passed_over)
    if phrase.tokens is None or (denied and not phrase.tokens):
        return None
    tokens = phrase.tokens(match) if callable(phrase.tokens) else match.expand(phrase.tokens)
    statements = [
        each._replace(denied=denied, loose=phrase.loose or bool(phrase.assumption), assumption=phrase.assumption)
        for each in _statements(tokens, said)
    ]
    return _Part(span, statements, phrase.passed_over) if statements or not tokens else None


def _statements(tokens: str, said: str) -> list[Statement]:
    return [each._replace(words=said) for each in read_tokens(tokens.lower()) or ()]


def _as_said(core: str, denied: bool) -> str:
    return f"no {core}" if denied else core
