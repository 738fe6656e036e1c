"""Puzzles: positions in which a tempting move is clearly worse than the best."""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice, tee
from random import Random
from typing import Literal

from ..advice.moves import CLOSE_CALL, Advice, advise, for_points
from ..bots.players import bot_move
from ..bots.pocket.pages import has_pocket, pocket_page
from ..errors import IllegalError
from ..game.game import FIRST_ROLL, Game
from ..game.seats import Seat
from ..game.setup import Setup, Start
from ..progress import Progress, quiet, stage
from ..rules.dice import group_sizes, ordered
from ..rules.position import Hold, Move, Position
from ..rules.rule_sets import Rules
from ..solver.points import points_table
from .mistakes import skill_of
from .review import Decision, Review
from .rules_of_thumb import follows_the_course, rule_of
from .skills import JOKERS, PARS, THE_RACE, skill_called
from .temptations import move_without

Mark = Literal["right", "by the course", "wrong"]
"""An answer is by the course if it is not the best, but is what the lessons so far have said to do."""

ENDGAME_BOXES = 2
"""The most open boxes with which a puzzle may have a target."""

_CLEARLY_LESS_LIKELY = 0.03
_AS_LIKELY = 0.01
_FEWEST_OPEN = 3
"""A puzzle for points has at least this many boxes open if it can, as last turns teach little."""
_LIKELY_MISTAKES = 4
"""Only the least bad few of a position's mistakes tempt anyone."""
_SEARCHED_STARTS = 4_000
"""The positions to search for a puzzle that fits in every way, before a looser one will do."""


class NoPuzzleError(IllegalError):
    """The rules allow the mistake, but it is too rare or too cheap to be found."""


@dataclass(frozen=True)
class Puzzle:
    start: Start
    tempting: Move
    target: int | None = None

    @property
    def rules(self) -> Rules:
        return self.start.sheet.card.rules

    @property
    def position(self) -> Position:
        return position_of(self.start)

    def game(self, player: str = "You") -> Game:
        return Game.replay(Setup(self.rules, (Seat(player),), "", "study", self.start))

    def advice(self) -> Advice:
        return advise(self.position, target=self.target)

    def cost(self, progress: Progress = quiet) -> float:
        """Return the points that the tempting move loses."""
        points_table(self.rules, progress)
        return for_points(self.position).of(self.tempting).cost

    def mark(self, move: Move, taught: Collection[str] = ()) -> Mark:
        """Mark an answer, by a player who has been taught these skills."""
        advice = self.advice()
        if advice.of(move).cost < (CLOSE_CALL if self.target is None else _AS_LIKELY * advice.value):
            return "right"
        is_taught = self.target is None and follows_the_course(
            self.position, self.position.legal(move), taught
        )
        return "by the course" if is_taught else "wrong"

    def skill(self) -> str | None:
        """Return the skill that the tempting move lacks."""
        if self.target is not None:
            return THE_RACE
        return skill_of(self.position, self.advice().moves[0].move, self.tempting)


Poser = Callable[[Start], Puzzle | None]
"""A function that makes a puzzle of a position, if the position suits it."""


def puzzle_from(game: Game, decision: Decision) -> Puzzle:
    before = Game.replay(game.setup, game.events[: decision.step])
    return Puzzle(replace(start_of(before), rolls_left=decision.position.rolls_left), decision.tried)


def own_mistakes(reviewed: Review, seat: int) -> list[Puzzle]:
    """Return a seat's mistakes as puzzles, the costliest first."""
    return [puzzle_from(reviewed.game, decision) for decision in reviewed.players[seat].costliest()]


def one_to_a_turn(puzzles: list[Puzzle]) -> list[Puzzle]:
    """Keep the first of one game's puzzles for each turn, as the others mostly repeat it."""
    firsts: dict[frozenset[str], Puzzle] = {}
    for puzzle in puzzles:
        firsts.setdefault(puzzle.start.sheet.card.open, puzzle)
    return list(firsts.values())


def skill_puzzle(
    rules: Rules, skill: str, rng: Random, taught: Collection[str] = (), progress: Progress = quiet
) -> Puzzle:
    """Find a position that turns on a skill: one in which a player who lacks it goes wrong.

    If it can be had, the skill's rule gives the best move there, and no lesson gives the tempting one.
    """
    title = skill_called(skill, rules).title
    posers: list[Poser] = [partial(_endgame, rng)]
    if skill != THE_RACE:
        posers = [
            partial(_by_the_rule, skill, {*taught, skill}),
            partial(_urged, skill),
            partial(_any_of, skill),
        ]
    starts = positions_from_play(rules, rng)
    if skill == JOKERS:
        starts = (replace(start, dice=rng.choice(rules.cup.alike), rolls_left=0) for start in starts)
    return _find(rules, title, posers, starts, progress)


def _by_the_rule(skill: str, taught: Collection[str], start: Start) -> Puzzle | None:
    position = position_of(start)
    rule = rule_of(skill, position.card.rules)
    by_the_rule = rule and rule.follow(position)
    if len(position.card.open) < _FEWEST_OPEN or (rule and by_the_rule is None):
        return None
    puzzle = _urged(skill, start)
    if puzzle is None or follows_the_course(position, puzzle.tempting, taught):
        return None
    return puzzle if by_the_rule in (None, for_points(position).moves[0].move) else None


def _urged(skill: str, start: Start) -> Puzzle | None:
    advice = for_points(position_of(start))
    puzzle = Puzzle(start, move_without(skill, advice))
    # The pars settle every choice of box, whichever skill is nearer.
    is_about_it = advice.of(puzzle.tempting).cost >= CLOSE_CALL and skill in (PARS, puzzle.skill())
    return puzzle if is_about_it else None


def _any_of(skill: str, start: Start) -> Puzzle | None:
    """Pose the least bad of the mistakes that lack a skill."""
    puzzles = (Puzzle(start, move) for move in _mistakes(start))
    return next((puzzle for puzzle in puzzles if puzzle.skill() == skill), None)


def _mistakes(start: Start) -> list[Move]:
    return [ranked.move for ranked in for_points(position_of(start)).moves if ranked.cost >= CLOSE_CALL]


def _endgame(rng: Random, start: Start) -> Puzzle | None:
    """Pose a position in which the move that is best for points tempts, and the target wants another."""
    position = position_of(start)
    if len(position.card.open) > ENDGAME_BOXES:
        return None
    points = for_points(position)
    target = max(round(points.value) + rng.randint(-8, 20), 0)
    tempting = points.moves[0].move
    is_clear = advise(position, target=target).of(tempting).cost >= _CLEARLY_LESS_LIKELY
    return Puzzle(start, tempting, target) if is_clear else None


def sibling_of(
    puzzle: Puzzle, rng: Random, taught: Collection[str] = (), progress: Progress = quiet
) -> Puzzle:
    """Return a position with another card and other dice that turns on the same idea, if there is one."""
    rules, original = puzzle.rules, puzzle.position
    points_table(rules, stage(progress, 0, 0.9))
    skill = puzzle.skill()

    def same_mistake(start: Start) -> Puzzle | None:
        puzzles = (Puzzle(start, move) for move in _mistakes(start)[:_LIKELY_MISTAKES])
        alike = (each for each in puzzles if _look_of(each) == look and each.skill() == skill)
        return next((each for each in alike if each.mark(each.tempting, taught) == "wrong"), None)

    with suppress(NoPuzzleError):
        if skill in (THE_RACE, JOKERS):
            return skill_puzzle(rules, skill, rng, taught, progress)
        look = _look_of(puzzle)
        starts = (
            start
            for start in islice(positions_from_play(rules, rng), _SEARCHED_STARTS // 2)
            if start.sheet.card.open != original.card.open and ordered(start.dice) != original.dice
        )
        posers: list[Poser] = (
            [same_mistake, partial(_urged, skill), partial(_any_of, skill)] if skill else [same_mistake]
        )
        return _find(rules, "your mistake", posers, starts, progress)
    return puzzle


def _look_of(puzzle: Puzzle) -> object:
    """Return how the best move and the tempting one look: which groups are held, or which kind of box."""
    position = puzzle.position

    def look(move: Move) -> object:
        if isinstance(move, Hold):
            return group_sizes(move.dice)
        box = position.card.rules.box(move.box)
        return bool(box.face), box.takes_any, bool(box.points(position.dice))

    return look(for_points(position).moves[0].move), look(puzzle.tempting)


def _find(
    rules: Rules, subject: str, posers: list[Poser], starts: Iterator[Start], progress: Progress
) -> Puzzle:
    """Return the first puzzle that the first poser makes of some positions, or else the next poser's."""
    points_table(rules, stage(progress, 0, 0.9))
    searched = tee(islice(starts, _SEARCHED_STARTS), len(posers))
    for pose, positions in zip(posers, searched, strict=True):
        for start in positions:
            progress(0.9)
            if puzzle := pose(start):
                return puzzle
    raise NoPuzzleError(f"no puzzle on “{subject}” turned up under {rules.name} rules; try another subject")


def start_of(game: Game) -> Start:
    return Start(game.sheets[game.to_move], game.dice, game.rolls_left)


def position_of(start: Start) -> Position:
    return Position.of(start.dice, rolls_left=start.rolls_left, card=start.sheet.card)


def positions_from_play(rules: Rules, rng: Random) -> Iterator[Start]:
    """Yield positions from a good player's games without end: one game's shuffled, and then another's."""

    def by_the_page(position: Position) -> Move:
        return pocket_page(rules).follow(position).move

    choose = by_the_page if has_pocket(rules) else partial(bot_move, "club")
    while True:
        game = Game.replay(Setup(rules, (Seat("You"),), str(rng.getrandbits(64))))
        starts = []
        while not game.over:
            if game.dice:
                starts.append(start_of(game))
            game = game.move(choose(game.position) if game.dice else FIRST_ROLL)
        rng.shuffle(starts)
        yield from starts
