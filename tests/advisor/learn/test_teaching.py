from random import Random

import pytest

from advisor import Card, Hold, Position, Score, advise
from advisor.bots.players import play_bot
from advisor.game.events import Note, Rolled, Scored
from advisor.learn.drills import own_mistakes, skill_puzzle
from advisor.learn.review import review
from advisor.learn.skills import skills_under
from tests.support.games import all_but, new, played_at_random, study, turn


@pytest.mark.parametrize("seed", range(5))
def test_the_ledger_adds_up(rules, seed):
    game = played_at_random(new("A,B", rules, str(seed)), Random(seed))
    for ledger in review(game).players:
        assert ledger.par == advise(Position(Card.of(rules))).value
        assert ledger.par + ledger.luck - ledger.mistakes == pytest.approx(ledger.score, abs=1e-9)
        assert ledger.mistakes > 0


@pytest.mark.parametrize("seed", range(5))
def test_advised_play_has_no_mistakes(rules, seed):
    game = new(rules=rules, seed=str(seed))
    while not game.over:
        game = game.move(advise(game.position).moves[0].move if game.dice else Hold(()))
    [ledger] = review(game).players
    assert ledger.mistakes == 0
    assert {decision.grade for decision in ledger.decisions} == {"best"}


def test_the_first_try_is_graded_while_the_ledger_counts_the_move_played():
    game = new().play(Rolled((6,) * 5)).play(Scored("yahtzee", Note(first_try=Score("ones"))))
    [ledger] = review(game).players
    assert (ledger.mistakes, ledger.decisions[0].grade) == (0, "blunder")
    assert [puzzle.tempting for puzzle in own_mistakes(review(game), 0)] == [Score("ones")]


def test_a_move_that_was_best_for_the_target_is_not_scolded():
    game = study(all_but("chance"), (4, 4, 4, 5, 6))
    assert review(game.play(Scored("chance"))).players[0].decisions[0].grade == "slip"
    [decision] = review(game.play(Scored("chance", Note(goal=23)))).players[0].decisions
    assert (decision.grade, decision.lost) == ("for the target", 0)


def test_a_move_that_was_best_for_the_win_is_not_scolded_even_if_no_goal_was_set():
    game = new("A,B")
    for box in game.rules.boxes[:-1]:
        game = turn(turn(game, "12346", box.name), "12346", box.name)
    game = turn(turn(game, "44455", "chance"), "44456", "chance")
    assert review(game).players[1].decisions[-1].grade == "for the win"


def test_real_dice_with_no_stated_hold_get_the_best_that_fits():
    game = new(mode="real-dice").play(Rolled((1, 1, 6, 6, 6))).play(Rolled((6, 6, 6, 1, 2), None))
    [decision] = review(game).players[0].decisions
    assert (decision.move, decision.cost) == (Hold((6, 6, 6)), 0)


def test_the_best_player_need_not_be_the_winner():
    game = new("Lucky,Careful")
    while not game.over:
        if game.to_move:
            game = play_bot(game, "perfect")
        else:
            game = game.roll(frozenset(), fallen=(6,) * 5)
            game = game.move(Score(game.card.legal_boxes(game.dice)[-1].name))
    assert (game.winners, review(game).played_best) == ((0,), (1,))


def test_fresh_puzzles_have_a_tempting_move_that_is_clearly_worse(rules):
    rng = Random(1)
    for skill in {
        skill.theme: key for key, skill in skills_under(rules).items() if key != "drop-bonus"
    }.values():
        puzzle = skill_puzzle(rules, skill, rng)
        advice = puzzle.advice()
        assert (puzzle.skill(), puzzle.target is not None) == (skill, skill == "the-race")
        assert advice.of(puzzle.tempting).cost >= (0.03 if puzzle.target else 1)
        assert (puzzle.mark(advice.moves[0].move), puzzle.mark(puzzle.tempting)) == ("right", "wrong")
