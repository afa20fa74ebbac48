"""Rules as on the felt, in sentences, as pairs and in survey codes."""

import contextlib
import random

import pytest

from houseedge import InputError
from houseedge import blackjack as bj
from houseedge._support import cautions
from houseedge.blackjack._model.notation import read_rules
from houseedge.blackjack._model.registry import RULES

SAID = {
    "BLACKJACK PAYS 6 TO 5 Dealer must draw to 16 and stand on all 17's INSURANCE PAYS 2 TO 1": "6:5",
    "Blackjack pays 2 to 1 insurance pays 2 to 1": "2:1",
    "PAYS 2 TO 1 INSURANCE PAYS 2 TO 1\nDealer must hit soft 17": "H17",
    "Dealer must stand on 17 and must draw to 16": "",
    "Dealer stands on 17, but hits soft 17": "H17",
    "Dealer stands on hard 17 and hits soft 17": "H17",
    "dealer doesn’t peek for blackjack": "ENHC",
    "8 deck shoe, dealer stays on all 17s, blackjack pays 6 to 5": "8D 6:5",
    "two decks; double any first two cards; split to three hands; split aces get one card": "2D SP3",
    "Player may not double after splitting. Player may re-split aces. Late surrender is offered.": "NDAS RSA LS",
    "1. Eight decks\n2. Doubling after a split is not allowed\n3) Six-card Charlie": "8D NDAS CHARLIE6",
    "Split aces may be hit and doubled": "HSA DSA",
    "Player may double on 9, 10, or 11 only": "D9",
    "6D H17, double on 10/11 only": "H17 D10",
    "6D H17 DAS allowed": "H17",
    "No double after split (DAS)": "NDAS",
    "Double after split (DAS): no": "NDAS",
    "resplit once": "SP3",
    "split only once": "SP2",
    "resplit allowed, split to 3 hands": "SP3",
    "no hole card, original bets only": "OBO",
    "ENHC OBO": "OBO",
    "European no hole card, early surrender against a 10": "ENHC ES10",
    "single deck blackjack, blackjack pays even money": "1D 1:1",
    "H17, DAS: no, LS": "H17 NDAS LS",
    "DAS: no LS: yes": "NDAS LS",
    "DAS no, LS yes, S17 no": "NDAS LS H17",
    "DAS - no; RSA - yes": "NDAS RSA",
    "6D H17 DAS no surrender": "H17",
    "6D: no DAS": "NDAS",
    "Rules: no DAS": "NDAS",
    "LS: no, ES: yes": "ES",
    "Surrender: none, Hole card: no": "ENHC",
    "Peek: no peek, Surrender: early": "ENHC ES",
    "Decks: 2\nSoft 17: hit\nDouble: 9-11\nResplit aces: Y\nBlackjack pays: 6:5": "2D H17 D9 RSA 6:5",
    "decks,2\nDAS,no\nH17,yes": "2D NDAS H17",
    '{"decks": 8, "dealer_hits_soft_17": true, "hole_card": "none", "charlie": null}': "8D H17 ENHC",
    "Dealer hits or stands on soft 17: Hits\nPlayer loses only original bet against dealer BJ: No": "H17 ENHC",
    "The game is played with eight standard 52-card decks. Blackjack pays 1.2 to 1.": "8D 6:5",
    "Player may split up to two times, for a total of three hands": "SP3",
    "Spanish 21. Aces can only be split once and receive only one card each": "SPANISH21 NRSA NHSA",
    "Double Exposure 21; double on any two cards, including after a split": "EXPOSURE DOA",
    "2-deck H17 w/o DAS": "2D H17 NDAS",
    "6D s17,ds,ls,rsa": "LS RSA",
    "Spanish 21 with the super bonus, dealer stands on soft 17": "SPANISH21 SUPERBONUS S17",
    "Spanish twenty-one, no DAS or surrender": "SPANISH21 NDAS NS",
    "Spanish 21: you can't hit or resplit split aces": "SPANISH21 NHSA NRSA",
    "Spanish 21, double down rescue: no": "SPANISH21 NDDR",
    "Free Bet Blackjack, 8 decks": "FREEBET 8D",
    "Blackjack Switch": "SWITCH",
    "Double Exposure, ties push": "EXPOSURE NTIESLOSE",
    "Super Fun 21, no surrender": "SUPERFUN21 NS NSAN",
    "dealer pushes on 22, free doubles, free splits": "PUSH22 FREEDOUBLE FREESPLIT",
    "all tens removed; player 21 always wins; double down on any number of cards": "NO10S 21WINS DAN",
    "both dealer cards are dealt face up, dealer wins ties": "EXPOSED TIESLOSE",
}


def read(text):
    with cautions.collected() as said:
        return bj.Rules.parse(text), " ".join(said)


@pytest.mark.parametrize("text", SAID)
def test_what_people_write(text):
    assert read(text) == (bj.Rules.parse(SAID[text]), "")


@pytest.mark.parametrize("field", [field for field, rule in RULES.items() if rule.usual and field != "switch"])
def test_the_words_that_we_print_read_back(field):
    for value in RULES[field].usual:
        assert read_rules(RULES[field].words(value))[field] == value, RULES[field].words(value)


def test_a_no_never_moves_to_the_next_rule():
    rng = random.Random(1)
    names = {"H17": "S17", "DAS": "NDAS", "RSA": "NRSA", "HSA": "NHSA", "LS": "NS", "PEEK": "ENHC"}
    denials = ["{}: no", "{} no", "no {}", "{} = false", "{} not allowed", "{} (no)", "{}\tNo"]
    for _ in range(100):
        answers = {name: rng.random() < 0.5 for name in rng.sample(sorted(names), 4)}
        forms = {name: rng.choice(["{}", "{}: yes", "{} allowed"] if yes else denials) for name, yes in answers.items()}
        text = rng.choice([", ", ";", "\n", " | ", ". "]).join(form.format(name) for name, form in forms.items())
        meant = " ".join(name if yes else names[name] for name, yes in answers.items())
        assert bj.Rules.parse(text) == bj.Rules.parse(meant), text


@pytest.mark.parametrize(
    ("text", "meant", "warning"),
    [
        ("6D H17, surrender", "H17 LS", "read as late"),
        ("resplit: yes", "", "four hands"),
        ("Spanish 21, redoubling allowed", "SPANISH21 DOUBLES3", "three doubles"),
        ("8D h17,ds,nm,sc", "8D H17", "'nm' was passed over"),
        ("2D h17,rsa", "2D H17 RSA", "missing ds"),
        ("6D h17,ds,rs3", "H17", "rs3 means three hands"),
        ("$25-$1,000 double-deck pitch", "2D", "changes no figure"),
    ],
)
def test_what_is_assumed_is_said(text, meant, warning):
    rules, said = read(text)
    assert rules == bj.Rules.parse(meant)
    assert warning in said


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("DAS no LS yes", "unclear which rule"),
        ("DAS: no LS", "unclear which rule"),
        ("DAS and RSA not allowed", "unclear which rule"),
        ("DAS, DAS: no", "DAS and NO DAS contradict"),
        ("double on any two cards: no", "Say what it has"),
        ("H17, no", "follows no rule"),
        ("double on 8, 9, 10, 11", "does not model. Doubling"),
        ("6D D8", "does not model. Doubling"),
        ("LS10", "does not model. Surrender"),
        ("no splitting aces", "does not model"),
        ("dealer peeks on ace only", "does not model"),
        ("player wins ties", "does not model"),
        ("dealer blackjack wins", "not a rule"),
        ("5-card Charlie pays 2:1", "is a bonus"),
        ("suited blackjack pays 2 to 1", "is a bonus"),
        ("6D H17 21+3", "side bet"),
        ("4-8 decks", "more than one shoe"),
        ("Pontoon", "several games"),
        ("Double Attack", "does not come with"),
        ("Vegas Strip", "differ from house to house"),
        ("6D DSS LS", "'DSS' is not a rule"),
        ("unexposed", "not a rule"),
        ("BONUS777", "not a rule"),
    ],
)
def test_a_refusal_gives_the_cause_and_offers_no_other_rule(text, cause):
    with pytest.raises(InputError, match=cause) as raised:
        bj.Rules.parse(text)
    assert "Did you mean" not in raised.value.message
    assert len(raised.value.message) < 200


@pytest.mark.parametrize(
    ("text", "word"), [("late surender", "surrender"), ("8D SPANSH21", "SPANISH21"), ("H71", "H17")]
)
def test_a_slip_of_the_finger_is_mended(text, word):
    with pytest.raises(InputError, match=f"Did you mean {word}"):
        bj.Rules.parse(text)


def test_any_words_are_read_or_refused():
    rng = random.Random(2)
    words = [word for text in SAID for word in text.split()] + [*",:;=()" * 9, "²", "٣", "9" * 500, "\0"]
    for _ in range(300):
        with contextlib.suppress(InputError):
            rules, _ = read(" ".join(rng.choices(words, k=rng.randint(1, 5))))
            assert bj.Rules.parse(str(rules)) == rules


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("no DAS and surrender", "unclear which rule"),
        ("No DAS, RSA or surrender", "unclear which rule"),
        ("No: DAS, LS", "follows no rule"),
        *((text, "not read as a yes or a no") for text in ("-DAS +LS", "DAS -, LS +", "!DAS", "DAS ✗", "[ ] LS")),
    ],
)
def test_a_no_that_could_be_lost_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        bj.Rules.parse(text)


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("6D/no DAS/LS", "NDAS LS"),
        ("no DAS/H17", "NDAS H17"),
        ("no DAS/no RSA", "NDAS"),
        ("no DAS and late surrender is offered", "NDAS LS"),
        ("no DAS and no surrender", "NDAS"),
        ("-DAS\n-LS", "DAS LS"),
    ],
)
def test_a_no_that_is_plainly_for_one_rule(text, tokens):
    assert bj.Rules.parse(text) == bj.Rules.parse(tokens)


@pytest.mark.parametrize("text", ["No DAS/RSA", "6D, no surrender/resplit aces"])
def test_a_no_before_a_slash_draws_a_warning(text):
    with pytest.warns(UserWarning, match="second rule was read as allowed"):
        assert bj.Rules.parse(text).resplit_aces


@pytest.mark.parametrize(
    "text",
    [
        "no DAS, RSA, LS",
        "6D No DAS/RSA/LS",
        "no double after split, resplit aces, late surrender. Dealer stands on soft 17",
        "no charlie, no DAS, RSA, LS, 3:2",
    ],
)
def test_a_no_before_a_list_of_plays_draws_a_warning(text):
    with pytest.warns(UserWarning, match="only the first rule was read as barred"):
        assert bj.Rules.parse(text) == bj.Rules.parse("NDAS RSA LS")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "text",
    [
        "NDAS, RSA, LS",
        "RSA, no DAS, LS",
        "no DAS, RSA, S17, LS",
        "no DAS, RSA allowed, LS allowed",
        "no DAS, RSA: yes, LS: yes",
        "no DAS\nRSA\nLS",
    ],
)
def test_a_list_that_cannot_share_its_no_draws_none(text):
    assert bj.Rules.parse(text) == bj.Rules.parse("NDAS RSA LS")
