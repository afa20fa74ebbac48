"""The pit: one record that holds all that the kernel reads and writes, for many shoes that are dealt side by side.

Each shoe has a *lane*. With one record, every table is at a fixed distance from one pointer, and no call has arrays
to pass or to count references to.
"""

from typing import Any

import numpy as np

from houseedge.blackjack._rules import MOST_DECKS
from houseedge.blackjack._simulation._limits import MOST_COUNTS, MOST_SEATS

Pit = Any
"""A record of type PIT, whose fields kernels reach as attributes."""
Number = Any
"""An integer in a kernel, where its width and sign are chosen to spare the checks on negative indices."""

LANES = 64
"""As many as a word has bits."""
RANK_OF = np.array([*range(10), 6])
"""By kind of card. The kinds are the ten ranks from the ace, and then the red seven, which one count tells apart."""
KINDS, ROW = len(RANK_OF), 16
"""Tables by kind of card have rows of ROW entries."""
LONGEST_ROUND = 640
"""More cards than 28 hands of 21 and the dealer can take."""
MOST_PLACES = 52 * MOST_DECKS + LONGEST_ROUND

DEALER_NATURAL, DEALER_BUST, DEALER_DRAWS = 0, 6, 8
"""The dealer's states: a natural, 21 down to 17, bust, and from DEALER_DRAWS on the totals that take a card."""
DEALER_STATES = 32

ENDINGS = 32
SPLITS = ENDINGS
"""A hand's states: those below ENDINGS are finished, SPLITS is a pair to split, and those above take a card."""
MOST_STATES = 1 << 15
PEEKED_NATURAL, SPLIT_HAND = 10, 20
"""Add one of these to the upcard for the column of a hand that faces a known natural, or that comes from a split."""

OUTCOMES = 5 * 18 * 36
"""The codes for what a seat staked and won in a round; ``_payoffs`` gives their meaning."""
ROUND_BITS = 24
"""A packed sum is a net result shifted by this, plus a number of rounds."""
COUNT_BITS = 38
"""The binary places of the fixed-point arithmetic that turns a running count into a true one."""
LOG_ROWS = 1 << 18

_BY_LANE = (LANES,)
PIT = np.dtype(
    [
        # The table.
        ("size", np.uint32),  # Cards in a shoe.
        ("cut", np.uint32),
        ("seats", np.uint8),
        ("peeks", np.uint8),
        ("infinite", np.bool_),
        ("stacked", np.bool_),  # The cards are dealt as they lie.
        ("natural_takes_all", np.bool_),
        ("most_hands", np.uint8, (ROW,)),
        ("rank_of", np.uint8, (ROW,)),
        ("deck", np.uint8, (52,)),
        # The count. A *level* is a count less the lowest that is told apart.
        ("counted", np.bool_),
        ("tags", np.int32, (ROW,)),
        ("first_count", np.int64),
        ("rounding", np.int64, (2,)),  # Added before the fraction is dropped; by whether the count is negative.
        ("top_level", np.int64),
        ("insures", np.uint8, (MOST_COUNTS, ROW)),  # By level and upcard.
        ("resplits", np.uint8, (MOST_COUNTS, 10, 10)),  # By level, upcard and rank.
        # The dealer. An *opening* is the upcard times ROW plus the second card.
        ("dealer_opens", np.uint8, (2, ROW * ROW)),  # By whether any hand waits for the dealer, and opening.
        ("dealer_after", np.uint8, (DEALER_STATES, ROW)),
        ("dealer_after_two", np.uint8, (DEALER_STATES, ROW * ROW)),
        ("dealer_takes", np.uint8, (DEALER_STATES, ROW * ROW)),  # How many of the two.
        ("dealer_tags", np.int8, (DEALER_STATES, ROW * ROW)),  # Their tags.
        # The players.
        ("column", np.uint8, (ROW * ROW,)),  # By opening.
        ("dealt", np.uint16, (30, ROW, ROW)),  # By column and two cards.
        # Payoffs by ending and dealer's result. A split seat gets a row of its own, after those of the endings.
        ("waits", np.uint8, (ENDINGS + MOST_SEATS * LANES,)),
        ("pays", np.uint16, (ENDINGS + MOST_SEATS * LANES, DEALER_DRAWS)),
        ("insurance_pays", np.int16, (2, DEALER_DRAWS)),
        ("packed", np.int64, (OUTCOMES,)),
        # The lanes. A *place* is an index into ``cards``.
        ("counter", np.uint64),
        ("top_at", np.uint32, _BY_LANE),
        ("round_at", np.uint32, _BY_LANE),
        ("next_at", np.uint32, _BY_LANE),
        ("cut_at", np.uint32, _BY_LANE),
        ("shuffled_to", np.uint32, _BY_LANE),  # Cards are shuffled only as far as they are needed.
        ("opening", np.uint8, _BY_LANE),
        ("running", np.int32, _BY_LANE),
        ("bet_level", np.uint8, _BY_LANE),
        ("insured", np.uint8, _BY_LANE),
        ("others_wait", np.uint8, _BY_LANE),  # Whether the dealer must draw for a seat after the first.
        ("result", np.uint8, _BY_LANE),
        ("state", np.uint16, (MOST_SEATS, LANES)),
        # What comes of it.
        ("shoes", np.int64),
        ("logs", np.bool_),
        ("logged", np.int64),
        ("sums", np.int64, (MOST_COUNTS, LANES)),  # Packed, by level and lane.
        ("outcomes", np.int32, (MOST_COUNTS * OUTCOMES,)),  # How often each *entry*, level * OUTCOMES + outcome, came.
        ("unentered", np.uint32, _BY_LANE),  # Each lane's last entry, not yet in ``outcomes``.
        # Room for the largest game. Only the part in use is ever touched.
        ("after", np.uint16, (MOST_STATES, ROW)),  # By state and card.
        ("choice", np.uint16, (MOST_STATES * MOST_COUNTS // 8,)),  # By decision times the number of levels, plus level.
        ("per_deck", np.int64, (MOST_PLACES,)),  # What one point of running count is worth, by cards seen.
        ("log", np.int32, (LOG_ROWS, 4)),  # For each seat of each round: shoe, entry, cards out and running count.
        ("cards", np.uint8, (LANES * (MOST_PLACES + 128),)),
    ],
    align=True,
)
