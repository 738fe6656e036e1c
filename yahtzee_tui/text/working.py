"""The steps that lead to a chance, laid out so that they can be checked by pencil."""

from collections.abc import Iterable
from fractions import Fraction

from rich.text import Text

from advisor.advice.words import counted, percent
from advisor.odds.question import OddsQuestion
from advisor.odds.working import WorkingStep, is_complete
from advisor.rules.dice import spaced

from .fractions import brief
from .lines import heading, muted, wrap

_GAP = "  "


def working(question: OddsQuestion, width: int) -> list[Text]:
    return steps(question, list(question.working()), width)


def steps(
    question: OddsQuestion, worked: list[WorkingStep], width: int, cut_short: bool = False
) -> list[Text]:
    """Return the working's steps, each after a blank line."""
    dice = question.event.dice
    if question.answer.chance == 1 and len(question.answer.hold) == dice:
        return [Text(), *wrap("The dice already make it, so there is nothing to work out.", width)]
    lines = [row for step in worked for row in (Text(), *_step_lines(step, dice, width))]
    if cut_short or not is_complete(worked):
        lines += [Text(), *wrap(muted("The rest is worked out in the same way."), width)]
    return lines


def _step_lines(step: WorkingStep, dice: int, width: int) -> list[Text]:
    rolled = counted(dice - len(step.hold), "die", "dice")
    start = f"hold {spaced(step.hold)} and roll {rolled}" if step.hold else f"roll {rolled}"
    if len(step.hold) == dice:
        start = "hold every die"
    lines = wrap(heading(f"With {counted(step.rolls, 'roll')} left, {start}"), width)
    if step.rolls == 1:
        return lines + _last_roll(step, width)
    return [
        *lines,
        *_table(step, width),
        *wrap(Text.assemble(muted("These add up to "), brief(step.chance)), width),
    ]


def _table(step: WorkingStep, width: int) -> list[Text]:
    """Return a step's groups, in as much detail as there is room for.

    There may be a thousand rows, so they are padded as plain text, which is far quicker than `columns`.
    """
    groups = step.groups
    holds = _column("hold", (_digits(group.hold) or "none" for group in groups))
    ways = _column("ways", (f"{group.ways}/{group.of}" for group in groups), ">")
    chances = _column("  chance then", (f"× {brief(group.chance)}" for group in groups))
    products = _column("", (f"= {brief(Fraction(group.ways, group.of) * group.chance)}" for group in groups))
    roomy, tight = (_column("Such as", (_digits(g.example, gap) for g in groups)) for gap in (" ", ""))

    def fits(*table: list[str]) -> bool:
        return len(_GAP.join(column[0] for column in table)) <= width

    table = [roomy if fits(roomy, holds, ways, chances) else tight, holds, ways, chances]
    if not fits(*table):
        table[2:] = (
            _column(f"of {groups[0].of}", (str(group.ways) for group in groups), ">"),
            _column("  chance then", (f"× {percent(group.chance, 4)}" for group in groups)),
        )
    head, *rows = map(_GAP.join, zip(*table, strict=True))
    if not fits(roomy, holds, ways, chances, products):
        return [muted(head), *map(Text, rows)]
    asides = zip(rows, products[1:], strict=True)
    return [muted(head), *(Text(row + _GAP).append(product, "muted") for row, product in asides)]


def _column(title: str, cells: Iterable[str], align: str = "<") -> list[str]:
    column = [title, *cells]
    width = max(map(len, column))
    return [f"{cell:{align}{width}}" for cell in column]


def _digits(dice: Iterable[int], gap: str = "") -> str:
    return gap.join(map(str, dice))


def _last_roll(step: WorkingStep, width: int) -> list[Text]:
    if not step.hands:
        return [Text("No roll makes it: 0")]
    ways = sum(count for _, count in step.hands)
    of = step.groups[0].of
    lines = []
    for count in sorted({count for _, count in step.hands}, reverse=True):
        hands = [_digits(hand) for hand, each in step.hands if each == count]
        lines += wrap(
            Text.assemble(
                f"{counted(len(hands), 'hand')} × {counted(count, 'ordering')}: ", muted(" ".join(hands))
            ),
            width,
        )
    return lines + wrap(f"{counted(len(step.hands), 'hand')}, {ways} of {of} ways = {step.chance}", width)
