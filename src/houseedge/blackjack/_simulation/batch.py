"""The batch: one record that holds all that the kernel reads and writes, for many shoes that are dealt side by side.

Each shoe has a *lane*. With one record, every table is at a fixed distance from one pointer, and no call has arrays
to pass or to count references to.
"""

import mmap
from typing import Any

import numpy as np

from houseedge.blackjack._model.settlement import RESULTS
from houseedge.blackjack._model.shoe import MOST_CARDS
from houseedge.blackjack._simulation.limits import MOST_COUNTS, MOST_SEATS

Batch = Any
"""A record of type BATCH, whose fields kernels reach as attributes."""
Number = Any
"""An integer in a kernel, whose width and sign are chosen for vector registers and to spare checks on indices."""

LANE_BITS = 6
LANES = 1 << LANE_BITS
"""As many as a word has bits."""
GENERATORS = LANES // 4

RANK_OF = np.array([*range(10), 6])
"""By kind of card. The kinds are the ten ranks from the ace, and then the red seven, which one count tells apart."""
KINDS = len(RANK_OF)
RED_SEVEN = 10
ROW = 16
"""The entries in a row of a table by kind. A card takes four bits, so two cards are the first * ROW + the second."""
CARD = ROW - 1
"""The mask for the last of several cards."""
NO_CARD = KINDS
"""A kind that has no pips and no tag."""
MOST_SPOTS = 2 * MOST_SEATS
"""A *spot* is dealt one hand. A seat has one, or two at Switch."""
LONGEST_ROUND = 1280
"""More cards than 56 hands of 21 and the dealer can take."""

ENDINGS = 512
SPLITS = ENDINGS
"""A hand's *steps*: those below ENDINGS are finished, SPLITS is a pair to split, and those above take a card."""
DECISIONS = 2 << 14
"""From here on, a step leads to another by the count."""
TOSSES = 3 << 14
"""From here on, a step leads to another by whether a card keeps the hand's suit."""
STEPS = 4 << 14
MOST_CHOICES = 1 << 20

SHOWINGS = 64
# A hand's *column* is the number of what the dealer shows, plus the start of one of these blocks if it is in one.
PEEKED_NATURAL = SHOWINGS
FIRST_SPLIT_HAND = 2 * SHOWINGS
OTHER_SPLIT_HAND = 3 * SHOWINGS
COLUMNS = 4 * SHOWINGS
SWAPPED_21 = ROW * ROW - 1
"""In place of two cards: an ace and a ten that a swap has brought together."""

MOST_OUTCOMES = 1 << 20
"""For outcomes, see ``payoffs``."""
MOST_USUAL = 32
"""The *usual* outcomes are those of one hand in flat play. They are so few that all lanes count each at once."""
MOST_ENTRIES = 1 << 22
"""An *entry* is an outcome, plus its level of the count times the number of outcomes."""
NO_ENTRY = 0
"""What fills out a list of entries. No round comes to it, since it stands for a loss with no stake."""
ROUND_BITS = 24
"""A packed sum is a net result shifted by this, plus a number of rounds."""
LOG_ROWS = 1 << 18
"""The log has a row for each seat of each round, with these columns."""
LOG_SHOE, LOG_ENTRY, LOG_CARDS_OUT, LOG_RUNNING, LOG_OUT_BEFORE_DEALER, LOG_COLUMNS = range(6)

CONVERSION = np.dtype(
    [
        # The cards not seen are estimated in whole steps: so many for each card, plus a half, less any fraction.
        ("steps_in_a_card", np.float32),
        ("half_step", np.float32),
        # The count is the running count * deck / (steps * divisor_by_step + divisor).
        ("deck", np.float32),
        ("divisor_by_step", np.float32),  # 0 if the running count is played by as it is.
        ("divisor", np.float32),  # 0 for a true count.
        # Before its fraction is dropped, a count is moved away from zero.
        ("up", np.float32),  # By this much if it is positive.
        ("down", np.float32),  # By this much if it is negative,
        ("short", np.float32),  # less this over the divisor, so that a whole count stays where it is.
        ("lowest", np.float32),  # The count of level 0.
    ]
)
"""How a running count becomes the count that is played by."""

_BY_LANE = (LANES,)
BATCH = np.dtype(
    [
        # The shuffle. Wide fields come first, so that each starts on a cache line if the batch does.
        ("generators", np.uint64, (4, GENERATORS)),
        ("words", np.uint64, (GENERATORS,)),  # Each generator's latest output.
        ("pick", np.uint16, _BY_LANE),  # A random number, for when a single lane needs one.
        # The cards not yet shuffled out, of each kind and those before.
        ("left_up_to", np.int16, (KINDS - 1, LANES)),
        # The lanes. A *place* is an index into ``cards``: a depth in the shoe times LANES, plus the lane.
        ("top_at", np.uint32, _BY_LANE),  # The place of the shoe's first card.
        ("round_at", np.uint32, _BY_LANE),  # Of the round's first.
        ("next_at", np.uint32, _BY_LANE),  # Of the next to be dealt.
        ("dealer_at", np.uint32, _BY_LANE),  # Of the first after the seats have played.
        ("shuffled_to", np.uint32, _BY_LANE),  # Of the first that is not yet shuffled.
        ("step", np.uint16, (MOST_SPOTS, LANES)),  # Once a spot is played, its row in ``pays``.
        ("upcard", np.uint8, _BY_LANE),
        ("second", np.uint8, _BY_LANE),  # The dealer's second card.
        ("column", np.uint8, _BY_LANE),
        ("hand", np.uint8, (MOST_SPOTS, LANES)),  # The first two cards.
        ("waits", np.uint8, _BY_LANE),  # Whether any hand needs the dealer to draw.
        ("wanted", np.uint32, _BY_LANE),  # The entries of a table that are being fetched, and what they hold.
        ("fetched", np.uint16, _BY_LANE),
        ("result", np.uint8, _BY_LANE),  # The dealer's, as a place in RESULTS.
        ("running", np.int32, _BY_LANE),  # The running count.
        ("level", np.uint8, _BY_LANE),  # The count, less the lowest that is told apart.
        ("bet_level", np.uint8, _BY_LANE),  # The level before the deal.
        ("insured", np.uint8, _BY_LANE),
        ("entries", np.uint32, _BY_LANE),  # Those of one seat's round, as they are found.
        ("times_usual", np.uint32, (MOST_USUAL, LANES)),  # How often each usual outcome came.
        # Each place holds its card in the low four bits, and the three cards before it above them.
        ("cards", np.uint16, (LANES * (MOST_CARDS + LONGEST_ROUND),)),
        # The table.
        ("size", np.uint32),  # Cards in a shoe.
        ("cut", np.uint32),
        ("depth", np.uint32),  # Cards shuffled so far in every lane.
        ("spots", np.uint8),
        ("switches", np.uint8),  # This and ``peeks`` and ``exposed`` are 0 or 1, and are used in sums.
        ("peeks", np.uint8),
        ("hidden", np.uint8),  # The dealer's cards that lie face down while the seats play.
        ("stands_with_ace", np.int8),  # The least total, with the ace as 1, on which the dealer's soft hand stands.
        ("waiting_endings", np.uint16),  # The endings that need the dealer to draw come first.
        ("infinite", np.bool_),
        ("stacked", np.bool_),  # The cards are dealt as they lie.
        ("exposed", np.uint8),
        ("suited", np.bool_),  # Whether there are any tosses.
        ("most_hands", np.uint8, (10,)),  # By rank.
        ("rank_of", np.uint8, (ROW,)),  # By kind.
        ("pips", np.int8, (ROW,)),  # By kind, with the ace as 1.
        ("full_up_to", np.uint16, (KINDS,)),  # The full shoe's cards of each kind and those before.
        ("columns", np.uint16, (ROW * ROW,)),  # By the dealer's two cards, where both show.
        # By ending. A spot that splits gets a row of its own, after those of the endings.
        ("pays", np.int32, (ENDINGS + MOST_SPOTS * LANES, len(RESULTS))),
        ("split", np.uint16),  # The ending that a split adds.
        ("before_pays", np.int32, (2, len(RESULTS))),  # The outcome before any hand's pay: uninsured, and insured.
        ("outcomes_in_a_level", np.uint32),
        ("usual_outcomes", np.uint8),  # How many there are, or 0 if none is counted apart.
        ("usual_number", np.uint16, (ENDINGS * len(RESULTS),)),  # By ending and result.
        # The count.
        ("counted", np.bool_),
        ("tags", np.int8, (ROW,)),  # By kind.
        ("first_count", np.int32),  # The running count after a shuffle.
        ("conversion", CONVERSION),
        ("levels", np.uint8),  # How many counts are told apart.
        ("insures_from", np.uint8),  # A level, or ``levels`` for never.
        # The strategy. There is room for the largest, and only the part in use is ever touched.
        ("dealt", np.uint16, (COLUMNS * ROW * ROW,)),  # By column and two cards.
        ("after", np.uint16, (DECISIONS, ROW)),  # By step and card.
        ("choice", np.uint16, (MOST_CHOICES,)),  # By decision times ``levels``, plus level.
        ("tosses", np.uint16, (STEPS - TOSSES, 4)),  # As in ``automata.Player``.
        ("resplits", np.uint8, (MOST_COUNTS, SHOWINGS, 10)),  # By level, showing and rank.
        ("swaps", np.uint8, (10, 100, 100)),  # By upcard and each hand's two ranks.
        ("ranks_of", np.uint8, (ROW * ROW,)),  # By two cards: ten times the first one's rank, plus the second's.
        ("once_swapped", np.uint8, (ROW * ROW,)),  # By two cards: the same, or SWAPPED_21.
        # What comes of it.
        ("shoes", np.int64),
        ("sums", np.int64, (MOST_COUNTS, LANES)),  # Packed, by level and lane.
        ("packed", np.int64, (MOST_OUTCOMES,)),  # By outcome: what it adds to those.
        ("outcomes", np.int32, (MOST_ENTRIES,)),  # How often each entry came.
        ("logs", np.bool_),
        ("logged", np.int64),
        ("log", np.int32, (LOG_ROWS, LOG_COLUMNS)),
        ("pauses", np.bool_),  # Whether the kernel returns after one set of shoes, so that their cards can be read.
        ("draws_out", np.bool_),  # Whether the dealer's hand is finished even when no seat waits for it.
    ],
    align=True,
)


def new_batch() -> Batch:
    """A batch of zeros. Its memory comes straight from the system, which hands over only the pages that are used.

    The zeros are relied on: sums start there, and the dealer looks a few places ahead and must find cards.
    """
    batch = np.frombuffer(mmap.mmap(-1, BATCH.itemsize, access=mmap.ACCESS_COPY), BATCH)[0]
    batch["top_at"] = range(LANES)
    return batch
