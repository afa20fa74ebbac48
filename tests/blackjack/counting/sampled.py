"""The slow, obvious way to find where an index breaks even: deal real shoes to random depths, and solve each."""

import numpy as np

from houseedge.blackjack._exact.odds import Odds
from houseedge.blackjack._exact.optimal import every_hand, every_hand_under
from houseedge.blackjack._model.rows import ACTIONS, ROW_INDEX, ROWS, read_row
from houseedge.blackjack._model.shoe import Shoe
from houseedge.blackjack._simulation.table import analysis_of
from houseedge.blackjack._tables import hands
from houseedge.blackjack._tables.hands import NO_PLACE
from houseedge.blackjack.counting._questions import questions_at

ONE_DECK = np.array([4] * 9 + [16])
BATCHES = 20


def shoes(decks, cut, number, seed):
    """The cards left before a round: the first comes off the top, and a round takes about 5.4 cards."""
    random = np.random.default_rng(seed)
    for _ in range(number):
        depth = max(0, round(random.uniform(-2.7, cut)))
        yield decks * ONE_DECK - random.multivariate_hypergeometric(decks * ONE_DECK, depth * (depth > 2))


def count_after(system, decks, left):
    """Unrounded, for any number of rows of cards left."""
    running = system.first_count(decks) + (decks * ONE_DECK - left) @ np.array(system.tags)
    return running * 52 / np.maximum(left.sum(axis=-1), 1) if system.balanced else running


def break_evens(found, chosen, cut, number, seed=1, window=3):
    """For each chosen index of those found: where a line through the gains near it crosses 0, and the standard error.

    The window is in counts. Later decisions follow all the indices.
    """
    rules, system = found.rules, found.system
    fresh, counts = analysis_of(rules), range(-100, 101)
    questions = questions_at(rules)
    plays = questions.plays(questions.answers(found, counts))
    by_row = np.where(questions.place_of == NO_PLACE, 0, plays[:, questions.place_of])
    reached = fresh.odds.reach(fresh.table("basic"), fresh.odds.only(0))
    sums = np.zeros((len(chosen), BATCHES, 5))
    for serial, left in enumerate(shoes(rules.decks, cut, number, seed)):
        odds, solved = Odds(rules, Shoe(tuple(left.tolist()))), {}
        for at, index in enumerate(chosen):
            up = index.upcard - 1
            undoubled = (reached.state == 0) & (reached.orders[:, up] > 0)
            hand, orders = reached.hand[undoubled], reached.orders[undoubled, up]
            place = fresh.basic.layout.place[0, hand]
            keep = hands.SIZE[hand] == 2 if index.row == "insurance" else decided_by(index, by_row, counts, place)
            hand, orders = hand[keep], orders[keep]
            x = count_after(system, rules.decks, left - hands.COMPOSITION[hand, :10] - np.eye(10)[up])
            x -= index.break_even
            near = orders * (abs(x) < window)
            if not near.any():
                continue
            if (key := (up, index.index)) not in solved:
                table = questions.table(plays[counts.index(index.index)])
                solved[key] = worths_of(odds, up, table, splits=any("split" in str(i) for i in chosen))
            worth, mass, natural = solved[key]
            if index.row == "insurance":
                gain = natural - (mass - natural) / 2
            else:
                gain = worth[:, ACTIONS.index(index.action)] - worth[:, ACTIONS.index(index.below)]
            weight, gain = near * mass[hand], near * gain[hand]
            sums[at, serial % BATCHES] += weight.sum(), weight @ x, weight @ x**2, gain.sum(), gain @ x

    def crossing(totals):
        weight, x, xx, y, xy = np.moveaxis(totals, -1, 0)
        return x / weight - y / weight * (weight * xx - x * x) / (weight * xy - x * y)

    without_each = crossing(sums.sum(axis=1, keepdims=True) - sums)
    values = crossing(sums.sum(axis=1)) + [index.break_even for index in chosen]
    return values, without_each.std(axis=1) * np.sqrt(BATCHES - 1)


def decided_by(index, plays, counts, place):
    (occasion, row), level = np.divmod(place, len(ROWS)), counts.index(index.index)
    before, after = (plays[each, index.upcard - 1, occasion, row] for each in (level - 1, level))
    return (row == ROW_INDEX[read_row(index.row)]) & (before != after)


def worths_of(odds, upcard, table, splits):
    """By unsplit hand that has not doubled."""
    gains = odds.gains(odds.reach(table, odds.only(slice(1, None), upcard))) if splits else None
    every, item_of = every_hand_under(odds, table), every_hand(odds.compiled).item_of
    every = every._replace(settled=np.full_like(every.settled, 1 << upcard))
    valued = odds.value(every, item_of, len(every.hand), gains=gains).against(upcard)
    return valued.worth[item_of[0]], valued.mass[item_of[0]], valued.natural[item_of[0]]
