"""Cards under rules other than the classic ones."""

from dataclasses import replace

import pytest

from advisor import Card, IllegalError, MalformedError, Position
from advisor.game.corrections import choices, corrected, moved
from advisor.game.events import Rolled
from advisor.game.setup import seeded_faces
from advisor.rules.card import Entry, assumptions
from advisor.rules.rule_sets import YAHTZEE
from advisor.rules.sheet import Sheet, possible_entries
from tests.support.games import YATZY, new, written

MAXIMUM = replace(YAHTZEE, joker="maximum", yahtzee_bonus=50)
TOP_DOWN = replace(YATZY, order="top-down", upper_goal=42)
UPPER_ONLY = replace(YAHTZEE, boxes=YAHTZEE.upper, upper_bonus=0, yahtzee_bonus=0, joker="none")
FOURS = (4,) * 5


def test_the_maximum_joker_takes_the_most_that_any_open_box_allows():
    card = Card.of(MAXIMUM, open="fives,fh,ch", upper=40, yahtzee_scored=True)
    assert card.entries(FOURS) == {
        "fives": Entry(25, 35, 50),
        "full-house": Entry(25, 0, 50),
        "chance": Entry(30, 0, 50),
    }


def test_the_maximum_joker_needs_points_in_its_box():
    card = Card.of(MAXIMUM, open="fives,fh,ch")
    assert card.entries(FOURS) == {"fives": Entry(0), "full-house": Entry(0), "chance": Entry(20)}


def test_a_zero_is_said_to_be_assumed_where_only_the_joker_hangs_on_it():
    card = Card.of(replace(MAXIMUM, yahtzee_bonus=0), filled="yahtzee,3k,ch", score=55)
    assert assumptions(card, upper_given=True) == {"yahtzee_scored": "a zero in Yahtzee"}


def test_a_yahtzee_bonus_needs_no_joker():
    card = Card.of(replace(YAHTZEE, joker="none"), open="fours,ls", yahtzee_scored=True)
    assert card.entries(FOURS) == {"fours": Entry(20, 0, 100), "large-straight": Entry(0, 0, 100)}


@pytest.mark.parametrize(
    ("changes", "pace"),
    [
        ({}, 0),
        ({"upper_goal": 42}, 6),
        ({"upper_goal": 84, "dice": 6}, -6),
        ({"upper_goal": 60}, None),
        ({"upper_goal": 60, "boxes": YAHTZEE.boxes[1:]}, 0),
        ({"upper_bonus": 0}, None),
    ],
)
def test_the_pace_follows_the_goal(changes, pace):
    assert Card.of(replace(YAHTZEE, **changes), filled="sixes", upper=18).pace == pace


def test_top_down_rules_offer_one_box_and_refuse_a_card_with_a_gap():
    assert list(Card.of(TOP_DOWN, filled="ones").entries(FOURS)) == ["twos"]
    with pytest.raises(IllegalError, match="Threes cannot be filled while Twos is open"):
        Card.of(TOP_DOWN, filled="ones,threes")
    with pytest.raises(IllegalError, match="Twos cannot be filled while Ones is open"):
        Sheet.of(TOP_DOWN, {"twos": 4})


def test_the_scorepad_and_its_corrections_keep_the_order():
    game = written(new(rules=TOP_DOWN, mode="scorepad"), ("ones", 2), ("twos", 4))
    for entry in (("fours", 8), ("fours", 20, True)):
        with pytest.raises(IllegalError, match="Threes is next"):
            written(game, entry)
    with pytest.raises(IllegalError, match="Threes is next"):
        possible_entries(game.card, TOP_DOWN.box("chance"))
    assert [entry.points for entry in choices(game, 0, "ones")] == [0, 1, 2, 3, 4, 5]
    assert corrected(game, 0, "ones", 3).card.score == 7
    with pytest.raises(IllegalError, match="an entry cannot move"):
        moved(game, 0, "twos", "ones")


def test_under_top_down_rules_only_later_boxes_can_bring_a_yahtzee_bonus():
    rules = replace(YAHTZEE, order="top-down")
    points = dict.fromkeys((box.name for box in rules.boxes), 0) | {"yahtzee": 50, "chance": 5}
    assert Sheet.of(rules, points, 100).card.score == 155
    with pytest.raises(IllegalError, match="bonus of 200"):
        Sheet.of(rules, points, 200)


def test_without_a_box_for_all_alike_nothing_hangs_on_it():
    assert Card.of(UPPER_ONLY, filled="ones", score=3).entries(FOURS)["fours"] == Entry(20)
    with pytest.raises(IllegalError, match="no box for all dice alike"):
        Card.of(UPPER_ONLY, yahtzee_scored=True)


@pytest.mark.parametrize(("dice", "rolls"), [(1, 10), (2, 1), (6, 4)])
def test_a_turn_has_the_dice_and_rolls_of_its_rules(dice, rolls):
    rules = replace(UPPER_ONLY, dice=dice, rolls=rolls)
    game = new(rules=rules)
    with pytest.raises(IllegalError, match="not 5"):
        game.play(Rolled(FOURS))
    for _ in range(rolls):
        game = game.roll(frozenset())
    assert (len(game.dice), game.rolls_left) == (dice, 0)
    assert game.move(game.position.moves()[0]).rolls_left == rolls
    assert Position.of([6] * dice, card=game.card).rolls_left == rolls - 1
    assert Sheet.of(rules, {"sixes": 6 * dice}).card.upper == 6 * dice
    with pytest.raises(IllegalError, match="no dice score"):
        Sheet.of(rules, {"sixes": 6 * dice + 6})


def test_more_dice_do_not_change_the_first_five():
    assert seeded_faces("s", 0, 1, 1, 6)[:5] == seeded_faces("s", 0, 1, 1, 5)


def test_entries_take_dice_in_any_spelling_and_refuse_others():
    card = Card.of(open="ls,chance")
    for dice in ("12345", [5, 4, 3, 2, 1]):
        assert [entry.points for entry in card.entries(dice).values()] == [40, 15]
    for dice in ((7, 7, 7, 8, 8), "123"):
        with pytest.raises(MalformedError):
            card.entries(dice)
