"""How well a player plays now: their strength beside the bots', and the habits that cost them most."""

from typing import NamedTuple

from advisor.bots.pocket.pages import has_pocket
from advisor.bots.strength import Average, solo_average
from advisor.learn.strength import Estimate, HabitCost, habit_costs, strength
from advisor.rules.rule_sets import RULES
from advisor.solver.work import Progress, quiet

from ..store.progress import Record

RECENT = 40
"""Older games would tell of a player who has since moved on."""


class Standing(NamedTuple):
    games: str
    """The kind of games that it is taken from."""
    strength: Estimate
    habits: list[HabitCost]


def standing(record: Record, progress: Progress = quiet) -> Standing | None:
    """From the most telling kind of graded games that the player has: advice would flatter them."""
    forms = {
        "unassisted": record.unassisted,
        "real-dice": record.typed,
        "assisted": record.assisted,
    }
    for games, form in forms.items():
        if found := strength(RULES[record.rules], form.lost[-RECENT:], progress):
            return Standing(games, found, habit_costs(form.habits[-RECENT:]))
    return None


def bot_ladder(rules: str, progress: Progress = quiet) -> dict[str, Average]:
    """Alone, the shark is the perfect bot."""
    bots = ("casual", "club", *["pocket"] * has_pocket(RULES[rules]), "perfect")
    return {bot: solo_average(bot, RULES[rules], progress) for bot in bots}
