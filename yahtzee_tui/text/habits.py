"""A player's strength and habits."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from statistics import fmean

from rich.text import Text, TextType

from advisor.advice.words import counted, estimate
from advisor.bots.pocket.pages import has_pocket, pocket_page
from advisor.bots.strength import Average
from advisor.learn.habit_list import HABITS, habits_under
from advisor.learn.remedies import costliest_remedy, lost_against
from advisor.learn.review import Ledger
from advisor.learn.strength import Estimate, HabitCost
from advisor.rules.rule_sets import Rules

from .lines import columns, heading, muted, wrap
from .plots import bar, chart

_WORTH_NAMING = 0.5
_TRENDS = {
    "shrinking": Text.styled("↓ shrinking", "good"),
    "growing": Text.styled("↑ growing", "bad"),
    None: Text(""),
}
_BAR, _STEP_MARKS = 24, 13
_SMOOTHED = 5


def average_text(average: Average) -> str:
    return estimate(*average) if average.error else f"{average.mean:.1f}"


def review_opening(ledger: Ledger, rules: Rules, step: int | None, width: int) -> list[Text]:
    """Return the rule that would have saved most, and how the points lost stand to the player's page."""
    lines = []
    if (found := costliest_remedy(ledger, step)) and found[1] >= _WORTH_NAMING:
        remedy, lost = found
        source = f" ({remedy.source})" if remedy.source else ""
        named = (
            (remedy.title, "bold accent"),
            muted(source),
            (f" would have saved {lost:.1f} points. ", "bold"),
        )
        if remedy.title in (habit.title for habit in habits_under(rules).values()):
            named = (remedy.title, "bold accent"), Text(), (f" cost most: {lost:.1f} points. ", "bold")
        lines += wrap(Text.assemble(*named, remedy.rule), width)
    if has_pocket(rules) and ledger.lost >= _WORTH_NAMING:
        against = round(lost_against(pocket_page(rules, step), ledger), 1)
        split = f"{against:.1f} against your page, and {round(ledger.lost, 1) - against:.1f} beyond it"
        which = muted(f" (step {step})" if step else "")
        lines += wrap(Text.assemble(muted("Points lost: "), split, which), width)
    return lines


def strength_report(strength: Estimate, bots: Mapping[str, Average], width: int) -> list[Text]:
    """Return a player's strength among the bots'."""
    ladder = [(strength.mean, "You", estimate(strength.mean, strength.error))]
    ladder += [(average.mean, f"{bot} bot", average_text(average)) for bot, average in bots.items()]
    top = max(mean for mean, _, _ in ladder)
    rows: list[tuple[TextType, ...]] = []
    for mean, name, figure in sorted(ladder, key=lambda rung: -rung[0]):
        style = "bold accent" if name == "You" else "muted"
        drawn = bar(max(mean, 0) / top, _BAR, "accent" if name == "You" else "faint")
        rows.append((Text.styled(name, style), drawn, Text.styled(figure, style)))
    texts = f"What your own moves average with ordinary luck, from {counted(strength.games, 'game')}."
    return [heading("Strength"), *wrap(muted(texts), width), *columns((), rows, "<<<")]


def strength_chart(
    par: float, lost: Sequence[float], steps: Sequence[float], width: int, height: int
) -> list[Text]:
    """Strength after each game, with the steps' means marked beside it."""
    running = [par - fmean(lost[max(end - _SMOOTHED, 0) : end]) for end in range(1, len(lost) + 1)]
    low, high = min(running), max(running)
    below = [mean for mean in steps if mean <= low][-1:]
    above = [mean for mean in steps if mean >= high][:1]
    low, high = min([low, *below]), max([high, *above])
    span = max(high - low, height - 1)
    rows = chart({"accent": running}, width - _STEP_MARKS if steps else width, height, low, low + span)
    for row, marks in groupby(enumerate(steps, 1), lambda step: round((step[1] - low) / span * (height - 1))):
        if row in range(height):
            first, *others = (number for number, _ in marks)
            rows[height - 1 - row] += muted(
                f" ─ steps {first}-{others[-1]}" if others else f" ─ step {first}"
            )
    return [heading(f"Strength over time, from the last {_SMOOTHED} games at each point"), *rows]


def habit_rows(costs: list[HabitCost], rules: Rules) -> list[Text]:
    """Return a heading, and then a row for each habit."""
    habits = {**HABITS, **habits_under(rules)}
    rows = [
        (habits[each.habit].title, estimate(each.cost.mean, each.cost.error), _TRENDS[each.trend])
        for each in costs
    ]
    return columns(("Habit", "points a game", ""), rows, "<><") if rows else []
