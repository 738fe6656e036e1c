"""A chance, and its working laid out so that it can be checked by pencil."""

from fractions import Fraction

from advisor.advice.words import counted, fine_percent, one_in
from advisor.odds.patterns import Question, Step
from advisor.rules.dice import DICE, spaced

from .lines import Line, Span, columns, heading, line, muted, width_of, wrap


def answer(question: Question, width: int) -> list[Line]:
    chance, hold = question.answer.chance, question.answer.hold
    asked = f"{question.pattern.label} within {counted(question.rolls, 'roll')}"
    if question.dice:
        asked += f" from {spaced(question.dice)}, {f'holding {spaced(hold)}' if hold else 'rerolling all'}"
    return [
        *wrap(heading(asked), width),
        *wrap(Span(f"{chance} = {fine_percent(chance)}, {one_in(chance)}", "bold"), width),
    ]


def working(question: Question, width: int) -> list[Line]:
    if question.answer.chance == 1 and len(question.answer.hold) == DICE:
        return [[], line("The dice already make it, so there is nothing to work out.")]
    return [row for step in question.working() for row in ([], *_step(step, width))]


def _step(step: Step, width: int) -> list[Line]:
    rolled = counted(DICE - len(step.hold), "die", "dice")
    start = f"hold {spaced(step.hold)} and roll {rolled}" if step.hold else f"roll {rolled}"
    lines = [heading(f"With {counted(step.rolls, 'roll')} left, {start}")]
    if step.rolls == 1:
        return lines + _last_roll(step, width)
    rows = [
        (
            spaced(group.example),
            "".join(map(str, group.hold)) or "none",
            f"{group.ways}/{group.of}",
            f"× {group.chance}",
            muted(f"= {Fraction(group.ways, group.of) * group.chance}"),
        )
        for group in step.groups
    ]
    titles = ("Such as", "hold", "ways", "  chance then", "")
    table = columns(titles, rows, "<<><<")
    if max(map(width_of, table)) > width:
        table = columns(titles[:4], [row[:4] for row in rows], "<<><")
    return [*lines, *table, *wrap(line(muted("These add up to "), str(step.chance)), width)]


def _last_roll(step: Step, width: int) -> list[Line]:
    if not step.hands:
        return [line("No roll makes it: 0")]
    ways, of = sum(count for _, count in step.hands), step.groups[0].of
    lines = []
    for count in sorted({count for _, count in step.hands}, reverse=True):
        hands = ["".join(map(str, hand)) for hand, each in step.hands if each == count]
        lines += wrap(
            line(f"{counted(len(hands), 'hand')} × {counted(count, 'ordering')}: ", muted(" ".join(hands))),
            width,
        )
    return [*lines, line(f"{counted(len(step.hands), 'hand')}, {ways} of {of} ways = {step.chance}")]
