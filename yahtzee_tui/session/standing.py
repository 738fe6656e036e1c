"""How well a player plays now: their strength beside the bots', and the skills that cost them most."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from advisor.advice.moves import expected_score
from advisor.bots.pocket.pages import has_pocket
from advisor.bots.strength import Average, solo_average
from advisor.learn.skills import skills_under
from advisor.learn.strength import Estimate, SkillCost, skill_costs, strength
from advisor.progress import Progress, quiet
from advisor.rules.card import Card
from advisor.rules.rule_sets import Rules
from advisor.rules.stored import rules_id
from advisor.solver.limits import can_solve
from advisor.solver.points import points_table

from ..store import Store, StoreError
from ..store.mistakes import RECENT, OwnGame, own_games
from ..store.progress import Record


class PlayerLevel(NamedTuple):
    strength: Estimate
    skills: list[SkillCost]
    """What each skill costs, the most first."""


def player_level(record: Record, progress: Progress = quiet) -> PlayerLevel | None:
    """Return a player's level, or None without a game whose moves were their own and all recorded."""
    recent = record.own_games[-RECENT:]
    found = _strength_in(recent, record.rules, progress)
    costs = skill_costs([game.by_skill for game in recent])
    return found and PlayerLevel(found, [each for each in costs if each.skill in skills_under(record.rules)])


def strength_of(store: Store, name: str, rules: Rules, progress: Progress = quiet) -> Estimate | None:
    with suppress(StoreError), store.reading() as db:
        return _strength_in(own_games(db, name, rules_id(rules)), rules, progress)
    return None


def _strength_in(games: Sequence[OwnGame], rules: Rules, progress: Progress) -> Estimate | None:
    return strength(rules, [game.lost for game in games], sum(game.is_assisted for game in games), progress)


def best_average(rules: Rules, progress: Progress = quiet) -> float | None:
    """Return the average of best play, or None if the rules are too large to solve."""
    if not can_solve(rules):
        return None
    points_table(rules, progress)
    return expected_score(Card.of(rules))


def bot_averages(rules: Rules, progress: Progress = quiet) -> dict[str, Average]:
    """Measure the bots that a player is set beside. Alone, the shark is the perfect bot, and is left out."""
    bots = ("casual", "club", "pocket", "perfect") if has_pocket(rules) else ("casual", "club", "perfect")
    return {bot: solo_average(bot, rules, progress) for bot in bots}
