"""Cards under a heading that says nothing are not judged as holds when they are plainly the discards."""

import random

import pytest

from houseedge import InputError
from houseedge import videopoker as vp
from houseedge._support.cautions import InputWarning
from houseedge.videopoker._deck import CARD_NAMES


def log_of(heading, *, lists_held, with_final):
    """Sixty hands of perfect play."""
    rng = random.Random(1)
    game = vp.game("9/6")
    lines = [heading]
    for _ in range(60):
        cards = rng.sample(CARD_NAMES[:52], 10)
        mask = vp.holds(game, " ".join(cards[:5]))[0].mask
        listed = [cards[place] for place in range(5) if (mask >> place & 1) == lists_held]
        final = [cards[place if mask >> place & 1 else place + 5] for place in range(5)]
        columns = [cards[:5], listed, final] if with_final else [cards[:5], listed]
        lines.append(";".join(map(" ".join, columns)))
    return "\n".join(lines).encode()


@pytest.mark.parametrize("with_final", [False, True])
def test_they_are_refused_until_the_column_is_named(with_final):
    log = log_of("Karten;Abgeworfen;Danach", lists_held=False, with_final=with_final)
    with pytest.raises(InputError, match="column 2 seems to list the cards thrown away"):
        vp.audit(log, "9/6")
    found = vp.audit(log, "9/6", columns="deal,discard,final" if with_final else "deal,discard")
    assert (found.holds.hands, found.holds.errors) == (60, 0)


@pytest.mark.parametrize("with_final", [False, True])
def test_holds_under_such_a_heading_are_read(with_final):
    found = vp.audit(log_of("Karten;Behalten;Danach", lists_held=True, with_final=with_final), "9/6")
    assert (found.holds.hands, found.holds.errors) == (60, 0)


def test_a_column_that_is_headed_as_the_hold_is_believed():
    with pytest.warns(InputWarning, match="Most holds are errors"):
        found = vp.audit(log_of("Deal;Hold", lists_held=False, with_final=False), "9/6")
    assert found.holds.errors == 60
