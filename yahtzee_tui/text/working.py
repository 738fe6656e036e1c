"""A chance's working, laid out so that it can be checked by pencil."""

from collections.abc import Iterable
from fractions import Fraction

from advisor.advice.words import counted, percent
from advisor.odds.patterns import Question
from advisor.odds.working import Step, is_complete
from advisor.rules.dice import spaced

from .fractions import brief
from .lines import Line, columns, heading, line, muted, width_of, wrap
from .questions import answer

__all__ = ["answer", "steps", "working"]


def working(question: Question, width: int) -> list[Line]:
    return steps(question, list(question.working()), width)


def steps(question: Question, worked: list[Step], width: int, cut_short: bool = False) -> list[Line]:
    """Each step after a blank line."""
    dice = question.event.dice
    if question.answer.chance == 1 and len(question.answer.hold) == dice:
        return [[], *wrap("The dice already make it, so there is nothing to work out.", width)]
    lines = [row for step in worked for row in ([], *_step(step, dice, width))]
    if cut_short or not is_complete(worked):
        lines += [[], *wrap(muted("The rest is worked out in the same way."), width)]
    return lines


def _step(step: Step, dice: int, width: int) -> list[Line]:
    rolled = counted(dice - len(step.hold), "die", "dice")
    start = f"hold {spaced(step.hold)} and roll {rolled}" if step.hold else f"roll {rolled}"
    lines = wrap(heading(f"With {counted(step.rolls, 'roll')} left, {start}"), width)
    if step.rolls == 1:
        return lines + _last_roll(step, width)
    return [*lines, *_table(step, width), *wrap(line(muted("These add up to "), brief(step.chance)), width)]


def _table(step: Step, width: int) -> list[Line]:
    """With as much detail as there is room for, and at the least percentages."""

    def table(gap: str, products: bool) -> list[Line]:
        rows = [
            (
                _digits(group.example, gap),
                _digits(group.hold) or "none",
                f"{group.ways}/{group.of}",
                f"× {brief(group.chance)}",
                muted(f"= {brief(Fraction(group.ways, group.of) * group.chance)}" if products else ""),
            )
            for group in step.groups
        ]
        return columns(("Such as", "hold", "ways", "  chance then", ""), rows, "<<><<"[: 4 + products])

    for layout in ((" ", True), (" ", False), ("", False)):
        if max(map(width_of, lines := table(*layout))) <= width:
            return lines
    rows = [
        (
            _digits(group.example),
            _digits(group.hold) or "none",
            str(group.ways),
            f"× {percent(group.chance, 4)}",
        )
        for group in step.groups
    ]
    return columns(("Such as", "hold", f"of {step.groups[0].of}", "  chance then"), rows, "<<><")


def _digits(dice: Iterable[int], gap: str = "") -> str:
    return gap.join(map(str, dice))


def _last_roll(step: Step, width: int) -> list[Line]:
    if not step.hands:
        return [line("No roll makes it: 0")]
    ways, of = sum(count for _, count in step.hands), step.groups[0].of
    lines = []
    for count in sorted({count for _, count in step.hands}, reverse=True):
        hands = [_digits(hand) for hand, each in step.hands if each == count]
        lines += wrap(
            line(f"{counted(len(hands), 'hand')} × {counted(count, 'ordering')}: ", muted(" ".join(hands))),
            width,
        )
    return lines + wrap(f"{counted(len(step.hands), 'hand')}, {ways} of {of} ways = {step.chance}", width)
