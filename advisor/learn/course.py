"""The course: the page's steps, and above them its ideas. Other rules have only a lesson for each habit."""

from dataclasses import dataclass
from typing import Literal

from ..bots.pocket.pages import has_pocket, pocket_page, steps_of
from ..rules.rule_sets import YAHTZEE, Rules
from ..rules.spelling import listed
from .habit_list import check_habit, habits_under, plays_like_yahtzee
from .ideas import IDEAS

FIRST_GAME = "first-game"
"""The key of the guided game, which comes before the course."""
_NAMED = 2
"""The most rules that a lesson names as coming before its own."""


@dataclass(frozen=True)
class Lesson:
    kind: Literal["step", "idea", "habit"]
    key: str
    title: str
    rule: str
    why: str = ""
    step: int | None = None
    """A step's number, from 1."""

    @property
    def heading(self) -> str:
        return f"Step {self.step}: {self.title}" if self.step else self.title


def course_rules(usual: Rules) -> Rules:
    """Return the rules that someone's course is for, given those that they usually play."""
    return usual if has_pocket(usual) else YAHTZEE


def course(rules: Rules) -> list[Lesson]:
    """Return the course's lessons in order. The rules must have a page."""
    pars = pocket_page(rules).parts(rules)[1].sentences
    lessons = [
        Lesson(
            "step",
            step.key,
            step.title,
            step.rule.sentence(rules) if step.rule else " ".join(pars),
            step.why,
            at,
        )
        for at, step in enumerate(steps_of(rules), 1)
    ]
    ideas = (idea for idea in IDEAS if idea.key != "jokers" or rules.joker != "none")
    return lessons + [Lesson("idea", *idea) for idea in ideas if plays_like_yahtzee(rules)]


def lesson_on(key: str, rules: Rules) -> Lesson:
    """Return the course's lesson with this key, or else the habit's."""
    for lesson in course(rules) if has_pocket(rules) else ():
        if lesson.key == key:
            return lesson
    check_habit(rules, key)
    habit = habits_under(rules)[key]
    return Lesson("habit", key, habit.title, habit.rule)


def among_the_others(lesson: Lesson, rules: Rules) -> str:
    """Return where a step's rule stands on the page so far, since the first rule that fits is followed."""
    known = steps_of(rules)[: lesson.step] if lesson.step else ()
    if not known or not known[-1].rule:
        return ""
    if len(known) == 1:
        return "Otherwise keep your commonest face, and take the most points."
    before = [
        f"“{each.title}”"
        for each in sorted(known, key=lambda each: each.place)
        if 0 < each.place < known[-1].place
    ]
    if not before:
        return "It goes before all your other rules."
    if len(before) > _NAMED:
        last = not any(each.place > known[-1].place for each in known)
        return f"Use it only if none of the {len(before)} rules above it on your page fits." + (
            "" if last else " It goes before the rest."
        )
    return f"It goes after {listed(before)}, and before the rest."
