"""Over well-played games: a reason says what is at stake, and is set against what tempts."""

import re
from functools import cache
from math import prod
from statistics import fmean

import pytest

from advisor import Card, Hold, Position, Score, SoloGame, advise, distribution, explain
from advisor.advice.moves import expected_score
from advisor.advice.outlook import bonus_chance
from advisor.rules.card import Entry
from advisor.rules.rule_sets import read_rules
from tests.advisor.advice.reading import PARTS, Reading, bonus_from, cards_after, required_reason
from tests.support.slow import SlowTurn, rolls_from


def decisions(name, games):
    for seed in range(games):
        game = SoloGame.of(name, seed=f"stakes {seed}")
        while not game.over:
            advice = advise(game.position)
            if reason := required_reason(advice):
                yield game.position, advice.moves[0].move, reason
            game = game.play(advice.moves[0].move)


def is_in_play_after(position, move):
    card, box = position.card, position.card.rules.box(move.box)
    after = card.after(box, card.entry(box, position.dice))
    return after.bonus_in_play or bool(after.upper_bonus)


def decides_the_bonus(position, best, other):
    """Whether a score wins the bonus, gives it up, or keeps it in reach where the other does not."""
    if not (position.card.bonus_in_play and isinstance(best, Score)):
        return False
    wins = position.card.entries(position.dice)[best.box].upper_bonus
    saves = isinstance(other, Score) and not is_in_play_after(position, other)
    return wins or saves or not is_in_play_after(position, best)


def broken_boxes(position, best):
    """The hands that the dice make, and that the best hold may lose."""
    card, dice = position.card, position.dice
    made = [box for box in card.legal_boxes(dice) if not (box.face or box.takes_any) and box.points(dice)]
    hands = [hand for hand, _ in rolls_from(best.dice, len(dice))] if isinstance(best, Hold) else []
    return [box for box in made if not all(map(box.points, hands))]


@pytest.mark.parametrize("name", ["yahtzee", "yatzy", "kniffel", "yacht"])
def test_the_bonus_and_a_broken_box_are_named_at_every_length_that_the_table_may_choose(name):
    bonuses = boxes = 0
    for position, best, reason in decisions(name, 25):
        texts = [text.lower() for text in reason.wordings if len(text) > 60] or [reason.text.lower()]
        if decides_the_bonus(position, best, reason.against):
            bonuses += 1
            assert all("bonus" in text for text in texts), (position, texts)
        if broken := broken_boxes(position, best):
            boxes += 1
            assert all(any(box.label.lower() in text for box in broken) for text in texts), (position, texts)
        assert "spent on" not in reason.text
    assert boxes >= 3
    assert bonuses >= 10 or not read_rules(name).upper_bonus


@pytest.mark.parametrize("name", ["yahtzee", "yatzy", "yatzy-forced"])
def test_the_chance_of_the_bonus_is_that_of_the_distribution(name):
    late = [decision for decision in list(decisions(name, 2))[::3] if len(decision[0].card.open) <= 5]
    assert late
    for position, best, reason in late:
        assert bonus_chance(Position(position.card)) == pytest.approx(bonus_from(position.card), abs=1e-4)
        assert bonus_chance(position) == bonus_chance(position, best)
        for move in (best, reason.against):
            slow = sum(chance * bonus_from(card) for card, chance in cards_after(position, move))
            assert bonus_chance(position, move) == pytest.approx(slow, abs=1e-4)


@pytest.mark.slow
def test_before_the_first_roll_of_a_game_too():
    assert bonus_chance(Position.of()) == pytest.approx(distribution(Card.of()).upper_bonus, abs=1e-4)


@pytest.mark.parametrize(
    ("dice", "rolls_left", "card", "against", "words"),
    [
        (
            "22466",
            0,
            {"open": "2s,3k,4k,ls", "upper": 61, "yahtzee_scored": True},
            None,
            "wins the 35-point upper bonus",
        ),
        ("34566", 2, {}, None, "The small straight can wait, with 12 turns left"),
        ("12344", 2, {}, None, "The small straight can wait, with 12 turns left"),
        ("33366", 2, {}, None, "The full house can wait.* after 25 in Full house"),
        ("11144", 2, {}, None, "^The full house can wait(?!.*Yahtzee)"),
        (
            "22226",
            0,
            {"filled": "chance"},
            Score("3k"),
            "68%, against 54%.* Save Three of a kind for higher dice",
        ),
        (
            "13455",
            0,
            {"open": "2s,3s,3k,4k,ls,y", "upper": 58},
            None,
            "Take the 3 in Threes. No other box scores",
        ),
        (
            "13456",
            1,
            {"open": "2s,3s", "upper": 58},
            None,
            "^Two or more 3s would win the upper bonus: .*52%, against 20%",
        ),
        ("13566", 2, {"open": "3k"}, None, "^Play for three of a kind: it comes 69%"),
        ("23455", 1, {"open": "3k,ls"}, None, "averages 13, against 10 holding 5 5 for three of a kind"),
        (
            "25566",
            2,
            {"filled": "5s,6s,ls", "upper": 28},
            Hold((5, 5, 6, 6)),
            "trades much of that for a full house",
        ),
        ("11336", 2, {"open": "6s,3k,4k", "upper": 23}, Hold((3, 3)), "3s score little in Three of a kind"),
        ("11123", 2, {"open": "3s,4s,5s,ls,y", "upper": 21}, Hold((1, 1, 1)), "^A close call(?!.*pace)"),
        ("22225", 2, {}, None, "^Four 2s are safe(?!.*of a kind)"),
        ("23445", 2, {}, None, "The small straight is safe.* A 1 or a 6 makes a large straight: .*56%"),
        ("12346", 0, {"open": "y,ls"}, None, "Cross out Yahtzee: it comes in only 5% of tries"),
        ("12346", 2, {"open": "y"}, None, "just as good"),
        ("35566", 2, {}, None, "^Play for Sixes: these dice also keep .* in play. Holding 5 5 6 6 trades"),
        ("13466", 1, {}, None, "^Collect 6s for the upper bonus"),
        (
            "66661",
            2,
            {"open": "fh,4s,ls", "upper": 51},
            None,
            "fifth 6 would be a joker.* Large straight for 40",
        ),
        ("33446", 2, {"open": "2s", "upper": 63, "yahtzee_scored": True}, None, "Five 4s would earn the 100"),
        (
            "26666",
            2,
            {"rules": "generala", "open": "generala,4k,1s,2s"},
            Hold((6, 6)),
            "keep Four of a kind in play.$",
        ),
        ("11256", 2, {"open": "3s,4k,fh", "upper": 55, "yahtzee_scored": True}, None, "23% .*against 13%"),
    ],
)
def test_what_a_friend_would_say(dice, rolls_left, card, against, words):
    reason = explain(advise(Position.of(dice, rolls_left=rolls_left, card=Card.of(**card))), against)
    assert re.search(words, reason.text), reason.text


@pytest.mark.parametrize(
    ("dice", "rolls_left", "tempting"),
    [
        ("33366", 2, Score("full-house")),
        ("34566", 2, Hold((3, 4, 5, 6))),
        ("22355", 2, Hold((2, 2, 5, 5))),
        ("13345", 2, Hold((3, 4, 5))),
        ("25666", 2, Score("three-of-a-kind")),
        ("44445", 0, Score("three-of-a-kind")),
    ],
)
def test_the_rival_is_what_a_person_would_do(dice, rolls_left, tempting):
    assert explain(advise(Position.of(dice, rolls_left=rolls_left))).against == tempting


def test_a_close_runner_up_that_is_another_idea_is_the_rival():
    assert explain(advise(Position.of("62616", rolls_left=0, card=Card.of("yatzy")))).against == Score(
        "sixes"
    )


def slow_gap(position, best, other, names):
    """The gap between two moves if these boxes can take, in this turn, only what the other move writes."""
    card = position.card

    @cache
    def worth(hand):
        def after(name, entry):
            box = card.rules.box(name)
            most = card.entry(box, position.dice) if other == Score(name) else Entry(0)
            return min(
                expected_score(card.after(box, each))
                for each in ([entry, most] if name in names else [entry])
            )

        return max(after(name, entry) for name, entry in card.entries(hand).items())

    turn = SlowTurn(worth, card.rules.dice)
    theirs = (
        advise(position).of(other).value
        if isinstance(other, Score)
        else turn.hold(other.dice, position.rolls_left)
    )
    return turn.hold(best.dice, position.rolls_left) - theirs


@pytest.mark.parametrize("name", ["yahtzee", "yatzy"])
def test_the_boxes_that_a_reason_names_carry_half_of_the_gap(name, thorough):
    carried = []
    for position, best, reason in decisions(name, 30 if thorough else 2):
        gap = advise(position).of(reason.against).cost
        if isinstance(best, Hold) and gap and reason.kind != "yahtzee-bonus":  # That one's box is filled.
            carried.append(slow_gap(position, best, reason.against, reason.boxes) <= gap / 2 + 1e-6)
    assert len(carried) > 30
    assert fmean(carried) >= 0.95


@pytest.mark.parametrize("name", ["yahtzee", "yatzy"])
def test_two_chances_stand_side_by_side_only_if_the_likelier_prize_is_worth_no_less(name):
    def prize(read, event, hold):
        if "§" not in event:
            return prod(read.faces(event))
        box = read.boxes[event[-1]]
        made = [(box.points(hand), ways) for hand, ways in rolls_from(hold, 5) if box.points(hand)]
        return fmean(*zip(*made, strict=True)) if made else max(map(box.points, read.rules.cup.hands))

    side_by_side = re.compile(
        r"{EVENT}(?: comes?| would[^.]*|: the chance is) {P}[^.]*\. {THAT} gets {EVENT}".format(**PARTS)
    )
    seen = 0
    for position, best, reason in decisions(name, 25):
        read = Reading(advise(position), reason, reason.text)
        assert read.text.count("of tries") < 2
        if found := side_by_side.search(read.text):
            seen += 1
            assert prize(read, found[1], best.dice) >= prize(read, found[3], reason.against.dice), reason.text
    assert seen
