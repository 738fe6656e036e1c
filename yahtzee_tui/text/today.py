"""A day's sitting in words."""

from typing import Literal, NamedTuple

from rich.text import Text

from advisor.advice.words import counted
from advisor.learn.strength import Estimate

from ..store.course import SkillState
from ..store.sitting import Today
from .lines import muted, wrap
from .skills import cost_sentence, strength_sentence


class Task(NamedTuple):
    kind: Literal["first_game", "lesson", "due", "daily"]
    title: str
    note: str
    is_done: bool


def streak_text(days: int) -> str:
    return f"{days} days in a row" if days > 1 else ""


def menu_note(today: Today) -> str:
    if today.is_newcomer:
        return "new to Yahtzee? Start here"
    due = f"{today.due} due" if today.due else ""
    notes = ["done" if today.is_done else due, streak_text(today.streak)]
    return ", ".join(filter(None, notes)) or "ten minutes of practice"


def tasks(today: Today) -> list[Task]:
    """Return the day's tasks, in the order to do them. Someone who has never played starts with a game."""
    listed = []
    if today.due:
        listed.append(Task("due", f"Try {counted(today.due, 'position')}", "your mistakes and skills", False))
    elif today.answered:
        listed.append(
            Task("due", f"Tried {counted(today.answered, 'position')}", f"{today.right} right", True)
        )
    if today.taken:
        is_missed = today.course.standings.get(today.taken.key, SkillState()).is_missed
        listed.append(Task("lesson", today.taken.title, "it will come back" if is_missed else "passed", True))
    elif today.lesson:
        listed.append(Task("lesson", today.lesson.title, "today's lesson", False))
    if today.has_started:
        return [*listed, Task("daily", "The daily game", "the same dice for all", today.daily_done)]
    first = (
        [Task("first_game", "Your first game", "if you are new to it", False)] if today.is_newcomer else []
    )
    return [*first, Task("daily", "The daily game", "it shows where to start", False), *listed]


def summary(today: Today, strength: Estimate | None, width: int) -> list[Text]:
    """Return the lines below the day's tasks."""
    paragraphs = [Text.styled("That is all for today.", "bold good")] if today.is_done else []
    course = today.course
    learnt = f"{len(course.learnt)} of {counted(len(course.standings), 'skill')} learnt."
    if not today.has_started:
        paragraphs.append(Text("Learn one skill at a time. Your games show which would gain you most."))
    elif today.lesson:
        cost = cost_sentence(course.costs.get(today.lesson.key))
        paragraphs.append(
            Text.assemble("Next is ", (today.lesson.title, "bold"), f". {cost} ", muted(learnt))
        )
    else:
        paragraphs.append(Text(f"You need no lesson now. {learnt}"))
    if strength:
        paragraphs.append(strength_sentence(strength))
    return [row for paragraph in paragraphs for row in (Text(), *wrap(paragraph, width))]
