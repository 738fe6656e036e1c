"""A distribution of final scores: its plot, its figures, and where the points come from."""

from rich.text import Text, TextType

from advisor import Distribution
from advisor.advice.words import counted, percent
from advisor.learn.forecast import Forecast
from advisor.rules.card import Card
from advisor.rules.dice import in_words
from advisor.rules.rule_sets import Rules
from advisor.rules.sheet import alike_name

from .lines import columns, first_fitting, heading, muted, wrap
from .names import shown
from .plots import histogram, round_step

_RAREST_LISTED = 0.0005
"""Once a number of Yahtzees is this rare, it shares its row with all the greater numbers."""
_GAP = 5


def plot(spread: Distribution, width: int, height: int) -> list[Text]:
    """Return a histogram without the outer half percent at each end, and the middle 80% in colour."""
    scores = range(spread.quantile(0.005), spread.quantile(0.995) + 1)
    return histogram(
        spread.chances, scores, range(spread.quantile(0.1), spread.quantile(0.9) + 1), width, height
    )


def figures(spread: Distribution, rules: Rules, width: int) -> list[Text]:
    facts = {
        "Mean": f"{spread.mean:.2f}",
        "standard deviation": f"{spread.sd:.2f}",
        "median": str(spread.median),
        "middle 80%": f"{spread.quantile(0.1)} to {spread.quantile(0.9)}",
    }
    if rules.upper_bonus:
        facts["upper bonus"] = percent(spread.upper_bonus, 2)
    low, high = spread.quantile(0.05), spread.quantile(0.97)
    step = next((step for step in (5, 10, 25, 50) if high - low <= 5 * step), round_step((high - low) / 8))
    marks = range(low // step * step + step, high + 1, step)
    reach = muted(", ").join(muted(f"{mark}+ ") + percent(spread.at_least(mark), 2) for mark in marks)
    said = muted(", ").join(muted(f"{name} ").append(value, "bold") for name, value in facts.items())
    return [*wrap(said, width), *(wrap(Text.assemble(muted("Chance of "), reach), width) if marks else [])]


def spread_report(card: Card, spread: Distribution, best: Forecast, width: int) -> list[Text]:
    lines = [*_question(card, width), *plot(spread, width, 10), Text(), *figures(spread, card.rules, width)]
    return [*lines, Text(), *_sources(best, card, width)] if card.open else lines


def _question(card: Card, width: int) -> list[Text]:
    start = (
        f"with {counted(len(card.open), 'box', 'boxes')} open" if card.filled_boxes else "from an empty card"
    )
    so_far = f"and {counted(card.score, 'point')} so far" if card.score else "(only the points to come)"
    terms = f"{shown(card.rules.title)}, playing for points {start} {so_far if card.filled_boxes else ''}"
    return [heading("Final score under best play"), *wrap(muted(terms.strip()), width)]


def _sources(best: Forecast, card: Card, width: int) -> list[Text]:
    """Return the boxes, and beside or below them the number of Yahtzees."""
    boxes = _boxes(best, card)
    if not best.yahtzees:
        return boxes
    yahtzees = _yahtzees(best.yahtzees, card)
    beside = columns((), [(boxes, yahtzees)], "<<", _GAP)
    return first_fitting(width, [beside, [*boxes, Text(), *yahtzees]])


def _boxes(best: Forecast, card: Card) -> list[Text]:
    rules = card.rules
    rows: list[tuple[TextType, ...]] = [
        (shown(rules.box(name).label), f"{box.mean:.2f}", percent(box.zero, 2))
        for name, box in best.boxes.items()
    ]
    bonuses = (
        ("Upper bonus", best.upper_bonus * rules.upper_bonus),
        (f"{shown(alike_name(rules))} bonus", best.yahtzee_bonus),
    )
    rows += [(label, f"{mean:.2f}", "") for label, mean in bonuses if mean]
    return columns(("Box", "mean", "chance of 0"), rows, "<>>")


def _yahtzees(chances: list[float], card: Card) -> list[Text]:
    last = len(chances) - 1
    listed = next((count for count in range(last) if sum(chances[count:]) < _RAREST_LISTED), last)
    rows = [(f"in {counted(count, 'turn')}", percent(chances[count], 2)) for count in range(listed)]
    rest = f"in {listed} or more" if listed < last else f"in {counted(listed, 'turn')}"
    rows.append((rest, percent(sum(chances[listed:]), 2)))
    return columns((f"Ending on {in_words(card.rules.dice)} alike", "chance"), rows, "<>")
