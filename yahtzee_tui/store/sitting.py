"""One player's practice on one day: a lesson, what is due, and the daily game."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from itertools import count

from advisor.learn.course import FIRST_GAME, Lesson, course
from advisor.learn.drills import Puzzle
from advisor.rules.rule_sets import YAHTZEE, Rules

from . import deck, games, learning, pars
from .database import Store, StoreError
from .pars import Par

MOST_DUE = 10
"""The most things that come back in a day, and the length of a round of drills."""
_MOST_PARS = 4
"""The most pars that are asked in a day, so that they leave room for a player's own mistakes."""

Due = Par | Puzzle


@dataclass(frozen=True)
class Today:
    """Where a player's practice stands today."""

    step: int
    """The step that is being learnt, or else the last."""
    lesson: Lesson | None
    """The next lesson to learn, unless the course is done."""
    taken: Lesson | None
    """The lesson that was taken today."""
    taken_is_learnt: bool
    due: int
    """How many things are left for today."""
    waiting: int
    """How many are due in all."""
    answered: int
    right: int
    daily_done: bool
    streak: int
    """Days in a row with some practice, up to today or yesterday."""
    is_placed: bool
    is_newcomer: bool

    @property
    def is_done(self) -> bool:
        return self.daily_done and not self.due and bool(self.taken or not self.lesson)


class Sitting:
    """One player's practice, by the local calendar, so a change of time zone never repeats a day."""

    def __init__(
        self, store: Store, name: str, rules: Rules, clock: Callable[[], datetime] = datetime.now
    ) -> None:
        """Begin practice under rules that have a pocket page. The clock tells local time."""
        self.store, self.name, self.rules, self._clock = store, name, rules, clock

    @property
    def day(self) -> date:
        return self._clock().date()

    def _days(self) -> dict[str, dict[str, int | str]]:
        with suppress(StoreError), self.store.reading() as db:  # The first answer will name the trouble.
            return {
                day: log for day, log in learning.read(db, self.name, "day/").items() if isinstance(log, dict)
            }
        return {}

    def _counted(self, what: str) -> int:
        number = self._days().get(str(self.day), {}).get(what)
        return number if isinstance(number, int) else 0

    def _note(self, **changes: int | str) -> None:
        log = self._days().get(str(self.day), {}) | changes
        with self.store.writing() as db:
            learning.write(db, self.name, "day/", {str(self.day): log})

    def today(self) -> Today:
        store, name, rules, days = self.store, self.name, self.rules, self._days()
        done, lessons = learning.learnt(store, name, rules), course(rules)
        taken = next(
            (each for each in lessons if each.key == days.get(str(self.day), {}).get("lesson")), None
        )
        dailies, is_placed, has_played = set[str](), False, True
        with suppress(StoreError), store.reading() as db:
            dailies = games.daily_days(db, name)
            is_placed = learning.has_begun(db, name, rules)
            has_played = games.has_finished_one(db, name)
        waiting = len(self._due_pars()) + self._due_drill()[1]
        answered = self._counted("answered")
        return Today(
            step=learning.step_of(store, name, rules) or 1,
            lesson=next((each for each in lessons if each.key not in done), None),
            taken=taken,
            taken_is_learnt=bool(taken and taken.key in done),
            due=max(min(waiting, MOST_DUE - answered), 0),
            waiting=waiting,
            answered=answered,
            right=self._counted("right"),
            daily_done=str(self.day) in dailies,
            streak=_streak(dailies.union(days), self.day),
            is_placed=is_placed,
            is_newcomer=not (has_played or is_placed or FIRST_GAME in learning.learnt(store, name, YAHTZEE)),
        )

    @property
    def _end_of_day(self) -> float:
        """The time up to which things count as due. It lies ahead, so that a morning has last evening's."""
        return datetime.combine(self.day, time.max, self._clock().tzinfo).timestamp()

    def _due_pars(self) -> list[Par]:
        left = max(_MOST_PARS - self._counted("pars"), 0)
        return pars.due(self.store, self.name, self.rules, self._end_of_day)[:left]

    def _due_drill(self) -> tuple[Puzzle | None, int]:
        with suppress(StoreError):
            return deck.due(self.store, self.name, now=self._end_of_day)
        return None, 0

    def next_due(self) -> Due | None:
        """Return the next thing to ask, or None when the day's share is done."""
        if self._counted("answered") >= MOST_DUE:
            return None
        return next(iter(self._due_pars()), None) or self._due_drill()[0]

    def answered(self, asked: Due, right: bool) -> None:
        now = self._clock().timestamp()
        if isinstance(asked, Par):
            pars.answered(self.store, self.name, asked, right, now)
        else:
            deck.answered(self.store, self.name, asked, right, now)
        counts = {"answered": 1, "right": right, "pars": isinstance(asked, Par)}
        self._note(**{what: self._counted(what) + more for what, more in counts.items()})

    def took(self, lesson: Lesson, is_learnt: bool) -> None:
        if is_learnt:
            learning.learn(self.store, self.name, self.rules, lesson.key)
        self._note(lesson=lesson.key)


def _streak(days: set[str], today: date) -> int:
    last = today if str(today) in days else today - timedelta(1)
    return next(back for back in count() if str(last - timedelta(back)) not in days)
