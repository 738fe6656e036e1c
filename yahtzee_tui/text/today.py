"""A day's sitting in words."""

from typing import Literal, NamedTuple

from rich.text import Text

from advisor.advice.words import counted, estimate
from advisor.learn.strength import Estimate

from ..store.sitting import Today
from .lines import muted, wrap


class Task(NamedTuple):
    kind: Literal["first_game", "lesson", "due", "daily"]
    title: str
    note: str
    is_done: bool
    went_well: bool = True


def streak_text(days: int) -> str:
    return f"{days} days in a row" if days > 1 else ""


def menu_note(today: Today) -> str:
    if today.is_newcomer:
        return "new to Yahtzee? Start here"
    due = f"{today.due} due" if today.due else ""
    notes = ["done" if today.is_done else due, streak_text(today.streak)]
    return ", ".join(filter(None, notes)) or "ten minutes of practice"


def tasks(today: Today) -> list[Task]:
    """Return the day's tasks, in the order to do them. Someone who has no step yet starts with a game."""
    listed = []
    if today.taken:
        note = "learnt" if today.taken_is_learnt else "again tomorrow"
        listed.append(Task("lesson", today.taken.heading, note, True, today.taken_is_learnt))
    elif today.lesson:
        listed.append(
            Task(
                "lesson", today.lesson.heading, "one new rule" if today.lesson.step else "one new idea", False
            )
        )
    if today.due:
        listed.append(Task("due", f"Go over {counted(today.due, 'thing')}", "that are due today", False))
    elif today.answered:
        listed.append(
            Task("due", f"Went over {counted(today.answered, 'thing')}", f"{today.right} right", True)
        )
    if today.is_placed or today.taken:
        return [*listed, Task("daily", "The daily game", "the same dice for all", today.daily_done)]
    first = (
        [Task("first_game", "Your first game", "if you are new to it", False)] if today.is_newcomer else []
    )
    return [*first, Task("daily", "The daily game", "it finds your step", today.daily_done), *listed]


def summary(today: Today, worth: str, strength: Estimate | None, width: int) -> list[Text]:
    """Return the lines below the day's tasks. `worth` says what the next lesson is worth."""
    paragraphs = [Text.styled("That is all for today.", "bold good")] if today.is_done else []
    if today.lesson is None:
        paragraphs.append(Text("You have learnt the whole course."))
    elif today.is_placed or today.taken:
        paragraphs.append(Text.assemble("Next is ", (today.lesson.heading, "bold"), f". {worth}"))
    else:
        paragraphs.append(
            Text("Learn one page of rules, a step at a time. A game without advice shows where you start.")
        )
    if today.is_placed and today.step > 1 and today.streak <= 1 and not today.is_done:
        paragraphs.append(muted("Too far on, or not far enough? The course lets you start from any step."))
    if strength:
        figure = Text.assemble("Your strength is ", (estimate(strength.mean, strength.error), "bold"))
        about = f": what your moves average with ordinary luck, from {counted(strength.games, 'game')}."
        paragraphs.append(figure + muted(about))
    return [row for paragraph in paragraphs for row in (Text(), *wrap(paragraph, width))]
