"""One player's practice on one day: a round of positions, a lesson, and the daily game."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from random import Random
from typing import NamedTuple

import msgspec
from msgspec import Struct, structs

from advisor.learn.drills import Mark, NoPuzzleError, Puzzle, sibling_of, skill_puzzle
from advisor.learn.skills import Skill, skills_under
from advisor.progress import Progress, quiet
from advisor.rules.rule_sets import Rules

from . import course, deck, learning, people
from .course import Course, SkillState
from .database import Store, StoreError

MOST_DUE = 10
"""The most positions that are asked in a day, and the length of a round of drills."""
_AFTER_A_MISS = timedelta(days=2)
"""The time before a skill that was missed is asked again."""
_NIGHT_ENDS = 4
"""Practice before this hour is late enough to keep up the streak of the evening before."""


class _DayLog(Struct, frozen=True, omit_defaults=True):
    answered: int = 0
    right: int = 0
    lesson: str = ""
    has_found_a_gap: bool = False
    """Whether a skill was missed that had never been asked or taught."""
    began_at_night: bool = False


class Question(NamedTuple):
    """What a sitting asks next: one of the player's own mistakes, or a position on a skill."""

    subject: Puzzle | str
    is_from_last_game: bool = False


@dataclass(frozen=True)
class Today:
    """Where a player's practice stands today."""

    course: Course
    lesson: Skill | None
    """The lesson to take next, if there is one."""
    taken: Skill | None
    """The lesson that was taken today."""
    due: int
    """How many positions are left for today."""
    waiting: int
    """How many are due in all."""
    answered: int
    right: int
    daily_done: bool
    streak: int
    """Days in a row with some practice, up to today or yesterday."""
    has_started: bool
    """Whether they have finished a game or begun the course."""
    is_newcomer: bool

    @property
    def is_done(self) -> bool:
        return self.daily_done and not self.due and bool(self.taken or not self.lesson)


class _Queues(NamedTuple):
    """What waits to be asked. The first three take turns, so that each is met among the others."""

    taught: list[str]
    """The skills whose lesson was on an earlier day."""
    drills: list[Puzzle]
    untested: list[str]
    shown_once: list[str]
    """The skills that were got right once, with no lesson. They fill what room is left."""


class Sitting:
    """One player's practice, by the local calendar, so a change of time zone never repeats a day."""

    def __init__(
        self,
        store: Store,
        name: str,
        rules: Rules | None = None,
        clock: Callable[[], datetime] = datetime.now,
    ) -> None:
        """Begin practice, by default under the rules of the player's course. The clock tells local time."""
        self.store, self.name, self._clock = store, name, clock
        self.rules = rules or course.rules_of(store, name)

    @property
    def day(self) -> date:
        return self._clock().date()

    def course(self) -> Course:
        return course.load(self.store, self.name, self.rules)

    def today(self) -> Today:
        now, logs = self.course(), self._logs()
        log = logs.get(self.day, _DayLog())
        dailies: dict[date, float] = {}
        with suppress(StoreError), self.store.reading() as db:
            dailies = people.daily_days(db, self.name)
        has_started = self._has_started(now)
        queues, drills_due = self._queues(now)
        waiting = len(queues.taught) + drills_due + len(queues.untested) + len(queues.shown_once)
        nights = {day for day, each in logs.items() if each.began_at_night}
        nights |= {day for day, started in dailies.items() if _is_night(day, self._local_time(started))}
        return Today(
            course=now,
            lesson=now.next_lesson(self.day),
            taken=skills_under(self.rules).get(log.lesson),
            due=max(min(waiting, MOST_DUE - log.answered), 0),
            waiting=waiting,
            answered=log.answered,
            right=log.right,
            daily_done=self.day in dailies,
            streak=_streak({*dailies, *logs}, nights, self._clock()),
            has_started=has_started,
            is_newcomer=not (has_started or learning.has_had_first_game(self.store, self.name)),
        )

    def _local_time(self, timestamp: float) -> datetime:
        return datetime.fromtimestamp(timestamp, self._clock().tzinfo)

    def _has_started(self, now: Course) -> bool:
        with suppress(StoreError), self.store.reading() as db:
            return now.has_begun or people.has_finished_one(db, self.name)
        return now.has_begun

    def _queues(self, now: Course) -> tuple[_Queues, int]:
        """Return what waits, and the number of drills that are due, of which only the next is read."""
        queues, today = _Queues([], [], [], []), self.day
        is_looking = self._has_started(now) and not self._log().has_found_a_gap
        for key, standing in sorted(now.standings.items(), key=lambda item: item[1].asked_day or date.min):
            if standing.is_learnt or standing.asked_day == today:
                continue
            if standing.lesson_day:
                if not (standing.is_missed and today - (standing.asked_day or date.min) < _AFTER_A_MISS):
                    queues.taught.append(key)
            elif standing.days_right:
                queues.shown_once.append(key)
            elif is_looking and not standing.is_missed:
                queues.untested.append(key)
        drill, count = None, 0
        with suppress(StoreError):
            # Things count as due until the day's end, so that a morning has last evening's.
            end_of_day = datetime.combine(today, time.max, self._clock().tzinfo).timestamp()
            drill, count = deck.due(self.store, self.name, now=end_of_day)
        queues.drills.extend([drill] if drill else [])
        return queues, count

    def next_position(self, rng: Random, progress: Progress = quiet) -> tuple[Question, Puzzle] | None:
        """Return the next question and the position to show for it, or None when the day's share is done."""
        while question := self._next_question(progress):
            try:
                return question, self._pose(question, rng, progress)
            except NoPuzzleError:  # Under these rules the skill hardly ever matters, so it is left alone.
                rare = SkillState(asked_day=self.day, is_too_rare=True)
                course.keep_standing(self.store, self.name, self.rules, str(question.subject), rare)
        return None

    def _next_question(self, progress: Progress) -> Question | None:
        answered = self._log().answered
        if answered >= MOST_DUE:
            return None
        with suppress(StoreError):
            if worst := deck.worst_of_last_game(self.store, self.name, progress):
                return Question(worst, is_from_last_game=True)
        queues, _ = self._queues(self.course())
        in_turn: list[Sequence[Puzzle | str]] = [queues.taught, queues.drills, queues.untested]
        first = answered % len(in_turn)
        in_order = *in_turn[first:], *in_turn[:first], queues.shown_once
        return next((Question(queue[0]) for queue in in_order if queue), None)

    def _pose(self, question: Question, rng: Random, progress: Progress) -> Puzzle:
        """Return the position to show. Only the last game's mistake comes as it was played."""
        subject = question.subject
        if isinstance(subject, str):
            return skill_puzzle(self.rules, subject, rng, self.course().taught, progress)
        taught = course.load(self.store, self.name, subject.rules).taught
        return subject if question.is_from_last_game else sibling_of(subject, rng, taught, progress)

    def answered(self, question: Question, mark: Mark) -> None:
        subject, log = question.subject, self._log()
        if isinstance(subject, str):
            before = self.course().standings[subject]
            course.keep_standing(
                self.store, self.name, self.rules, subject, before.after(mark, self._clock())
            )
            if mark != "right" and before == SkillState():
                log = structs.replace(log, has_found_a_gap=True)
        else:
            deck.answered(self.store, self.name, subject, mark != "wrong", self._clock().timestamp())
        self._keep(structs.replace(log, answered=log.answered + 1, right=log.right + (mark != "wrong")))

    def took(self, skill: str, is_passed: bool) -> SkillState:
        """Note a lesson, and whether its positions were got right with the rule out of sight."""
        standing = (
            self.course()
            .standings.get(skill, SkillState())
            .after("right" if is_passed else "wrong", self._clock())
        )
        standing = structs.replace(standing, lesson_day=self.day)
        course.keep_standing(self.store, self.name, self.rules, skill, standing)
        self._keep(structs.replace(self._log(), lesson=skill))
        return standing

    def _logs(self) -> dict[date, _DayLog]:
        logs = {}
        with suppress(StoreError), self.store.reading() as db:  # The first answer will name the trouble.
            for day, log in learning.read(db, self.name, "day/").items():
                with suppress(msgspec.ValidationError):
                    logs[msgspec.convert(day, date)] = msgspec.convert(log, _DayLog)
        return logs

    def _log(self) -> _DayLog:
        return self._logs().get(self.day, _DayLog(began_at_night=_is_night(self.day, self._clock())))

    def _keep(self, log: _DayLog) -> None:
        with self.store.writing() as db:
            learning.write(db, self.name, "day/", {str(self.day): msgspec.to_builtins(log)})


def _is_night(day: date, moment: datetime) -> bool:
    """Whether the night with which this day begins is not yet over."""
    return moment < datetime.combine(day, time(_NIGHT_ENDS), moment.tzinfo)


def _streak(days: set[date], nights: set[date], now: datetime) -> int:
    """Count the days of practice in a row. One that began just after midnight makes up for the day before."""
    count, day, may_skip = 0, now.date(), _is_night(now.date(), now)
    if day not in days:
        day -= timedelta(1)
    while day in days or may_skip:
        if day in days:
            count += 1
        may_skip = day in nights
        day -= timedelta(1)
    return count
