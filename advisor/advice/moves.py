"""Ranking a position's moves, for points or for a goal."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np

from ..game.events import Goal, check_target
from ..odds.box_chances import BoxOdds, box_odds
from ..odds.turn import Array, turn_of
from ..progress import Progress, quiet, stage
from ..rules.boxes import PAR
from ..rules.card import Card, other_uppers
from ..rules.dice import Dice
from ..rules.position import Hold, Move, Position, Score
from ..solver import exact
from ..solver.goals import GoalTable, target_table
from ..solver.limits import check_goal, most_to_come
from ..solver.points import option_worths, points_table
from ..solver.policy import GRAIN
from ..solver.states import states_of
from ..solver.win.plan import TurnTable

CLOSE_CALL = 1.0
"""A move that costs less than this many points is a close call, and is never counted as wrong."""

_ALMOST = 1 - 2**-53


@dataclass(frozen=True)
class RankedMove:
    move: Move
    value: float
    """The expected final score or, under a goal, the chance of meeting it."""
    cost: float
    """How far `value` falls short of the best move's. Equal moves cost exactly 0."""
    expected: float
    """The expected final score, if the rest is played for points."""
    exact: Fraction | None = None


@dataclass(frozen=True)
class Advice:
    """A position's legal moves, best first, and each open box's odds."""

    position: Position
    value: float
    moves: tuple[RankedMove, ...]
    expected: float
    """The expected final score under best play for points."""
    exact: Fraction | None = None
    goal: Goal = field(default=None, repr=False, compare=False)
    option_chances: Array | None = field(default=None, repr=False, compare=False)
    """The chance of a goal that is still open after each option, from which its reasons are made."""

    @property
    def odds(self) -> Mapping[str, BoxOdds]:
        return box_odds(self.position, self.preferred, PAR)

    @property
    def preferred(self) -> tuple[Dice, ...]:
        """The dice that the moves keep, the best first."""
        return tuple(self.position.kept(ranked.move) for ranked in self.moves)

    def of(self, move: Move) -> RankedMove:
        """Return a move's ranking, whatever the order of its dice. An illegal move is refused."""
        move = self.position.legal(move)
        return next(ranked for ranked in self.moves if ranked.move == move)

    def is_best(self, move: Move) -> bool:
        """Whether no move has a better value, nor the same value and a better expected score."""
        ranked = self.of(move)
        return not ranked.cost and ranked.expected == self.moves[0].expected


Adviser = Callable[[Position], Advice]


class TurnValues:
    """One card's turn: the worth of every option and hold."""

    def __init__(self, card: Card, worths: Array) -> None:
        self._card, self._options, self.worths = card, states_of(card.rules).options, worths
        self._cup = card.rules.cup
        self._holds = self._options.hold_values(worths)

    def hold(self, hold: tuple[int, ...], rolls_left: int) -> Any:
        return self._holds[rolls_left - 1][self._cup.hold_index[hold], 0]

    def moves(self, position: Position) -> dict[Move, Any]:
        """Return each legal move's worth, in the order that decides between equals, as in `Policy`."""
        if not position.dice:
            return {Hold(()): self.hold((), self._card.rules.rolls)}
        rows = self._options.by_hand[self._options.last_hand(position)]
        boxes = self._card.rules.boxes
        values: dict[Move, Any] = {
            Score(box.name): self.worths[rows[boxes.index(box)], 0]
            for box in self._card.legal_boxes(position.dice)
        }
        for hold in sorted(position.holds(), key=self._cup.hold_index.__getitem__, reverse=True):
            values[Hold(hold)] = self.hold(hold, position.rolls_left)
        return values


@lru_cache(maxsize=64)
def points_turn(card: Card) -> TurnValues:
    space = states_of(card.rules)
    return TurnValues(card, option_worths(space, points_table(card.rules), np.array([space.of(card)])))


def expected_score(card: Card) -> float:
    """Return the expected final score from the start of a turn."""
    return card.score + float(points_table(card.rules)[states_of(card.rules).of(card)])


@lru_cache(maxsize=16)
def for_points(position: Position) -> Advice:
    """Rank a position's moves by their expected final score. The rules must have been solved."""
    card = position.card
    if not position.dice:
        return Advice(position, expected_score(card), (), expected_score(card))
    values = {move: card.score + float(value) for move, value in points_turn(card).moves(position).items()}
    grains = {move: round((value - card.score) * GRAIN) for move, value in values.items()}
    moves: list[RankedMove] = []
    for move in sorted(values, key=lambda move: -grains[move]):
        equal = moves and moves[-1].value - values[move] < 1 / GRAIN
        value = moves[-1].value if equal else values[move]
        moves.append(RankedMove(move, value, moves[0].value - value if moves else 0.0, value))
    return Advice(position, moves[0].value, tuple(moves), moves[0].value)


def depends_on_upper_total(position: Position) -> bool:
    """Whether the best move for points would be another, had the card another upper total."""
    card, space = position.card, states_of(position.card.rules)
    if not position.dice:
        return False
    best = for_points(position).moves[0].move
    unlike = {
        space.of(other): other for other in other_uppers(card) if other.yahtzee_scored == card.yahtzee_scored
    }
    return any(for_points(replace(position, card=other)).of(best).cost for other in unlike.values())


def _by_chance(
    position: Position,
    chances: Mapping[Move, float | Fraction],
    noise: float,
    goal: Goal,
    option_chances: Array | None = None,
) -> Advice:
    """Rank by chance, and moves whose chances tie by expected score."""
    points = for_points(position)
    tied: dict[Move, float | Fraction] = {}
    leader: float | Fraction = 2
    for move in sorted(chances, key=lambda move: -chances[move]):
        chance = chances[move]
        if leader - chance > noise * float(leader) or (leader == 1 and chance < 1):
            leader = chance
        tied[move] = leader
    best = max(tied.values())
    moves = tuple(
        replace(
            ranked,
            value=_float(tied[ranked.move]),
            cost=float(best - tied[ranked.move]),
            exact=_exact(tied[ranked.move]),
        )
        for ranked in sorted(points.moves, key=lambda ranked: -tied[ranked.move])
    )
    return Advice(position, _float(best), moves, points.expected, _exact(best), goal, option_chances)


def _float(chance: float | Fraction) -> float:
    return 1.0 if chance == 1 else min(float(chance), _ALMOST)


def _exact(chance: float | Fraction) -> Fraction | None:
    return chance if isinstance(chance, Fraction) else None


def table_adviser(table: GoalTable | TurnTable, goal: Goal = "win", head_start: int = 0) -> Adviser:
    """Return an adviser for a solved goal, from its root card (less any head start) onwards."""

    @lru_cache(maxsize=2)
    def turn(card: Card) -> tuple[TurnValues, TurnValues]:
        worths = table.option_worths(replace(card, score=card.score + head_start))
        return TurnValues(card, worths), TurnValues(card, (worths == 1) - 1.0)

    def adviser(position: Position) -> Advice:
        # Averaging can round a near certainty up, so certainty is worked out on its own.
        values, doubt = (each.moves(position) for each in turn(position.card))
        chances = {move: min(float(values[move]), _ALMOST) if doubt[move] else 1.0 for move in values}
        return _by_chance(position, chances, table.noise, goal, turn(position.card)[0].worths)

    return adviser


def exact_adviser(card: Card, target: int) -> Adviser:
    """Return an adviser that gives exact fractions, for this card alone."""
    turn = TurnValues(card, exact.exact_option_worths(card, target).astype(object))
    later = exact.ways_in(len(card.open) - 1, card.rules)
    a_roll = turn_of(card.rules.dice).ways

    def adviser(position: Position) -> Advice:
        chances = {
            move: Fraction(int(ways), later * (a_roll**position.rolls_left if isinstance(move, Hold) else 1))
            for move, ways in turn.moves(position).items()
        }
        return _by_chance(position, chances, 0, target, (turn.worths / later).astype(float))

    return adviser


def target_adviser(
    card: Card, target: int, progress: Progress = quiet, earlier: Sequence[Card] = ()
) -> Adviser:
    check_target(target)
    need = target - card.score
    settled = need <= 0 or need > most_to_come(card) or not card.open
    if not settled and len(card.open) > exact.MAX_OPEN:
        check_goal(card)
    points_table(card.rules, progress if settled else stage(progress, 0, 0.03))
    if card.open and len(card.open) <= exact.MAX_OPEN:
        return exact_adviser(card, target)
    if not settled:
        return table_adviser(target_table(card, target, stage(progress, 0.03, 1), earlier), target)

    def adviser(position: Position) -> Advice:
        chance = Fraction(need <= 0) if not card.open else float(need <= 0)
        moves = [ranked.move for ranked in for_points(position).moves] or [Hold(())]
        return _by_chance(position, dict.fromkeys(moves, chance), 0, target)

    return adviser


def advise(position: Position, *, target: int | None = None, progress: Progress = quiet) -> Advice:
    """Return the advice for a position: for the most points, or for finishing on `target` or more.

    A solve that is not cached calls `progress` with the share done; raising from it cancels the solve.
    """
    if target is not None:
        return target_adviser(position.card, target, progress)(position)
    points_table(position.card.rules, progress)
    return for_points(position)
