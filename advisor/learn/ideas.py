"""The ideas that the pocket page leaves out, and what the page loses for want of each."""

from collections import defaultdict
from dataclasses import replace
from itertools import islice
from random import Random
from typing import NamedTuple

import numpy as np

from ..advice.moves import advise, for_points
from ..bots.pocket.pages import pocket_page
from ..bots.trial.grading import Mistake
from ..bots.trial.simulation import own_trial
from ..odds.turn import Array
from ..progress import Progress, quiet, stage
from ..rules.position import Move, Position, Score
from ..rules.rule_sets import Rules
from ..solver import cache
from .drills import ENDGAME_BOXES, position_of, positions_from_play
from .habits import habit_of
from .strength import Estimate, sample_mean

JOKERS, THE_RACE = "jokers", "the-race"

_GAMES, _JOKERS, _ENDINGS = 400, 600, 300
"""The sizes of the samples."""
_FAR_BEHIND, _LAST_UPPER_BOXES = -10, 3
_VERSION = 1
"""A number to raise when the ideas or their sorting change, as their worths are cached on disk."""


class Idea(NamedTuple):
    key: str
    """The idea's name in players' records. One that cures a habit has the habit's key."""
    title: str
    rule: str
    why: str


IDEAS = (
    Idea(
        "dodging-zero",
        "Take the zero",
        "Late on, cross out Yahtzee or Four of a kind before you put a short score in a box that you need.",
        "The pars do not know that a short upper box can cost the bonus, or that a long shot gets longer.",
    ),
    Idea(
        "close-bonus",
        "Close out the bonus",
        "With up to three upper boxes open and the bonus in reach, play for those boxes first.",
        "The page never looks at your upper total, which matters most when the bonus is near.",
    ),
    Idea(
        "chasing-straights",
        "Thin straights",
        "Keep a face that you can use before a straight that has a gap, or that can grow at one end only.",
        "Straights often come by themselves, and a miss leaves you with nothing.",
    ),
    Idea(
        "missed-straight",
        "The last straights",
        "When a straight is among your last boxes, or you have 2 3 4 5, break a pair to go for it.",
        "The page favours pairs, even when few boxes are left for them.",
    ),
    Idea(
        "filled-face",
        "Dead faces",
        "Let go of a face that has no good box left, even if that means rolling all five dice.",
        "The page always keeps something, but each die that you keep is one chance fewer.",
    ),
    Idea(
        "wrong-zero",
        "What to cross out",
        "Late on, cross out the box that promises least, usually Yahtzee, before you spend Ones or Twos.",
        "A small upper box can still take a poor roll later, or tip the bonus.",
    ),
    Idea(
        "early-house",
        "Break a full house",
        "Early on, keep the three alike from a full house and roll the pair, unless they are 1s.",
        "A full house often turns up later, while three alike can grow now.",
    ),
    Idea(
        "drop-bonus",
        "Give up the bonus",
        "Once the bonus is won, or you are 10 or more behind pace, play for the lower boxes first.",
        "The page counts upper points double for the bonus's sake, even when there is none to play for.",
    ),
    Idea(
        JOKERS,
        "Jokers",
        "Put a further Yahtzee in the open box that is hardest to fill otherwise, if you have the choice.",
        "A joker pays a straight or a full house in full. Easier boxes can wait for ordinary dice.",
    ),
    Idea(
        THE_RACE,
        "Behind or ahead",
        "In the last two turns, work out what you need. From behind take the risk; from ahead be safe.",
        "The page plays for the best average, but a game is won by passing one score.",
    ),
)
_KEYS = [idea.key for idea in IDEAS]


def idea_of(position: Position, best: Move, played: Move) -> str | None:
    """Return the key of the idea that would lead from the page's move to the best one, if one would."""
    card = position.card
    if card.is_joker(position.dice):
        return JOKERS
    should = _is_for_an_upper_box(position, best)
    did = _is_for_an_upper_box(position, played)
    is_settled = not card.bonus_in_play or (card.pace or 0) <= _FAR_BEHIND
    if did and not should and is_settled:
        return "drop-bonus"
    upper_boxes = sum(bool(box.face) for box in card.open_boxes)
    if should and not did and not is_settled and upper_boxes <= _LAST_UPPER_BOXES:
        return "close-bonus"
    habit = habit_of(position, best, played)
    return habit if habit in _KEYS else None


def _is_for_an_upper_box(position: Position, move: Move) -> bool:
    if isinstance(move, Score):
        return position.card.rules.box(move.box).face in position.dice
    return len(set(move.dice)) == 1 and any(box.face in move.dice for box in position.card.open_boxes)


def idea_worth(key: str, rules: Rules, progress: Progress = quiet) -> Estimate:
    """Return what the page gives up without an idea, in points a game.

    Jokers are too rare for that, so theirs is in points a joker. The race's is in chance, for each decision.
    """
    page = pocket_page(rules)
    measure = {JOKERS: _lost_on_jokers, THE_RACE: _lost_in_races}.get(key, _lost_in_games)
    question = page, measure.__name__, _VERSION
    lost = cache.table(cache.Key("ideas", rules, question), float, lambda: measure(rules, progress), progress)
    return sample_mean(
        (lost.reshape(_GAMES, -1)[:, _KEYS.index(key)] if measure is _lost_in_games else lost).tolist()
    )


def _lost_in_games(rules: Rules, progress: Progress) -> Array:
    """Return the points that the page loses by game and idea, flattened."""
    page, rows = pocket_page(rules), []

    def add_game(mistakes: list[Mistake]) -> None:
        lost: dict[str | None, float] = defaultdict(float)
        for mistake in mistakes:
            lost[idea_of(mistake.position, mistake.best, mistake.played)] += mistake.cost
        rows.append([lost[key] for key in _KEYS])

    own_trial(lambda position: page.follow(position).move, rules, _GAMES, 0, progress, add_game)
    return np.ravel(rows)


def _lost_on_jokers(rules: Rules, progress: Progress) -> Array:
    page, rng, lost = pocket_page(rules), Random(0), list[float]()
    starts = (replace(start, dice=rng.choice(rules.cup.alike)) for start in positions_from_play(rules, rng))
    for position in islice(
        (each for each in map(position_of, starts) if each.card.is_joker(each.dice)), _JOKERS
    ):
        progress(len(lost) / _JOKERS)
        lost.append(for_points(position).of(page.follow(position).move).cost)
    return np.array(lost)


def _lost_in_races(rules: Rules, progress: Progress) -> Array:
    """Return the chance that the page loses in last turns whose target is within 20 of the mean."""
    page, rng, lost = pocket_page(rules), Random(0), list[float]()
    late = (
        each
        for each in map(position_of, positions_from_play(rules, rng))
        if len(each.card.open) <= ENDGAME_BOXES
    )
    for position in islice(late, _ENDINGS):
        target = round(for_points(position).value) + rng.randint(-20, 20)
        advice = advise(position, target=target, progress=stage(progress, *[len(lost) / _ENDINGS] * 2))
        lost.append(advice.of(page.follow(position).move).cost)
    return np.array(lost)
