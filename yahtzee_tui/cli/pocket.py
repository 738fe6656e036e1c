"""`yahtzee pocket`: a strategy on one page."""

import click

from advisor.bots.pocket.mean import pocket_mean
from advisor.bots.pocket.pages import pocket_page
from advisor.rules.rule_sets import Rules

from . import output
from .options import json_option, rules_option

_PAPER_WIDTH = 72


@click.command()
@rules_option
@json_option
def pocket(rules: Rules, as_json: bool) -> None:
    """Print a one-page strategy for real dice."""
    page = pocket_page(rules)
    with output.progress("Working out its average") as progress:
        mean = pocket_mean(rules, progress)
    if as_json:
        pars = {box.name: par for box, par in zip(rules.boxes, page.pars, strict=True)}
        sentences = [sentence for part in page.parts(rules) for sentence in part.sentences]
        output.print_json({"mean": mean, "rules": sentences, "pars": pars, "rule_set": rules.name})
    else:
        from ..text.pocket import pocket_lines

        output.print_lines(pocket_lines(rules, mean, min(output.width(), _PAPER_WIDTH)))
