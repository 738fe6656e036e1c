"""Simulated learners: a move for every position, and whole games of such moves."""

from advisor import Hold
from advisor.advice.moves import CLOSE_CALL, for_points
from advisor.bots.players import bot_move
from advisor.bots.pocket.pages import pocket_page
from advisor.game.events import Note, Scored
from advisor.learn.temptations import move_without
from advisor.rules.dice import places


def lacking(skill):
    """A player who lacks one skill, and has no other fault."""
    return lambda advice: move_without(skill, advice)


def like_bot(name):
    return lambda advice: bot_move(name, advice.position)


def knowing_steps(count):
    return lambda advice: pocket_page(advice.position.card.rules, count).follow(advice.position).move


def play_as(player, game):
    """Play a game out. Under the coach, the player is shown the best move after each mistake."""
    while not game.over:
        if not game.dice:
            game = game.move(Hold(()))
            continue
        advice = for_points(game.position)
        move, note = player(advice), Note()
        if game.seat.advice == "coach" and advice.of(move).cost > CLOSE_CALL:
            move, note = advice.moves[0].move, Note(hint=True, first_try=move)
        if isinstance(move, Hold):
            game = game.roll(places(game.dice, move.dice), note)
        else:
            game = game.play(Scored(move.box, note))
    return game
