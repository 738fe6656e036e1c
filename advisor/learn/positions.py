"""Positions as they come up in play, to make puzzles from."""

from collections.abc import Iterator
from functools import partial
from random import Random

from ..bots.players import bot_move
from ..bots.pocket.pages import has_pocket, pocket_page
from ..game.game import FIRST_ROLL, Game
from ..game.seats import Seat
from ..game.setup import Setup, Start
from ..rules.position import Move, Position
from ..rules.rule_sets import Rules

ENDGAME_BOXES = 2
"""With so few boxes open, a puzzle may have a target."""


def start_of(game: Game) -> Start:
    return Start(game.sheets[game.to_move], game.dice, game.rolls_left)


def position_of(start: Start) -> Position:
    return Position.of(start.dice, rolls_left=start.rolls_left, card=start.sheet.card)


def starts_from(rules: Rules, rng: Random) -> Iterator[Start]:
    """An endless run from a good player's games: one game's in random order, and then another's."""

    def by_the_page(position: Position) -> Move:
        return pocket_page(rules).follow(position).move

    choose = by_the_page if has_pocket(rules) else partial(bot_move, "club")
    while True:
        game, starts = Game.replay(Setup(rules, (Seat("You"),), str(rng.getrandbits(64)))), []
        while not game.over:
            starts += [start_of(game)] * bool(game.dice)
            game = game.move(choose(game.position) if game.dice else FIRST_ROLL)
        rng.shuffle(starts)
        yield from starts
