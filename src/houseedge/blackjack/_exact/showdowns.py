"""The dealer's chances against the hands of one shoe, each worked out when it is first needed."""

import numpy as np

from houseedge._support.kernels.jit import lean_kernel
from houseedge.blackjack._exact.dealer import Indices, Wanted, fill_chances, room_for
from houseedge.blackjack._exact.plans import Plan
from houseedge.blackjack._exact.reach import Reached
from houseedge.blackjack._exact.weights import Weights
from houseedge.blackjack._tables import hands
from houseedge.blackjack._tables.hands import Bytes, Ints

_NO_SLOT = 0
"""The slot of every hand that has not been asked about. Nothing is ever filled in there."""

# glibc gives freed memory back to the system, to be faulted in again, until it has seen one large block come and
# go. Showing it one, untouched, saves a tenth of an analysis.
np.empty(30 << 17)


class Showdowns:
    """Each context and hand that has been asked about has a *slot* in ``found``.

    They outlive a Ctrl-C, so each kernel leaves them whole: a slot is marked as filled by the kernel that fills it.
    """

    def __init__(self, plan: Plan, weights: Weights, lowest: Bytes, most_hands: int) -> None:
        """``lowest`` is, by hand, the lowest level that any of its pays turns on. ``most_hands`` is of all contexts."""
        self._plan = plan
        self._weights = weights
        self._lowest = lowest
        self._last_slot = np.array([_NO_SLOT])
        self.slot_of: Indices = np.full((len(weights.scale), hands.COUNT), _NO_SLOT, np.uint32)
        """By context and hand."""
        self.found = room_for(1 + most_hands, plan)

    def settle(self, reached: Reached) -> None:
        """Work out whatever these hands need that is not yet known."""
        room = len(reached.hand)
        wanted = Wanted(
            context=np.empty(room, np.uint8),
            which=np.empty(room, np.uint32),
            showings=np.empty(room, np.int64),
            slot=np.empty(room, np.uint32),
            cards=hands.COMPOSITION,
            lowest=self._lowest,
        )
        if count := _list_wanted(reached, self.slot_of, self._last_slot, self.found.showings, wanted):
            fill_chances(self._plan, self._weights, wanted._replace(which=wanted.which[:count]), self.found)


@lean_kernel
def _list_wanted(reached: Reached, slot_of: Indices, last_slot: Ints, filled: Ints, wanted: Wanted) -> int:
    """List the hands that lack a showing in ``wanted``, each with a slot, and count them."""
    count = 0
    for item in range(len(reached.hand)):
        context, hand = reached.context[item], reached.hand[item]
        lacking = reached.settled[item] & ~filled[slot_of[context, hand]]
        if not lacking:
            continue
        if slot_of[context, hand] == _NO_SLOT:
            last_slot[0] += 1
            slot_of[context, hand] = last_slot[0]
        if count and wanted.slot[count - 1] == slot_of[context, hand]:  # The same cards in another state.
            wanted.showings[count - 1] |= lacking
        else:
            wanted.context[count], wanted.which[count] = context, hand
            wanted.showings[count] = lacking
            wanted.slot[count] = slot_of[context, hand]
            count += 1
    return count
