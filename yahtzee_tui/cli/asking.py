"""Commands that ask the advisor."""

from typing import Any

import click

import advisor
from advisor import Advice, Card, Position, RankedMove, Score
from advisor.advice.moves import read_target
from advisor.advice.words import counted, fine_percent, one_in
from advisor.game.record import dump_move
from advisor.odds.patterns import Question, Step, ask, box_pattern, read_pattern
from advisor.rules.dice import spaced
from advisor.rules.rule_sets import Rules

from ..text import Line, columns, heading, muted, wrap
from ..widgets import detail, spread, working
from . import output
from .options import Command, card_options, json_option, rules_option


@click.command(cls=Command)
@click.argument("dice", nargs=-1)
@click.option("--rolls-left", type=int, default=2, help="0, 1 or 2 (the default).")
@card_options
@click.option("--target", metavar="N", help="Rank by the chance of finishing on N or more.")
@json_option
def advise(dice: tuple[str, ...], rolls_left: int, target: str | None, as_json: bool, **card: Any) -> None:
    """Every move for a position, best first. With no dice, before the turn's first roll."""
    position = Position.of(" ".join(dice) if dice else None, rolls_left=rolls_left, card=Card.of(**card))
    if not dice and rolls_left != 2:
        click.echo("With no dice the turn has not begun, so --rolls-left is not used.", err=True)
    goal = None if target is None else read_target(target)
    with output.progress("Solving") as progress:
        advice = advisor.advise(position, target=goal, progress=progress)
    if as_json:
        output.print_json(_advice_json(advice))
        return
    width, lines = output.width(), []
    if advice.moves:
        lines = [
            heading(f"{spaced(position.dice)}, {counted(rolls_left, 'roll')} left"),
            *wrap(detail.verdict(advice, goal, None)[0], width),
            [],
        ]
    lines += detail.every_move(advice, goal, width)
    output.print_lines([*lines, [], *detail.box_table(position)] if position.card.open else lines)


def _advice_json(advice: Advice) -> dict[str, Any]:
    def valued(of: Advice | RankedMove) -> dict[str, Any]:
        return {
            "value": of.value,
            **({} if of.exact is None else {"exact": str(of.exact)}),
            "expected": of.expected,
        }

    card, dice = advice.position.card, advice.position.dice
    moves = []
    for ranked in advice.moves:
        move = dump_move(ranked.move)
        if isinstance(ranked.move, Score):
            entry = card.entries(dice)[ranked.move.box]
            move |= {"points": entry.points, "bonus": entry.total - entry.points}
        moves.append({**move, **valued(ranked), "cost": ranked.cost})
    chances = {name: {"chance": str(box.chance), "hold": box.hold} for name, box in advice.odds.items()}
    return {**valued(advice), "moves": moves, "odds": chances}


@click.command(cls=Command)
@click.argument("pattern", nargs=-1)
@click.option("--dice", metavar="DICE", help="The hand to start from.")
@click.option("--hold", metavar="DICE", help="The dice to hold first, instead of the best.")
@click.option("--rolls", type=int, help="1 to 20 more rolls: 3 by default, 2 with --dice.")
@click.option("--steps", is_flag=True, help="Show the working.")
@rules_option
@json_option
def odds(
    pattern: tuple[str, ...],
    dice: str | None,
    hold: str | None,
    rolls: int | None,
    steps: bool,
    rules: Rules,
    as_json: bool,
) -> None:
    """The exact chance of a box, of small-straight-only, or of 4x3 (at least four 3s).

    With no pattern, a table of every box.
    """
    if hold is not None and hold.casefold() == "none":
        hold = ""
    if not pattern:
        if steps:
            raise click.UsageError("--steps needs a pattern, such as `yahtzee odds yahtzee --steps`")
        counts = [rolls] if rolls is not None else [1, 2, 3] if dice is None else [1, 2]
        table = {
            box.name: [ask(box_pattern(box), dice, hold, count) for count in counts] for box in rules.boxes
        }
        if as_json:
            output.print_json(
                {name: {str(q.rolls): _answer_json(q) for q in row} for name, row in table.items()}
            )
        else:
            output.print_lines(_odds_table(list(table.values())))
        return
    question = ask(read_pattern(" ".join(pattern), rules), dice, hold, rolls)
    if not as_json:
        width = output.width()
        output.print_lines(
            working.answer(question, width) + (working.working(question, width) if steps else [])
        )
    elif steps:
        first, *later = question.working()
        then = [
            {"rolls": step.rolls, "hold": step.hold, "chance": str(step.chance), **_step_json(step)}
            for step in later
        ]
        output.print_json({**_answer_json(question), **_step_json(first), "then": then})
    else:
        output.print_json(_answer_json(question))


def _answer_json(question: Question) -> dict[str, Any]:
    return {"chance": str(question.answer.chance), "hold": question.answer.hold}


def _step_json(step: Step) -> dict[str, Any]:
    groups = [
        {"ways": g.ways, "of": g.of, "chance": str(g.chance), "example": g.example, "hold": g.hold}
        for g in step.groups
    ]
    hands = [{"dice": hand, "orderings": count} for hand, count in step.hands]
    return {"steps": groups, **({"hands": hands} if step.rolls == 1 else {})}


def _odds_table(table: list[list[Question]]) -> list[Line]:
    rows = [
        (
            question.pattern.label if question is row[0] else "",
            str(question.rolls),
            "".join(map(str, question.answer.hold)),
            fine_percent(question.answer.chance),
            one_in(question.answer.chance),
            muted(str(question.answer.chance)),
        )
        for row in table
        for question in row
    ]
    return columns(("", "rolls", "hold" if table[0][0].dice else "", "chance", "", "exact"), rows, "<><><<")


@click.command(cls=Command)
@card_options
@json_option
def distribution(as_json: bool, **card: Any) -> None:
    """How the final score is spread under best play for points."""
    with output.progress("Computing") as progress:
        result = advisor.distribution(Card.of(**card), progress)
    if as_json:
        figures = {name: getattr(result, name) for name in ("mean", "sd", "median", "upper_bonus")}
        middle = [result.quantile(0.1), result.quantile(0.9)]
        output.print_json({**figures, "middle_80": middle, "chances": result.chances})
    else:
        width = output.width()
        output.print_lines(
            [
                heading("Final score under best play"),
                *spread.plot(result, width, 10),
                [],
                *spread.figures(result, width),
            ]
        )


COMMANDS = (advise, odds, distribution)
