"""How well a player plays now: their strength beside the bots', and the habits that cost them most."""

from contextlib import suppress
from typing import NamedTuple

from advisor.advice.moves import expected_score
from advisor.bots.pocket.pages import has_pocket
from advisor.bots.pocket.player import step_means
from advisor.bots.strength import Average, solo_average
from advisor.learn.strength import Estimate, HabitCost, habit_costs, strength
from advisor.progress import Progress, quiet, stage
from advisor.rules.card import Card
from advisor.rules.rule_sets import Rules
from advisor.rules.stored import rules_id
from advisor.solver.limits import can_solve
from advisor.solver.points import points_table

from ..store import Store, StoreError
from ..store.mistakes import RECENT, own_losses
from ..store.progress import Record


class PlayerLevel(NamedTuple):
    strength: Estimate
    habits: list[HabitCost]


def player_level(record: Record, progress: Progress = quiet) -> PlayerLevel | None:
    """Return a player's level, or None without a game whose moves were their own and all recorded."""
    found = strength(record.rules, record.own_lost[-RECENT:], progress)
    return found and PlayerLevel(found, habit_costs(record.habits))


def strength_of(store: Store, name: str, rules: Rules, progress: Progress = quiet) -> Estimate | None:
    with suppress(StoreError), store.reading() as db:
        return strength(rules, own_losses(db, name, rules_id(rules)), progress)
    return None


def best_average(rules: Rules, progress: Progress = quiet) -> float | None:
    """Return the average of best play, or None if the rules are too large to solve."""
    if not can_solve(rules):
        return None
    points_table(rules, progress)
    return expected_score(Card.of(rules))


class Yardsticks(NamedTuple):
    """What a player's strength is set beside."""

    bots: dict[str, Average]
    steps: list[float]


def yardsticks(rules: Rules, progress: Progress = quiet) -> Yardsticks:
    """Measure the bots and the course's steps. Alone, the shark is the perfect bot, and is left out."""
    bots = ("casual", "club", "pocket", "perfect") if has_pocket(rules) else ("casual", "club", "perfect")
    averages = {bot: solo_average(bot, rules, stage(progress, 0, 0.3)) for bot in bots}
    return Yardsticks(averages, step_means(rules, stage(progress, 0.3, 1)) if has_pocket(rules) else [])
