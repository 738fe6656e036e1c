"""The bots. Each has its own idea of what a box is worth, and of which dice to hold for it."""

from dataclasses import replace
from functools import cache

import numpy as np

from ..advice.plans import Plan
from ..game.game import FIRST_ROLL, Game, Note
from ..odds.turn import FIRST_HAND, Array, hold_values
from ..rules.boxes import points_by_hand
from ..rules.card import Card
from ..rules.dice import DICE, FACES, HAND_INDEX, HANDS, HOLD_INDEX, HOLDS
from ..rules.position import Hold, Move, Position, Score
from ..rules.rule_sets import Rules
from ..solver.points import points_table
from ..solver.policy import Policy, best_option, best_policy
from ..solver.sampling import Player, Sample, play_out, points_player
from ..solver.states import ILLEGAL, States, states_of
from ..solver.work import Progress, quiet, stage
from .pocket.pages import pocket_page
from .pocket.player import page_player

STYLES = {
    "casual": "keeps its biggest group, takes the most points",
    "club": "knows what each box usually gives",
    "pocket": "follows one page of rules, as you can",
    "perfect": "the best average there is",
    "shark": "perfect early on, then plays to win",
}

_PATIENCE = 0.8
"""How much of a box's usual score the club player holds against filling it now."""
_BONUS_ZEAL = 0.3
"""Its extra weight for each upper point above or below three of the face."""


def _earnings(space: States, states: Array) -> Array:
    return space.worths(states, np.where(space.exits(states) == space.closed, ILLEGAL, 0.0))


def _casual(rules: Rules) -> Player:
    """Stops on a straight, a full house or five alike that it can use; else collects its commonest face."""
    space = states_of(rules)
    ready_made = [at for at, box in enumerate(rules.boxes) if box.runs or sum(box.groups) == DICE]
    options = space.options.by_hand[:, ready_made]
    scoring = (space.options.points[options] > 0)[:, :, None]
    commonest = [max(hand, key=lambda face: (hand.count(face), face)) for hand in HANDS]
    groups = [HOLD_INDEX[(face,) * hand.count(face)] for hand, face in zip(HANDS, commonest, strict=True)]
    stop, collect = FIRST_HAND + np.arange(len(HANDS))[:, None], np.array(groups)[:, None]

    def player(states: Array) -> Policy:
        earnings = _earnings(space, states)
        holds = np.where(((earnings > 0)[options] & scoring).any(axis=1), stop, collect)
        return Policy({1: holds, 2: holds}, best_option(space.options, earnings))

    return player


def _club(rules: Rules) -> Player:
    """Plays each turn well, judging a score against the box's usual one, but never looks further."""
    space = states_of(rules)
    options = space.options
    usual = hold_values(np.array([points_by_hand(box) for box in rules.boxes], float).T)[-1][0]
    faces = options.box + 1
    above_pace = np.where(faces <= len(FACES), options.points - 3 * faces, 0)
    leanings = (_BONUS_ZEAL * above_pace - _PATIENCE * usual[options.box])[:, None]
    return lambda states: best_policy(options, _earnings(space, states) + leanings)


@cache
def _player(bot: str, rules: Rules) -> Player:
    """With no rivals in view, the shark plays as the perfect bot does."""
    if needs_table(bot):
        return points_player(rules)
    if bot == "pocket":
        return page_player(pocket_page(rules), rules)
    return _casual(rules) if bot == "casual" else _club(rules)


def needs_table(bot: str) -> bool:
    return bot in ("perfect", "shark")


def bot_move(bot: str, position: Position) -> Move:
    """A bot sees the position alone, so never a die that is still to fall."""
    if not position.dice:
        return FIRST_ROLL
    card, hand = position.card, HAND_INDEX[position.dice]
    space = states_of(card.rules)
    policy = _player(bot, card.rules)(np.array([space.of(card)]))
    if position.rolls_left and (row := policy.holds[position.rolls_left][hand, 0]) < FIRST_HAND:
        return Hold(HOLDS[row])
    return Score(card.rules.boxes[space.options.box[policy.option[hand, 0]]].name)


def play_bot(game: Game, bot: str, plan: Plan | None = None) -> Game:
    """The game after a bot's next move. With a plan, the move is the best one for its goal."""
    if plan and game.dice:
        return game.move(plan.advise(game.position).moves[0].move, Note(goal=plan.goal, best_for_goal=True))
    return game.move(bot_move(bot, game.position))


def perfect_scores(game: Game, progress: Progress = quiet) -> tuple[int, ...]:
    """What the perfect bot scores in each seat, on that seat's dice."""
    points_table(game.rules, progress)
    game = Game.replay(replace(game.setup, seats=game.seats, late=0))
    while not game.over:
        game = play_bot(game, "perfect")
    return tuple(card.score for card in game.cards)


def simulate(
    bot: str, rules: Rules, games: int, seed: int | None = None, progress: Progress = quiet
) -> Sample:
    if needs_table(bot):
        points_table(rules, stage(progress, 0, 0.1))
    rng = np.random.default_rng(seed)
    return play_out(Card.of(rules), _player(bot, rules), games, rng, stage(progress, 0.1, 1))
