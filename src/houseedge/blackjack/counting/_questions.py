"""A table's strategy as answers to the questions of ``_asking``, in arrays. Indices change them count by count.

A *place* is a column of the chart, an occasion and a row at which some hand has a choice. *Answers* are by count,
place and question.
"""

import functools
from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from houseedge.blackjack._exact.analysis import Analysis
from houseedge.blackjack._model.rows import ACTIONS, HIT, ROWS, STAND, Action, ChartCell, Column
from houseedge.blackjack._model.rules import Rules
from houseedge.blackjack._simulation.table import analysis_of
from houseedge.blackjack._tables import strategy
from houseedge.blackjack._tables.hands import NO_PLACE, Bytes, Flags, Floats, Ints
from houseedge.blackjack.counting import _asking
from houseedge.blackjack.counting._index import INSURANCE, Index, answer_of, cell_of, question_of

QUESTIONS = tuple(ACTIONS.index(action) for action in reversed(_asking.QUESTIONS))
"""Each as its action's number, from the last that is asked to the first."""


class Questions:
    """Basic strategy's answers at one table. Get one from ``questions_at``."""

    def __init__(self, fresh: Analysis) -> None:
        self._chart, self._layout, self._basic_plays, _ = fresh.basic
        layout = self._layout
        by_column = strategy.showings_by_column(fresh.compiled)
        exists = np.zeros(layout.shape, np.bool_)
        exists.flat[layout.place[layout.place != NO_PLACE]] = True
        allowed = layout.allowed[[showings[0] for showings in by_column]]
        has_choice = exists & (allowed.sum(axis=-1) > 1)
        numbers = np.where(has_choice, has_choice.cumsum().reshape(has_choice.shape) - 1, NO_PLACE)
        self.place_of: Ints = np.full(self._basic_plays.shape, NO_PLACE)
        """By showing, occasion and row."""
        for column, showings in enumerate(by_column):
            self.place_of[showings] = numbers[column]

        self.allowed: Flags = allowed[has_choice]
        """By place and action. Where a hand cannot hit, whether to stand is no question."""
        self.allowed[:, STAND] = self.allowed[:, HIT]
        self.basic: Flags = np.zeros_like(self.allowed)
        self.owner: Ints = np.full(self.allowed.shape, NO_PLACE)
        """By place and question: the widest cell whose index it goes by, as a number in ``owners``."""
        self.owners: dict[ChartCell, int] = {}
        self._governed: defaultdict[tuple[ChartCell, int], list[int]] = defaultdict(list)
        self._ask_the_chart(np.argwhere(has_choice).tolist(), strategy.columns_at(fresh.rules))

    def _ask_the_chart(self, places: list[list[int]], columns: Sequence[Column]) -> None:
        governing = functools.cache(functools.partial(_asking.governing, self._chart))
        says_yes = functools.cache(functools.partial(_asking.says_yes, self._chart))
        for place, (column, occasion, row) in enumerate(places):
            cell = ChartCell(ROWS[row], columns[column], self._layout.occasions[occasion].case)
            for question in (each for each in QUESTIONS if self.allowed[place, each]):
                cells = governing(cell, ACTIONS[question])
                self.basic[place, question] = says_yes(cell, ACTIONS[question])
                self.owner[place, question] = self.owners.setdefault(cells[-1], len(self.owners))
                for each in cells:
                    self._governed[each, question].append(place)

    def answers(self, indices: Iterable[Index], counts: Sequence[int]) -> Flags:
        """The answers at these counts. The index of a narrower cell overrules that of a wider one."""
        answers = np.tile(self.basic, (len(counts), 1, 1))
        for index in sorted((index for index in indices if index.row != INSURANCE), key=self._narrowness):
            question = ACTIONS.index(Action(question_of(index)))
            places = self._governed.get((cell_of(index), question), [])
            answers[:, places, question] = np.array([[answer_of(index, count)] for count in counts])
        return answers

    def _narrowness(self, index: Index) -> int:
        return len(_asking.governing(self._chart, cell_of(index), Action(question_of(index))))

    def plays(self, answers: Flags, questions: Sequence[int] = QUESTIONS) -> Bytes:
        """By count and place: the action, when just these questions are asked."""
        plays = np.tile(np.where(self.allowed[:, HIT], HIT, STAND).astype(np.uint8), (len(answers), 1))
        for question in questions:
            plays[answers[..., question] & self.allowed[:, question]] = question
        return plays

    def table(self, plays: Bytes) -> Bytes:
        """The strategy table for one count's plays."""
        everywhere = np.where(self.place_of == NO_PLACE, self._basic_plays, plays[self.place_of])
        return strategy.table_of(everywhere, self._layout)

    def instead(self, answers: Flags, question: int) -> Bytes:
        """The plays when this question and those before it are answered no."""
        return self.plays(answers, QUESTIONS[: QUESTIONS.index(question)])

    def gains(self, answers: Flags, question: int, worth: Floats) -> Floats:
        """By count and owner: what yes is worth beyond no. ``worth`` is by count, place and action."""
        otherwise = np.take_along_axis(worth, self.instead(answers, question)[..., None], axis=-1)[..., 0]
        return self.summed(answers, question, worth[..., question] - otherwise)

    def summed(self, answers: Flags, question: int, figures: Floats) -> Floats:
        """By count and owner: the sum of figures over the places at which play gets as far as this question."""
        earlier = list(QUESTIONS[QUESTIONS.index(question) + 1 :])
        is_asked = ~(answers[..., earlier] & self.allowed[:, earlier]).any(axis=-1)
        may_be_asked = self.allowed[:, question]
        owner = self.owner[may_be_asked, question]
        amounts = (figures * is_asked)[:, may_be_asked]
        return np.array([np.bincount(owner, at_count, len(self.owners)) for at_count in amounts], np.float64)

    def first_places(self, question: int) -> Ints:
        """By owner: the first place that goes by it for this question, or NO_PLACE."""
        places = np.flatnonzero(self.allowed[:, question])
        owners, firsts = np.unique(self.owner[places, question], return_index=True)
        found = np.full(len(self.owners), NO_PLACE)
        found[owners] = places[firsts]
        return found

    def idle(self, indices: Sequence[Index], counts: Sequence[int]) -> list[Index]:
        """The indices without which every hand would be played the same at these counts."""
        by_total = defaultdict(list)
        for index in (index for index in indices if index.row != INSURANCE):
            by_total[index.upcard, cell_of(index).row.as_total].append(index)

        def changes_play(index: Index) -> bool:
            if index.row == INSURANCE:
                return index.index <= counts[-1]
            kin = by_total[index.upcard, cell_of(index).row.as_total]
            # Play changes only where some index begins.
            edges = sorted({counts[0], *(each.index for each in kin if each.index in counts)})
            others = [each for each in kin if each is not index]
            with_it, without = (self.plays(self.answers(some, edges)) for some in (kin, others))
            return not np.array_equal(with_it, without)

        return [index for index in indices if not changes_play(index)]


@functools.lru_cache(maxsize=4)
def questions_at(rules: Rules) -> Questions:
    """Those of the table's basic chart. They are shared: never write to them."""
    return Questions(analysis_of(rules))
