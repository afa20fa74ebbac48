"""What a card says besides its lines: its headings, its rules, and the meaning of the words that it uses."""

from collections.abc import Sequence

from houseedge.videopoker._strategy.phrases import SYMBOLS, CardLine, counted, wild_cards


def heading(wild: str, wilds: int) -> str:
    """The heading over the lines for deals with this many wild cards; none in a game that has none."""
    if wild == "joker":
        return "With the joker" if wilds else "Without the joker"
    return f"With {counted(wilds, 'deuce')}" if wild == "deuces" else ""


def last_resort(wild: str, wilds: int, *, alone: bool) -> str:
    """What to do if no line fits. It is ``alone`` under a heading that has no lines."""
    action = f"keep only {wild_cards(wild, wilds)}" if wilds else "discard all five"
    return f"{'Always' if alone else 'Otherwise'} {action}"


def write_ranks(ranks: str) -> str:
    """Ranks as a card lists them: J Q K A."""
    return " ".join(SYMBOLS[rank] for rank in ranks) or "none"


def rules(lines: Sequence[CardLine], wild: str, high: str) -> list[tuple[str, str]]:
    """All that a reader of these lines needs, as (word, meaning)."""
    text = " ".join(line.text for line in lines).lower()
    other = "Other than wild cards, " if wild != "none" else ""
    ties = ["the hold named first", *["the one with more high cards"] * bool(high)]
    ties += ["the one with lower cards (compare from the top, ace high)", "the leftmost"]
    found = [
        ("To play", "Take the first line that fits any of your cards. Keep just those cards."),
        ("Ties", f"If a line fits in two ways, take {'; then '.join(ties)}."),
    ]
    if wild != "none":
        name, them = ("the joker", "It counts") if wild == "joker" else ("every deuce", "They count")
        unless = " unless a line drops it" if "dropping" in text else ""
        meaning = f"Keep {name}{unless}. {them} in a line: with a pair, one wild card makes three of a kind."
        found.append(("Wild cards", f"{meaning} Only the other cards count for what is in brackets."))
    if high:
        pairs = " A high pair is two of one of them." if "high pair" in text or "low pair" in text else ""
        counts = " A count in brackets is exact; 1+ is one or more." if "high card" in text and "(" in text else ""
        found.append(("High card", f"{write_ranks(high)}.{pairs}{counts}"))
    order = "Five of a kind ranks just below a royal flush. " * (wild != "none")
    meanings = {
        "or better": f"Or any higher poker hand. {order}Keep only the cards that make the best one.",
        "open-ended": "Four in a row that a card at either end completes: 5-6-7-8, but not J-Q-K-A or A-2-3-4.",
        "inside": "Four that only one rank completes: 5-6-8-9, J-Q-K-A or A-2-3-4.",
        "gap": "A rank missing between the cards kept: 5-6-8 has one; 5-7-9 and A-3-5 have two.",
        "unsuited": f"{other}not all of one suit.".capitalize(),
        "or higher": "An ace is high here.",
        "flush penalty": "A discard of the same suit as the cards kept.",
        "straight penalty": "A discard of another rank that could be in a straight with all the cards kept.",
    }
    return found + [(word.capitalize(), meaning) for word, meaning in meanings.items() if word in text]
