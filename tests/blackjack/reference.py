"""Blackjack, slowly and obviously: whole rounds dealt card by card, in Fractions.

A card is 1 (ace) to 10, a hand is a sorted tuple of cards, and a shoe is ten counts, or None for the infinite
shoe. A Dist maps each thing that may happen to its probability. A strategy is a function from a hand, an upcard and
the allowed actions to one of those actions. Nothing is taken from the engine but the fields of its Rules.
"""

from collections import defaultdict, namedtuple
from fractions import Fraction
from functools import cache

ACE, TEN = 1, 10
RANKS = range(ACE, TEN + 1)
DECK = (4, 4, 4, 4, 4, 4, 4, 4, 4, 16)
STAND, HIT, DOUBLE, SPLIT, SURRENDER = "stand", "hit", "double", "split", "surrender"
BUST, CHARLIE, BLACKJACK = "bust", "charlie", "blackjack"

Bet = namedtuple("Bet", "result stake")  # A finished hand: its total, or BUST, CHARLIE, BLACKJACK or SURRENDER.


# Probability


def certain(outcome):
    return {outcome: Fraction(1)}


def mix(weighted):
    """The Dist of picking one of these (probability, Dist) pairs, and then an outcome from it."""
    mixed = defaultdict(int)
    for p, dist in weighted:
        for outcome, q in dist.items():
            mixed[outcome] += p * q
    return dict(mixed)


def then(dist, step):
    """The Dist of taking a step from each outcome."""
    return mix((p, step(*outcome)) for outcome, p in dist.items())


def given(dist, test):
    """The Dist, given that the test holds; empty if it never does."""
    kept = {outcome: p for outcome, p in dist.items() if test(*outcome)}
    return {outcome: p / sum(kept.values()) for outcome, p in kept.items()}


def mean(dist):
    return sum(net * p for net, p in dist.items())


def chances(dist):
    """The chances to win, push and lose."""
    return tuple(sum(p for net, p in dist.items() if (net > 0) - (net < 0) == sign) for sign in (1, 0, -1))


# Cards


class OutOfCards(Exception):
    """A round wanted a card from an empty shoe."""


def without(shoe, *cards):
    return shoe and tuple(count - cards.count(rank) for rank, count in zip(RANKS, shoe, strict=True))


@cache
def draw(shoe):
    """The Dist of (the next card, the shoe that it leaves)."""
    counts = shoe or DECK
    if not any(counts):
        raise OutOfCards
    return {(card, without(shoe, card)): Fraction(counts[card - 1], sum(counts)) for card in RANKS if counts[card - 1]}


def soft(hand):
    return ACE in hand and sum(hand) <= 11


def total(hand):
    return sum(hand) + 10 * soft(hand)


def natural(*hand):
    return sorted(hand) == [ACE, TEN]


def pair(hand):
    return len(hand) == 2 and hand[0] == hand[1]


# The game


class Table:
    """One shoe under one set of rules."""

    def __init__(self, rules, counts=None):
        self.rules = rules
        self.shoe = counts or (None if rules.decks == "infinite" else tuple(rules.decks * n for n in DECK))
        self.stand_ins = {}
        for name in ("allowed", "take", "act", "split", "dealer_plays", "net", "showdown", "decision", "value"):
            setattr(self, name, cache(getattr(self, name)))

    def take(self, hand, card):
        """The hand with one more card. In the infinite shoe, one long hand stands in for all that must play alike."""
        hand = tuple(sorted((*hand, card)))
        if self.shoe is None and len(hand) > 2:
            return self.stand_ins.setdefault((total(hand), soft(hand), self.rules.charlie and len(hand)), hand)
        return hand

    def result(self, hand, split):
        if total(hand) > 21:
            return BUST
        if natural(*hand) and (self.rules.split_blackjack or not split):
            return BLACKJACK
        return CHARLIE if len(hand) == self.rules.charlie else max(total(hand), 16)  # Any less loses just as 16 does.

    def allowed(self, hand, up, split=None):
        """The legal actions, in the order that breaks ties. ``split`` is the card that was split, if one was."""
        rules = self.rules
        if natural(*hand) or sum(hand) >= 21 or len(hand) == rules.charlie:
            return (STAND,)
        if split == ACE and not rules.hit_split_aces:
            return (STAND,)
        if len(hand) > 2:
            return (STAND, HIT)
        totals = {"any": range(22), "9-11": (9, 10, 11), "10-11": (10, 11)}[rules.double_on]
        doubles = rules.double_split_aces if split == ACE else rules.double_after_split or not split
        surrenders = rules.surrender in ("late", "early") or (rules.surrender == "early10" and up != ACE)
        legal = {
            STAND: True,
            HIT: True,
            DOUBLE: doubles and total(hand) in totals,
            SPLIT: not split and pair(hand) and rules.max_hands > 1,
            SURRENDER: not split and surrenders,
        }
        return tuple(action for action in legal if legal[action])

    def play(self, strategy, hand, up, shoe, split=None):
        """Play out a hand by the strategy: the Dist of (its Bets, the shoe left)."""
        allowed = self.allowed(hand, up, split)
        return self.act(strategy(hand, up, allowed) if len(allowed) > 1 else STAND, strategy, hand, up, shoe, split)

    def act(self, action, strategy, hand, up, shoe, split):
        """Take an action, and play on by the strategy: the Dist of (the Bets, the shoe left)."""

        def stop(hand, stake, shoe):
            return certain(((Bet(self.result(hand, split), stake),), shoe))

        if action == STAND:
            return stop(hand, 1, shoe)
        if action == HIT:
            return then(draw(shoe), lambda card, shoe: self.play(strategy, self.take(hand, card), up, shoe, split))
        if action == DOUBLE:
            return then(draw(shoe), lambda card, shoe: stop((*hand, card), 2, shoe))
        if action == SPLIT:
            return self.split(strategy, hand[0], up, shoe, hands=2, waiting=2)
        return certain(((Bet(SURRENDER, 1),), shoe))

    def split(self, strategy, card, up, shoe, hands, waiting):
        """Of so many split hands, some still wait with one card. Finish each before the next one draws."""
        if not waiting:
            return certain(((), shoe))

        def next_hand(second, shoe):
            if second == card and hands < self.rules.max_hands and (card != ACE or self.rules.resplit_aces):
                return self.split(strategy, card, up, shoe, hands + 1, waiting + 1)
            return then(self.play(strategy, self.take((card,), second), up, shoe, card), other_hands)

        def other_hands(bets, shoe):
            others = self.split(strategy, card, up, shoe, hands, waiting - 1)
            return {(tuple(sorted(bets + more, key=hash)), left): p for (more, left), p in others.items()}

        return then(draw(shoe), next_hand)

    def dealer_hits(self, hand):
        return total(hand) < 17 or (total(hand) == 17 and soft(hand) and self.rules.dealer_hits_soft_17)

    def dealer_plays(self, hand, shoe):
        """The Dist of the dealer's result."""
        if self.dealer_hits(hand):
            return then(draw(shoe), lambda card, shoe: self.dealer_plays(self.take(hand, card), shoe))
        return certain(BLACKJACK if natural(*hand) else BUST if total(hand) > 21 else total(hand))

    def pays(self, result, dealer):
        """What a finished hand wins for each unit staked."""
        if result == SURRENDER:
            return -1 if dealer == BLACKJACK and self.rules.surrender == "late" else Fraction(-1, 2)
        if dealer == BLACKJACK:
            return 0 if result == BLACKJACK else -1
        if result == BLACKJACK:
            return Fraction(self.rules.blackjack_pays)
        if result == BUST:
            return -1
        if result == CHARLIE or dealer == BUST:
            return 1
        return (result > dealer) - (result < dealer)

    def net(self, bets, dealer):
        """What the round wins."""
        one_plain_bet = len(bets) == 1 and bets[0].stake == 1
        if dealer == BLACKJACK and self.rules.hole_card == "obo" and not one_plain_bet:
            return -1
        return sum(stake * self.pays(result, dealer) for result, stake in bets)

    def showdown(self, dealer, bets, shoe):
        """The dealer plays once, against all the Bets: the Dist of the net result."""
        return mix((p, {self.net(bets, result): 1}) for result, p in self.dealer_plays(dealer, shoe).items())

    def hole_cards(self, up, shoe, peeked):
        """The Dist of (the hole card, the shoe left), once the dealer has or has not yet peeked in vain."""
        return given(draw(shoe), lambda hole, _: not (peeked and natural(up, hole)))

    def decision(self, action, strategy, hand, up, peeked=False):
        """The Dist of the net result of an action on an unsplit hand, with the strategy after it."""
        shoe = without(self.shoe, up, *hand)

        def finish(dealer, shoe):
            played = self.act(action, strategy, hand, up, shoe, None)
            return then(played, lambda bets, shoe: self.showdown(dealer, bets, shoe))

        def with_hole_card(hole, shoe):
            if natural(up, hole):  # No card is played, though an early surrender has already been made.
                return certain(
                    self.net((Bet(SURRENDER if action == SURRENDER else self.result(hand, None), 1),), BLACKJACK)
                )
            return finish(self.take((up,), hole), shoe)

        if self.rules.hole_card == "peek":
            return then(self.hole_cards(up, shoe, peeked), with_hole_card)
        return finish((up,), shoe)

    def value(self, action, strategy, hand, up):
        """An action's value before any peek. A natural costs all actions that follow a peek alike, so it ranks them."""
        return mean(self.decision(action, strategy, hand, up))

    # Strategies

    def optimal(self, hand, up, allowed):
        return max(allowed, key=lambda action: self.value(action, self.optimal, hand, up))

    def no_double_split(self, hand, up, allowed):
        return max((STAND, HIT), key=lambda action: self.value(action, self.no_double_split, hand, up))

    def mimic_dealer(self, hand, up, allowed):
        return HIT if self.dealer_hits(hand) else STAND

    def never_bust(self, hand, up, allowed):
        return STAND if total(hand) >= (18 if soft(hand) else 12) else HIT

    def by_chart(self, rows):
        """The strategy of a mapping from row label to ten codes, for upcards 2 to T and A."""
        with_das = [SPLIT] if self.rules.double_after_split else []
        wishes = {
            "S": [STAND],
            "H": [HIT],
            "D": [DOUBLE, HIT],
            "Ds": [DOUBLE, STAND],
            "Rh": [SURRENDER, HIT],
            "Rs": [SURRENDER, STAND],
            "P": [SPLIT],
            "Rp": [SURRENDER, SPLIT],
            "Ph": [*with_das, HIT],
            "Ps": [*with_das, STAND],
            "Pd": [*with_das, DOUBLE, HIT],
            "Pn": with_das,
            "N": [],
        }

        def strategy(hand, up, allowed):
            labels = [pair_row(hand), total_row(hand)] if pair(hand) else [total_row(hand)]
            codes = [rows[label][(up - 2) % 10] for label in labels]
            if pair(hand) and self.rules.max_hands > 1 and SPLIT not in allowed:  # It was split, up to the limit.
                codes = codes[1:]
            return next(action for code in codes for action in wishes[code] if action in allowed)

        return strategy

    # Questions

    def deals(self):
        """The Dist of (the player's two cards, the upcard), dealt player, dealer, player."""
        return mix(
            (p * q * r, certain((self.take((first,), second), up)))
            for (first, shoe), p in draw(self.shoe).items()
            for (up, rest), q in draw(shoe).items()
            for (second, _), r in draw(rest).items()
        )

    def outcomes(self, strategy):
        """The Dist of a round's net result."""

        def round_from(hand, up):
            allowed = self.allowed(hand, up)
            return self.decision(strategy(hand, up, allowed) if len(allowed) > 1 else STAND, strategy, hand, up)

        return then(self.deals(), round_from)

    def dealer(self, up):
        """The Dist of the dealer's result, given no natural under peek."""
        holes = self.hole_cards(up, without(self.shoe, up), self.rules.hole_card == "peek")
        return then(holes, lambda hole, shoe: self.dealer_plays(self.take((up,), hole), shoe))

    def peeked(self, hand):
        """Whether the dealer has peeked by the time that this hand decides."""
        return self.rules.hole_card == "peek" and not (len(hand) == 2 and self.rules.surrender.startswith("early"))

    def hand(self, hand, up):
        """For each legal action, the Dist of the net result, with optimal play after it."""
        actions = self.allowed(hand, up)
        return {action: self.decision(action, self.optimal, hand, up, self.peeked(hand)) for action in actions}

    def insurance(self, hand):
        """The value of half a bet, at 2 to 1, on a ten under the ace."""
        holes = draw(without(self.shoe, ACE, *hand))
        return sum(p * (1 if hole == TEN else Fraction(-1, 2)) for (hole, _), p in holes.items())

    def removal_effect(self, card):
        """What the optimal strategy for this shoe gains when it is played with one such card gone."""
        if self.shoe is None or not self.shoe[card - 1]:
            return 0
        shorter = Table(self.rules, without(self.shoe, card))
        return mean(shorter.outcomes(self.optimal)) - mean(self.outcomes(self.optimal))

    def hands(self, up):
        """Every unsplit hand of two or more cards, not bust, that the shoe can deal against this upcard."""
        found, hands = set(), {()}
        for _ in range(self.rules.charlie or 21):
            dealt = [(hand, card) for hand in hands for card, _ in draw(without(self.shoe, up, *hand))]
            hands = {self.take(hand, card) for hand, card in dealt if sum(hand) + card <= 21}
            found |= hands
        return {hand for hand in found if len(hand) >= 2}


def letter(card):
    return "A23456789T"[card - 1]


def pair_row(hand):
    return f"{letter(hand[0])},{letter(hand[0])}"


def total_row(hand):
    if not soft(hand):
        return str(total(hand))
    return "soft 12" if total(hand) == 12 else f"A,{letter(total(hand) - 11)}"
