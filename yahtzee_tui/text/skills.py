"""A player's strength, and what each skill costs them."""

from collections.abc import Mapping, Sequence
from statistics import fmean

from rich.text import Text, TextType

from advisor.advice.moves import CLOSE_CALL
from advisor.advice.words import counted, estimate
from advisor.bots.pocket.pages import has_pocket, pocket_page
from advisor.bots.strength import Average
from advisor.learn.mistakes import lost_by_skill
from advisor.learn.review import Ledger
from advisor.learn.rules_of_thumb import lost_against
from advisor.learn.skills import skills_under
from advisor.learn.strength import Estimate, SkillCost
from advisor.rules.rule_sets import Rules

from ..store.mistakes import RECENT, OwnGame
from .lines import columns, heading, muted, wrap
from .plots import bar, chart

_TRENDS = {
    "shrinking": Text.styled("↓ shrinking", "good"),
    "growing": Text.styled("↑ growing", "bad"),
    None: Text(""),
}
_BAR = 24
_SMOOTHED = 5
_FEWEST_FOR_A_CHART = 3


def average_text(average: Average) -> str:
    return estimate(*average) if average.error else f"{average.mean:.1f}"


def review_opening(ledger: Ledger, rules: Rules, step: int | None, width: int) -> list[Text]:
    """Return the skill that would have saved most, and how the points lost stand to the player's page."""
    lines = []
    key, lost = next(iter(lost_by_skill(ledger).items()), ("", 0))
    if lost >= CLOSE_CALL:
        skill = skills_under(rules)[key]
        title, saved = f'"{skill.title}"', f" would have saved {lost:.1f} points. "
        lines += wrap(Text.assemble("The lesson ", (title, "bold accent"), (saved, "bold"), skill.why), width)
    if has_pocket(rules) and ledger.lost >= CLOSE_CALL:
        against = round(lost_against(pocket_page(rules, step), ledger), 1)
        beyond = round(ledger.lost, 1) - against
        split = f"{against:.1f} against your course so far, and {beyond:.1f} beyond it"
        lines += wrap(Text.assemble(muted("Points lost: "), split), width)
    return lines


def strength_sentence(strength: Estimate) -> Text:
    figure = Text.assemble("Your strength is ", (estimate(strength.mean, strength.error), "bold"))
    return figure + muted(
        f": what your moves average with ordinary luck, from {counted(strength.games, 'game')}."
    )


def strength_lines(strength: Estimate, games: Sequence[OwnGame], width: int, height: int) -> list[Text]:
    """Return a player's strength and, from a few games on, a chart of it after each game."""
    lines = wrap(strength_sentence(strength), width)
    if len(games) < _FEWEST_FOR_A_CHART:
        return lines
    lost = [game.lost for game in games]
    best_play = strength.mean + fmean(lost[-RECENT:])
    running = [best_play - fmean(lost[max(end - _SMOOTHED, 0) : end]) for end in range(1, len(lost) + 1)]
    caption = muted(f"Over time, from your last {_SMOOTHED} games at each point")
    return [*lines, Text(), caption, *chart({"accent": running}, width, height)]


def bot_ladder(strength: Estimate, bots: Mapping[str, Average]) -> list[Text]:
    """Return a player's strength among the bots'."""
    ladder = [(strength.mean, "You", estimate(strength.mean, strength.error))]
    ladder += [(average.mean, f"{bot} bot", average_text(average)) for bot, average in bots.items()]
    top = max(mean for mean, _, _ in ladder)
    rows: list[tuple[TextType, ...]] = []
    for mean, name, figure in sorted(ladder, key=lambda rung: -rung[0]):
        style = "bold accent" if name == "You" else "muted"
        drawn = bar(max(mean, 0) / top, _BAR, "accent" if name == "You" else "faint")
        rows.append((Text.styled(name, style), drawn, Text.styled(figure, style)))
    return [heading("Beside the bots"), *columns((), rows, "<<<")]


def skill_rows(costs: Sequence[SkillCost], rules: Rules) -> list[Text]:
    """Return a heading, and then a row for each skill."""
    skills = skills_under(rules)
    rows = [
        (skills[each.skill].title, estimate(each.cost.mean, each.cost.error), _TRENDS[each.trend])
        for each in costs
    ]
    return columns(("Skill", "costs you a game", ""), rows, "<><") if rows else []


def cost_sentence(cost: Estimate | None) -> str:
    return f"It costs you {estimate(cost.mean, cost.error)} points a game." if cost else ""
