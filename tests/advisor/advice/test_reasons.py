import re
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from advisor import Card, Hold, IllegalError, MalformedError, Position, Score, advise, distribution, explain
from advisor.advice.moves import expected_score
from advisor.advice.outlook import bonus_chance, outlook
from advisor.advice.plans import make_plan
from advisor.rules.card import Entry
from advisor.rules.rule_sets import YAHTZEE
from tests.advisor.advice.claims import check_figures
from tests.support.games import new, played
from tests.support.random_rules import position_in_play
from tests.support.slow import SlowTurn
from yahtzee_tui.text import advice as reports
from yahtzee_tui.text.lines import width_of, wrap


@cache
def reasons_in_a_game(rules):
    """Each decision of a well-played game, against the default rival and against some other move."""
    game, rng, found = new(rules=rules, seed="7"), Random(7), []
    while not game.over:
        advice = advise(game.position)
        if len(advice.moves) > 1:
            found += [(advice, explain(advice, move)) for move in (None, rng.choice(advice.moves[1:6]).move)]
        game = game.move(advice.moves[0].move if game.dice else Hold(()))
    return found


@cache
def slow_turn(card, zeroed=(), bonus=True):
    """A box's worth for some dice, and the turn played for that."""

    @cache
    def left(name, points):
        after = card.after(card.rules.box(name), Entry(points))
        return expected_score(replace(after, score=0, upper=after.upper if bonus else card.rules.upper_goal))

    def worth(name, entry):
        if name in zeroed:
            return entry.yahtzee_bonus + left(name, 0)
        return entry.total - (0 if bonus else entry.upper_bonus) + left(name, entry.points)

    return worth, SlowTurn(lambda hand: max(worth(*each) for each in card.entries(hand).items()))


def slow_gap(advice, other, **what_if):
    position = advice.position
    worth, turn = slow_turn(position.card, **what_if)
    best, other = (
        turn.hold(move.dice, position.rolls_left)
        if isinstance(move, Hold)
        else worth(move.box, position.card.entries(position.dice)[move.box])
        for move in (advice.moves[0].move, other)
    )
    return best - other


def test_a_cause_carries_half_of_the_gap_and_the_bonus_is_named_where_it_decides(rules):
    kinds = set()
    for advice, reason in reasons_in_a_game(rules):
        half = advice.of(reason.against).cost / 2
        kinds.add(reason.kind)
        if reason.kind == "chase":
            assert slow_gap(advice, reason.against, zeroed=reason.boxes) <= half
        elif reason.kind == "upper-bonus":
            assert slow_gap(advice, reason.against, bonus=False) <= half
            assert all("bonus" in text for text in reason.wordings)
        elif half and isinstance(reason.against, Score) and isinstance(advice.moves[0].move, Score):
            assert slow_gap(advice, reason.against, bonus=False) > half - 1e-4
    assert {"chase", "upper-bonus"} <= kinds


def test_the_figures_are_those_of_what_the_sentence_names(rules):
    assert len(set().union(*(check_figures(*each) for each in reasons_in_a_game(rules)))) >= 15


def assert_fits_the_table(reason):
    assert len(wrap(reason.wordings[-1], 29)) <= 3, reason.wordings
    assert not any("card worth" in text for text in reason.wordings)


def test_any_move_gets_a_reason_that_fits_the_table_and_parts_that_add_up(rules):
    rng = Random(8)
    for _ in range(100):
        advice = advise(position_in_play(rules, rng))
        other = rng.choice(advice.moves)
        best, theirs = (outlook(advice.position, each.move) for each in (advice.moves[0], other))
        assert best.worth - theirs.worth == pytest.approx(other.cost, abs=1e-6)
        assert sum(end.chance for end in theirs.endings) == pytest.approx(1)
        assert sum(end.chance * end.points for end in theirs.endings) == pytest.approx(theirs.turn_points)
        if reason := explain(advice, other.move):
            assert_fits_the_table(reason)


@pytest.mark.parametrize(
    ("dice", "rolls_left", "card", "against", "kind", "words"),
    [
        ("66661", 0, {}, None, "upper-bonus", "bonus comes 91% of the time instead of 64%"),
        ("13345", 2, {}, Hold((1, 3)), "chase", "Two 3s build towards Threes and"),
        (
            "12456",
            1,
            {"open": "4s,y,ch", "upper": 55},
            None,
            "upper-bonus",
            "Two 4s are enough for the upper bonus",
        ),
        (
            "23445",
            2,
            {"filled": "1s,5s,fh,ch", "upper": 23},
            Hold((4, 4)),
            "chase",
            "The small straight is safe, and a 1 or a 6 makes it large: 56%",
        ),
        (
            "12346",
            0,
            {"open": "y,ls"},
            None,
            "cheapest-zero",
            "averages 2, and one spent on Large straight 10",
        ),
        ("12346", 2, {"open": "y"}, None, "equal", "just as good"),
    ],
)
def test_what_a_teacher_would_say(dice, rolls_left, card, against, kind, words):
    reason = explain(advise(Position.of(dice, rolls_left=rolls_left, card=Card.of(**card))), against)
    assert reason.kind == kind
    assert words in reason.text


@pytest.mark.parametrize(
    ("dice", "rolls_left", "against", "words"),
    [
        ("33346", 0, Score("three-of-a-kind"), "With it open instead of Threes, later turns average"),
        ("12456", 2, Hold((6,)), "A 5 fits more straights than a 6"),
    ],
)
def test_what_cannot_be_seen_in_one_turn_is_spelled_out(dice, rolls_left, against, words):
    card = Card.of(filled="sixes,full-house", upper=24) if not rolls_left else Card.of()
    assert words in explain(advise(Position.of(dice, rolls_left=rolls_left, card=card)), against).text


def test_a_close_call_is_called_so_at_every_length():
    assert all(text.startswith("A close call") for text in explain(advise(Position.of("12234"))).wordings)


def test_the_rival_is_another_plan():
    assert explain(advise(Position.of("25666"))).against == Score("three-of-a-kind")


def test_the_bonus_chance_after_a_move_is_that_of_the_card_it_leaves(rules):
    card = Card.of(rules, open="ones,fives,sixes,chance", upper=29)
    position = Position.of("12555", rolls_left=0, card=card)
    for box in card.open_boxes:
        left = card.after(box, card.entry(box, position.dice))
        assert bonus_chance(position, Score(box.name)) == pytest.approx(
            distribution(left).upper_bonus, abs=1e-5
        )


def test_under_a_target_the_reason_is_about_the_target():
    position = Position.of("44456", card=Card.of("yahtzee-plain", open="chance"))
    reason = explain(advise(position, target=24))
    assert reason.kind == "target"
    assert "You need 24 more" in reason.text
    assert "reaches 24 in 59% of games" in reason.text
    assert explain(advise(position, target=0)).text.startswith("The target is safe")
    paying = Position.of("12336", card=Card.of(open="chance", yahtzee_scored=True))
    assert "36 more from Chance, so only a further Yahtzee will do" in explain(advise(paying, target=36)).text


@pytest.mark.parametrize("open_boxes", [1, 2, 4])
def test_reasons_for_a_goal_name_it_and_fit_the_table(rules, open_boxes):
    game, rng = played(new("Ana,Ben", rules), open_boxes=open_boxes), Random(1)
    for goal in ("win", round(expected_score(game.card)) + 5):
        plan = make_plan(game, goal)
        for _ in range(12):
            dice = rng.choices(range(1, 7), k=5)
            advice = plan.advise(Position.of(dice, rolls_left=rng.randrange(3), card=game.card))
            if reason := explain(advice, rng.choice(advice.moves).move):
                assert_fits_the_table(reason)
                assert re.search("win" if goal == "win" else f"{goal}|target", reason.text)


def test_reports_fit_52_cells_and_name_the_best_move(rules):
    rng = Random(2)
    for _ in range(10):
        position = position_in_play(rules, rng)
        advice = advise(position)
        yours = advice.moves[-1].move
        why = reports.why(advice, None, yours, 52)
        tables = [*reports.box_table(position, position.dice[:2], 52), *reports.face_table(position, 52)]
        assert max(map(width_of, [*why, *reports.every_move(advice, None, 52, yours), *tables])) <= 52
        assert str(why[0]).startswith("Best: ")


@pytest.mark.parametrize(
    ("typed", "against"),
    [
        ("13345 --against hold 3 1", {"hold": [1, 3]}),
        ("--against HOLD 31 13345", {"hold": [1, 3]}),
        ("--against hold none 13345", {"hold": []}),
        ("13345 --against Full House", {"score": "full-house"}),
    ],
)
def test_advise_against_a_move(yahtzee, typed, against):
    reason = yahtzee(f"advise {typed} --json").json["reason"]
    assert (set(reason), reason["against"]) == ({"text", "against", "kind", "boxes"}, against)


def test_advise_has_no_reason_without_a_choice_and_refuses_an_illegal_rival(yahtzee):
    assert "reason" not in yahtzee("advise 12345 --rolls-left 0 --open chance --json").json
    assert yahtzee("advise 12345 --against hold 66").refused("do not include 6 6")
    assert yahtzee("advise --against chance").refused("before the dice are rolled")


def test_a_move_is_read_however_it_is_spelled():
    advice = advise(Position.of("11236", card=Card.of(YAHTZEE, filled="chance")))
    assert advice.of(Hold((6, 1))).move == advice.of(Hold([1, 6])).move == Hold((1, 6))
    assert advice.of(Score("Full House")).move == Score("full-house")
    for move in (Hold((5,)), Hold((1, 1, 2, 3, 6)), Score("chance")):
        with pytest.raises(IllegalError):
            advice.of(move)
    with pytest.raises(MalformedError):
        advice.of(Score("poker"))
