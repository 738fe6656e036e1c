"""A player's course: its rule set, where they stand in each skill, and which lesson comes next."""

import sqlite3
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, timedelta

import msgspec
from msgspec import Struct, structs

from advisor import AdvisorError
from advisor.bots.pocket.pages import has_pocket, page_name, steps_of
from advisor.game.game import Game
from advisor.learn.drills import Mark
from advisor.learn.skills import Skill, skills_under
from advisor.learn.strength import Estimate, skill_costs
from advisor.rules.rule_sets import RULES, YAHTZEE, Rules
from advisor.rules.stored import dump_rules, load_rules, rules_id
from advisor.solver.limits import can_solve

from . import learning, people, settings
from .database import Store, StoreError, UnreadableError, parsing
from .mistakes import OwnGame, own_games

_DAYS_TO_LEARN = 2
_LAPSE_GAMES, _LAPSE_POINTS = 3, 6
"""A skill comes back if it costs so many points in the last few games since it was got right."""
_WORTH_A_LESSON = 1
"""The points a game from which a skill's lesson goes ahead of the course's order."""
_A_MISS = 3
"""The points a game that a missed question counts for, in choosing a lesson."""
_BETWEEN_LESSONS = timedelta(days=7)
"""The time before one lesson is offered again."""


class SkillState(Struct, frozen=True, omit_defaults=True):
    """Where a player stands in one skill."""

    lesson_day: date | None = None
    asked_day: date | None = None
    days_right: int = 0
    """The days on which it was got right with the rule out of sight, since it was last missed."""
    right_at: float = 0
    is_missed: bool = False
    """Whether it was missed when last asked, or has failed in games since."""
    is_too_rare: bool = False
    """Whether no position on it could be found, so that it is left out of the course."""

    @property
    def is_learnt(self) -> bool:
        return self.days_right >= _DAYS_TO_LEARN

    def after(self, mark: Mark, now: datetime) -> "SkillState":
        """Return the standing after a test with the rule out of sight."""
        asked = structs.replace(self, asked_day=now.date())
        if mark != "right":
            return structs.replace(asked, days_right=0, is_missed=True)
        is_another_day = self.asked_day != now.date() or not self.days_right
        days = self.days_right + 1 if is_another_day else self.days_right
        return structs.replace(asked, days_right=days, right_at=now.timestamp(), is_missed=False)


@dataclass(frozen=True)
class Course:
    """One player's course under one rule set."""

    rules: Rules
    standings: Mapping[str, SkillState]
    """The standing in every skill, in the order of the course."""
    costs: Mapping[str, Estimate]
    """What each skill costs them in a game, if it has cost anything."""

    @property
    def taught(self) -> frozenset[str]:
        return frozenset(key for key, each in self.standings.items() if each.lesson_day or each.is_learnt)

    @property
    def learnt(self) -> frozenset[str]:
        return frozenset(key for key, each in self.standings.items() if each.is_learnt)

    @property
    def has_begun(self) -> bool:
        return any(each != SkillState() for each in self.standings.values())

    @property
    def step(self) -> int | None:
        """The page's first step that is not learnt, or else its last. None under rules with no page."""
        if not has_pocket(self.rules):
            return None
        steps = steps_of(self.rules)
        return next((at for at, step in enumerate(steps, 1) if step.key not in self.learnt), len(steps))

    def next_lesson(self, today: date) -> Skill | None:
        """Return the skill that the player most plainly lacks, or else the first that they have not shown."""

        def need(key: str) -> tuple[bool, float]:
            """Rank a skill by its points. One that has had its lesson comes after those that need a first."""
            standing, cost = self.standings[key], self.costs[key].mean if key in self.costs else 0
            points = cost + (_A_MISS if standing.is_missed else 0)
            return (standing.lesson_day is None, points) if points >= _WORTH_A_LESSON else (False, 0)

        open_skills = [
            key
            for key, each in self.standings.items()
            if not (each.days_right or (each.lesson_day and today - each.lesson_day < _BETWEEN_LESSONS))
        ]
        return skills_under(self.rules)[max(open_skills, key=need)] if open_skills else None


def _prefix(rules: Rules) -> str:
    """Return the start of the rows' names. Rule sets that share a page share what is learnt."""
    return f"skill/{page_name(rules) if has_pocket(rules) else rules_id(rules)}/"


def load(store: Store, name: str, rules: Rules) -> Course:
    stored, played = {}, list[OwnGame]()
    with suppress(StoreError), store.reading() as db:  # The first answer will name the trouble.
        stored, played = learning.read(db, name, _prefix(rules)), own_games(db, name, rules_id(rules))
    standings = dict.fromkeys(skills_under(rules), SkillState())
    for key in standings.keys() & stored.keys():
        with suppress(msgspec.ValidationError):
            standings[key] = _after_games(msgspec.convert(stored[key], SkillState), key, played)
    standings = {key: standing for key, standing in standings.items() if not standing.is_too_rare}
    costs = skill_costs([game.by_skill for game in played])
    return Course(rules, standings, {each.skill: each.cost for each in costs if each.skill in standings})


def _after_games(standing: SkillState, skill: str, played: list[OwnGame]) -> SkillState:
    """Bring a skill back if it has failed in the games since it was last got right."""
    since = [game for game in played if game.started > standing.right_at][-_LAPSE_GAMES:]
    has_lapsed = standing.days_right and sum(game.by_skill.get(skill, 0) for game in since) >= _LAPSE_POINTS
    return structs.replace(standing, days_right=0, is_missed=True) if has_lapsed else standing


def keep_standing(store: Store, name: str, rules: Rules, skill: str, standing: SkillState) -> None:
    """Store a standing. A player's first one also settles which rules their course follows."""
    followed = rules_of(store, name)
    with store.writing() as db:
        if _chosen_rules(db, name) is None:
            learning.write(db, name, "course", {"": dump_rules(followed)})
        learning.write(db, name, _prefix(rules), {skill: msgspec.to_builtins(standing)})


def steps_in(store: Store, game: Game) -> list[int | None]:
    """Return each seat's step. A bot is measured against the whole page."""
    return [None if seat.bot else load(store, seat.name, game.rules).step for seat in game.setup.seats]


def choose_rules(store: Store, name: str, rules: Rules) -> None:
    with store.writing() as db:
        learning.write(db, name, "course", {"": dump_rules(rules)})


def _chosen_rules(db: sqlite3.Connection, name: str) -> Rules | None:
    with suppress(UnreadableError, AdvisorError), parsing("a course's rules"):
        chosen = learning.read(db, name, "course")[""]
        return load_rules(chosen["rules"], chosen.get("rule_set"))
    return None


def rules_of(store: Store, name: str) -> Rules:
    """Return the rules of someone's course.

    Until those are settled, they are the ones that the player has learnt under, or else plays most.
    """
    played: list[Rules] = []
    with suppress(StoreError), store.reading() as db:
        if chosen := _chosen_rules(db, name):
            return chosen
        played = people.rules_played(db, name)
        for rules in (*played, *RULES.values()):
            if learning.read(db, name, _prefix(rules)):
                return rules
    candidates = (*played, settings.load(store).usual_rules())
    return next((rules for rules in candidates if can_solve(rules) and skills_under(rules)), YAHTZEE)
