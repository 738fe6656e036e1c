import re
from random import Random

import pytest

from advisor import Card, Hold, IllegalError, MalformedError, Position, Score, advise, explain
from advisor.advice.moves import expected_score
from advisor.advice.outlook import outlook
from advisor.advice.plans import make_plan
from advisor.rules.rule_sets import YAHTZEE
from tests.advisor.advice.reading import required_reason
from tests.support.games import new, played
from tests.support.random_rules import position_in_play
from yahtzee_tui.text import advice as reports
from yahtzee_tui.text.lines import width_of, wrap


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
        if reason := required_reason(advice, other.move):
            assert_fits_the_table(reason)


def test_a_close_call_is_called_so_at_every_length():
    assert all(
        text.startswith("A close call")
        for text in explain(advise(Position.of("11244", rolls_left=1))).wordings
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
            if reason := required_reason(advice, rng.choice(advice.moves).move):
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
