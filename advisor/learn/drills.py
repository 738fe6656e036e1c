"""Puzzles: positions in which a tempting move is clearly worse than the best."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from random import Random

from ..advice.moves import Advice, advise, for_points
from ..advice.reasons import CLOSE_CALL
from ..advice.rivals import rival
from ..bots.players import bot_move, play_bot
from ..errors import IllegalError
from ..game.game import Game
from ..game.seats import Seat
from ..game.setup import Setup, Start
from ..rules.card import Card
from ..rules.position import Move, Position
from ..rules.rule_sets import Rules
from ..solver.limits import check_solve
from ..solver.points import points_table
from ..solver.work import Progress, quiet, stage
from .habit_list import check_habit, habits_under
from .habits import habit_of
from .review import Decision, Review
from .temptations import habit_move
from .themes import THEMES, theme_of

DRILL_THEMES = ("first-roll", "straights", "upper-bonus", "give-up", "jokers", "endgame")

WORTH_DRILLING = 1.0
"""The cost in points from which a player's own mistake comes back."""

_CLEARLY_WORSE = 1.5
_CLEARLY_LESS_LIKELY = 0.03
_AS_LIKELY = 0.01
_ENDGAME_BOXES = 2
_SHARE_OPEN = {"first-roll": 0.5, "jokers": 0.3}
"""Rules of thumb fail most at the very end, so without these nearly all such puzzles would be last turns."""
_SHARE_OPEN_FOR_HABITS = 0.2
_SEARCHED_STARTS = 2_000
"""Under some rules no move is ever clearly worse. After so many positions, any that is worse will do."""


class NoPuzzleError(IllegalError):
    """The rules allow the mistake, but it is too rare or too cheap to be found."""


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
    picks, holds = rules.order == "free" and len(rules.boxes) > 1, rules.rolls > 1
    possible = {
        "first-roll": holds,
        "straights": any(box.runs for box in rules.boxes),
        "upper-bonus": Card.of(rules).bonus_in_play,
        "give-up": picks and not all(box.takes_any for box in rules.boxes),
        "jokers": picks and rules.joker != "none",
    }
    return tuple(theme for theme in DRILL_THEMES if (picks or holds) and possible.get(theme, True))


def check_theme(rules: Rules, theme: str | None) -> None:
    check_solve(rules)
    if not themes_under(rules):
        raise IllegalError(f"{rules.name} rules leave a player no choice, so there is nothing to practise")
    if theme is not None and theme not in themes_under(rules):
        raise IllegalError(
            f"{rules.name} rules have no drills on {theme}; try {', '.join(themes_under(rules))}"
        )


def fresh_puzzle(rules: Rules, theme: str, rng: Random, progress: Progress = quiet) -> Puzzle:
    """From a club player's games, a position of this theme in which a rule of thumb goes wrong."""
    check_theme(rules, theme)

    def pose(start: Start, strict: bool) -> Puzzle | None:
        if theme == "jokers":
            start = replace(start, dice=rng.choice(rules.cup.alike), rolls_left=rng.randrange(rules.rolls))
        puzzle = _endgame(start, rng) if theme == "endgame" else _trap(start, strict)
        return puzzle if puzzle and puzzle.theme == theme else None

    return _search(rules, THEMES[theme], _SHARE_OPEN.get(theme, 0), pose, rng, progress)


def habit_puzzle(rules: Rules, habit: str, rng: Random, progress: Progress = quiet) -> Puzzle:
    """From a club player's games, a position in which this habit goes wrong."""
    check_habit(rules, habit)

    def pose(start: Start, strict: bool) -> Puzzle | None:
        advice = for_points(_position(start))
        urged = [advice.of(habit_move(habit, advice))] if strict else advice.moves
        for ranked in urged:
            dear = ranked.cost >= (WORTH_DRILLING if strict else CLOSE_CALL)
            if dear and habit_of(advice.position, advice.moves[0].move, ranked.move) == habit:
                return puzzle_at(start, ranked.move)
        return None

    return _search(rules, habits_under(rules)[habit].title, _SHARE_OPEN_FOR_HABITS, pose, rng, progress)


def _search(
    rules: Rules,
    subject: str,
    share_open: float,
    pose: Callable[[Start, bool], Puzzle | None],
    rng: Random,
    progress: Progress,
) -> Puzzle:
    points_table(rules, stage(progress, 0, 0.9))
    tried = []
    for start in islice(_realistic_starts(rules, rng), _SEARCHED_STARTS):
        progress(0.9)
        if len(start.sheet.card.open) >= share_open * len(rules.boxes) and (puzzle := pose(start, True)):
            return puzzle
        tried.append(start)
    for start in tried:
        progress(0.95)
        if puzzle := pose(start, False):
            return puzzle
    raise NoPuzzleError(f"no puzzle on “{subject}” turned up under {rules.name} rules; try another subject")


def _realistic_starts(rules: Rules, rng: Random) -> Iterator[Start]:
    """An endless run of positions: one game's in random order, and then another's."""
    while True:
        game, starts = Game.replay(Setup(rules, (Seat("Club", "club"),), str(rng.getrandbits(64)))), []
        while not game.over:
            if game.dice:
                starts.append(_start(game))
            game = play_bot(game, "club")
        rng.shuffle(starts)
        yield from starts


def _position(start: Start) -> Position:
    return Position.of(start.dice, rolls_left=start.rolls_left, card=start.sheet.card)


def _trap(start: Start, strict: bool) -> Puzzle | None:
    position = _position(start)
    advice = for_points(position)
    if not strict:
        other = rival(advice) if len(advice.moves) > 1 else advice.moves[0]
        return puzzle_at(start, other.move) if other.cost >= CLOSE_CALL else None
    for bot in ("club", "casual"):
        tempting = bot_move(bot, position)
        if advice.of(tempting).cost >= _CLEARLY_WORSE:
            return puzzle_at(start, tempting)
    return None


def _endgame(start: Start, rng: Random) -> Puzzle | None:
    """A puzzle in which the move that is best for points tempts, and the target wants another."""
    position = _position(start)
    if len(position.card.open) > _ENDGAME_BOXES:
        return None
    points = for_points(position)
    target, tempting = round(points.value) + rng.randint(-8, 20), points.moves[0].move
    if advise(position, target=max(target, 0)).of(tempting).cost < _CLEARLY_LESS_LIKELY:
        return None
    return Puzzle(start, "endgame", tempting, target)
