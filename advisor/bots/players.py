"""The bots. Each has its own idea of what a box is worth, and of which dice to hold for it."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from ..advice.plans import Plan
from ..game.events import Note
from ..game.game import FIRST_ROLL, Game
from ..odds.turn import Array, turn_of
from ..progress import Progress, quiet, stage
from ..rules.boxes import Box, points_by_hand
from ..rules.card import Card
from ..rules.dice import Dice
from ..rules.position import Hold, Move, Position, Score
from ..rules.rule_sets import Rules
from ..solver.best_play import best_option, best_policy
from ..solver.kernel import Solver
from ..solver.limits import can_solve
from ..solver.points import points_table
from ..solver.policy import Policy, PolicyMaker
from ..solver.sampling import Sample, play_out, points_player
from ..solver.states import states_of
from ..solver.win.matchup import Strategy
from .pocket.pages import has_pocket, pocket_page
from .pocket.player import page_player

STYLES = {
    "casual": "keeps its biggest group, takes the most points",
    "club": "knows what each box usually gives",
    "pocket": "follows one page of rules, as you can",
    "perfect": "the best average there is",
    "shark": "watches your card, and plays to win",
}

_PLAY_VERSION = 2
"""A number to raise when the casual or the club bot changes, as their spreads are cached on disk."""

_LOW_FACE = 2
"""The highest face that the casual bot keeps for a box in which low is good."""
_PATIENCE = 0.8
"""How much of a box's usual score the club player holds against filling it now."""
_BONUS_ZEAL = 0.3
"""The club bot's extra weight for each upper point above or below the pace for the bonus."""


def _casual(rules: Rules) -> PolicyMaker:
    """Make the casual bot, which stops on a straight or the like, or else collects its commonest face."""
    space, cup = states_of(rules), rules.cup
    ready_made = [
        at
        for at, box in enumerate(rules.boxes)
        if box.runs or sum(box.groups) == rules.dice or isinstance(box.pays, int)
    ]
    options = space.options.by_hand[: len(cup.hands), ready_made]
    scoring = (space.options.points[options] > 0)[:, :, None]
    stop = cup.first_hand + np.arange(len(cup.hands))[:, None]

    def collected(hand: Dice, box: Box) -> Dice:
        # Where the box is not its to choose, even this bot knows which dice it wants.
        if rules.sequence and box.likes_low_dice:
            return tuple(face for face in hand if face <= _LOW_FACE)
        commonest = max(hand, key=lambda face: (hand.count(face), face))
        face = box.face if rules.sequence and box.face else commonest
        return (face,) * hand.count(face)

    collect = np.array([[cup.hold_index[collected(hand, box)] for box in rules.boxes] for hand in cup.hands])

    def player(states: Array, solver: Solver = "numpy") -> Policy:
        earnings = space.earnings(states)
        some_open_box = space.options.box[earnings.argmax(axis=0)]
        holds = np.where(((earnings > 0)[options] & scoring).any(axis=1), stop, collect[:, some_open_box])
        return Policy(
            space.options.turn,
            dict.fromkeys(range(1, rules.rolls), holds),
            best_option(space.options, earnings),
        )

    return player


def _club(rules: Rules) -> PolicyMaker:
    """Make the club bot, which judges a score by the box's usual one, and looks no further than the turn."""
    space = states_of(rules)
    options = space.options
    points = np.array([points_by_hand(box, rules.dice) for box in rules.boxes], float).T
    usual = turn_of(rules.dice).hold_values(points, rules.rolls)[-1][0]
    leanings = -_PATIENCE * usual[options.box]
    if rules.upper_bonus and rules.upper:
        faces = np.array([box.face for box in rules.boxes])
        pace = faces * rules.upper_goal / faces.sum()
        leanings += _BONUS_ZEAL * np.where(faces[options.box], options.points - pace[options.box], 0)

    def player(states: Array, solver: Solver = "numpy") -> Policy:
        return best_policy(options, space.earnings(states) + leanings[:, None], solver)

    return player


@lru_cache(maxsize=64)
def strategy_of(bot: str, rules: Rules) -> Strategy:
    """Return a bot's strategy. A name such as `pocket 3` is the pocket bot as far as that step."""
    if bot == "club":
        return Strategy(_club(rules), f"club {_PLAY_VERSION}", bot=True)
    if bot == "casual":
        return Strategy(_casual(rules), f"casual {_PLAY_VERSION}", bot=True)
    if bot.startswith("pocket"):
        page = pocket_page(rules, int(bot.removeprefix("pocket") or 0) or None)
        return Strategy(page_player(page, rules), f"pocket {page!r}", bot=True)
    return Strategy(bot=True, to_win=bot == "shark")


def stand_in(bot: str, rules: Rules) -> str:
    """Return the bot that really plays. The club bot stands in for one that cannot play these rules."""
    able = can_solve(rules) if needs_table(bot) else bot != "pocket" or has_pocket(rules)
    return bot if able else "club"


def strategy_at_table(bot: str, rules: Rules) -> Strategy:
    return strategy_of(stand_in(bot, rules), rules)


def solo_player(bot: str, rules: Rules) -> PolicyMaker:
    """Return a bot's moves when no rival is in view. The shark then plays as the perfect bot does."""
    return strategy_of(bot, rules).player or points_player(rules)


def needs_table(bot: str) -> bool:
    return bot in ("perfect", "shark")


def bot_move(bot: str, position: Position) -> Move:
    """Return a bot's move. It sees the position alone, and so never a die that is still to fall."""
    if not position.dice:
        return FIRST_ROLL
    card, cup = position.card, position.card.rules.cup
    space, hand = states_of(card.rules), cup.hand_index[position.dice]
    policy = solo_player(bot, card.rules)(np.array([space.of(card)]))
    if position.rolls_left and (row := policy.holds[position.rolls_left][hand, 0]) < cup.first_hand:
        return Hold(cup.holds[row])
    return Score(
        card.rules.boxes[space.options.box[policy.option[space.options.last_hand(position), 0]]].name
    )


def play_bot(game: Game, bot: str, plan: Plan | None = None) -> Game:
    """Return the game after a bot's next move. With a plan, the move is the best one for its goal."""
    if plan and game.dice:
        return game.move(plan.advise(game.position).moves[0].move, Note(goal=plan.goal, best_for_goal=True))
    return game.move(bot_move(stand_in(bot, game.rules), game.position))


def perfect_scores(game: Game, progress: Progress = quiet) -> tuple[int, ...]:
    """Return what the perfect bot scores in each seat, on that seat's dice."""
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
    return play_out(Card.of(rules), solo_player(bot, rules), games, rng, stage(progress, 0.1, 1))
