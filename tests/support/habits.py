"""Games by a player who has one habit and no other fault."""

from advisor import Card, Hold, Position
from advisor.advice.moves import for_points
from advisor.learn.temptations import habit_move
from advisor.rules.dice import FACES, ordered


def habit_game(habit, rules, rng):
    """Each decision of one game, with the move that was made."""
    card = Card.of(rules)
    while card.open:
        move = Hold(())
        rolls_left = rules.rolls
        while isinstance(move, Hold):
            dice = ordered((*move.dice, *rng.choices(FACES, k=rules.dice - len(move.dice))))
            rolls_left -= 1
            advice = for_points(Position(card, dice, rolls_left))
            move = habit_move(habit, advice)
            yield advice, move
        box = rules.box(move.box)
        card = card.after(box, card.entry(box, dice))
