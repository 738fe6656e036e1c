"""How well a player plays now: their strength beside the bots', and the habits that cost them most."""

from typing import NamedTuple

from advisor.advice.moves import expected_score
from advisor.bots.pocket.pages import has_pocket
from advisor.bots.strength import Average, solo_average
from advisor.learn.strength import Estimate, HabitCost, habit_costs, strength
from advisor.rules.card import Card
from advisor.rules.rule_sets import Rules
from advisor.solver.limits import can_solve
from advisor.solver.points import points_table
from advisor.solver.work import Progress, quiet

from ..store.mistakes import RECENT
from ..store.progress import Record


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
    if len(record.assisted.scores) < record.games / 2:  # A stray game with advice says nothing of the others.
        del forms["assisted"]
    for games, form in forms.items():
        if found := strength(record.rules, form.lost[-RECENT:], progress):
            return Standing(games, found, habit_costs(form.habits[-RECENT:]))
    return None


def best_average(rules: Rules, progress: Progress = quiet) -> float | None:
    """None if the rules are too large to solve."""
    if not can_solve(rules):
        return None
    points_table(rules, progress)
    return expected_score(Card.of(rules))


def bot_ladder(rules: Rules, progress: Progress = quiet) -> dict[str, Average]:
    """Alone, the shark is the perfect bot."""
    bots = ("casual", "club", *["pocket"] * has_pocket(rules), "perfect")
    return {bot: solo_average(bot, rules, progress) for bot in bots}
