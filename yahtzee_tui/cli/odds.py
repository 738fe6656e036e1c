"""`yahtzee odds`: exact chances, and their working."""

from typing import Any

import click

from advisor.advice.words import fine_percent, one_in
from advisor.odds.patterns import Question, Step, ask, box_pattern, read_pattern
from advisor.rules.rule_sets import Rules

from ..text import working
from ..text.lines import Line, columns, muted
from . import output
from .options import Command, json_option, rules_option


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
