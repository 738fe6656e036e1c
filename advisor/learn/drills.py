"""Puzzles: positions in which a tempting move is clearly worse than the best."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from random import Random

from ..advice.moves import Advice, advise, for_points
from ..advice.reasons import CLOSE_CALL
from ..bots.players import bot_move, play_bot
from ..errors import IllegalError
from ..game.game import Game, Setup, Start
from ..game.seats import Seat
from ..rules.dice import DICE, FACES, ROLLS
from ..rules.position import Move, Position
from ..rules.rule_sets import Rules
from ..solver.points import points_table
from ..solver.work import Progress, quiet, stage
from .habits import check_habit, habit_of
from .review import Decision, Review
from .temptations import habit_move
from .themes import theme_of

DRILL_THEMES = ("first-roll", "straights", "upper-bonus", "give-up", "jokers", "endgame")

WORTH_DRILLING = 1.0
"""The cost in points from which a player's own mistake comes back."""

_CLEARLY_WORSE = 1.5
_CLEARLY_LESS_LIKELY = 0.03
_AS_LIKELY = 0.01
_ENDGAME_BOXES = 2
_FEWEST_OPEN = {"first-roll": 7, "jokers": 4}
"""Rules of thumb fail most at the very end, so without these nearly all such puzzles would be last turns."""
_FEWEST_OPEN_FOR_HABITS = 3


@dataclass(frozen=True)
class Puzzle:
    start: Start
    theme: str
    tempting: Move
    target: int | None = None

    def game(self, player: str = "You") -> Game:
        return Game.replay(Setup(self.start.sheet.card.rules, (Seat(player),), "", "study", self.start))

    def advice(self) -> Advice:
        return advise(self.game().position, target=self.target)

    def is_solved_by(self, move: Move) -> bool:
        advice = self.advice()
        allowed = CLOSE_CALL if self.target is None else _AS_LIKELY * advice.value
        return advice.of(move).cost < allowed

    def habit(self, progress: Progress = quiet) -> str | None:
        """The habit behind the tempting move. Habits are about points, so a puzzle with a target has none."""
        if self.target is not None:
            return None
        position = _position(self.start)
        return habit_of(position, advise(position, progress=progress).moves[0].move, self.tempting)


def puzzle_at(start: Start, tempting: Move) -> Puzzle:
    position = _position(start)
    return Puzzle(start, theme_of(position, for_points(position).moves[0].move, tempting), tempting)


def _start(game: Game) -> Start:
    return Start(game.sheets[game.to_move], game.dice, game.rolls_left)


def puzzle_from(game: Game, decision: Decision) -> Puzzle:
    before = Game.replay(game.setup, game.events[: decision.step])
    start = replace(_start(before), rolls_left=decision.position.rolls_left)
    return Puzzle(start, decision.theme, decision.tried)


def own_mistakes(reviewed: Review, seat: int) -> list[Puzzle]:
    decisions = reviewed.players[seat].costliest()
    return [puzzle_from(reviewed.game, decision) for decision in decisions if decision.lost >= WORTH_DRILLING]


def themes_under(rules: Rules) -> tuple[str, ...]:
    return tuple(theme for theme in DRILL_THEMES if theme != "jokers" or rules.joker != "none")


def check_theme(rules: Rules, theme: str | None) -> None:
    if theme is not None and theme not in themes_under(rules):
        raise IllegalError(f"{rules.name} rules have no drills on {theme}")


def fresh_puzzle(rules: Rules, theme: str, rng: Random, progress: Progress = quiet) -> Puzzle:
    """From a club player's games, a position of this theme in which a rule of thumb goes wrong."""
    check_theme(rules, theme)

    def pose(start: Start) -> Puzzle | None:
        if theme == "jokers":
            start = replace(start, dice=(rng.choice(FACES),) * DICE, rolls_left=rng.randrange(ROLLS))
        puzzle = _endgame(start, rng) if theme == "endgame" else _trap(start)
        return puzzle if puzzle and puzzle.theme == theme else None

    return _search(rules, _FEWEST_OPEN.get(theme, 1), pose, rng, progress)


def habit_puzzle(rules: Rules, habit: str, rng: Random, progress: Progress = quiet) -> Puzzle:
    """From a club player's games, a position in which this habit goes wrong."""
    check_habit(rules, habit)

    def pose(start: Start) -> Puzzle | None:
        advice = for_points(_position(start))
        tempting = habit_move(habit, advice)
        if advice.of(tempting).cost < WORTH_DRILLING:
            return None
        puzzle = puzzle_at(start, tempting)
        return puzzle if puzzle.habit() == habit else None

    return _search(rules, _FEWEST_OPEN_FOR_HABITS, pose, rng, progress)


def _search(
    rules: Rules, fewest_open: int, pose: Callable[[Start], Puzzle | None], rng: Random, progress: Progress
) -> Puzzle:
    points_table(rules, stage(progress, 0, 0.9))
    while True:
        progress(0.9)
        starts = list(_realistic_starts(rules, rng))
        rng.shuffle(starts)
        for start in starts:
            if len(start.sheet.card.open) >= fewest_open and (puzzle := pose(start)):
                return puzzle


def _realistic_starts(rules: Rules, rng: Random) -> Iterator[Start]:
    game = Game.replay(Setup(rules, (Seat("Club", "club"),), str(rng.getrandbits(64))))
    while not game.over:
        if game.dice:
            yield _start(game)
        game = play_bot(game, "club")


def _position(start: Start) -> Position:
    return Position.of(start.dice, rolls_left=start.rolls_left, card=start.sheet.card)


def _trap(start: Start) -> Puzzle | None:
    position = _position(start)
    advice = for_points(position)
    for bot in ("club", "casual"):
        tempting = bot_move(bot, position)
        if advice.of(tempting).cost >= _CLEARLY_WORSE:
            return puzzle_at(start, tempting)
    return None


def _endgame(start: Start, rng: Random) -> Puzzle | None:
    """The move that is best for points tempts, and the target wants another."""
    position = _position(start)
    if len(position.card.open) > _ENDGAME_BOXES:
        return None
    points = for_points(position)
    target, tempting = round(points.value) + rng.randint(-8, 20), points.moves[0].move
    if advise(position, target=max(target, 0)).of(tempting).cost < _CLEARLY_LESS_LIKELY:
        return None
    return Puzzle(start, "endgame", tempting, target)
