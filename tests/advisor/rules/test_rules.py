import pytest

from advisor import Card, IllegalError, MalformedError, Position
from advisor.rules.dice import cup_of, orderings, read_hand
from advisor.rules.rule_sets import RULES, YAHTZEE
from advisor.rules.sheet import Sheet
from tests.support.games import YATZY


def points(card, dice):
    return {name: entry.total for name, entry in card.entries(read_hand(dice, 5)).items()}


def test_the_counts_of_hands_and_holds():
    cup = cup_of(5)
    assert (len(cup.hands), len(cup.holds), sum(map(orderings, cup.hands))) == (252, 462, 7776)


@pytest.mark.parametrize(
    ("rules", "dice", "box", "expected"),
    [
        (YAHTZEE, "12334", "small-straight", 30),
        (YAHTZEE, "12345", "small-straight", 30),
        (YAHTZEE, "13456", "small-straight", 30),
        (YAHTZEE, "34466", "small-straight", 0),
        (YAHTZEE, "13456", "large-straight", 0),
        (YAHTZEE, "23456", "large-straight", 40),
        (YAHTZEE, "22225", "full-house", 0),
        (YAHTZEE, "22222", "full-house", 0),
        (YAHTZEE, "22555", "full-house", 25),
        (YAHTZEE, "55521", "three-of-a-kind", 18),
        (YAHTZEE, "33333", "four-of-a-kind", 15),
        (YAHTZEE, "33333", "yahtzee", 50),
        (YATZY, "55521", "three-of-a-kind", 15),
        (YATZY, "33333", "four-of-a-kind", 12),
        (YATZY, "33355", "pair", 10),
        (YATZY, "33355", "two-pairs", 16),
        (YATZY, "33335", "two-pairs", 0),
        (YATZY, "33333", "two-pairs", 0),
        (YATZY, "33333", "full-house", 0),
        (YATZY, "33355", "full-house", 19),
        (YATZY, "12345", "small-straight", 15),
        (YATZY, "23456", "small-straight", 0),
        (YATZY, "23456", "large-straight", 20),
    ],
)
def test_what_a_box_scores(rules, dice, box, expected):
    assert points(Card.of(rules), dice)[box] == expected


def test_the_upper_bonus_comes_at_63_and_only_once(rules):
    card = Card.of(rules, open="ones,twos", upper=60)
    assert points(card, "11345")["ones"] == 2
    assert points(card, "11145")["ones"] == 3 + (50 if rules == YATZY else 35)
    assert points(Card.of(rules, open="twos", upper=63), "22245") == {"twos": 6}


@pytest.mark.parametrize(("scored", "total"), [(True, 120), (False, 20)])
def test_a_forced_joker_must_go_in_its_own_box(scored, total):
    card = Card.of(filled="yahtzee", yahtzee_scored=scored)
    assert points(card, "44444") == {"fours": total}
    with pytest.raises(IllegalError, match="must go in Fours"):
        card.entry(YAHTZEE.box("chance"), (4,) * 5)


def test_a_forced_joker_goes_next_in_the_lower_section_and_last_as_a_zero():
    assert points(Card.of(open="ones,fh,ss,ls,3k"), "44444") == {
        "three-of-a-kind": 20,
        "full-house": 25,
        "small-straight": 30,
        "large-straight": 40,
    }
    assert points(Card.of(open="ones,twos", yahtzee_scored=True), "44444") == {"ones": 100, "twos": 100}


def test_a_free_joker_goes_anywhere_but_is_wild_only_once_its_own_box_is_filled():
    free = RULES["yahtzee-free-joker"]
    assert points(Card.of(free, open="fours,ls"), "44444") == {"fours": 20, "large-straight": 0}
    assert points(Card.of(free, open="ones,ls"), "44444") == {"ones": 0, "large-straight": 40}


@pytest.mark.parametrize("name", ["yahtzee-plain", "yatzy"])
def test_without_jokers_five_alike_is_an_ordinary_hand(name):
    assert points(Card.of(name, open="ones,ls", yahtzee_scored=True), "44444") == {
        "ones": 0,
        "large-straight": 0,
    }


@pytest.mark.parametrize(
    "text", ["33556", "3 3 5 5 6", "3,3,5,5,6", "3-3-5-5-6", "[3, 3, 5, 5, 6]", " 6;5;5;3;3\r\n"]
)
def test_dice_however_they_are_typed(text):
    assert Position.of(text).dice == (3, 3, 5, 5, 6)


@pytest.mark.parametrize(
    ("dice", "cause"), [("3355", "not 4"), ("335566", "not 6"), ("33557", "'7'"), ([0] * 5, "0")]
)
def test_bad_dice_are_named(dice, cause):
    with pytest.raises(MalformedError, match=cause):
        Position.of(dice)


@pytest.mark.parametrize(
    "text",
    [
        "aces,3s,3k,fh,yatzy",
        "aces,3s,3k,\uff26\uff28,yatzy",
        "ONES; Threes; three_of_a_kind; Full House; Yahtzee,",
        "ones threes three of a kind full house y",
    ],
)
def test_boxes_however_they_are_typed(text):
    assert Card.of(open=text).open == {"ones", "threes", "three-of-a-kind", "full-house", "yahtzee"}


@pytest.mark.parametrize(
    ("card", "cause"),
    [
        ({"upper": 3}, "no upper box is filled"),
        ({"filled": "twos", "upper": 3}, "cannot add up"),
        ({"filled": "ones", "upper": 6}, "cannot add up"),
        ({"filled": "ones", "upper": -1}, "cannot add up"),
        ({"yahtzee_scored": True}, "while it is open"),
        ({"score": 10}, "no box is filled"),
        ({"filled": "sixes", "upper": 18, "score": 12}, "at least 18"),
        ({"filled": "fh", "score": 26}, "at most 25"),
        ({"filled": "fh", "score": 7}, "cannot add up"),
    ],
)
def test_a_card_that_cannot_occur_is_refused_with_the_reason(card, cause):
    with pytest.raises(IllegalError, match=cause):
        Card.of(**card)


def test_a_sheet_adds_up_its_bonuses():
    written = {"fours": 16, "fives": 20, "sixes": 30, "yahtzee": 50}
    assert Sheet.of(YAHTZEE, written, 100).card.score == 116 + 35 + 100
    with pytest.raises(IllegalError, match="no dice score 7 in Twos"):
        Sheet.of(YAHTZEE, {"twos": 7})
    with pytest.raises(IllegalError, match="Yahtzee bonus of 100"):
        Sheet.of(YAHTZEE, {"yahtzee": 0, "ones": 5}, 100)
