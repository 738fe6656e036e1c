"""`yahtzee advise`: every move for a position."""

from typing import Any

import click

import advisor
from advisor import Advice, Card, Position, RankedMove, Score
from advisor.advice.moves import read_target
from advisor.advice.words import counted
from advisor.game.record import dump_move
from advisor.rules.dice import spaced

from ..text import advice as detail
from ..text.lines import heading, wrap
from . import output
from .options import Command, card_options, json_option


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
