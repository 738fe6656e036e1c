"""`yahtzee distribution`: how the final score is spread."""

from typing import Any

import click

import advisor
from advisor import Card, Distribution
from advisor.learn.forecast import Forecast, forecast
from advisor.progress import stage

from . import output
from .options import Command, card_options, json_option, read_card


@click.command(cls=Command)
@card_options
@json_option
def distribution(as_json: bool, **options: Any) -> None:
    """The final score under best play for points, and what each box adds to it."""
    card, assumed = read_card(options)
    with output.progress("Computing") as progress:
        result = advisor.distribution(card, stage(progress, 0, 0.7))
        best = forecast(card, stage(progress, 0.7, 1))
    if as_json:
        output.print_json(_json(card, result, best) | {"assumed": assumed})
        return
    from ..text.advice import assumption_lines
    from ..text.spread import spread_report

    width = output.width()
    output.print_lines([*assumption_lines(assumed, width), *spread_report(card, result, best, width)])


def _json(card: Card, result: Distribution, best: Forecast) -> dict[str, Any]:
    return {
        **{name: getattr(result, name) for name in ("mean", "sd", "median")},
        **({"upper_bonus": result.upper_bonus} if card.rules.upper_bonus else {}),
        "middle_80": [result.quantile(0.1), result.quantile(0.9)],
        "chances": result.chances,
        "boxes": {name: box._asdict() for name, box in best.boxes.items()},
        **({"yahtzee_bonus": best.yahtzee_bonus} if card.rules.yahtzee_bonus else {}),
        **({"yahtzees": dict(enumerate(best.yahtzees))} if best.yahtzees else {}),
    }
