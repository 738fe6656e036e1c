"""A player's strength and habits."""

from collections.abc import Mapping
from math import ceil

from rich.text import Text, TextType

from advisor.advice.words import counted
from advisor.bots.strength import Average
from advisor.learn.habit_list import HABITS, habits_under
from advisor.learn.habits import lost_by_habit
from advisor.learn.review import Ledger
from advisor.learn.strength import Estimate, HabitCost
from advisor.rules.rule_sets import Rules

from .lines import columns, heading, muted, wrap
from .plots import bar

_WORTH_NAMING = 0.5
_TRENDS = {
    "shrinking": Text.styled("↓ shrinking", "good"),
    "growing": Text.styled("↑ growing", "bad"),
    None: Text(""),
}
_BAR = 24


def estimate_text(mean: float, error: float | None) -> str:
    """An estimate with its error, which is rounded up so that it never shows as none."""
    return f"≈{mean:.1f}" if error is None else f"≈{mean:.1f} ±{max(ceil(error * 10), 1) / 10:.1f}"


def average_text(average: Average) -> str:
    return estimate_text(*average) if average.error else f"{average.mean:.1f}"


def costliest_habit(ledger: Ledger) -> tuple[str, float] | None:
    return next(((key, lost) for key, lost in lost_by_habit(ledger).items() if lost >= _WORTH_NAMING), None)


def habit_opening(ledger: Ledger, width: int) -> list[Text]:
    """The habit that cost most, with which a review begins."""
    if (found := costliest_habit(ledger)) is None:
        return []
    habit, lost = habits_under(ledger.decisions[0].position.card.rules)[found[0]], found[1]
    named = Text.assemble((habit.title, "bold accent"), (f" cost most: {lost:.1f} points. ", "bold"))
    return wrap(Text.assemble(named, habit.rule), width)


def strength_report(strength: Estimate, games: str, bots: Mapping[str, Average], width: int) -> list[Text]:
    """A player's strength among the bots'. `games` says which kind of games it is taken from."""
    ladder = [(strength.mean, "You", estimate_text(strength.mean, strength.error))]
    ladder += [(average.mean, f"{bot} bot", average_text(average)) for bot, average in bots.items()]
    top = max(mean for mean, _, _ in ladder)
    rows: list[tuple[TextType, ...]] = []
    for mean, name, figure in sorted(ladder, key=lambda rung: -rung[0]):
        style = "bold accent" if name == "You" else "muted"
        drawn = bar(max(mean, 0) / top, _BAR, "accent" if name == "You" else "faint")
        rows.append((Text.styled(name, style), drawn, Text.styled(figure, style)))
    told = f"Your decisions' average with ordinary luck, from {counted(strength.games, f'{games} game')}."
    told += " One game gives no margin of error." if strength.error is None else ""
    return [heading("Strength"), *wrap(muted(told), width), *columns((), rows, "<<<")]


def habit_rows(costs: list[HabitCost], rules: Rules) -> list[Text]:
    """A heading, and then a row for each habit."""
    habits = {**HABITS, **habits_under(rules)}
    rows = [
        (habits[each.habit].title, estimate_text(each.cost.mean, each.cost.error), _TRENDS[each.trend])
        for each in costs
    ]
    return columns(("Habit", "points a game", ""), rows, "<><") if rows else []
