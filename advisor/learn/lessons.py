"""A lesson of the course, with its figures worked out and its positions as puzzles."""

from contextlib import suppress
from dataclasses import dataclass, replace
from math import ceil
from random import Random

from ..advice.moves import for_points
from ..advice.outlook import prepare_reasons, usual_points
from ..advice.phrases import move_as_verb, move_label
from ..advice.reasons import explain
from ..rules.dice import in_words, spaced
from ..rules.position import Position
from ..rules.rule_sets import YAHTZEE, Rules
from ..solver.work import Progress, quiet, stage
from .boxes import best_means
from .course import OPENING_ROLLS, Lesson
from .drills import NoPuzzleError, Puzzle, habit_puzzle, puzzle_at
from .habit_list import HABITS, check_habit, habits_under
from .strength import Estimate, per_game
from .temptations import habit_game

_GAMES = 100
_FEW_BOXES = 4


@dataclass(frozen=True)
class LessonPage:
    title: str
    paragraphs: tuple[str, ...] = ()
    table: tuple[tuple[str, ...], ...] = ()
    """The table below the paragraphs. Its first row is the heading."""
    puzzle: Puzzle | None = None
    """The position that the page speaks of."""


@dataclass(frozen=True)
class Teaching:
    pages: tuple[LessonPage, ...]
    tries: tuple[Puzzle, ...]


def teach(lesson: Lesson, progress: Progress = quiet) -> Teaching:
    prepare_reasons(YAHTZEE, stage(progress, 0, 0.5))
    opening, tables, rest = [lesson.rule, lesson.why], [], stage(progress, 0.5, 1)
    if lesson.key in HABITS:
        cost = _estimated(habit_cost(lesson.key, rest))
        opening.append(f"Giving in to this habit every time costs {cost} points a game.")
    else:
        tables.append(_opening_holds() if lesson.key == "opening-holds" else _usual_scores(rest))
    example, exception, *tries = (
        puzzle_at(case.start, case.tempting) for case in (lesson.example, lesson.exception, *lesson.tries)
    )
    pages = (
        LessonPage(lesson.title, tuple(opening)),
        *tables,
        _explained(example),
        _worked("The exception", exception, lesson.unless),
    )
    return Teaching(pages, tuple(tries))


def teach_habit(key: str, rules: Rules, progress: Progress = quiet) -> Teaching:
    """A lesson for rules that the course may not suit: what to look out for, and an example from play."""
    check_habit(rules, key)
    prepare_reasons(rules, stage(progress, 0, 0.8))
    habit = habits_under(rules)[key]
    pages = [LessonPage(habit.title, (habit.rule,))]
    with suppress(NoPuzzleError):
        pages.append(_explained(habit_puzzle(rules, key, Random(0), stage(progress, 0.8, 1))))
    return Teaching(tuple(pages), ())


def habit_cost(habit: str, progress: Progress = quiet) -> Estimate:
    """The points that a player with this one fault loses in a game, under the official rules."""
    rng, lost = Random(0), []
    for game in range(_GAMES):
        progress(game / _GAMES)
        lost.append(sum(advice.of(move).cost for advice, move in habit_game(habit, YAHTZEE, rng)))
    return per_game(lost)


def _estimated(estimate: Estimate) -> str:
    """An estimate with its error, which is rounded up so that it never shows as none."""
    assert estimate.error is not None
    return f"≈{estimate.mean:.1f} ±{ceil(estimate.error * 10) / 10:.1f}"


def _opening_holds() -> LessonPage:
    rows = [("First roll", "Best move")]
    for position in map(Position.of, OPENING_ROLLS):
        rows.append((spaced(position.dice), move_label(for_points(position).moves[0].move, YAHTZEE)))
    return LessonPage("On an empty card", table=tuple(rows))


def _usual_scores(progress: Progress) -> LessonPage:
    means = best_means(YAHTZEE, progress)
    cells = [
        (box.label, f"{means[at]:.1f}", f"{usual_points(box, YAHTZEE):.1f}")
        for at, box in enumerate(YAHTZEE.boxes)
    ]
    upper, lower = cells[: len(YAHTZEE.upper)], cells[len(YAHTZEE.upper) :]
    upper += [("", "", "")] * (len(lower) - len(upper))
    rows = [(*left, *right) for left, right in zip(upper, lower, strict=True)]
    told = (
        "Game: its average in well-played games. Turn: its average in one turn spent on it, as in the advice."
    )
    return LessonPage("In a game, and in one turn", (told,), (("Box", "Game", "Turn") * 2, *rows))


def _explained(puzzle: Puzzle) -> LessonPage:
    page, reason = _worked("An example", puzzle), explain(puzzle.advice(), puzzle.tempting)
    assert reason is not None
    return replace(page, paragraphs=(*page.paragraphs, reason.text))


def _worked(title: str, puzzle: Puzzle, *lead: str) -> LessonPage:
    advice = puzzle.advice()
    position, cost = advice.position, advice.of(puzzle.tempting).cost
    rolls = f"{in_words(position.rolls_left)} roll{'s' * (position.rolls_left != 1)}"
    scene = f"{_card(position)} You have {spaced(position.dice)}, with {rolls} left."
    verdict = (
        f"It is tempting to {move_as_verb(puzzle.tempting, position)}. It is better to"
        f" {move_as_verb(advice.moves[0].move, position)}, by {cost:.1f} points on average."
    )
    return LessonPage(title, (*lead, scene, verdict), puzzle=puzzle)


def _card(position: Position) -> str:
    card = position.card
    if card.rules.order == "top-down":
        return f"{card.open_boxes[0].label} is next on the card."
    if not card.filled_boxes:
        return "Your card is empty."
    if len(card.open) > max(_FEW_BOXES, len(card.filled_boxes)):
        return f"Filled: {', '.join(box.label for box in card.filled_boxes)}."
    left = f"Still open: {', '.join(box.label for box in card.open_boxes)}."
    if not (card.rules.upper_bonus and any(box.face for box in card.open_boxes)):
        return left
    if card.bonus_in_play:
        return f"{left} The bonus needs {card.rules.upper_goal - card.upper} more."
    return f"{left} The bonus is {'won' if card.upper_bonus else 'out of reach'}."
