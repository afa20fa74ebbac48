"""Indices: for each question of each cell, the whole count from which the other answer earns most."""

import functools
import itertools
from collections.abc import Iterator

import numpy as np

from houseedge.blackjack._model.cards import ACE
from houseedge.blackjack._model.rows import ACTIONS
from houseedge.blackjack._model.rules import Rules
from houseedge.blackjack._simulation.table import analysis_of
from houseedge.blackjack._tables.hands import NO_PLACE, Flags, Floats
from houseedge.blackjack.counting._best_bets import Prospects, best_bets, chosen_bets
from houseedge.blackjack.counting._bet_text import Steps
from houseedge.blackjack.counting._bets import Purpose
from houseedge.blackjack.counting._by_count import Stakes, Sums, blend, sums_by_count
from houseedge.blackjack.counting._decisions import solve_shoes
from houseedge.blackjack.counting._depth import decks_of
from houseedge.blackjack.counting._index import DECLINE, INSURANCE, INSURE, Index, Indices, upcard_of
from houseedge.blackjack.counting._questions import QUESTIONS, Questions, questions_at
from houseedge.blackjack.counting._shoes import Shoes
from houseedge.blackjack.counting._system import System

_LEAST_GAIN = 2e-8
"""In bets a round. An index that earns less at a flat bet is left out."""
_PASSES = 3
_USUAL_VARIANCE = 1.3


@functools.lru_cache(maxsize=8)
def fit(rules: Rules, system: System, cut: int, purpose: Purpose) -> Indices:
    """Every index, the one that earns most first."""
    shoes = Shoes(system, decks_of(rules), cut)
    questions = questions_at(rules)
    solved = solve_shoes(analysis_of(rules), shoes.tilted())
    stakes = _likely_stakes(shoes, solved.ev, purpose)
    found = list(_plays(questions, sums_by_count(shoes, stakes, solved.plays, len(questions.allowed)), shoes))
    if solved.insurance is not None:
        found += _insurance(sums_by_count(shoes, stakes, solved.insurance, 1), shoes)
    ranked = sorted(found, key=lambda index: -(index.gain or 0))
    return Indices(tuple(index for index in ranked if (index.gain or 0) >= 0), rules, system)


def _plays(questions: Questions, sums: Sums, shoes: Shoes) -> Iterator[Index]:
    answers = _best_answers(questions, sums.flat)
    cells = list(questions.owners)
    counts = shoes.counts
    is_solved = functools.cache(shoes.is_solved)
    for question in QUESTIONS:
        gains = [questions.gains(answers, question, worth) for worth in (sums.flat, sums.rough, sums.staked)]
        weights = [questions.summed(answers, question, weight) for weight in (sums.frequency, sums.unrounded)]
        instead = questions.instead(answers, question)
        first_places = questions.first_places(question)
        by_owner = answers[:, first_places, question] & (first_places != NO_PLACE)
        for last, owner in np.argwhere(by_owner[1:] != by_owner[:-1]).tolist():
            if is_solved(counts[last + 1]):
                cell = cells[owner]
                place = first_places[owner]
                says_yes = by_owner[:, owner]
                sides = [question if says_yes[level] else instead[level, place] for level in (last + 1, last)]
                above, below = (ACTIONS[side].value for side in sides)
                margin = Sums._make(figures[:, owner] for figures in (*gains, *weights))
                figures = _figures(margin, says_yes, questions.basic[place, question], last, shoes)
                yield Index(
                    cell.row.label, upcard_of(cell), above, counts[last + 1], below, case=cell.case.title, **figures
                )


def _insurance(sums: Sums, shoes: Shoes) -> Iterator[Index]:
    margin = Sums._make(figures.ravel() for figures in sums)
    insures = _best_step(margin.flat, np.array(False))
    first = int(insures.argmax())
    if insures[-1] and not insures[0] and shoes.is_solved(shoes.counts[first]):
        figures = _figures(margin, insures, False, first - 1, shoes)
        yield Index(INSURANCE, ACE, INSURE, shoes.counts[first], DECLINE, case="", **figures)


def _likely_stakes(shoes: Shoes, ev: Floats, purpose: Purpose) -> Stakes:
    """The bets that were given, or the best ramp for the edges of the mean shoes."""
    betting = purpose.betting
    counts = shoes.counts
    weights = blend(shoes, np.ones(len(counts)))
    frequency = weights.rough.sum(axis=1)
    edge = np.divide(weights.flat @ ev, frequency, out=np.zeros(len(counts)), where=frequency > 0)
    is_played = np.array([purpose.lowest_played is None or count >= purpose.lowest_played for count in counts])
    prospects = Prospects(frequency * is_played, edge, np.full(len(counts), _USUAL_VARIANCE))
    if isinstance(betting.bets, Steps):
        bets = np.array([betting.at(count) for count in counts])
    elif betting.aim == "limits":
        bets = chosen_bets(prospects, prospects, betting.bets, betting)
    else:
        bets = best_bets(prospects, betting.bets, betting.chip, betting.steps)
    bets = bets * is_played * [betting.spots_at(count) for count in counts] / betting.bets.least
    # SCORE is highest where the win, less the variance times the win over twice the variance, is.
    win = float(prospects.win(bets))
    return Stakes(bets, win / float(prospects.risked(bets)) / 2 if purpose.risk_averse and win > 0 else 0)


def _best_answers(questions: Questions, worth: Floats) -> Flags:
    """Each question in turn gets its best step, given the others. They bear on each other, so this is repeated."""
    answers = questions.answers((), range(len(worth)))
    for _, question in itertools.product(range(_PASSES), QUESTIONS):
        basic = questions.basic[questions.first_places(question), question]
        steps = _best_step(questions.gains(answers, question, worth), basic)
        answers[..., question] = steps[:, questions.owner[:, question]]
    return answers


def _best_step(gain: Floats, basic: Flags) -> Flags:
    """By count: the answers with one change, either way, that earn most; or basic's, if no change earns enough."""
    if len(gain) < 2:
        return np.broadcast_to(basic, gain.shape)
    below = gain.cumsum(axis=0)[:-1]
    total = gain.sum(axis=0)
    # By the last level before the change: first the steps from no to yes, and then those that fall from yes to no.
    earned = np.concatenate([total - below, below]) - basic * total
    falls, last = np.divmod(earned.argmax(axis=0), len(below))
    step = np.greater.outer(np.arange(len(gain)), last) != falls
    return np.where(earned.max(axis=0) > _LEAST_GAIN, step, basic)


def _figures(margin: Sums, says_yes: Flags, basic: bool, last: int, shoes: Shoes) -> dict[str, float | None]:
    """What an index earns, where its two plays break even, and the error of that. It begins after level ``last``.

    ``margin`` is, by count, what yes is worth beyond no, and how often it is asked.
    """
    gain = float(margin.staked @ (says_yes.astype(float) - basic))
    asked = np.flatnonzero(margin.frequency > 0)
    sides = np.concatenate([asked[asked <= last][-1:], asked[asked > last][:1]])
    if len(sides) < 2:  # On one side an earlier question always settles the hand.
        return {"gain": gain}
    low, high = margin.unrounded[sides] / margin.frequency[sides]
    before, after = margin.flat[sides] / margin.frequency[sides]
    if before * after >= 0:
        return {"gain": gain}
    slope = (after - before) / (high - low)
    correction = np.abs((margin.flat - margin.rough)[sides] / margin.frequency[sides]).mean() / abs(slope)
    return {"gain": gain, "break_even": float(low - before / slope), "error": float(correction + shoes.one_card())}
