"""Puzzles: positions in which a tempting move is clearly worse than the best."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from random import Random

from ..advice.moves import CLOSE_CALL, Advice, advise, for_points
from ..advice.tempting import move_to_compare
from ..bots.players import bot_move
from ..bots.pocket.pages import has_pocket, pocket_page
from ..errors import IllegalError
from ..game.game import FIRST_ROLL, Game
from ..game.seats import Seat
from ..game.setup import Setup, Start
from ..progress import Progress, quiet, stage
from ..rules.card import Card
from ..rules.dice import ordered
from ..rules.position import Hold, Move, Position
from ..rules.rule_sets import Rules
from ..solver.limits import check_solve
from ..solver.points import points_table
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
_SHARE_OPEN = {"first-roll": 0.5, "jokers": 0.3}
"""The least share of boxes that are open in a theme's puzzles, which would otherwise be last turns."""
_SHARE_OPEN_BY_DEFAULT = 0.2
_EXCEPTIONS = 1 / 3
"""The share of a habit's fresh drills in which its move is the right one."""
_LIKELY_MOVES, _OBVIOUS = 3, 8.0
"""A move tempts only if it is among the next best few, and costs less than this."""
_WORTH_ASKING_AGAIN = 0.75
_SEARCHED_STARTS = 2_000
"""The positions to search for a move that is clearly worse, before any worse one will do."""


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
        """Return the habit behind the tempting move.

        Habits are about points, so a puzzle with a target has none.
        """
        if self.target is not None:
            return None
        position = position_of(self.start)
        return habit_of(position, advise(position, progress=progress).moves[0].move, self.tempting)


def puzzle_at(start: Start, tempting: Move) -> Puzzle:
    position = position_of(start)
    return Puzzle(start, theme_of(position, for_points(position).moves[0].move, tempting), tempting)


def puzzle_from(game: Game, decision: Decision) -> Puzzle:
    before = Game.replay(game.setup, game.events[: decision.step])
    start = replace(start_of(before), rolls_left=decision.position.rolls_left)
    return Puzzle(start, decision.theme, decision.tried)


def own_mistakes(reviewed: Review, seat: int) -> list[Puzzle]:
    """Return a seat's mistakes that are worth drilling, the costliest first."""
    decisions = reviewed.players[seat].costliest()
    return [puzzle_from(reviewed.game, decision) for decision in decisions if decision.lost >= WORTH_DRILLING]


def one_to_a_turn(puzzles: list[Puzzle]) -> list[Puzzle]:
    """Keep the first of one game's puzzles for each turn, as the others mostly repeat it."""
    firsts: dict[frozenset[str], Puzzle] = {}
    for puzzle in puzzles:
        firsts.setdefault(puzzle.start.sheet.card.open, puzzle)
    return list(firsts.values())


def themes_under(rules: Rules) -> tuple[str, ...]:
    picks = rules.order == "free" and len(rules.boxes) > 1
    holds = rules.rolls > 1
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
    """Find a position of this theme, from a good player's games, in which a rule of thumb goes wrong."""
    check_theme(rules, theme)

    def pose(start: Start, strict: bool) -> Puzzle | None:
        if theme == "jokers":
            start = replace(start, dice=rng.choice(rules.cup.alike), rolls_left=rng.randrange(rules.rolls))
        puzzle = _endgame(start, rng) if theme == "endgame" else _trap(start, strict)
        return puzzle if puzzle and puzzle.theme == theme else None

    return find_puzzle(rules, THEMES[theme], pose, rng, progress, _SHARE_OPEN.get(theme, 0))


def habit_puzzle(rules: Rules, habit: str, rng: Random, progress: Progress = quiet) -> Puzzle:
    """Return a position in which this habit goes wrong or, now and then, happens to be right."""
    check_habit(rules, habit)
    title = habits_under(rules)[habit].title
    if rng.random() < _EXCEPTIONS:
        with suppress(NoPuzzleError):
            return find_puzzle(
                rules, title, lambda start, _: exception_to(habit_of, habit, start), rng, progress
            )

    return find_puzzle(rules, title, partial(habit_trap, habit), rng, progress)


def habit_trap(habit: str, start: Start, strict: bool = True) -> Puzzle | None:
    """Make a puzzle if what the habit urges is clearly wrong, or less strictly any move of its kind."""
    advice = for_points(position_of(start))
    for ranked in [advice.of(habit_move(habit, advice))] if strict else advice.moves:
        dear = ranked.cost >= (WORTH_DRILLING if strict else CLOSE_CALL)
        if dear and habit_of(advice.position, advice.moves[0].move, ranked.move) == habit:
            return puzzle_at(start, ranked.move)
    return None


def exception_to(sort: Callable[[Position, Move, Move], str | None], key: str, start: Start) -> Puzzle | None:
    """Make a puzzle if the best move looks like the fault that `sort` calls `key`, beside a likely one."""
    advice = for_points(position_of(start))
    best, *others = advice.moves
    for ranked in others[:_LIKELY_MOVES]:
        if WORTH_DRILLING <= ranked.cost < _OBVIOUS and sort(advice.position, ranked.move, best.move) == key:
            return puzzle_at(start, ranked.move)
    return None


def similar_puzzle(puzzle: Puzzle, rng: Random, progress: Progress = quiet) -> Puzzle:
    """Return a position with other dice that turns on the same idea: on the same card if there is one."""
    rules = puzzle.start.sheet.card.rules
    with suppress(NoPuzzleError):
        if puzzle.target is not None:
            return fresh_puzzle(rules, "endgame", rng, progress)
        points_table(rules, stage(progress, 0, 0.9))
        position = position_of(puzzle.start)
        idea = _mistake_signature(position, for_points(position).moves[0].move, puzzle.tempting)

        def pose(start: Start, strict: bool = True) -> Puzzle | None:
            if ordered(start.dice) == position.dice or bool(start.rolls_left) != bool(position.rolls_left):
                return None
            advice = for_points(position_of(start))
            for ranked in advice.moves:
                dear = (_WORTH_ASKING_AGAIN if strict else CLOSE_CALL) <= ranked.cost
                if dear and _mistake_signature(advice.position, advice.moves[0].move, ranked.move) == idea:
                    return puzzle_at(start, ranked.move)
            return None

        for hand in rng.sample(rules.cup.hands, len(rules.cup.hands)):
            progress(0.9)
            if found := pose(replace(puzzle.start, dice=tuple(rng.sample(hand, len(hand))))):
                return found
        return find_puzzle(rules, THEMES[puzzle.theme], pose, rng, progress, 0)
    return puzzle


def _mistake_signature(position: Position, best: Move, tempting: Move) -> object:
    """Return what a mistake comes down to: its habit or else its theme, and the look of both moves."""

    def look(move: Move) -> object:
        if isinstance(move, Hold):
            return sorted(Counter(move.dice).values())
        box = position.card.rules.box(move.box)
        return bool(box.face), box.takes_any, bool(box.points(position.dice))

    return (
        habit_of(position, best, tempting) or theme_of(position, best, tempting),
        look(best),
        look(tempting),
    )


def find_puzzle(
    rules: Rules,
    subject: str,
    pose: Callable[[Start, bool], Puzzle | None],
    rng: Random,
    progress: Progress,
    share_open: float = _SHARE_OPEN_BY_DEFAULT,
) -> Puzzle:
    """Return the first puzzle that `pose` makes of a position from play.

    It is asked strictly, and then not.
    """
    points_table(rules, stage(progress, 0, 0.9))
    tried = []
    for start in islice(positions_from_play(rules, rng), _SEARCHED_STARTS):
        progress(0.9)
        if len(start.sheet.card.open) >= share_open * len(rules.boxes) and (puzzle := pose(start, True)):
            return puzzle
        tried.append(start)
    for start in tried:
        progress(0.95)
        if puzzle := pose(start, False):
            return puzzle
    raise NoPuzzleError(f"no puzzle on “{subject}” turned up under {rules.name} rules; try another subject")


def _trap(start: Start, strict: bool) -> Puzzle | None:
    """Make a puzzle if a weaker bot's move is clearly wrong here, or less strictly if any tempting one is."""
    position = position_of(start)
    advice = for_points(position)
    if not strict:
        other = move_to_compare(advice) if len(advice.moves) > 1 else advice.moves[0]
        return puzzle_at(start, other.move) if other.cost >= CLOSE_CALL else None
    for bot in ("club", "casual"):
        tempting = bot_move(bot, position)
        if advice.of(tempting).cost >= _CLEARLY_WORSE:
            return puzzle_at(start, tempting)
    return None


def _endgame(start: Start, rng: Random) -> Puzzle | None:
    """Return a puzzle in which the move that is best for points tempts, and the target wants another."""
    position = position_of(start)
    if len(position.card.open) > ENDGAME_BOXES:
        return None
    points = for_points(position)
    target = round(points.value) + rng.randint(-8, 20)
    tempting = points.moves[0].move
    if advise(position, target=max(target, 0)).of(tempting).cost < _CLEARLY_LESS_LIKELY:
        return None
    return Puzzle(start, "endgame", tempting, target)


ENDGAME_BOXES = 2
"""The most open boxes with which a puzzle may have a target."""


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
