"""`yahtzee distribution`: how the final score is spread."""

from typing import Any

import click

import advisor

from ..text import spread
from ..text.lines import heading
from . import output
from .options import Command, card_options, json_option, read_card


@click.command(cls=Command)
@card_options
@json_option
def distribution(as_json: bool, **card: Any) -> None:
    """How the final score is spread under best play for points."""
    with output.progress("Computing") as progress:
        result = advisor.distribution(read_card(card), progress)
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
