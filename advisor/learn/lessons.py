"""What a lesson shows and asks: its worth, an example, and fresh positions with some that are exceptions.

Every answer is the best move. A step's is also the page's, both at that step and when the page is whole.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from random import Random

from ..advice.moves import for_points
from ..advice.outlook import prepare_reasons
from ..advice.tempting import move_to_compare
from ..advice.words import estimate
from ..bots.pocket.page import PocketPage
from ..bots.pocket.pages import has_pocket, pocket_page, steps_of
from ..bots.pocket.player import pocket_mean
from ..game.setup import Start
from ..progress import Progress, quiet, stage
from ..rules.position import Hold, Move, Position, Score
from ..rules.rule_sets import Rules
from .course import Lesson
from .drills import (
    NoPuzzleError,
    Puzzle,
    exception_to,
    find_puzzle,
    fresh_puzzle,
    habit_trap,
    position_of,
    puzzle_at,
)
from .habits import habit_of
from .ideas import JOKERS, THE_RACE, idea_of, idea_worth

_APPLYING, _EXCEPTIONS = 3, 2
_WORTH_ASKING = 0.75
"""The least that the tempting move costs."""

Poser = Callable[[Start], Puzzle | None]
"""A function that makes a puzzle of a position, if the position suits its lesson."""


@dataclass(frozen=True)
class Teaching:
    """All that one lesson shows and asks."""

    worth: str
    example: Puzzle
    tries: tuple[Puzzle, ...]
    exceptions: frozenset[int]
    """The places in `tries` where the lesson's rule does not apply."""


def teach(lesson: Lesson, rules: Rules, rng: Random, progress: Progress = quiet) -> Teaching:
    prepare_reasons(rules, stage(progress, 0, 0.2))
    worth = worth_of(lesson, rules, stage(progress, 0.2, 0.6))
    finding = stage(progress, 0.6, 1)
    if lesson.key == THE_RACE:
        races = [fresh_puzzle(rules, "endgame", rng, finding) for _ in range(1 + _APPLYING)]
        return Teaching(worth, races[0], tuple(races[1:]), frozenset())
    found: list[Puzzle] = []
    applying, excepted = _posers(lesson, rules)

    def add(pose: Poser) -> None:
        def afresh(start: Start, strict: bool) -> Puzzle | None:
            if lesson.key == JOKERS:
                start = replace(start, dice=rng.choice(rules.cup.alike), rolls_left=0)
            is_new = all(sorted(start.dice) != sorted(each.start.dice) for each in found)
            if not (strict or pose is excepted or has_pocket(rules)):
                return habit_trap(lesson.key, start, strict)
            return pose(start) if is_new or not strict else None

        done = len(found) / (1 + _APPLYING + _EXCEPTIONS)
        found.append(find_puzzle(rules, lesson.title, afresh, rng, stage(finding, done, done)))

    for _ in range(1 + _APPLYING):
        add(applying)
    with suppress(NoPuzzleError):  # A rule may have no exception.
        for _ in range(_EXCEPTIONS):
            add(excepted)
    example, first, *others = found
    rng.shuffle(others)
    tries = first, *others
    exceptions = frozenset(at for at, each in enumerate(tries) if each in found[1 + _APPLYING :])
    return Teaching(worth, example, tries, exceptions)


def worth_of(lesson: Lesson, rules: Rules, progress: Progress = quiet) -> str:
    if lesson.step:
        before, after = (
            pocket_mean(rules, stage(progress, at / 2, (at + 1) / 2), lesson.step - 1 + at) for at in range(2)
        )
        return f"With this you average {after:.1f}, up from {before:.1f}."
    if lesson.kind == "habit":
        return ""
    mean, error, _ = idea_worth(lesson.key, rules, progress)
    if lesson.key == THE_RACE:
        gain = estimate(100 * mean, 100 * error)
        return (
            f"This improves on the page: {gain} percentage points of chance, at each move of a close finish."
        )
    each = "joker" if lesson.key == JOKERS else "game"
    return f"This improves on the page by {estimate(mean, error)} points a {each}."


def _posers(lesson: Lesson, rules: Rules) -> tuple[Poser, Poser]:
    """Return the poser for positions where the lesson's rule applies, and the one for its exceptions."""
    if lesson.step:
        return partial(_by_the_step, lesson.step), partial(_not_by_the_step, lesson.step)
    if lesson.kind == "idea":
        exception = partial(exception_to, idea_of, lesson.key)
        return partial(_beyond_the_page, lesson.key), partial(_agreed, exception)
    posers = partial(habit_trap, lesson.key), partial(exception_to, habit_of, lesson.key)
    return (partial(_agreed, posers[0]), partial(_agreed, posers[1])) if has_pocket(rules) else posers


def _asked(start: Start, position: Position, answer: Move, tempting: Move) -> Puzzle | None:
    """Make a puzzle, if the answer is the best move and the tempting one is clearly worse."""
    advice = for_points(position)
    is_clear = advice.moves[0].move == answer and advice.of(tempting).cost >= _WORTH_ASKING
    return puzzle_at(start, tempting) if is_clear else None


def _by_the_step(step: int, start: Start) -> Puzzle | None:
    """Pose a position in which the step's rule changes the move."""
    position = position_of(start)
    before, now, whole = (
        pocket_page(position.card.rules, at).follow(position).move for at in (step - 1, step, None)
    )
    return _asked(start, position, now, before) if before != now == whole else None


def _not_by_the_step(step: int, start: Start) -> Puzzle | None:
    """Pose a position whose dice call the rule to mind, but in which the page says otherwise."""
    position, rules = position_of(start), start.sheet.card.rules
    page, rule = pocket_page(rules, step), steps_of(rules)[step - 1].rule
    now = page.follow(position)
    before = pocket_page(rules, step - 1).follow(position)
    if not now.move == before.move == pocket_page(rules).follow(position).move:
        return None
    if rule is None:  # The box with the most points is the right one after all.
        has_choice = not position.rolls_left and len(position.moves()) > 1
        return (
            _asked(start, position, now.move, move_to_compare(for_points(position)).move)
            if has_choice
            else None
        )
    choices = rule.keep.choices(position.dice, rules) if position.rolls_left and now.rule != rule else []
    return _asked(start, position, now.move, _keeping(choices[0].hold, position, page)) if choices else None


def _keeping(hold: tuple[int, ...], position: Position, page: PocketPage) -> Move:
    """Return the move that keeps these dice. Keeping all of them means scoring them."""
    if len(hold) < len(position.dice):
        return Hold(hold)
    move = page.follow(replace(position, rolls_left=0)).move
    assert isinstance(move, Score)
    return move


def _beyond_the_page(idea: str, start: Start) -> Puzzle | None:
    """Pose a position in which the page's own move tempts, and the idea finds a better one."""
    position = position_of(start)
    best = for_points(position).moves[0].move
    by_the_page = pocket_page(position.card.rules).follow(position).move
    return (
        _asked(start, position, best, by_the_page) if idea_of(position, best, by_the_page) == idea else None
    )


def _agreed(pose: Poser, start: Start) -> Puzzle | None:
    """Pose a position as `pose` does, but only if the page makes the best move there."""
    puzzle, position = pose(start), position_of(start)
    agrees = (
        puzzle and pocket_page(position.card.rules).follow(position).move == puzzle.advice().moves[0].move
    )
    return puzzle if agrees else None
